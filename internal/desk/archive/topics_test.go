package archive_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"arbiter/internal/demo/localforum"
	"arbiter/internal/desk/archive"
	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/episode"
	"arbiter/internal/desk/inspect"
	"arbiter/internal/desk/search"
	"arbiter/internal/desk/verify"
	"arbiter/internal/desk/watch"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// The forum's ids of the topics of a sprawlingTable.
const (
	firstStory = iota + 1
	otherEpisode
	diceTopic
	talkTopic
	secondStory
)

func (g table) address(topic int) string { return g.url + localforum.TopicPath(topic) }

func (g table) postIn(topic int, author, text string) {
	g.forum.AddPost(topic, author, text)
	g.sync(false)
}

func (g table) addTopic(episode int64, topic int, role storage.Role) {
	_, err := g.Watch.AddTopic(g.t.Context(), watch.TopicRequest{Episode: episode, URL: g.address(topic), Role: role})
	must(g.t, err)
	g.sync(false)
}

// sprawlingTable has a round posted in each of two story topics, a talk topic, and a dice topic
// that it shares with a second episode. All that the second wrote there starts with ЧУЖОЕ.
func sprawlingTable(t *testing.T) table {
	g := newTable(t)
	clock := time.Now()
	g.Store.Now = func() time.Time { return clock }
	g.forum.Now = func() time.Time { clock = clock.Add(2 * time.Minute); return clock }
	for _, title := range []string{"Старая мельница", "Кубы", "Флудилка"} {
		g.forum.AddPost(g.forum.AddTopic(title), "Смотритель", "Открыто.")
	}
	_, err := g.Watch.Add(t.Context(), watch.Request{URL: g.address(otherEpisode), Campaign: "Паром"})
	must(t, err)
	g.addTopic(1, diceTopic, storage.Dice)
	g.addTopic(2, diceTopic, storage.Dice)
	g.addTopic(1, talkTopic, storage.Talk)

	g.postIn(firstStory, "Сойка", "Мирра заряжает ракетницу.")
	g.postIn(otherEpisode, "Кремень", "Ставр чинит жернов.")
	g.postIn(diceTopic, "Сойка", "Целюсь в прожектор. [бросок]3d6[/бросок]")
	g.postIn(diceTopic, "Кремень", "ЧУЖОЕ [бросок=Ставр]2d8[/бросок] [hide]ЧУЖОЕ-ТАЙНА[/hide]")
	g.postIn(talkTopic, "Сойка", "Уезжаю до среды. [бросок]9d9[/бросок] [hide]ТАЙНА-болтовня[/hide]")
	g.postIn(firstStory, "Смотритель", g.approve(1, game.Narration{Opening: "Прожектор гаснет."}).BBCode)
	g.forum.AddPost(g.forum.AddTopic("Маяк, часть вторая"), "Смотритель", "Продолжаем.")
	g.addTopic(1, secondStory, storage.Story)
	g.postIn(secondStory, "Сойка", "Мирра бежит к пирсу. [бросок]4d10[/бросок]")
	g.postIn(secondStory, "Смотритель", g.approve(1, game.Narration{Opening: "Доски скрипят."}).BBCode)
	return g
}

func inOrder(t *testing.T, what, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		_, rest, found := strings.Cut(text, part)
		if !found {
			t.Fatalf("%s lacks %q in its place; there follows:\n%s", what, part, text)
		}
		text = rest
	}
}

func findings(r verify.Report) string {
	var found []string
	for _, roll := range r.Rolls {
		source, _, _ := strings.Cut(roll.Label, "/")
		found = append(found, fmt.Sprint(source, " ", roll.Status, strings.Repeat(" late", map[bool]int{true: 1}[roll.BeforeHash])))
	}
	for _, m := range r.Midway {
		found = append(found, fmt.Sprint("midway at ", m.Round))
	}
	return strings.Join(found, ", ")
}

func TestAnEpisodeOfSeveralTopics(t *testing.T) {
	g := sprawlingTable(t)
	const bothRolls = "p7-t3.1 verified, p12-t5.1 verified"

	t.Run("book", func(t *testing.T) {
		book := g.text(archive.Markdown, archive.Players)
		inOrder(t, "the book", book, "заряжает", "в теме бросков", "Целюсь", "3d6", "Прожектор гаснет", "Продолжение в теме «Маяк, часть вторая»",
			"бежит к пирсу", "Доски скрипят", "Приложение: Флудилка", "Уезжаю")
		story := g.text(archive.Markdown, archive.Story)
		inOrder(t, "the story", story, "заряжает", "Прожектор гаснет", "бежит к пирсу", "Доски скрипят")
		lacks(t, "the story", story, "Целюсь", "Уезжаю", "Приложение")
	})

	t.Run("secrets", func(t *testing.T) {
		must(t, g.Store.Write(t.Context(), func(tx *storage.Tx) error {
			c, err := tx.Campaign(1)
			must(t, err)
			c.Sheets.Actor("Мирра").Notes = "ТАЙНА-заметка"
			c.Settings.Away = storage.Absences{{Player: "ТАЙНА-отпуск", Accounts: []string{"никто"}}}
			return tx.SaveCampaign(&c)
		}))
		for _, format := range archive.Formats() {
			lacks(t, "the players' "+string(format), g.text(format, archive.Players), "ТАЙНА", "ЧУЖОЕ")
			lacks(t, "the GM's "+string(format), g.text(format, archive.GM), "ЧУЖОЕ-ТАЙНА")
		}
		holds(t, "the GM's archive", g.text(archive.JSON, archive.GM), "ТАЙНА-заметка", "ТАЙНА-отпуск", "ТАЙНА-болтовня")
	})

	t.Run("import", func(t *testing.T) {
		copied := roundTrip(t, g.shelf, archive.Request{Campaign: 1})
		for id := range int64(2) {
			r := archive.Request{Episode: id + 1, Format: archive.Markdown, Edition: archive.GM}
			same(t, "the book", g.raw(r), copied.raw(r))
		}
		roundTrip(t, g.shelf, archive.Request{Episode: 1})
		for _, edition := range []archive.Edition{archive.Players, archive.GM} {
			alone := imported(t, g.text(archive.JSON, edition))
			alone.sync(true)
			if open := get(alone, func(tx *storage.Tx) ([]storage.DraftHead, error) { return tx.Drafts(1, storage.DraftOpen) }); len(open) > 0 {
				t.Errorf("the %s edition rules again: %+v", edition, alone.openDraft(1).Reply.Verdict.Rulings)
			}
			same(t, "the findings", bothRolls, findings(verified(t, g.text(archive.JSON, edition))))
		}
	})

	t.Run("damage", func(t *testing.T) {
		data := g.text(archive.JSON, archive.GM)
		for old, changed := range map[string]string{
			`"role":"talk"`: `"role":"aside"`, `"key":"4"`: `"key":"3"`, `"topic":"4"`: `"topic":"5"`, `"placed":"1"`: `"placed":"7"`,
		} {
			if err := emptyShelf(t).take(strings.Replace(data, old, changed, 1)); !msg.Is(err, "archive.damaged") {
				t.Errorf("%s gave %v", changed, err)
			}
		}
		other := emptyShelf(t)
		_, err := other.Watch.Add(t.Context(), watch.Request{URL: g.address(secondStory), Campaign: "Другая"})
		must(t, err)
		if err := other.take(data); !msg.Is(err, "archive.already-here") {
			t.Errorf("a continuation that is watched already gave %v", err)
		}
	})

	t.Run("search", func(t *testing.T) {
		for words, want := range map[string]string{
			"целюсь": "1 Маяк › Кубы", "чужое": "2 Старая мельница › Кубы", "среда": "1 Маяк › Флудилка", "ракетница": "1 Маяк",
		} {
			hits, err := g.Search.Find(t.Context(), search.Request{Words: words})
			if err != nil || len(hits) != 1 || fmt.Sprint(hits[0].Post.Episode, " ", hits[0].EpisodeTitle) != want {
				t.Errorf("%s found %+v, %v; want %s", words, hits, err, want)
			}
		}
	})

	t.Run("chronology", func(t *testing.T) {
		list, err := g.Archives.Chronology(t.Context(), 1)
		must(t, err)
		holds(t, "the chronology", list.Markdown(), "Продолжение: [Маяк, часть вторая](<"+g.episode().Latest().URL+">)", "Броски: [Кубы]")
	})

	t.Run("verify", func(t *testing.T) {
		report, err := inspect.VerifyEpisode(t.Context(), g.Boards, g.episode(), nil)
		must(t, err)
		same(t, "the episode", bothRolls, findings(report))
		holds(t, "the report", report.Text().RU, "пост 13 темы 5")
		for want, topics := range map[string][]int{
			bothRolls:                             {firstStory, secondStory, diceTopic, secondStory},
			"p12-t5.1 verified late, midway at 2": {secondStory},
		} {
			var addresses []string
			for _, topic := range topics {
				addresses = append(addresses, g.address(topic))
			}
			report, err := inspect.VerifyTopics(t.Context(), *g.Archives.Config, addresses, nil)
			must(t, err)
			same(t, fmt.Sprint("topics ", topics), want, findings(report))
		}
	})

	t.Run("a declaration that came before its hash", func(t *testing.T) {
		g.postIn(diceTopic, "Сойка", "[бросок]1d4[/бросок]")
		third := g.approve(1, game.Narration{})
		g.postIn(diceTopic, "Сойка", "[бросок]1d6[/бросок]")
		g.postIn(secondStory, "Смотритель", third.BBCode)
		g.postIn(secondStory, "Смотритель", g.approve(1, game.Narration{}).BBCode)
		report, err := inspect.VerifyEpisode(t.Context(), g.Boards, g.episode(), nil)
		must(t, err)
		for _, report := range []verify.Report{report, verified(t, g.text(archive.JSON, archive.Players))} {
			same(t, "the findings", bothRolls+", p14-t3.1 verified, p15-t3.1 verified late", findings(report))
		}
	})

	t.Run("a removed topic", func(t *testing.T) {
		_, err := g.Episodes.ChangeTopic(t.Context(), 1, fmt.Sprint(secondStory), episode.TopicChange{Remove: true})
		must(t, err)
		must(t, g.Drafts.Close(t.Context(), 1, draft.Closing{DropDraft: true}))
		roundTrip(t, g.shelf, archive.Request{Campaign: 1})
		holds(t, "the GM's archive", g.text(archive.JSON, archive.GM), "бежит к пирсу")
		lacks(t, "the players' archive", g.text(archive.JSON, archive.Players), "бежит к пирсу", "часть вторая")
	})
}

func TestAnotherEpisodesRollsStayOutWhenADiceTopicChangesItsRole(t *testing.T) {
	g := sprawlingTable(t)
	_, err := g.Episodes.ChangeTopic(t.Context(), 2, fmt.Sprint(diceTopic), episode.TopicChange{Remove: true})
	must(t, err)
	_, err = g.Episodes.ChangeTopic(t.Context(), 1, fmt.Sprint(diceTopic), episode.TopicChange{Role: storage.Talk})
	must(t, err)
	for _, format := range archive.Formats() {
		lacks(t, "the GM's "+string(format), g.text(format, archive.GM), "ЧУЖОЕ-ТАЙНА")
	}
	copied := roundTrip(t, g.shelf, archive.Request{Episode: 1})
	lacks(t, "the imported book", copied.text(archive.Markdown, archive.Players), "ЧУЖОЕ")
}

func TestARollThatIsNotPlacedHereKeepsItsSecrets(t *testing.T) {
	g := sprawlingTable(t)
	place := func(id int, where storage.Placement) {
		all := func(int64) error { return nil }
		must(t, g.Episodes.Place(t.Context(), 1, fmt.Sprint(id, "-t", diceTopic), where, all))
	}
	roll := func(text string, where storage.Placement) int {
		id := g.forum.AddPost(diceTopic, "Кремень", text)
		g.sync(false)
		place(id, where)
		return id
	}
	for _, where := range []storage.Placement{storage.Unsure, storage.Nowhere, 2} {
		roll("Всем видно. [hide]НЕ-НАШЕ-скрыто [бросок]1d6[/бросок][/hide]", where)
		g.forum.DeletePost(roll("НЕ-НАШЕ-удалено [бросок]1d6[/бросок]", where))
		g.forum.EditPost(roll("НЕ-НАШЕ-исправлено [бросок]1d6[/бросок]", where), "[бросок]1d8[/бросок]")
	}
	roll("[hide]НАШЕ-скрыто-здесь [бросок=Ставр]1d6[/бросок][/hide]", 1)

	// A rejected draft here cites the second version of a post that then went elsewhere.
	moved := roll("[бросок=Ставр]1d10[/бросок]", 1)
	g.forum.EditPost(moved, "[бросок=Ставр]1d12[/бросок]")
	g.sync(true)
	_, err := g.Drafts.Reject(t.Context(), draft.Seen{ID: g.openDraft(1).ID})
	must(t, err)
	place(moved, 2)
	g.forum.EditPost(moved, "[hide]НЕ-НАШЕ-потом [бросок=Ставр]1d12 НЕ-НАШЕ-в-теге[/бросок][/hide]")
	g.sync(true)

	data := g.text(archive.JSON, archive.GM)
	holds(t, "the GM's archive", data, "Всем видно", "НАШЕ-скрыто-здесь", `"placed":"unsure"`)
	lacks(t, "the GM's archive", data, "НЕ-НАШЕ-скрыто", "НЕ-НАШЕ-удалено", "НЕ-НАШЕ-исправлено", "НЕ-НАШЕ-потом", "НЕ-НАШЕ-в-теге")
	roundTrip(t, g.shelf, archive.Request{Episode: 1})
}
