package desk

import (
	"fmt"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"arbiter/internal/config"
	"arbiter/internal/demo/localforum"
	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/pass"
	"arbiter/internal/desk/watch"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// mover is a forum with two topics that answers at two addresses, until the old one redirects.
type mover struct {
	site
	newURL string
	// status is that of the old address's redirect, or 0.
	status atomic.Int32
}

func newMover(t *testing.T) *mover {
	m := &mover{site: site{Forum: localforum.New()}}
	m.PostsPerPage = 2
	m.newURL = serve(t, m.Forum)
	m.url = serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if status := m.status.Load(); status != 0 {
			http.Redirect(w, r, m.newURL+r.URL.RequestURI(), int(status))
		} else {
			m.ServeHTTP(w, r)
		}
	}))
	for _, title := range []string{"Застава", "Переправа"} {
		topic := m.AddTopic(title)
		m.AddPost(topic, "Мастер", title+" ждёт.")
		for i := range 4 {
			m.AddPost(topic, "Сойка", fmt.Sprint("Иду, шаг ", i, ". [roll]1d100[/roll]"))
		}
	}
	return m
}

func (m *mover) newTopic(id int) string { return m.newURL + localforum.TopicPath(id) }

func storedEpisode(t *testing.T, d *Desk, id int64) storage.Episode {
	t.Helper()
	return get(t, d, func(tx *storage.Tx) (storage.Episode, error) { return tx.Episode(id) })
}

// trySync makes a pass whose failures are left to the episodes.
func trySync(t *testing.T, d *Desk) []pass.Result {
	t.Helper()
	synced, err := d.Pass.Sync(t.Context(), pass.Options{})
	must(t, err)
	return synced
}

func TestAnEpisodeFollowsItsBoardWithItsDiceAndItsLogin(t *testing.T) {
	d, m := newDesk(t), newMover(t)
	m.SetRules(localforum.Rules{Password: "тайна"})
	board := storage.Board{URL: m.url + "/", Username: "Робот", Publish: true, Timezone: "UTC+3"}
	must(t, d.Boards.Save(t.Context(), board, &storage.Secret{Password: "тайна"}))
	follow(t, d, m.url+localforum.SectionPath)
	syncAll(t, d, pass.Options{})
	before, was, logins := storedEpisode(t, d, 1), openDraft(t, d, 1), m.Logins()
	_, err := d.Drafts.Approve(t.Context(), draft.Seen{ID: openDraft(t, d, 2).ID}, false)
	must(t, err)

	m.status.Store(http.StatusMovedPermanently)
	m.EndSessions()
	for _, result := range trySync(t, d) {
		if !msg.Is(result.Err, "poll.moved") && !msg.Is(result.Err, "section.moved") {
			t.Errorf("%s: %v", result.Title, result.Err)
		}
	}
	status := statusOf(t, d)[0]
	if status.NewAddress != m.newTopic(1) || !strings.Contains(status.Error.EN, "arbiter episode set 1 --url '"+m.newTopic(1)) {
		t.Fatalf("the new address is %q, and the error %q", status.NewAddress, status.Error.EN)
	}
	if m.Logins() != logins {
		t.Error("the password followed a redirect")
	}

	moved, err := d.Watch.MoveTopic(t.Context(), 1, "", m.newTopic(1)+"&start=4")
	must(t, err)
	if moved.URL != m.newTopic(1) || moved.Episodes != 1 || moved.Sections != 1 || len(moved.Notes) != 1 {
		t.Errorf("moved %+v", moved)
	}
	for _, result := range trySync(t, d) {
		replies := map[bool]int{true: 1}[result.Episode == 2]
		strays := result.Edited + result.Deleted + result.NewEpisodes
		if result.Err != nil || result.Added != replies || result.Published.Posted != replies || strays != 0 {
			t.Errorf("after the move: %+v", result)
		}
	}
	after := storedEpisode(t, d, 1)
	if now := openDraft(t, d, 1); !slices.Equal(after.Seed, before.Seed) || now.ID != was.ID || now.Markdown != was.Markdown || now.Stale {
		t.Errorf("the draft was\n%s\nand is\n%s", was.Markdown, now.Markdown)
	}
	marks := get(t, d, func(tx *storage.Tx) ([]storage.PostMark, error) { return tx.PostMarks(1, []string{"5"}) })
	if after.Board != m.newURL+"/" || marks[0].Page != m.newTopic(1)+"&start=4" || len(statusOf(t, d)) != 2 {
		t.Errorf("the board is %s, and the last post is on %s", after.Board, marks[0].Page)
	}
	board.URL = after.Board
	secrets, err := d.Store.Secrets()
	if saved := get(t, d, (*storage.Tx).Boards); err != nil || !reflect.DeepEqual(saved, []storage.Board{board}) || len(secrets) != 1 {
		t.Errorf("saved: %+v, with %d secrets, %v", saved, len(secrets), err)
	}
}

func TestAMoveCarriesAccountsAndCanBeTakenBack(t *testing.T) {
	d, m := newDesk(t), newMover(t)
	follow(t, d, m.topic(1))
	syncAll(t, d, pass.Options{})
	must(t, d.Store.Write(t.Context(), func(tx *storage.Tx) error {
		must(t, tx.BindAccount(m.url+"/", "Прежнее имя", "3"))
		return tx.SaveOutlet(m.url+"/", storage.Outlet{Accounts: []string{"#9"}, Limit: 900})
	}))
	m.DeletePost(2)
	for _, root := range []string{m.newURL, m.url} {
		_, err := d.Watch.MoveTopic(t.Context(), 1, "", root+localforum.TopicPath(1))
		must(t, err)
		id := get(t, d, func(tx *storage.Tx) (string, error) { return tx.AccountID(root+"/", "Прежнее имя") })
		outlet := get(t, d, func(tx *storage.Tx) (storage.Outlet, error) { return tx.Outlet(root + "/") })
		if id != "3" || !slices.Equal(outlet.Accounts, []string{"#9"}) || outlet.Limit != 900 {
			t.Errorf("at %s the account is %q, and the outlet %+v", root, id, outlet)
		}
		syncAll(t, d, pass.Options{})
		if s := statusOf(t, d)[0]; s.Posts != 4 || s.Deleted != 1 {
			t.Errorf("at %s there are %d posts, and %d deleted", root, s.Posts, s.Deleted)
		}
	}
}

func TestAMoveIsRefusedWithItsCause(t *testing.T) {
	d, m, stranger := newDesk(t), newMover(t), newSite(t, 1)
	must(t, d.Boards.Save(t.Context(), storage.Board{URL: m.url + "/", Username: "Робот"}, &storage.Secret{Password: "тайна"}))
	follow(t, d, m.topic(1))
	follow(t, d, m.topic(2))
	syncAll(t, d, pass.Options{})
	for address, key := range map[string]string{
		"not an address":                  "watch.bad-address",
		stranger.topic(1):                 "watch.move-other-topic",
		m.newTopic(2):                     "watch.move-other-topic",
		m.topic(2):                        "watch.move-taken",
		m.newURL + localforum.SectionPath: "watch.move-section",
		m.newTopic(9):                     "forum.no_topic",
	} {
		if _, err := d.Watch.MoveTopic(t.Context(), 1, "", address); !msg.Is(err, key) {
			t.Errorf("%s: got %v, want %s", address, err, key)
		}
	}
	if e := storedEpisode(t, d, 1); e.URL != m.topic(1) || stranger.Logins() != 0 || len(get(t, d, (*storage.Tx).Boards)) != 1 {
		t.Errorf("the episode is at %s, and the stranger has had %d passwords", e.URL, stranger.Logins())
	}
}

func TestATopicThatMovesAloneLeavesItsBoardBehind(t *testing.T) {
	d, m := newDesk(t), newMover(t)
	must(t, d.Boards.Save(t.Context(), storage.Board{URL: m.url + "/", Timezone: "UTC+3"}, nil))
	follow(t, d, m.url+localforum.SectionPath)
	syncAll(t, d, pass.Options{})
	copied := site{Forum: localforum.New()}
	copied.url = serve(t, copied.Forum)
	copied.AddTopic("Застава")
	for _, p := range m.Posts(1) {
		copied.AddPost(1, p.Author, p.BBCode)
	}
	moved, err := d.Watch.MoveTopic(t.Context(), 1, "", copied.topic(1))
	must(t, err)
	if moved.Episodes+moved.Sections != 0 || storedEpisode(t, d, 2).URL != m.topic(2) || len(get(t, d, (*storage.Tx).Boards)) != 2 {
		t.Errorf("moved %+v", moved)
	}
	syncAll(t, d, pass.Options{})
	if s := statusOf(t, d); len(s) != 2 || s[0].Quiet || s[0].Paused {
		t.Errorf("the old section still rules it: %+v", s)
	}
}

func TestAMoveCopiesTheConfigFileAndSaysWhatIsLeftToDo(t *testing.T) {
	for name, c := range map[string]struct {
		password string
		atNew    *bool
		says     string
	}{
		"all is carried":        {"тайна", nil, "For the file to apply again"},
		"the variable is empty": {"", nil, "login could not be carried"},
		"the file forbids it":   {"тайна", new(false), "Posting is off"},
	} {
		t.Run(name, func(t *testing.T) {
			d, m := newDesk(t), newMover(t)
			follow(t, d, m.topic(1))
			syncAll(t, d, pass.Options{})
			t.Setenv("FORUM_PASSWORD", c.password)
			d.Config.Forums = []config.Forum{
				{URL: m.url, Username: "Робот", PasswordEnv: "FORUM_PASSWORD", Publish: new(true), MaxReply: 900},
				{URL: m.newURL, Publish: c.atNew},
			}
			moved, err := d.Watch.MoveTopic(t.Context(), 1, "", m.newTopic(1))
			must(t, err)
			b, err := d.Boards.At(t.Context(), moved.URL)
			must(t, err)
			if b.Username != "Робот" || b.Password != c.password || b.MaxReply != 900 || b.Publish != (c.atNew == nil) {
				t.Errorf("the new board has %+v", b)
			}
			if said := moved.Text().EN; !strings.Contains(said, c.says) {
				t.Errorf("it says %q", said)
			}
		})
	}
}

func TestAMovedTopicIsReadToItsEndOverSeveralPasses(t *testing.T) {
	d, m := newDesk(t), newMover(t)
	for range 30 {
		m.AddPost(1, "Сойка", "Ещё шаг.")
	}
	follow(t, d, m.url+localforum.SectionPath)
	syncAll(t, d, pass.Options{})
	_, err := d.Drafts.Approve(t.Context(), draft.Seen{ID: openDraft(t, d, 2).ID}, false) // the long topic, whose post is the newest
	must(t, err)
	m.AddPost(1, "Сойка", "Уже на новом месте.")
	_, err = d.Watch.MoveTopic(t.Context(), 1, "", m.newTopic(2))
	must(t, err)
	for range 2 {
		syncAll(t, d, pass.Options{Overdue: func() bool { return true }})
	}
	for _, s := range statusOf(t, d) {
		if s.URL == m.newTopic(1) && s.Posts == 36 && s.Deleted == 0 {
			return
		}
	}
	t.Errorf("the episodes are %+v", statusOf(t, d))
}

func TestATemporaryRedirectIsNoMove(t *testing.T) {
	d, m := newDesk(t), newMover(t)
	follow(t, d, m.topic(1))
	syncAll(t, d, pass.Options{})
	m.status.Store(http.StatusFound)
	m.AddPost(1, "Сойка", "Ещё шаг.")
	syncAll(t, d, pass.Options{})
	if s := statusOf(t, d)[0]; s.Posts != 6 || s.URL != m.topic(1) {
		t.Errorf("%d posts at %s", s.Posts, s.URL)
	}
}

func TestTheNewAddressOfAnEpisodeMakesNoSecondOne(t *testing.T) {
	d, m := newDesk(t), newMover(t)
	follow(t, d, m.topic(1))
	syncAll(t, d, pass.Options{})
	for range 3 {
		m.AddPost(1, "Сойка", "Уже на новом месте.")
	}
	request := watch.Request{URL: m.newTopic(1) + "&start=6", Campaign: "Другая"}
	if _, err := d.Watch.Add(t.Context(), request); !msg.Is(err, "poll.same-topic") || len(get(t, d, (*storage.Tx).Campaigns)) != 1 {
		t.Fatalf("got %v", err)
	}

	// Added while it cannot be read, it is caught at its first read, and gives way to the move.
	m.SetFault(localforum.LoginWall)
	follow(t, d, m.newTopic(1))
	m.SetFault(nil)
	if synced := trySync(t, d); !msg.Is(synced[1].Err, "poll.same-topic") || statusOf(t, d)[1].Posts != 0 {
		t.Fatalf("the second episode: %+v", synced[1])
	}
	_, err := d.Watch.MoveTopic(t.Context(), 1, "", m.newTopic(1))
	must(t, err)
	syncAll(t, d, pass.Options{})
	if s := statusOf(t, d); len(s) != 1 || s[0].ID != 1 || s[0].Posts != 8 {
		t.Errorf("the episodes are %+v", s)
	}
}

func TestAClosedEpisodeAndAFrontPageAreNotWatched(t *testing.T) {
	d, s := newDesk(t), newSite(t, 1)
	e := follow(t, d, s.topic(1)).Episode
	e.Closed = d.Store.Now()
	must(t, d.Store.Write(t.Context(), func(tx *storage.Tx) error { return tx.SavePlay(e) }))
	_, err := d.Watch.Add(t.Context(), watch.Request{URL: s.topic(1), Campaign: "Застава"})
	if !msg.Is(err, "watch.closed") || !strings.Contains(err.Error(), "arbiter episode reopen 1") {
		t.Errorf("a closed episode: %v", err)
	}
	s.SetFault(localforum.Answer(http.StatusOK, `<html><body id="phpbb">Our games</body></html>`))
	if _, err := d.Watch.Add(t.Context(), watch.Request{URL: s.url, Campaign: "Застава"}); !msg.Is(err, "forum.front_page") {
		t.Errorf("a front page: %v", err)
	}
}
