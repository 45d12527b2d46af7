package endtoend

import (
	"net/http"
	"net/http/httptest"
	"regexp"
	"testing"
	"time"

	"arbiter/internal/demo/localforum"
)

const (
	gm  = "Мастер"
	dig = "[действие]Копать[/действие]"
)

// table is a machine that watches a forum, on which a game of testdata/tally.toml is played.
type table struct {
	machine
	forum *localforum.Forum
	url   string
}

func newTable(t *testing.T) table {
	forum := localforum.New()
	forum.Now = func() time.Time { return time.Now().Add(-time.Minute) } // a form of this very second is waited on
	server := httptest.NewServer(forum)
	t.Cleanup(server.Close)
	return table{newMachine(t), forum, server.URL}
}

// open begins a topic and watches it. Topics and episodes are numbered alike.
func (t table) open() int {
	t.Helper()
	topic := t.forum.AddTopic("Раскоп")
	opening := t.forum.AddPost(topic, gm, "Начали.")
	watched := asJSON[struct{ Commitment string }](t.machine, "watch", t.url+localforum.TopicPath(topic),
		"--campaign", "Курган", "--rules", "tally.toml", "--cast", "cast.toml", "--gm", gm)
	t.forum.EditPost(opening, "Начали.\n\n"+watched.Commitment)
	return topic
}

// playing returns a table whose first episode has two posts, and an open draft.
func playing(t *testing.T) table {
	table := newTable(t)
	table.forum.AddPost(table.open(), "mira", dig)
	table.run("sync")
	return table
}

type episodeStatus struct {
	Posts, Declarations int
	Error               string
}

func (m machine) status() []episodeStatus {
	m.Helper()
	return asJSON[struct{ Episodes []episodeStatus }](m, "status").Episodes
}

func (m machine) wantPosts(posts int) {
	m.Helper()
	if got := m.status()[0]; got.Posts != posts || got.Error != "" {
		m.Fatalf("the episode stands at %+v, want %d posts and no error", got, posts)
	}
}

var deskAddress = regexp.MustCompile(`http://127\.0\.0\.1:\d+`)

// serve starts the daemon, and returns a way to ask for its health.
func (m machine) serve() (daemon *process, health func() int) {
	m.Helper()
	daemon = m.start("", "serve")
	m.until(daemon, "it gave its address", func() bool { return deskAddress.MatchString(daemon.out.String()) })
	return daemon, func() int {
		answer, err := http.Get(deskAddress.FindString(daemon.out.String()) + "/health")
		must(m, err)
		must(m, answer.Body.Close())
		return answer.StatusCode
	}
}
