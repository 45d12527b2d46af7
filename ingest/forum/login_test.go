package forum

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"arbiter/ingest/forum/internal/member"
	"arbiter/ingest/forum/internal/profile"
	"arbiter/internal/msg"
)

func TestLoggingInWithTheCapturedPages(t *testing.T) {
	for engine, complaint := range map[string]string{"phpbb": "неверный пароль", "mybb": "имя/пароль", "punbb": "Неправильное имя", "smf": "Неверный пароль"} {
		c, p := openCapture(t, engine), profile.Of(engine).Login
		for _, password := range []string{c.member().Password, "wrong"} {
			var sent url.Values
			board := c.member()
			board.Password = password
			onWeb(t, []Board{board}, func(w http.ResponseWriter, r *http.Request) {
				name := "members-only.html"
				switch _, err := r.Cookie("member"); {
				case r.Method == http.MethodPost && r.PostFormValue(p.Field) != c.member().Password:
					name = "login-failed.html"
				case r.Method == http.MethodPost:
					name, sent = "login-success.html", r.PostForm
					http.SetCookie(w, &http.Cookie{Name: "member", Value: "1"})
				case err == nil:
					name = "gm-topic-a-p1.html"
				case r.URL.RequestURI() == "/"+p.URL:
					name = "login-form.html"
				}
				_, _ = w.Write(sharedFile(t, engine, name))
			}, func(t *testing.T, client *Client, _ *web) {
				page, err := client.Read(t.Context(), c.source("topic-a-p1.html").URL)
				if password == "wrong" {
					if !errors.Is(err, ErrLoginRefused) || !strings.Contains(msg.Explain(err).EN, complaint) {
						t.Errorf("%s: got %v", engine, err)
					}
					return
				}
				if err != nil || !page.LoggedIn || sent.Get(p.Name) != "Мастер" {
					t.Fatalf("%s: %v after sending %v", engine, err, sent)
				}
				// The browser's tokens were from another visit, and SMF's have random names.
				for name := range exchanges(t, engine)["login-success.html"].Fields {
					if !sent.Has(name) && engine != "smf" {
						t.Errorf("%s: %s was not sent", engine, name)
					}
				}
			})
		}
	}
}

// club is a PunBB board that only its member may read.
type club struct {
	mu                    sync.Mutex
	tries                 int
	session, form, answer string
}

const clubTopic = "https://rpg.test/viewtopic.php?id=1"

var clubMember = Board{URL: "https://rpg.test/", Username: "GM", Password: "open sesame"}

func (c *club) serve(w http.ResponseWriter, r *http.Request) {
	c.mu.Lock()
	defer c.mu.Unlock()
	complaint := ""
	if r.Method == http.MethodPost {
		c.tries++
		switch password := r.PostFormValue("req_password"); {
		case c.answer == "down":
			w.WriteHeader(http.StatusBadGateway)
			return
		case password == clubMember.Password:
			c.session = fmt.Sprint("session-", c.tries)
			http.SetCookie(w, &http.Cookie{Name: "s", Value: c.session, Domain: "rpg.test", Path: "/"})
			http.Redirect(w, r, "/", http.StatusFound)
			return
		default:
			complaint = `<ul class="error-list"><li>No such password as ` + password + `</li></ul>`
		}
	}
	if cookie, err := r.Cookie("s"); err == nil && cookie.Value == c.session {
		fmt.Fprint(w, strings.Replace(fluxPage("", "hello"), "</body>", cmp.Or(c.answer, `<i id="navlogout"></i>`)+"</body>", 1))
		return
	}
	fmt.Fprintf(w, `<div id="brd-wrap">%s<form %s<input name="req_username"><input type="password" name="req_password"></form></div>`, complaint, c.form+">")
}

// restart is a new run of the program, with the same folder of logins.
func restart(old *Client, folder, password string) *Client {
	board := clubMember
	board.Password = password
	c := NewClient(board).KeepLogins(folder)
	c.web.Transport = old.web.Transport
	return c
}

func (c *club) expect(t *testing.T, tries int) {
	t.Helper()
	if c.tries != tries {
		t.Fatalf("%d logins, want %d", c.tries, tries)
	}
}

func TestOneLoginServesAllRunsUntilItLapses(t *testing.T) {
	board, folder := &club{}, filepath.Join(t.TempDir(), "cookies")
	onWeb(t, nil, board.serve, func(t *testing.T, c *Client, _ *web) {
		daemon := restart(c, folder, clubMember.Password)
		var readers sync.WaitGroup
		for range 3 {
			readers.Go(func() { mustRead(t, daemon, clubTopic) })
		}
		readers.Wait()
		mustRead(t, restart(c, folder, clubMember.Password), clubTopic)
		board.expect(t, 1)

		board.session = ""
		mustRead(t, restart(c, folder, clubMember.Password), clubTopic)
		mustRead(t, daemon, clubTopic)
		board.expect(t, 2)
	})
	files, _ := filepath.Glob(filepath.Join(folder, "*.json"))
	data, err := os.ReadFile(files[0])
	if info, _ := os.Stat(files[0]); err != nil || strings.Contains(string(data), "sesame") || os.PathSeparator == '/' && info.Mode().Perm() != 0o600 {
		t.Errorf("the record is %s, %v (%v)", data, info.Mode(), err)
	}
}

func TestARefusedPasswordWaitsADayOrAChange(t *testing.T) {
	board, folder := &club{}, t.TempDir()
	onWeb(t, nil, board.serve, func(t *testing.T, c *Client, _ *web) {
		for range 20 {
			_, err := restart(c, folder, "open barley").Read(t.Context(), clubTopic)
			if said := msg.Explain(err).EN; !errors.Is(err, ErrLoginRefused) || !strings.Contains(said, "No such password") || strings.Contains(said, "barley") {
				t.Fatal(said)
			}
			time.Sleep(time.Hour)
		}
		board.expect(t, 1)
		time.Sleep(5 * time.Hour)
		checkFails(t, restart(c, folder, "open barley"), clubTopic, ErrLoginRefused)
		board.expect(t, 2)

		// A third failure in a row would bring the CAPTCHA.
		if _, err := restart(c, folder, "open wheat").Read(t.Context(), clubTopic); !msg.Is(err, "forum.login_paused") {
			t.Error(err)
		}
		time.Sleep(member.FailureWindow)
		mustRead(t, restart(c, folder, clubMember.Password), clubTopic)
		board.expect(t, 3)
	})
}

func TestLoginsThatComeToNothingAreRationed(t *testing.T) {
	for answer, most := range map[string]int{"down": member.MostFailures, "": member.MostLogins} {
		board := &club{answer: answer}
		onWeb(t, []Board{clubMember}, board.serve, func(t *testing.T, c *Client, _ *web) {
			for range 20 {
				board.session = ""
				_, _ = c.Read(t.Context(), clubTopic)
			}
			board.expect(t, most)
		})
	}
}

func TestAThemeNeedNotShowWhoIsLoggedIn(t *testing.T) {
	board := &club{answer: "<i>Welcome</i>"}
	onWeb(t, []Board{clubMember}, board.serve, func(t *testing.T, c *Client, _ *web) {
		mustRead(t, c, clubTopic)
		mustRead(t, c, clubTopic)
		board.expect(t, 1)
	})
}

func TestAPasswordGoesToNoOtherSiteAndNoCaptcha(t *testing.T) {
	for form, key := range map[string]string{`action="https://other.test/"`: "forum.foreign_form", `><input name="captcha_code"`: "forum.login_captcha"} {
		board := &club{form: form}
		onWeb(t, []Board{clubMember}, board.serve, func(t *testing.T, c *Client, _ *web) {
			if _, err := c.Read(t.Context(), clubTopic); !msg.Is(err, key) {
				t.Errorf("%s: got %v", form, err)
			}
			board.expect(t, 0)
		})
	}
	board := &club{}
	onWeb(t, []Board{clubMember}, func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost && r.URL.Host == "rpg.test" {
			http.Redirect(w, r, "https://other.test/", http.StatusTemporaryRedirect)
			return
		}
		board.serve(w, r)
	}, func(t *testing.T, c *Client, _ *web) {
		if _, err := c.Read(t.Context(), clubTopic); !msg.Is(err, "forum.foreign_form") {
			t.Errorf("redirected: got %v", err)
		}
		board.expect(t, 0)
	})
}

func TestLoggingInToMybbRuInItsCharset(t *testing.T) {
	form, welcome := sharedFile(t, "samples", "mybb-ru", "login-form.excerpt.html"), sharedFile(t, "samples", "mybb-ru", "login-success.html")
	const root = "https://gamestories.clanboard.ru/"
	var name string
	onWeb(t, []Board{{URL: root, Username: "Ян", Password: "secret"}}, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=windows-1251")
		switch {
		case r.Method == http.MethodPost && r.URL.RawQuery == "action=in" && r.Referer() != "" && r.PostFormValue("form_sent") == "1":
			name = r.PostFormValue("req_username")
			_, _ = w.Write(welcome)
		case name == "":
			_, _ = w.Write(form)
		default:
			fmt.Fprint(w, `<div id="pun" class="isuser"><div id="pun-main"><div class="post" id="p1"><i class="pa-author">A</i><p class="post-content">B</div>`)
		}
	}, func(t *testing.T, c *Client, _ *web) {
		if page := mustRead(t, c, root+"viewtopic.php?id=1"); !page.LoggedIn || name != "\xdf\xed" {
			t.Errorf("logged in as %q: %v", name, page.LoggedIn)
		}
	})
}
