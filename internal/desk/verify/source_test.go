package verify

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"

	"arbiter/ingest/forum"
	"arbiter/internal/post"
	"arbiter/render"
)

var played = topic("GM", honest.commitment(), "Kais", act, "GM", honest.post(1, "p2.1"), "Kais", act, "GM", honest.post(2, "p4.1"))

// phpbbPage lays played out two posts a page, with the opening post atop each.
func phpbbPage(start int) string {
	page := `<!DOCTYPE html><html><body id="phpbb"><h2 class="topic-title"><a href="viewtopic.php?t=1">Игра</a></h2>`
	page += fmt.Sprintf(`<div class="pagination"><ul><li class="active"><span>%d</span></li>`, start/2+1)
	if start+2 < len(played.Posts) {
		page += fmt.Sprintf(`<li><a rel="next" href="viewtopic.php?t=1&amp;start=%d">»</a></li>`, start+2)
	}
	page += `</ul></div>`
	for i, p := range played.Posts {
		if i == 0 || i/2 == start/2 {
			page += fmt.Sprintf(`<div class="post" id="p%s"><dl class="postprofile"><dt><a class="username" href="memberlist.php?u=%d">%s</a></dt></dl>`+
				`<div class="content">%s</div></div>`, p.ID, len(p.Author), p.Author, render.HTMLOptions{}.Post(p.Body))
		}
	}
	return page + `</body></html>`
}

func serveTopic(t *testing.T, brokenStart int) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		start, _ := strconv.Atoi(r.FormValue("start"))
		if r.URL.Path != "/viewtopic.php" || start == brokenStart {
			http.NotFound(w, r)
			return
		}
		fmt.Fprint(w, phpbbPage(start))
	}))
	t.Cleanup(server.Close)
	return server.URL + "/viewtopic.php?t=1"
}

func TestAnyPageLeadsToTheWholeTopic(t *testing.T) {
	whole, err := ReadTopic(t.Context(), forum.NewClient(), serveTopic(t, -1)+"&start=2")
	if got := brief(Check(whole, nil)); err != nil || len(whole.Posts) != 5 || got != "k1:verified k2:verified | verified | verified true" {
		t.Errorf("%d posts: %s, %v", len(whole.Posts), got, err)
	}
}

func TestHalfATopicIsNotChecked(t *testing.T) {
	if _, err := ReadTopic(t.Context(), forum.NewClient(), serveTopic(t, 4)); err == nil {
		t.Error("a missing last page went unnoticed")
	}
}

func TestASavedPage(t *testing.T) {
	page, err := ReadFile("page.html", []byte(phpbbPage(2)), forum.Source{})
	if got := brief(Check(page, nil)); err != nil || page.FromStart || got != "k1:verified | verified true" {
		t.Errorf("%s, %v", got, err)
	}
}

func TestFormattingShownAsTyped(t *testing.T) {
	typed := honest.post(1, "p2.1")
	report := Check(Topic{Posts: []post.Post{{Body: post.Node{Kind: post.Root, Children: []post.Node{{Text: typed}}}}}}, nil)
	if !strings.Contains(typed, "[b]") || report.Count(Verified) != 1 {
		t.Errorf("%s in %s", brief(report), typed)
	}
}
