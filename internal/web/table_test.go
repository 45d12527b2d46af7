package web

import (
	"net/http"
	"testing"

	"arbiter/internal/castfile"
	"arbiter/internal/demo/localforum"
	"arbiter/internal/desk/watch"
	"arbiter/internal/msg"
	"arbiter/storage"
)

const tableCast = `
[[actor]]
name = "Orra"
kind = "character"
player = "Jay"
items = ["rifle"]
values = { battle = 2, guts = 1, armor = 2 }

[[actor]]
name = "Vesh"
kind = "character"
player = "Flint"
values = { leadership = 2, tactic = 1 }

[[actor]]
name = "Lookout"
kind = "npc"
values = { hp = 5, armor = 1, battle = 1 }

[[item]]
name = "rifle"
values = { harm = 3 }
`

const (
	seize      = "[action]seize; target: Lookout; weapon: rifle[/action]"
	lookAround = "[action]read the situation[/action]"
	// The opening post is 1, so this is the slot of the first player's tag.
	first = `[id="p2.1"]`
)

// table is a site with one game, whose GM is Keeper.
type table struct {
	*site
	topic int
}

func newTable(t testing.TB) table {
	t.Helper()
	return emptySite(t, Options{Demo: true}).addGame("The Pumphouse", "Keeper")
}

func (s *site) addGame(title, gm string) table {
	s.t.Helper()
	cast, err := castfile.Parse("cast.toml", []byte(tableCast))
	must(s.t, err)
	topic := s.forum.AddTopic(title)
	s.forum.AddPost(topic, gm, "The pumphouse hums.")
	_, err = s.desk.Watch.Add(s.t.Context(), watch.Request{URL: s.forumURL + localforum.TopicPath(topic), Campaign: "Dry Season",
		Rules: storage.Rules{Name: "tau"}, Cast: cast, GMs: []string{gm}, Language: msg.EN})
	must(s.t, err)
	s.sync()
	return table{s, topic}
}

// write posts on the forum, and has the desk read it.
func (g table) write(author, text string) int {
	g.t.Helper()
	id := g.forum.AddPost(g.topic, author, text)
	g.sync()
	return id
}

func (g table) review() answer {
	g.t.Helper()
	return g.get("/episodes/1/draft").want(http.StatusOK)
}

// stored returns the open draft as the database has it.
func (g table) stored() storage.Draft {
	g.t.Helper()
	open, err := storage.Get(g.t.Context(), g.desk.Store, func(tx *storage.Tx) (storage.Draft, error) { return tx.OpenDraft(1) })
	must(g.t, err)
	return open
}

// follow goes where a link leads.
func (a answer) follow(link string) answer {
	a.site.t.Helper()
	address, ok := a.Find(link).Attr("href")
	if !ok {
		a.site.t.Fatalf("%s has no link %s:\n%s", a.path, link, a.words())
	}
	return a.site.get(address)
}
