package desk

import (
	"context"
	"errors"
	"net/http"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"arbiter/ingest/forum"
	"arbiter/internal/config"
	"arbiter/internal/demo/localforum"
	"arbiter/internal/desk/boards"
	"arbiter/internal/desk/pass"
	"arbiter/internal/msg"
	"arbiter/storage"
)

func TestAnUnmarkedEditMakesTheDraftStale(t *testing.T) {
	d, s := newDesk(t), newSite(t, 1)
	id := s.AddPost(1, "Мастер", "[бросок]3d100[/бросок]")
	for range 25 {
		s.AddPost(1, "Игрок", "Ждёт.")
	}
	follow(t, d, s.topic(1))
	syncAll(t, d, pass.Options{})
	was := openDraft(t, d, 1)

	s.EditPost(id, "[бросок] 3d100  [/бросок]")
	if syncAll(t, d, pass.Options{}); openDraft(t, d, 1).Stale {
		t.Error("a change of spacing made it stale")
	}
	for _, text := range []string{"[бросок]3d100+5[/бросок]", "И ещё раз: [бросок]3d100[/бросок]"} {
		s.EditPost(id, text)
		restarted, err := New(d.Store, d.Config)
		must(t, err)
		if syncAll(t, restarted, pass.Options{}); !openDraft(t, d, 1).Stale {
			t.Errorf("not stale after %q", text)
		}
	}
	if now := openDraft(t, d, 1); now.Markdown != was.Markdown || !strings.Contains(now.Markdown, "3d100") {
		t.Errorf("the dice changed:\n%s\n%s", was.Markdown, now.Markdown)
	}
}

func TestOneTopicsFailureSparesTheRest(t *testing.T) {
	d, s := newDesk(t), newSite(t, 3)
	for id := range 3 {
		follow(t, d, s.topic(id+1))
	}
	s.AddPost(s.AddTopic("Сбой"), "Мастер", "…")
	follow(t, d, s.topic(4))
	s.SetFault(localforum.Fault(localforum.LoginWall).On("t=1"))
	synced, err := d.Pass.Sync(t.Context(), pass.Options{OnPage: func(p *forum.Page) {
		if p.ID == "2" {
			panic("a fault of ours")
		}
	}})
	must(t, err)
	if !errors.Is(synced[0].Err, forum.ErrLoginWall) || !msg.Is(synced[1].Err, "poll.crashed") || synced[2].Added+synced[3].Added != 2 {
		t.Fatalf("%+v", synced)
	}
	for i, status := range statusOf(t, d) {
		if status.Error.IsZero() != (i >= 2) {
			t.Errorf("episode %d has the error %q", status.ID, status.Error.EN)
		}
	}
	s.SetFault(nil)
	syncAll(t, d, pass.Options{})
	for _, status := range statusOf(t, d) {
		if !status.Error.IsZero() || status.Posts != 1 {
			t.Errorf("%+v", status)
		}
	}
}

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("never happened: %s", what)
		}
	}
}

func runDaemon(t *testing.T, d *Desk) (stop func()) {
	daemon, err := d.Daemon.Claim()
	must(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { daemon.Run(ctx) })
	stop = sync.OnceFunc(func() {
		cancel()
		running.Wait()
		daemon.Close()
	})
	t.Cleanup(stop)
	return stop
}

func TestAStalledBoardDelaysNoOtherAndIsNotPolledTwice(t *testing.T) {
	d, slow, quick := newDesk(t), newSite(t, 1), newSite(t, 1)
	follow(t, d, slow.topic(1))
	follow(t, d, quick.topic(1))
	slow.Requests()
	slow.SetFault(localforum.Stall)
	stop := runDaemon(t, d)
	for posts := 1; posts <= 3; posts++ {
		eventually(t, "the quick board is read", func() bool { return statusOf(t, d)[1].Posts == posts })
		quick.AddPost(1, "Игрок", "Ещё.")
		d.Daemon.Poke()
	}
	eventually(t, "the slow board is asked", func() bool { return len(slow.Requests()) > 0 })

	ctx, giveUp := context.WithCancel(t.Context())
	_, err := d.Pass.Sync(ctx, pass.Options{OnWait: func(host string) {
		if host == boards.Host(slow.url) {
			giveUp()
		}
	}})
	if !errors.Is(err, context.Canceled) || len(slow.Requests()) != 0 {
		t.Errorf("a sync beside the daemon did not wait: %v", err)
	}
	if stop(); !statusOf(t, d)[0].Error.IsZero() {
		t.Error("stopping became the episode's error")
	}
}

func TestOneDaemonToADatabase(t *testing.T) {
	d := newDesk(t)
	stop := runDaemon(t, d)
	if _, err := d.Daemon.Claim(); !msg.Is(err, "desk.second-daemon") {
		t.Errorf("a second daemon: %v", err)
	}
	stop()
	runDaemon(t, d)
}

func TestTheDaemonKeepsItsScheduleAndRereadsOldPages(t *testing.T) {
	d, s := newDesk(t), newSite(t, 1)
	for range 25 {
		s.AddPost(1, "Мастер", "Давно.")
	}
	follow(t, d, s.topic(1))
	syncAll(t, d, pass.Options{})
	s.EditPost(2, "[бросок]1d6[/бросок]")
	d.Config.Schedule = "@every 1s"
	runDaemon(t, d)
	eventually(t, "the old edit is seen", func() bool { return statusOf(t, d)[0].Declarations == 1 })
	s.AddPost(1, "Игрок", "Новое.")
	eventually(t, "the next pass", func() bool { return statusOf(t, d)[0].Posts == 27 })
}

func TestTheConfigFileWinsOverTheDesksSettings(t *testing.T) {
	d, s := newDesk(t), newSite(t, 1)
	saved := storage.Board{URL: s.url + "/", Timezone: "UTC+3", Username: "стол", Publish: true, MaxReply: 900}
	must(t, d.Boards.Save(t.Context(), saved, &storage.Secret{Password: "пароль стола"}))
	d.Config.Forums = []config.Forum{{URL: s.url, Username: "файл", Publish: new(false)}}
	b, err := d.Boards.At(t.Context(), s.topic(1))
	if err != nil || b.Username != "файл" || b.Publish || b.MaxReply != 900 || b.Zone.String() != "UTC+3" || b.Password != "пароль стола" {
		t.Errorf("%+v, %v", b, err)
	}

	first, _ := d.Boards.Client(t.Context(), s.url)
	if again, _ := d.Boards.Client(t.Context(), s.url); again != first {
		t.Error("the client, with its logins, was replaced for no reason")
	}
	saved.Charset = "windows-1251"
	must(t, d.Boards.Save(t.Context(), saved, nil))
	if again, _ := d.Boards.Client(t.Context(), s.url); again.Board(s.topic(1)).Charset != "windows-1251" {
		t.Error("the client lacks the new settings")
	}

	backup := t.TempDir() + "/copy.db"
	must(t, d.Store.Backup(t.Context(), backup))
	if data, err := os.ReadFile(backup); err != nil || strings.Contains(string(data), "пароль стола") {
		t.Errorf("the backup holds the password (%v)", err)
	}
}

func TestAMissingSecretStopsItsOwnBoardAlone(t *testing.T) {
	d, closed, open := newDesk(t), newSite(t, 1), newSite(t, 1)
	d.Config.Forums = []config.Forum{{URL: closed.url, Username: "gm", PasswordEnv: "ARBITER_TEST_UNSET"}}
	closed.SetFault(localforum.Answer(http.StatusOK, "must not be asked"))
	follow(t, d, closed.topic(1))
	follow(t, d, open.topic(1))
	synced, err := d.Pass.Sync(t.Context(), pass.Options{})
	if err != nil || !msg.Is(synced[0].Err, "config.env-empty") || synced[1].Added != 1 || len(closed.Requests()) > 0 {
		t.Errorf("%+v, %v", synced, err)
	}
}
