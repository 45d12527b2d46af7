package forum

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/text/encoding/charmap"

	"arbiter/ingest/forum/internal/profile"
	"arbiter/internal/msg"
)

// web stands in for the network, so that tests can use any host name and a fake clock.
type web struct {
	serve http.HandlerFunc
	start time.Time
	mu    sync.Mutex
	log   []string
}

func (w *web) RoundTrip(r *http.Request) (*http.Response, error) {
	w.mu.Lock()
	w.log = append(w.log, fmt.Sprint(time.Since(w.start).Truncate(time.Second), " ", r.URL.Host, r.URL.RequestURI()))
	w.mu.Unlock()
	recorder := httptest.NewRecorder()
	w.serve(recorder, r)
	return recorder.Result(), r.Context().Err()
}

// onWeb runs a test with a client whose requests all go to serve. Waiting takes no real time.
func onWeb(t *testing.T, boards []Board, serve http.HandlerFunc, test func(*testing.T, *Client, *web)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		client, w := NewClient(boards...), &web{serve: serve, start: time.Now()}
		client.web.Transport = w
		test(t, client, w)
	})
}

func (w *web) check(t *testing.T, want ...string) {
	t.Helper()
	if !slices.Equal(w.log, want) {
		t.Errorf("requests:\n%s\nwant:\n%s", strings.Join(w.log, "\n"), strings.Join(want, "\n"))
	}
}

func servePage(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, fluxPage("", "hello")) }

func mustRead(t *testing.T, c *Client, address string) *Page {
	t.Helper()
	page, err := c.Read(t.Context(), address)
	if err != nil {
		t.Fatal(err)
	}
	return page
}

func checkFails(t *testing.T, c *Client, address string, want error) {
	t.Helper()
	if _, err := c.Read(t.Context(), address); !errors.Is(err, want) {
		t.Errorf("%s: got %v, want %s", address, err, want.(*msg.Error).Key) //nolint:errorlint // the sentinels are of this type
	}
}

func TestEachHostHasItsOwnDelay(t *testing.T) {
	boards := []Board{{URL: "https://slow.example/", Delay: new(10 * time.Second)}}
	onWeb(t, boards, servePage, func(t *testing.T, c *Client, w *web) {
		for _, address := range []string{root + "a", root + "b?sid=0123456789abcdef0123456789abcdef", "https://slow.example/c", "http://127.0.0.1:81/d"} {
			mustRead(t, c, address)
		}
		w.check(t, "0s rpg.example/robots.txt", "2s rpg.example/a", "4s rpg.example/b",
			"4s slow.example/robots.txt", "14s slow.example/c", "14s 127.0.0.1:81/robots.txt", "14s 127.0.0.1:81/d")
	})
}

func TestAHangingBoardTimesOutAndDelaysNoOther(t *testing.T) {
	onWeb(t, nil, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Host == "slow.example" {
			<-r.Context().Done()
		}
		servePage(w, r)
	}, func(t *testing.T, c *Client, w *web) {
		var slow sync.WaitGroup
		slow.Go(func() { checkFails(t, c, "https://slow.example/a", ErrUnreachable) })
		synctest.Wait()
		mustRead(t, c, root+"b")
		slow.Wait()
		w.check(t, "0s slow.example/robots.txt", "0s rpg.example/robots.txt", "2s rpg.example/b")
	})
}

func TestStoppingEndsAWait(t *testing.T) {
	onWeb(t, nil, servePage, func(t *testing.T, c *Client, w *web) {
		ctx, stop := context.WithCancel(t.Context())
		time.AfterFunc(time.Second, stop)
		if _, err := c.Read(ctx, root+"a"); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
		w.check(t, "0s rpg.example/robots.txt")
	})
}

func TestRobotsAreObeyed(t *testing.T) {
	onWeb(t, nil, func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasPrefix(r.UserAgent(), "Arbiter/") {
			t.Errorf("User-Agent %q", r.UserAgent())
		}
		switch r.URL.Path {
		case "/robots.txt":
			fmt.Fprint(w, "Disallow: /stray\nUser-agent: *\nClean-param: sid\nCrawl-delay: 5\nDisallow: /*secret=\n<!-- advert -->")
		case "/moved":
			http.Redirect(w, r, "/a?secret=2", http.StatusFound)
		default:
			servePage(w, r)
		}
	}, func(t *testing.T, c *Client, w *web) {
		checkFails(t, c, root+"a?secret=1", ErrRobots)
		checkFails(t, c, root+"moved", ErrRobots)
		mustRead(t, c, root+"a")
		w.check(t, "0s rpg.example/robots.txt", "5s rpg.example/moved", "10s rpg.example/robots.txt", "15s rpg.example/a")
	})
}

func TestRetryAfter(t *testing.T) {
	pauses := []string{"", "7", "", "600"}
	onWeb(t, nil, func(w http.ResponseWriter, r *http.Request) {
		if len(pauses) > 0 {
			if pauses[0] != "" {
				w.Header().Set("Retry-After", pauses[0])
				w.WriteHeader(http.StatusTooManyRequests)
			}
			pauses = pauses[1:]
		}
		servePage(w, r)
	}, func(t *testing.T, c *Client, w *web) {
		mustRead(t, c, root+"a")
		checkFails(t, c, root+"b", ErrThrottled)
		checkFails(t, c, root+"c", ErrThrottled)
		time.Sleep(10 * time.Minute)
		mustRead(t, c, root+"d")
		w.check(t, "0s rpg.example/robots.txt", "2s rpg.example/a", "9s rpg.example/a", "11s rpg.example/b", "10m11s rpg.example/d")
	})
}

func TestAFailingHostIsAskedLessAndLessOften(t *testing.T) {
	onWeb(t, nil, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) }, func(t *testing.T, c *Client, w *web) {
		checkFails(t, c, root+"a", ErrErrorPage)
		checkFails(t, c, root+"a", ErrThrottled)
		w.check(t, "0s rpg.example/robots.txt", "4s rpg.example/robots.txt", "12s rpg.example/robots.txt")
	})
}

func TestSecretsStayOnTheirBoard(t *testing.T) {
	seen := map[string]string{}
	boards := []Board{{URL: root + "forum/", Cookie: "Cookie: session=pasted; broken", Username: "gm", Password: "key", Engine: profile.Discourse}}
	onWeb(t, boards, func(w http.ResponseWriter, r *http.Request) {
		seen[r.URL.String()] = r.Header.Get("Cookie") + r.Header.Get("Api-Key")
		if next, ok := map[string]string{"/forum/t/9.json": "https://other.example/x", "/x": "http://rpg.example/forum/y"}[r.URL.Path]; ok {
			http.Redirect(w, r, next, http.StatusFound)
		}
	}, func(t *testing.T, c *Client, _ *web) {
		checkFails(t, c, root+"forum/t/9", ErrUnknownLayout)
		checkFails(t, c, root+"shop", ErrUnknownLayout)
		for address, secrets := range seen {
			if (address == root+"forum/t/9.json") != (secrets == "session=pastedkey") || secrets != "" && secrets != "session=pastedkey" {
				t.Errorf("%s got %q", address, secrets)
			}
		}
		if _, followed := seen["http://rpg.example/forum/y"]; !followed {
			t.Errorf("got only %v", seen)
		}
	})
}

func TestRedirectsThatAreNotFollowed(t *testing.T) {
	for _, target := range []string{"/again", "http://localhost:81/", "ftp://rpg.example/"} {
		onWeb(t, nil, func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Host != "rpg.example" || r.URL.Scheme != "https" {
				t.Errorf("went to %s", r.URL)
			}
			http.Redirect(w, r, target, http.StatusFound)
		}, func(t *testing.T, c *Client, _ *web) {
			checkFails(t, c, root+"a", &msg.Error{Key: "forum.bad_redirect"})
		})
	}
}

func TestAnUnchangedPageIsNotSentAgain(t *testing.T) {
	sent := 0
	onWeb(t, nil, func(w http.ResponseWriter, r *http.Request) {
		if w.Header().Set("ETag", `"v1"`); r.Header.Get("If-None-Match") == `"v1"` {
			w.WriteHeader(http.StatusNotModified)
		} else if r.URL.Path == "/a" {
			sent++
			servePage(w, r)
		}
	}, func(t *testing.T, c *Client, _ *web) {
		mustRead(t, c, root+"a")
		if page := mustRead(t, c, root+"a"); sent != 1 || page.Posts[0].Body.PlainText() != "hello" {
			t.Errorf("sent %d times: %+v", sent, page)
		}
	})
}

func TestALapsedCookieDoesNotPassForAnEdit(t *testing.T) {
	onWeb(t, []Board{{URL: root, Cookie: "mybb_ru=old"}}, func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, string(testPage(t, "mybb.ru-topic.html")))
	}, func(t *testing.T, c *Client, _ *web) {
		checkFails(t, c, root+"viewtopic.php?id=9&p=2", ErrLoginWall)
	})
}

func TestAFormGoesInTheBoardsCharsetAndOnlyOnce(t *testing.T) {
	var bodies []string
	onWeb(t, nil, func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			body, _ := io.ReadAll(r.Body)
			bodies = append(bodies, string(body))
			w.WriteHeader(http.StatusGatewayTimeout)
		}
		w.Header().Set("Content-Type", "text/html; charset=windows-1251")
		fmt.Fprint(w, string(encoded(t, charmap.Windows1251, fluxPage("", "Да &#127922;"))))
	}, func(t *testing.T, c *Client, _ *web) {
		text := mustRead(t, c, root+"a").Posts[0].Body.PlainText()
		u, _ := url.Parse(root + "post.php")
		got, err := c.accountAt(u).PostForm(t.Context(), u, u, url.Values{"m": {text}})
		if text != "Да 🎲" || err != nil || got.Status != http.StatusGatewayTimeout || !slices.Equal(bodies, []string{"m=%C4%E0+%26%23127922%3B"}) {
			t.Errorf("read %q, sent %q: %v", text, bodies, err)
		}
	})
}

func TestOverARealConnection(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Date", readAt.Format(http.TimeFormat))
		switch r.URL.Path {
		case "/endless":
			for _, err := w.Write(nil); err == nil; {
				_, err = w.Write(make([]byte, 1<<20))
			}
		case "/cut":
			w.Header().Set("Content-Length", "99999")
			servePage(w, r)
		default:
			fmt.Fprint(w, string(testPage(t, "punbb-flux.html")))
		}
	}))
	defer server.Close()
	c := NewClient(Board{URL: server.URL, Zone: utc3})
	if at := mustRead(t, c, server.URL+"/viewtopic.php?id=9").Posts[0].Time; !at.Equal(readAt.Add(-20 * time.Minute)) {
		t.Errorf("yesterday 23:50 is %v", at)
	}
	if page, err := c.Read(t.Context(), server.URL+"/viewtopic.php?id=9&p=2"); !errors.Is(err, ErrNoPage) || page.Number != 1 {
		t.Errorf("past the end: %v", err)
	}
	checkFails(t, c, server.URL+"/endless", ErrTooLarge)
	checkFails(t, c, server.URL+"/cut", ErrUnreachable)
	if _, err := c.Read(t.Context(), "ftp://gm:hunter2@rpg.example/"); !errors.Is(err, ErrAddress) || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("got %v", err)
	}
}
