package moderate

import (
	"errors"
	"slices"
	"strconv"
	"testing"
	"time"

	"arbiter/internal/desk/draft"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/post"
	"arbiter/internal/testkit/storagetest"
	"arbiter/storage"
)

const (
	board   = "http://forum.test/"
	episode = 1
	jump    = "[действие]Прыжок; Ловкость ×2[/действие]"
	murder  = "Олег убил часового."
)

var forumIDs = map[string]string{"Мастер": "1", "Мира": "2", "Олег": "3", "Ян": "4", "Олег Новый": "3"}

// outpost is one episode of a percent game, with a GM and three players.
type outpost struct {
	storagetest.Helper
	t     *testing.T
	store *storage.Store
	posts int
	// later moves the time of new posts ahead.
	later time.Duration
}

func newOutpost(t *testing.T) *outpost {
	g := &outpost{t: t, store: storagetest.Open(t)}
	g.Helper = storagetest.On(t, g.store)
	cast := game.Cast{Actors: []game.Actor{{Name: "Часовой", Kind: game.NPC}}, Places: []game.Place{{Name: "мост"}}}
	for _, name := range []string{"Мира", "Олег", "Ян"} {
		cast.Actors = append(cast.Actors, game.Actor{Name: name, Kind: game.Character, Players: []string{name}, Values: map[string]int{"agility": 8}})
	}
	g.Write(func(tx *storage.Tx) error {
		return errors.Join(
			tx.SaveCampaign(&storage.Campaign{Name: "Застава", Rules: storage.Rules{Name: "percent"}, Sheets: cast,
				Settings: storage.CampaignSettings{Language: msg.RU, GMs: []string{"Мастер"}}}),
			tx.AddEpisode(&storage.Episode{Campaign: 1, URL: board + "1", Settings: storage.EpisodeSettings{Since: storage.SinceStart},
				Topic: storage.Topic{Title: "Мост", Board: board, Engine: "phpbb", ReadWhole: true}}))
	})
	return g
}

// Each call gets new services, as after a restart.
func (g *outpost) drafts() *draft.Service { return draft.New(g.store) }
func (g *outpost) service() *Service      { return New(g.store, g.drafts()) }

func (g *outpost) post(author, bbcode string) string {
	g.posts++
	return g.edit(strconv.Itoa(g.posts), author, bbcode)
}

func (g *outpost) edit(id, author, bbcode string) string {
	p := storage.Post{Episode: episode, Position: int64(g.posts), Hash: bbcode,
		Post: post.Post{ID: id, Author: author, AuthorID: forumIDs[author], Time: time.Now().Add(g.later), Body: post.FromBBCode(bbcode)}}
	g.Polled(board, p)
	g.Must(g.drafts().Refresh(g.t.Context(), episode))
	return id
}

func (g *outpost) delete(id string) {
	g.Write(func(tx *storage.Tx) error { return tx.DeletePost(episode, id) })
	g.Must(g.drafts().Refresh(g.t.Context(), episode))
}

func (g *outpost) strikes(want int) {
	g.t.Helper()
	got := 0
	for _, r := range g.docket().Players {
		got += r.Upheld
	}
	if got != want {
		g.t.Fatalf("%d strikes, want %d", got, want)
	}
}

func (g *outpost) draft() storage.Draft {
	g.t.Helper()
	d, err := storage.Get(g.t.Context(), g.store, func(tx *storage.Tx) (storage.Draft, error) { return tx.OpenDraft(episode) })
	g.Must(err)
	return d
}

func (g *outpost) approve() storage.Draft {
	g.t.Helper()
	d, err := g.drafts().Approve(g.t.Context(), draft.Seen{ID: g.draft().ID}, true)
	g.Must(err)
	return d
}

func (g *outpost) docket() Docket {
	g.t.Helper()
	d, err := g.service().DocketOf(g.t.Context(), episode)
	g.Must(err)
	return d
}

// open checks the codes of the open findings, and returns their ids.
func (g *outpost) open(want ...string) (ids []string) {
	g.t.Helper()
	var got []string
	for _, f := range g.docket().Open() {
		got, ids = append(got, f.Code), append(ids, f.ID)
	}
	if !slices.Equal(got, want) {
		g.t.Fatalf("open findings are %v, want %v", g.docket().Open(), want)
	}
	return ids
}

func (g *outpost) decide(decision storage.Measure, ids ...string) {
	g.t.Helper()
	g.Must(g.service().Decide(g.t.Context(), episode, "Мастер", decision, ids...))
}

func (g *outpost) pace(plan Plan) error {
	return g.service().Pace(g.t.Context(), episode, "", func(p *Plan) { *p = plan })
}

func (g *outpost) awaits(want ...string) {
	g.t.Helper()
	if got := g.docket().Turn.Awaited; !slices.Equal(got, want) {
		g.t.Fatalf("awaited are %v, want %v", got, want)
	}
}
