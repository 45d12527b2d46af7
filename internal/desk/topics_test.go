package desk

import (
	"fmt"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"arbiter/internal/demo/localforum"
	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/episode"
	"arbiter/internal/desk/pass"
	"arbiter/internal/desk/watch"
	"arbiter/internal/msg"
	"arbiter/storage"
)

const aRoll = "[roll]6d100[/roll]"

// table is a desk and a forum on which each post is a second later than the last.
type table struct {
	*Desk
	site
	t *testing.T
}

// newTable opens a topic for each title, and watches the first so many.
func newTable(t *testing.T, watched int, titles ...string) table {
	g := table{newDesk(t), newSite(t, 0), t}
	began, seconds := time.Now().Add(-time.Hour), new(atomic.Int64)
	g.Forum.Now = func() time.Time { return began.Add(time.Duration(seconds.Add(1)) * time.Second) }
	for i, title := range titles {
		g.AddPost(g.AddTopic(title), "Мастер", "Начали.")
		if i < watched {
			follow(t, g.Desk, g.topic(i+1))
		}
	}
	return g
}

func (g table) sync() { g.t.Helper(); syncAll(g.t, g.Desk, pass.Options{}) }

func (g table) add(id int64, topic int, role storage.Role) {
	g.t.Helper()
	_, err := g.Watch.AddTopic(g.t.Context(), watch.TopicRequest{Episode: id, URL: g.topic(topic), Role: role})
	must(g.t, err)
}

func (g table) changeSecond(id int64, change episode.TopicChange) {
	g.t.Helper()
	_, err := g.Episodes.ChangeTopic(g.t.Context(), id, "2", change)
	must(g.t, err)
}

func (g table) place(id int64, post string, where storage.Placement) error {
	return g.Episodes.Place(g.t.Context(), id, post, where, func(int64) error { return nil })
}

func (g table) approve(id int64) {
	g.t.Helper()
	_, err := g.Drafts.Approve(g.t.Context(), draft.Seen{ID: openDraft(g.t, g.Desk, id).ID}, false)
	must(g.t, err)
}

// rules checks the posts whose tags an episode's open draft rules, in order.
func (g table) rules(id int64, want ...string) (d storage.Draft) {
	g.t.Helper()
	d, _ = storage.Get(g.t.Context(), g.Store, func(tx *storage.Tx) (storage.Draft, error) { return tx.OpenDraft(id) })
	var got []string
	for _, entry := range d.Work.Entries {
		got = append(got, entry.Post)
	}
	if !slices.Equal(got, want) {
		g.t.Fatalf("episode %d rules %v, want %v", id, got, want)
	}
	return d
}

func (g table) unsure(id int64) (ids []string) {
	for _, status := range statusOf(g.t, g.Desk) {
		for _, topic := range status.LaterTopics {
			for _, p := range topic.Unsure {
				if status.ID == id {
					ids = append(ids, p.ID)
				}
			}
		}
	}
	return ids
}

// say posts, and returns the post's id as an episode knows it from a later topic.
func (g table) say(topic int, author, text string) string {
	return fmt.Sprint(g.AddPost(topic, author, text), "-t", topic)
}

func TestAStoryTopicContinuesTheRoundAndTakesItsReply(t *testing.T) {
	g := newTable(t, 1, "Застава", "Застава, часть вторая")
	g.SetRules(localforum.Rules{Password: "тайна"})
	must(t, g.Boards.Save(t.Context(), storage.Board{URL: g.url + "/", Username: "Робот", Publish: true}, &storage.Secret{Password: "тайна"}))
	first := fmt.Sprint(g.AddPost(1, "Сойка", aRoll))
	g.sync()
	was := g.rules(1, first)
	second := g.say(2, "Грач", aRoll)
	late := fmt.Sprint(g.AddPost(1, "Дрозд", aRoll))
	g.Lock(1)
	g.add(1, 2, "")
	g.sync()
	now := g.rules(1, first, second, late)
	if now.ID != was.ID || !reflect.DeepEqual(now.Reply.Verdict.Rolls()[0], was.Reply.Verdict.Rolls()[0]) || statusOf(t, g.Desk)[0].Locked {
		t.Errorf("the draft or its die changed, or the locked first topic ends the episode:\n%s", now.Markdown)
	}

	g.approve(1)
	g.SetFault(localforum.Answer(http.StatusNotFound, "").On("t=1"))
	if result := trySync(t, g.Desk)[0]; result.Err == nil || result.Published.Posted != 1 || len(g.Posts(2)) != 3 {
		t.Fatalf("with the first topic failing: %+v", result)
	}
	progress, err := g.Replies.Progress(t.Context(), now.ID)
	must(t, err)
	if !strings.Contains(progress.ReplyURL, "t=2") || strings.Contains(progress.Parts[0].URL, "-t") {
		t.Errorf("the links are %+v", progress)
	}
	g.SetFault(nil)
	g.Lock(2)
	g.sync()
	if !statusOf(t, g.Desk)[0].Locked {
		t.Error("the last topic is locked, and nothing asks about it")
	}
}

func TestEditsDeletionsAndFailuresAreEachTopicsOwn(t *testing.T) {
	g := newTable(t, 1, "Застава", "Дальше", "Флуд")
	g.PostsPerPage = 2
	g.add(1, 2, storage.Story)
	g.add(1, 3, storage.Talk)
	edited, deleted := g.say(2, "Сойка", aRoll), g.say(2, "Грач", aRoll)
	g.say(3, "Грач", aRoll)
	g.sync()
	g.rules(1, edited, deleted)
	g.EditPost(4, "[roll]2d6[/roll]")
	g.DeletePost(5)
	g.SetFault(localforum.Answer(http.StatusNotFound, "").On("t=3"))
	result, status := trySync(t, g.Desk)[0], statusOf(t, g.Desk)[0]
	if result.Edited != 1 || result.Deleted != 1 || result.Err == nil || !g.rules(1, edited, deleted).Stale {
		t.Errorf("the pass gave %+v", result)
	}
	if !status.Error.IsZero() || !status.LaterTopics[0].Error.IsZero() || status.LaterTopics[1].Error.IsZero() {
		t.Errorf("the error is not the talk topic's alone: %+v", status)
	}
}

func TestEachRollOfASharedTopicIsRuledInOneEpisode(t *testing.T) {
	g := newTable(t, 3, "Старая застава", "Переправа", "Чужая игра", "Кубики")
	g.say(4, "Сойка", aRoll)
	g.add(1, 4, storage.Dice)
	g.add(2, 4, storage.Dice)
	g.AddPost(1, "Сойка", "Иду.")
	g.AddPost(1, "Грач", "Иду.")
	inSecond := g.AddPost(2, "Грач", "Плыву.")
	byAuthor := g.say(4, "Сойка", aRoll)
	inStory := fmt.Sprint(g.AddPost(1, "Сойка", aRoll))
	byLink := g.say(4, "Сойка", "[url="+g.topic(2)+"&start=10]тут[/url] "+aRoll)
	byPost := g.say(4, "Грач", fmt.Sprint(g.url, "/viewtopic.php?p=", inSecond, " ", aRoll))
	byTitle := g.say(4, "Грач", "Для эпизода «Старая застава», вот: "+aRoll)
	both := g.say(4, "Грач", "Вспоминаю, какой была переправа в том году. [hide]тайное[/hide]"+aRoll)
	stranger := g.say(4, "Прохожий", aRoll)
	unserved := g.say(4, "Сойка", g.topic(3)+" "+aRoll)
	g.sync()
	g.rules(1, byAuthor, inStory, byTitle)
	g.rules(2, byLink, byPost)
	if got := g.unsure(2); !slices.Equal(got, []string{unserved, stranger, both}) {
		t.Fatalf("the GM is asked about %v", got)
	}
	page, err := g.Episodes.PostsAfter(t.Context(), 2, 0, 100)
	if err != nil || len(page.Posts) != 4 {
		t.Errorf("the second episode shows %d posts, and has 4 of its own: %v", len(page.Posts), err)
	}

	must(t, g.place(1, both, 2))
	if d := g.rules(2, byLink, byPost, both); len(d.Work.Amendments) > 0 {
		t.Errorf("a first roll is told of as a second: %v", d.Work.Amendments)
	}
	must(t, g.place(2, both, 1))
	g.rules(2, byLink, byPost)
	if d := g.rules(1, byAuthor, inStory, byTitle, both); !strings.Contains(d.Markdown, anew(d)) {
		t.Errorf("a die was rolled again in silence:\n%s", d.Markdown)
	}
	must(t, g.place(1, both, storage.Unsure))
	if d := g.rules(1, byAuthor, inStory, byTitle); len(d.Work.Amendments) > 0 || !slices.Contains(g.unsure(1), both) {
		t.Errorf("taking back left %v", d.Work.Amendments)
	}

	g.EditPost(9, g.topic(2)+" "+aRoll)
	g.sync()
	g.rules(2, byLink, byPost)
	_, err = g.Drafts.Approve(t.Context(), draft.Seen{ID: g.rules(1, byAuthor, inStory, byTitle).ID}, true)
	must(t, err)
	if err := g.place(2, byAuthor, 2); !msg.Is(err, "topics.answered") {
		t.Errorf("an answered roll was moved: %v", err)
	}

	_, err = g.Bin.RemoveEpisode(t.Context(), 2)
	must(t, err)
	g.sync()
	if got := g.unsure(1); !slices.Contains(got, byLink) {
		t.Errorf("the rolls of an episode in the bin are lost: %v", got)
	}
	must(t, g.place(1, byPost, 1))
	must(t, g.Bin.RestoreEpisode(t.Context(), 2))
	g.sync()
	g.rules(1, byPost)
	g.rules(2, byLink)
	if slices.Contains(g.unsure(1), byLink) {
		t.Error("the GM is still asked about a roll whose episode is back")
	}
}

// anew is a word of the note on dice that are rolled again, in the draft's language.
func anew(d storage.Draft) string {
	return map[msg.Lang]string{"ru": "кубики выпадают иначе", "en": "dice fall otherwise"}[d.Reply.Lang]
}

func TestRemovingATopicOrChangingItsRoleIsTakenBackWithItsDice(t *testing.T) {
	g := newTable(t, 1, "Застава", "Дальше")
	g.add(1, 2, storage.Story)
	kept, cancelled := g.say(2, "Сойка", aRoll), g.say(2, "Грач", aRoll)
	g.sync()
	was, err := g.Drafts.EditEpisode(t.Context(), 1, draft.Cancel("p"+cancelled+".1", true))
	must(t, err)
	for _, back := range []func(){
		func() { g.changeSecond(1, episode.TopicChange{Restore: true}) },
		func() { g.add(1, 2, storage.Story); g.sync() },
		func() {
			g.changeSecond(1, episode.TopicChange{Restore: true})
			g.changeSecond(1, episode.TopicChange{Role: storage.Talk})
			g.rules(1)
			g.changeSecond(1, episode.TopicChange{Role: storage.Dice})
			g.rules(1, kept, cancelled)
			g.changeSecond(1, episode.TopicChange{Role: storage.Story})
		},
	} {
		g.changeSecond(1, episode.TopicChange{Remove: true})
		g.rules(1)
		back()
		if now := g.rules(1, kept, cancelled); !reflect.DeepEqual(now.Reply.Verdict, was.Reply.Verdict) || len(now.Work.Amendments) > 0 {
			t.Fatalf("it was\n%s\nand is\n%s", was.Markdown, now.Markdown)
		}
	}

	g.changeSecond(1, episode.TopicChange{Remove: true})
	g.AddPost(1, "Дрозд", aRoll)
	g.sync()
	g.approve(1)
	g.changeSecond(1, episode.TopicChange{Restore: true})
	if d := g.rules(1, kept, cancelled); !strings.Contains(d.Markdown, anew(d)) {
		t.Errorf("a die was rolled on the next key in silence:\n%s", d.Markdown)
	}

	g.approve(1)
	g.changeSecond(1, episode.TopicChange{Remove: true})
	own := follow(t, g.Desk, g.topic(2)).Episode.ID
	g.sync()
	g.rules(own)
}

func TestATopicThatCannotJoinIsRefusedAndASectionsEpisodeIsTakenOver(t *testing.T) {
	g := newTable(t, 0, "Застава", "Дальше", "Другая игра")
	follow(t, g.Desk, g.url+localforum.SectionPath)
	drafted := g.say(2, "Сойка", aRoll)
	g.AddPost(3, "Грач", aRoll)
	g.sync()
	at := func(topic int) int64 {
		return get(t, g.Desk, func(tx *storage.Tx) (storage.Episode, error) { return tx.EpisodeAt(g.topic(topic)) }).ID
	}
	first, second, third := at(1), at(2), at(3)
	g.approve(third)
	refuses := func(id int64, address, key string) {
		t.Helper()
		if _, err := g.Watch.AddTopic(t.Context(), watch.TopicRequest{Episode: id, URL: address}); !msg.Is(err, key) {
			t.Errorf("%s: %v, want %s", address, err, key)
		}
	}
	refuses(first, newSite(t, 1).topic(1), "topics.other-board")
	refuses(first, g.url+localforum.SectionPath, "topics.section")
	refuses(first, g.topic(1)+"&start=0", "topics.twice")
	refuses(first, g.topic(9), "topics.unread")
	refuses(first, g.topic(3), "topics.played")
	refuses(first, g.topic(2), "topics.take-over")

	_, err := g.Watch.AddTopic(t.Context(), watch.TopicRequest{Episode: first, URL: g.topic(2), TakeOver: true})
	must(t, err)
	g.sync()
	if d := g.rules(first, drafted); !strings.Contains(d.Markdown, anew(d)) || len(statusOf(t, g.Desk)) != 2 {
		t.Errorf("after the taking over:\n%s", d.Markdown)
	}
	refuses(first, g.topic(2), "topics.twice")
	refuses(third, g.topic(2), "topics.held")
	if _, err := g.Watch.Add(t.Context(), watch.Request{URL: g.topic(2), Campaign: "Застава"}); !msg.Is(err, "topics.held") {
		t.Errorf("watching it: %v", err)
	}
	if err := g.Bin.RestoreEpisode(t.Context(), second); !msg.Is(err, "topics.restore-taken") {
		t.Errorf("restoring its episode: %v", err)
	}
	g.changeSecond(first, episode.TopicChange{Remove: true})
	must(t, g.Bin.RestoreEpisode(t.Context(), second))
}

func TestLaterTopicsFollowTheirBoard(t *testing.T) {
	d, m := newDesk(t), newMover(t)
	follow(t, d, m.topic(1))
	_, err := d.Watch.AddTopic(t.Context(), watch.TopicRequest{Episode: 1, URL: m.topic(2)})
	must(t, err)
	syncAll(t, d, pass.Options{})
	was := openDraft(t, d, 1)
	m.status.Store(http.StatusMovedPermanently)
	trySync(t, d)
	later := statusOf(t, d)[0].LaterTopics[0]
	if later.Health.NewAddress != m.newTopic(2) || !strings.Contains(later.Error.EN, "set 1 --topic 2 --url") {
		t.Fatalf("the later topic says %+v", later)
	}
	_, err = d.Watch.MoveTopic(t.Context(), 1, "2", m.newTopic(2))
	must(t, err)
	syncAll(t, d, pass.Options{})
	if e := storedEpisode(t, d, 1); e.URL != m.newTopic(1) || e.Latest().URL != m.newTopic(2) || openDraft(t, d, 1).Markdown != was.Markdown {
		t.Errorf("after the move: %+v", e)
	}
}

func TestPostsOfTwoTopicsMayShareAnID(t *testing.T) {
	d, first, second := newDesk(t), localforum.New(), localforum.New()
	for i, f := range []*localforum.Forum{first, second} {
		f.AddTopic("Застава")
		f.AddTopic("Дальше")
		f.AddPost(i+1, "Мастер", "Начали.")
		f.AddPost(i+1, "Сойка", aRoll)
	}
	g := table{d, site{first, serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		map[bool]*localforum.Forum{false: first, true: second}[r.URL.Query().Get("t") == "2"].ServeHTTP(w, r)
	}))}, t}
	follow(t, d, g.topic(1))
	g.sync()
	g.add(1, 2, storage.Story)
	g.sync()
	rolls := g.rules(1, "2", "2-t2").Reply.Verdict.Rolls()
	if rolls[0].Label == rolls[1].Label {
		t.Errorf("both are rolled as %s", rolls[0].Label)
	}
	second.DeletePost(2)
	g.sync()
	if entries := g.rules(1, "2", "2-t2").Work.Entries; entries[0].Gone || !entries[1].Gone {
		t.Errorf("after a deletion in the second topic: %+v", entries)
	}
}

func TestARollThatLeftAClosedEpisodeIsNotRuledThereOnReopening(t *testing.T) {
	g := newTable(t, 2, "Старая застава", "Переправа", "Кубики")
	g.add(1, 3, storage.Dice)
	g.add(2, 3, storage.Dice)
	g.AddPost(1, "Сойка", "Иду.")
	roll := g.say(3, "Сойка", aRoll)
	g.sync()
	g.rules(1, roll)
	must(t, g.Drafts.Close(t.Context(), 1, draft.Closing{DropDraft: true}))
	g.sync()
	if !slices.Contains(g.unsure(2), roll) {
		t.Fatal("nobody is asked about the roll of a closed episode")
	}
	must(t, g.place(2, roll, 2))
	must(t, g.Drafts.Reopen(t.Context(), 1, "", false))
	g.sync()
	g.rules(1)
	g.rules(2, roll)
}

func TestARollForAClosedOrBinnedEpisodeIsAskedAbout(t *testing.T) {
	g := newTable(t, 4, "Старый мост", "Тёмный склеп", "Забытая башня", "Склеп, часть вторая", "Кубики")
	g.add(1, 5, storage.Dice)
	g.add(2, 5, storage.Dice)
	g.AddPost(2, "Сойка", "Иду.")
	_, err := g.Watch.AddTopic(t.Context(), watch.TopicRequest{Episode: 2, URL: g.topic(4), TakeOver: true})
	must(t, err)
	g.sync()
	must(t, g.Drafts.Close(t.Context(), 1, draft.Closing{DropDraft: true}))
	must(t, g.Store.Write(t.Context(), func(tx *storage.Tx) error { return tx.RemoveEpisode(3) }))
	for _, clue := range []string{g.topic(1), "Старый мост", g.topic(3), "Забытая башня"} {
		g.say(5, "Сойка", clue+" "+aRoll)
	}
	takenOver := g.say(5, "Сойка", g.topic(4)+" "+aRoll)
	g.sync()
	g.rules(2, takenOver)
	if got := g.unsure(2); len(got) != 4 {
		t.Errorf("the GM is asked about %v", got)
	}
}

func TestMovingASecretRollIsNotToldInPublic(t *testing.T) {
	g := newTable(t, 2, "Застава", "Переправа", "Кубики")
	g.add(1, 3, storage.Dice)
	g.add(2, 3, storage.Dice)
	g.AddPost(1, "Сойка", "Иду.")
	secret := g.say(3, "Сойка", "[hide]"+aRoll+"[/hide]")
	g.sync()
	g.rules(1, secret)
	must(t, g.place(1, secret, 2))
	if d := g.rules(2, secret); strings.Contains(d.Markdown, anew(d)) {
		t.Errorf("the reply gives it away:\n%s", d.Markdown)
	}
}
