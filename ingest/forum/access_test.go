package forum

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"arbiter/ingest/forum/internal/member"
	"arbiter/internal/msg"
)

func TestTheLinesThatARefusalGivesLiftIt(t *testing.T) {
	const lines = "User-agent: Arbiter\nAllow: /\n"
	file := "User-agent: *\nDisallow: /viewtopic.php\n"
	onWeb(t, nil, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/robots.txt" {
			fmt.Fprint(w, file)
			return
		}
		servePage(w, r)
	}, func(t *testing.T, c *Client, _ *web) {
		_, err := c.Read(t.Context(), clubTopic)
		if said := msg.Explain(err); !errors.Is(err, ErrRobots) || !strings.Contains(said.EN, lines) || !strings.Contains(said.RU, lines) {
			t.Fatal(err)
		}
		file += lines
		time.Sleep(15 * time.Second)
		mustRead(t, c, clubTopic)
	})
}

func TestAPostsLinkStandsForItsTopic(t *testing.T) {
	const board = "https://rpg.test/viewtopic.php?"
	onWeb(t, nil, func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.RequestURI() {
		case "/robots.txt":
			fmt.Fprint(w, "User-agent: *\nDisallow: /*pid=\nDisallow: /*id=9")
		case "/viewtopic.php?pid=5":
			http.Redirect(w, r, board+"id=3", http.StatusFound)
		case "/viewtopic.php?pid=6":
			http.Redirect(w, r, board+"id=9", http.StatusFound)
		case "/viewtopic.php?id=3", "/viewtopic.php?id=9":
			servePage(w, r)
		default:
			t.Errorf("asked for %s", r.URL)
		}
	}, func(t *testing.T, c *Client, _ *web) {
		for _, link := range []string{"pid=5", "id=3&pid=7"} {
			if page := mustRead(t, c, board+link); page.Canonical != board+"id=3" {
				t.Errorf("%s: read %s", link, page.Canonical)
			}
		}
		checkFails(t, c, board+"pid=6", ErrRobots)
		checkFails(t, c, board+"id=9&pid=7", ErrRobots)
	})
}

func TestMaintenanceIsNotThePasswordsFault(t *testing.T) {
	for notice, rounds := range map[string]int{"Идут технические работы": 6, "Wir sind bald zurück": 2} {
		board, closed := &club{}, true
		onWeb(t, []Board{clubMember}, func(w http.ResponseWriter, r *http.Request) {
			if closed && r.Method == http.MethodPost {
				fmt.Fprint(w, "<html><body>"+notice+"</body></html>")
				return
			}
			board.serve(w, r)
		}, func(t *testing.T, c *Client, _ *web) {
			for range rounds {
				if _, err := c.Read(t.Context(), clubTopic); !errors.Is(err, ErrErrorPage) || strings.Contains(err.Error(), "password") {
					t.Fatalf("%s: %v", notice, err)
				}
				time.Sleep(member.FailureWindow)
			}
			closed = false
			mustRead(t, c, clubTopic)
		})
	}
}

func TestAFailedLoginStopsOnlyTopicsWithHiddenText(t *testing.T) {
	board, wrong := &club{}, clubMember
	wrong.Password, wrong.Selectors = "open barley", map[string]string{"hidden": ".veiled"}
	onWeb(t, []Board{wrong}, func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.RawQuery {
		case "id=1":
			servePage(w, r)
		case "id=2":
			fmt.Fprint(w, fluxPage("", `<div class="veiled">Log in to see this.</div>`))
		default:
			board.serve(w, r)
		}
	}, func(t *testing.T, c *Client, _ *web) {
		mustRead(t, c, clubTopic)
		mustRead(t, c, clubTopic)
		checkFails(t, c, "https://rpg.test/viewtopic.php?id=2", ErrLoginRefused)
		checkFails(t, c, "https://rpg.test/viewtopic.php?id=3", ErrLoginRefused)
		board.expect(t, 1)
		if err := c.TryLogin(t.Context(), clubTopic); !errors.Is(err, ErrLoginRefused) {
			t.Errorf("trying it: %v", err)
		}
	})
}

func TestAPastedCookieFollowsItsRotation(t *testing.T) {
	const topic = "https://www.rpg.test/viewtopic.php?id=1"
	turn, folder := 0, t.TempDir()
	onWeb(t, nil, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/robots.txt" {
			return
		}
		for _, sent := range r.CookiesNamed("_t") {
			if sent.Value != fmt.Sprint("token", turn) {
				t.Errorf("at turn %d it sent %s", turn, r.Header.Get("Cookie"))
			}
		}
		if len(r.CookiesNamed("_t")) != 1 {
			t.Errorf("it sent %q", r.Header.Get("Cookie"))
		}
		turn++
		http.SetCookie(w, &http.Cookie{Name: "_t", Value: fmt.Sprint("token", turn), Path: "/", Secure: true, MaxAge: 3600})
		servePage(w, r)
	}, func(t *testing.T, c *Client, _ *web) {
		run := func(cookie string) *Client {
			next := NewClient(Board{URL: "https://www.rpg.test/", Cookie: cookie}).KeepLogins(folder)
			next.web.Transport = c.web.Transport
			return next
		}
		daemon := run("_t=token0")
		for _, client := range []*Client{daemon, daemon, run("_t=token0"), daemon} {
			mustRead(t, client, topic)
		}
		turn = 50
		mustRead(t, run("_t=token50"), topic)
	})
}

func TestOnlyTheBoardsOwnFilesGetItsLogin(t *testing.T) {
	signed := false
	onWeb(t, []Board{{URL: "https://rpg.test/", Cookie: "s=1"}}, func(w http.ResponseWriter, r *http.Request) {
		signed = r.Header.Get("Cookie") != ""
		servePage(w, r)
	}, func(t *testing.T, c *Client, w *web) {
		files := c.Downloads(t.Context(), clubTopic, w)
		for address, want := range map[string]bool{
			"https://rpg.test/download/file.php?id=1": true, "https://rpg.test/index.php?action=dlattach;attach=1": true,
			"https://rpg.test/attachments/a-png.7/": true, "https://rpg.test/uploads/short-url/a.pdf": true,
			"http://rpg.test/uploads/a.pdf": false, "https://cdn.rpg.test/uploads/a.pdf": false, "https://rpg.test/t/uploads/7.json": false,
			"https://rpg.test/uploads/%2e%2e/t/7.json": false, "https://rpg.test/index.php?action=dlattach;action=pm": false,
		} {
			req, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, address, nil)
			resp, err := files.RoundTrip(req)
			if err != nil || signed != want {
				t.Fatalf("%s: signed is %v (%v)", address, signed, err)
			}
			_ = resp.Body.Close()
		}
	})
}
