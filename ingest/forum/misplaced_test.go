package forum

import (
	"fmt"
	"net/http"
	"slices"
	"testing"

	"arbiter/ingest/forum/internal/api"
)

func threadPage(head string) string {
	return `<html id="XF"><head>` + head + `</head><article class="message--post" data-content="post-1" data-author="Ann">` +
		`<div class="message-body">hello</div></article></html>`
}

func TestAPagesOwnAddressCountsOnlyIfItExists(t *testing.T) {
	const own = "/community/threads/dusk.8/"
	for _, c := range []struct{ asked, want string }{
		{"/threads/dusk.8/", "/threads/dusk.8/"}, {"/saved.html", "/saved.html"}, {"/posts/1/", own},
	} {
		serve := func(w http.ResponseWriter, r *http.Request) {
			if !slices.Contains([]string{c.asked, c.want}, r.URL.Path) {
				http.NotFound(w, r)
				return
			}
			fmt.Fprint(w, threadPage(`<link rel="canonical" href="https://elsewhere.test`+own+`">`))
		}
		onWeb(t, nil, serve, func(t *testing.T, client *Client, _ *web) {
			if got := mustRead(t, client, "http://a.test"+c.asked).URL; got != "http://a.test"+c.want {
				t.Errorf("%s is taken for %s", c.asked, got)
			}
		})
	}
}

func TestNextIsSpeltAsTheBoardSpellsIt(t *testing.T) {
	for _, next := range []string{"http://a.test/threads/dusk.8/?page=2", "http://a.test/threads/dusk.8/page-2"} {
		page, err := api.Parse([]byte(threadPage(`<link rel="next" href="`+next+`">`)), Source{URL: "http://a.test/threads/dusk.8/"})
		if err != nil || page.Next != next {
			t.Errorf("next is %q, %v; want %s", page.Next, err, next)
		}
	}
}

func TestABoardWithOnlyItsAPI(t *testing.T) {
	const address = "http://a.test/api.php?method=post.get&topic_id=7"
	serve := func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/api.php" {
			http.NotFound(w, r)
			return
		}
		fmt.Fprint(w, `{"response": [{"id": "1", "message": "hello", "username": "Ann"}]}`)
	}
	onWeb(t, nil, serve, func(t *testing.T, client *Client, _ *web) {
		if got := mustRead(t, client, address).Canonical; got != address {
			t.Errorf("it is taken for %s", got)
		}
	})
}
