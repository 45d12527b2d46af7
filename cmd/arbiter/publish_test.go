package main

import (
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"arbiter/internal/demo/localforum"
	"arbiter/internal/publicjson"
)

const forumPassword = "Sesame-0pen-42"

// membersOnly watches a closed forum with publishing on, and approves draft 1.
func membersOnly(t *testing.T) *localforum.Forum {
	forum, url := forumWithTopic(t)
	forum.Now = func() time.Time { return time.Now().Add(-time.Minute) } // so that no form is too fresh to send
	forum.SetRules(localforum.Rules{Password: forumPassword})
	t.Setenv("FORUM_PASSWORD", forumPassword)
	settings := fmt.Sprintf("[[forum]]\nurl = %q\nusername = \"Писарь\"\npassword_env = \"FORUM_PASSWORD\"\npublish = true\n", url)
	if err := os.WriteFile("config.toml", []byte(settings), 0o600); err != nil {
		t.Fatal(err)
	}
	succeedsWith[publicjson.Watched](t, "watch", url+localforum.TopicPath(1), "--campaign", "Застава", "--gm", "Мастер, старший")
	succeedsWith[publicjson.Sync](t, "sync")
	succeedsWith[publicjson.Draft](t, "drafts", "approve", "1")
	return forum
}

func TestSyncsAtOncePostOnce(t *testing.T) {
	forum := membersOnly(t)
	var runs sync.WaitGroup
	for range 3 {
		runs.Go(func() {
			if got := arbiter(t, "", "sync"); got.code != 0 {
				t.Errorf("%+v", got)
			}
		})
	}
	runs.Wait()
	drafts := succeedsWith[[]publicjson.Draft](t, "drafts", "list")
	if len(forum.Posts(1)) != 3 || len(drafts) != 1 || drafts[0].Status != "posted" || forum.Logins() != 1 {
		t.Errorf("%d posts, %d logins, drafts %+v", len(forum.Posts(1)), forum.Logins(), drafts)
	}
}

func TestTheGMAnswersForAReplyThatWaits(t *testing.T) {
	forum := membersOnly(t)
	forum.SetRules(localforum.Rules{Password: forumPassword, Captcha: true})
	if got := arbiter(t, "", "sync"); got.code != exitFailed || !strings.Contains(got.errOut, "капчей") {
		t.Errorf("%+v", got)
	}
	if got := arbiter(t, "", "publish"); !strings.Contains(got.out, "/posting.php?mode=reply") || !strings.Contains(got.out, "publish send 1") {
		t.Errorf("%+v", got)
	}
	if got := arbiter(t, "", "publish", "text", "1"); !strings.Contains(got.out, "‹Arbiter ") {
		t.Errorf("%+v", got)
	}
	for _, step := range [][2]string{{"skip", "by-hand"}, {"send", "waiting"}} {
		if got := succeedsWith[[]publicjson.Publishing](t, "publish", step[0], "1"); got[0].State != step[1] {
			t.Errorf("%s: %+v", step[0], got)
		}
	}
	forum.AddPost(1, "Мастер, старший", "Своими словами.")
	arbiter(t, "", "sync")
	if got := succeedsWith[[]publicjson.Publishing](t, "publish", "there", "1", "3"); got[0].State != "posted" || got[0].Parts[0].Post != "3" {
		t.Errorf("%+v", got)
	}
	if got := arbiter(t, "", "publish", "send", "1"); got.code != exitFailed || len(succeedsWith[[]publicjson.Publishing](t, "publish")) != 0 {
		t.Errorf("a posted reply was queued: %+v", got)
	}
}

func TestSecretsAreInNoOutputAndNoFileButTheirOwn(t *testing.T) {
	forum := membersOnly(t)
	var mu sync.Mutex
	var session string
	// This forum repeats in its complaint all that it should not.
	forum.SetFault(func(w http.ResponseWriter, r *http.Request, serve http.Handler) {
		if r.Method != http.MethodPost {
			serve.ServeHTTP(w, r)
			return
		}
		mu.Lock()
		defer mu.Unlock()
		session = r.Cookies()[0].Value
		fmt.Fprintf(w, `<body id="phpbb"><a href="?mode=logout"></a><div id="message"><p>Banned: %s, %s</p></div></body>`, forumPassword, session)
	})
	var shown string
	for _, command := range []string{"sync", "sync --json", "status", "publish", "publish --json", "doctor", "backup copy.db"} {
		got := arbiter(t, "", strings.Fields(command)...)
		shown += got.out + got.errOut
	}
	mu.Lock()
	defer mu.Unlock()
	if !strings.Contains(shown, "Banned") || strings.Contains(shown, forumPassword) || strings.Contains(shown, session) {
		t.Errorf("shown:\n%s", shown)
	}
	err := filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		if strings.Contains(string(data), forumPassword) || strings.Contains(string(data), session) && filepath.Ext(filepath.Dir(path)) != ".cookies" {
			t.Errorf("%s holds a secret", path)
		}
		return err
	})
	if _, missing := os.Stat("copy.db"); err != nil || missing != nil {
		t.Error(err, missing)
	}
}
