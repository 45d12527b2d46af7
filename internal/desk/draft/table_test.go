package draft

import (
	"errors"
	"fmt"
	"strconv"
	"testing"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/post"
	"arbiter/internal/testkit/storagetest"
	"arbiter/storage"
)

const (
	jump  = "[действие]Прыжок; Ловкость ×2[/действие]"
	shove = "[действие]Толкает створку; Сила ×3[/действие]"
	wound = "[действие=Мира]change-value; strength -2[/действие]"
)

// table is one episode of a percent game, with a GM and two players.
type table struct {
	*Service
	storagetest.Helper
	t       *testing.T
	episode int64
	posts   int
}

var accounts = map[string]string{"Мастер": "1", "Мира": "2", "Олег": "3"}

func newTable(t *testing.T) *table {
	store := storagetest.Open(t)
	tb := &table{Service: New(store), Helper: storagetest.On(t, store), t: t}
	stats := func() map[string]int { return map[string]int{"strength": 6, "agility": 8} }
	tb.Write(func(tx *storage.Tx) error {
		return tx.SaveCampaign(&storage.Campaign{
			Name: "Застава", Rules: storage.Rules{Name: "percent"},
			Settings: storage.CampaignSettings{Language: msg.RU, GMs: []string{"мастер"}},
			Sheets: game.Cast{Actors: []game.Actor{
				{Name: "Мира", Kind: game.Character, Players: []string{"Мира"}, Values: stats()},
				{Name: "Олег", Kind: game.Character, Players: []string{"Олег"}, Values: stats()},
				{Name: "Часовой", Kind: game.NPC, Values: stats()},
			}},
		})
	})
	return tb.nextEpisode(storage.SinceStart)
}

func (tb table) nextEpisode(since storage.Since) *table {
	tb.Write(func(tx *storage.Tx) error {
		e := storage.Episode{
			Campaign: 1, URL: fmt.Sprint("http://forum.test/", tb.episode+1), Seed: fmt.Append(nil, "seed ", tb.episode+1),
			Settings: storage.EpisodeSettings{Since: since}, Topic: storage.Topic{Board: "http://forum.test/", Engine: "phpbb", ReadWhole: true},
		}
		err := tx.AddEpisode(&e)
		tb.episode, tb.posts = e.ID, 0
		return err
	})
	return &tb
}

func get[T any](tb *table, read func(*storage.Tx) (T, error)) T {
	tb.t.Helper()
	value, err := storage.Get(tb.t.Context(), tb.store, read)
	tb.Must(err)
	return value
}

// newPost numbers posts from 1.
func (tb *table) newPost(author, authorID, bbcode string) storage.Post {
	tb.posts++
	return storage.Post{Episode: tb.episode, Position: int64(tb.posts), Hash: bbcode,
		Post: post.Post{ID: strconv.Itoa(tb.posts), Author: author, AuthorID: authorID, Body: post.FromBBCode(bbcode)}}
}

// arrive stores a post as a poll would, and leaves the draft alone.
func (tb *table) arrive(author, authorID, bbcode string) string {
	p := tb.newPost(author, authorID, bbcode)
	tb.Polled("http://forum.test/", p)
	return p.ID
}

func (tb *table) post(author, bbcode string) string {
	id := tb.arrive(author, accounts[author], bbcode)
	tb.refresh()
	return id
}

func (tb *table) editPost(id, bbcode string) {
	tb.Write(func(tx *storage.Tx) error {
		p, err := tx.Post(tb.episode, id)
		p.Body, p.Hash = post.FromBBCode(bbcode), bbcode
		return errors.Join(err, tx.SavePosts(&p))
	})
	tb.refresh()
}

func (tb *table) deletePost(id string) {
	tb.Write(func(tx *storage.Tx) error { return tx.DeletePost(tb.episode, id) })
	tb.refresh()
}

// refresh uses a new service each time, as after a restart.
func (tb *table) refresh() {
	tb.t.Helper()
	tb.Must(New(tb.store).Refresh(tb.t.Context(), tb.episode))
}

func (tb *table) open() storage.Draft {
	tb.t.Helper()
	return get(tb, func(tx *storage.Tx) (storage.Draft, error) { return tx.OpenDraft(tb.episode) })
}

func (tb *table) noDraft() {
	tb.t.Helper()
	if open := get(tb, func(tx *storage.Tx) ([]storage.DraftHead, error) { return tx.Drafts(tb.episode, storage.DraftOpen) }); len(open) > 0 {
		tb.t.Fatalf("a draft is open: %+v", tb.open().Work)
	}
}

func (tb *table) draft(id int64) storage.Draft {
	return get(tb, func(tx *storage.Tx) (storage.Draft, error) { return tx.Draft(id) })
}

func (tb *table) seen() Seen {
	tb.t.Helper()
	d := tb.open()
	return Seen{ID: d.ID, Version: d.Version}
}

func (tb *table) edit(edits ...Edit) storage.Draft {
	tb.t.Helper()
	d, err := tb.EditEpisode(tb.t.Context(), tb.episode, edits...)
	tb.Must(err)
	return d
}

func (tb *table) tryEdit(edit Edit) error {
	_, err := tb.Edit(tb.t.Context(), tb.seen(), edit)
	return err
}

func (tb *table) approve() storage.Draft {
	tb.t.Helper()
	d, err := tb.Approve(tb.t.Context(), tb.seen(), true)
	tb.Must(err)
	return d
}

func (tb *table) undo(d storage.Draft) storage.Draft {
	tb.t.Helper()
	d, err := tb.Undo(tb.t.Context(), Seen{ID: d.ID})
	tb.Must(err)
	return d
}

func (tb *table) review() Review {
	tb.t.Helper()
	review, err := tb.Review(tb.t.Context(), tb.open().ID)
	tb.Must(err)
	return review
}

func (tb *table) stored() storage.Episode {
	return get(tb, func(tx *storage.Tx) (storage.Episode, error) { return tx.Episode(tb.episode) })
}

func (tb *table) strength() int {
	tb.t.Helper()
	state, err := tb.State(tb.t.Context(), tb.episode, Whole)
	tb.Must(err)
	return state.Actor("Мира").Values["strength"]
}

func (tb *table) changeCampaign(change func(*storage.Campaign)) {
	tb.t.Helper()
	tb.Must(tb.store.Plan(tb.t.Context(), func(tx *storage.Tx) error {
		c, err := tx.Campaign(1)
		tb.Must(err)
		change(&c)
		return tb.SaveCampaignIn(tx, &c)
	}))
}

func (tb *table) ruling(d storage.Draft, source string) game.Ruling {
	tb.t.Helper()
	ruling := rulingOf(d.Reply.Verdict, source)
	if ruling == nil {
		tb.t.Fatalf("no ruling %s in %+v", source, d.Reply.Verdict)
	}
	return *ruling
}

// equal compares values as they print.
func (tb *table) equal(got any, want any) {
	tb.t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		tb.t.Fatalf("got %v, want %v", got, want)
	}
}

func sources(d storage.Draft) (list []string) {
	for _, ruling := range d.Reply.Verdict.Rulings {
		if !ruling.Quiet {
			list = append(list, ruling.Source)
		}
	}
	return list
}

func notices(d storage.Draft) (kinds []storage.NoticeKind) {
	for _, n := range d.Work.Notices {
		kinds = append(kinds, n.Kind)
	}
	return kinds
}

func story(opening string) Edit {
	return Narrate(AnyStory, func(n *game.Narration) { n.Opening = opening })
}

func isConflict(err error) bool {
	code, _ := msg.CodeOf(err)
	return code == msg.Conflict
}
