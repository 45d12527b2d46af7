package people_test

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"arbiter/internal/config"
	"arbiter/internal/desk"
	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/moderate"
	"arbiter/internal/desk/people"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/post"
	"arbiter/internal/testkit/storagetest"
	"arbiter/storage"
)

const (
	board = "http://forum.test/"
	jump  = "[действие]Прыжок; Ловкость ×2[/действие]"
	day   = 24 * time.Hour
)

var forumIDs = map[string]string{"Мастер": "1", "mira": "2", "oleg": "3", "jan": "4", "[b]x[/b]": "5"}

// table is campaign 1 with episode 1, on a board in Moscow. It is noon there on 1 March 2030.
type table struct {
	*desk.Desk
	storagetest.Helper
	t     *testing.T
	now   time.Time
	posts int
}

func character(name, player string) game.Actor {
	return game.Actor{Name: name, Kind: game.Character, Players: []string{player}, Values: map[string]int{"agility": 8}}
}

func threeCharacters(t *testing.T) *table {
	return newTable(t, character("Мира", "mira"), character("Олег", "oleg"), character("Ян", "jan"))
}

func newTable(t *testing.T, actors ...game.Actor) *table {
	g := &table{Desk: desk.Offline(storagetest.Open(t), config.Default()), t: t, now: time.Date(2030, 3, 1, 9, 0, 0, 0, time.UTC)}
	g.Helper = storagetest.On(t, g.Store)
	g.Store.Now = func() time.Time { return g.now }
	g.Write(func(tx *storage.Tx) error {
		return errors.Join(
			tx.SaveBoard(storage.Board{URL: board, Timezone: "Europe/Moscow"}),
			tx.SaveCampaign(&storage.Campaign{Name: "Застава", Rules: storage.Rules{Name: "percent"}, Sheets: game.Cast{Actors: actors},
				Settings: storage.CampaignSettings{Language: msg.RU, GMs: []string{"Мастер"}}}),
			tx.AddEpisode(&storage.Episode{Campaign: 1, URL: board + "viewtopic.php?t=1",
				Settings: storage.EpisodeSettings{Since: storage.SinceStart},
				Topic:    storage.Topic{Title: "Мост [i]", Board: board, Engine: "phpbb", ReadWhole: true}}))
	})
	return g
}

func (g *table) wait(span time.Duration) {
	g.now = g.now.Add(span)
	g.Must(g.Drafts.Refresh(g.t.Context(), 1))
}

// post is written a minute on, and read at once.
func (g *table) post(author, bbcode string) {
	g.t.Helper()
	g.posts++
	g.now = g.now.Add(time.Minute)
	p := storage.Post{Episode: 1, Position: int64(g.posts), Hash: bbcode,
		Post: post.Post{ID: strconv.Itoa(g.posts), Author: author, AuthorID: forumIDs[author], Time: g.now, Body: post.FromBBCode(bbcode)}}
	g.Polled(board, p)
	g.wait(0)
}

func (g *table) draft() draft.Review {
	g.t.Helper()
	review, err := g.Drafts.ReviewEpisode(g.t.Context(), 1)
	g.Must(err)
	return review
}

func (g *table) approve() {
	g.t.Helper()
	_, err := g.Drafts.Approve(g.t.Context(), draft.Seen{ID: g.draft().ID}, true)
	g.Must(err)
}

func (g *table) pace(pace storage.Pace, hours int, order ...string) {
	g.t.Helper()
	g.Must(g.Moderation.Pace(g.t.Context(), 1, "", func(p *moderate.Plan) { *p = moderate.Plan{Pace: pace, Hours: hours, Order: order} }))
}

func (g *table) docket() moderate.Docket {
	g.t.Helper()
	docket, err := g.Moderation.DocketOf(g.t.Context(), 1)
	g.Must(err)
	return docket
}

// reply approves the open draft, and pastes it into the topic.
func (g *table) reply() {
	g.t.Helper()
	text := g.draft().BBCode
	g.approve()
	g.post("Мастер", text)
}

// owe checks the debtors, of whom the GM is "GM", and that the queue waits for the same players.
func (g *table) owe(want ...string) people.Owed {
	g.t.Helper()
	owed, err := g.People.Owed(g.t.Context(), 1, people.SeesAll)
	g.Must(err)
	var got []string
	for _, debtor := range owed.Debtors {
		got = append(got, strings.TrimPrefix(debtor.Title().In(msg.EN), "The "))
	}
	if !slices.Equal(got, want) {
		g.t.Fatalf("the debtors are %v, want %v", got, want)
	}
	queue, err := g.Queue.Waiting(g.t.Context())
	g.Must(err)
	players := slices.DeleteFunc(slices.Sorted(slices.Values(want)), func(name string) bool { return name == "GM" })
	if awaited := slices.Sorted(slices.Values(queue.Episodes[0].Owing)); !slices.Equal(awaited, players) {
		g.t.Fatalf("the queue waits for %v, want %v", awaited, players)
	}
	return owed
}

// acting checks for whom the open draft rules.
func (g *table) acting(want ...string) {
	g.t.Helper()
	verdict := g.draft().Reply.Verdict
	var got []string
	for _, ruling := range verdict.Rulings {
		got = append(got, ruling.Actor)
	}
	if !slices.Equal(got, want) {
		g.t.Fatalf("rulings are for %v, want %v; problems: %v", got, want, verdict.Problems)
	}
}

func (g *table) has(text string, parts ...string) {
	g.t.Helper()
	for _, part := range parts {
		if lacking, isNot := strings.CutPrefix(part, "!"); strings.Contains(text, lacking) == isNot {
			g.t.Errorf("want %q in:\n%s", part, text)
		}
	}
}
