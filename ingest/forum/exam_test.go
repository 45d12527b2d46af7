package forum

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"arbiter/ingest/forum/internal/css"
	"arbiter/ingest/forum/internal/scrape"
	"arbiter/internal/msg"
)

func findingsOf(e Exam) (text string) {
	for _, f := range e.Findings {
		text += fmt.Sprintf("%s: %s\n", f.Level, f.Text.In(msg.EN))
	}
	return text
}

func checkHolds(t *testing.T, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
}

func TestSuggestedSelectorsReadAnUnknownLayout(t *testing.T) {
	data, from := testPage(t, "homemade.html"), Source{URL: root + "index.php?showtopic=9"}
	exam := Examine(data, from)
	checkHolds(t, findingsOf(exam), "error: Unknown layout", "read 2 posts; the first is Irma", `body = "div.pr-t"`)
	from.Board.Selectors = exam.Selectors
	page, err := Parse(data, from)
	if err != nil || page.Next == "" || page.Posts[1].Author != "Oda" || page.Posts[1].AuthorID != "6" || page.Posts[1].Time.Day() != 22 {
		t.Errorf("%v gave %+v, %v", exam.Selectors, page, err)
	}
}

func TestExamSaysWhatWasMissed(t *testing.T) {
	checkHolds(t, findingsOf(Examine([]byte(fluxPage("", "a", "")), Source{})),
		"ok: Engine: PunBB", "No account id for 2 of 2", "Set the selector time", "No text in 1 of 2")
	checkHolds(t, findingsOf(Examine(testPage(t, "punbb-flux.html"), Source{Board: Board{Cookie: "a=b"}})), "UTC is assumed", "looks like a guest's")
	checkHolds(t, findingsOf(Examine(testPage(t, "punbb-flux.html"), Source{Board: Board{Selectors: map[string]string{"body": ".nothing"}}})),
		"error: Unknown layout", "post: 1, post_id: 1, author: 1, time: 1, body: 0")
}

func TestExamTriesTheNextPage(t *testing.T) {
	onWeb(t, nil, func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, string(testPage(t, "invision-topic.html")))
	}, func(t *testing.T, c *Client, _ *web) {
		checkHolds(t, findingsOf(c.Examine(t.Context(), root+"topic/9-the-ford/")), "error: The link to the next page")
	})
}

func TestACopyHasNoSecretsAndStillReads(t *testing.T) {
	page := strings.Replace(string(testPage(t, "mybb.ru-topic.html")), "<h2>",
		`<a href="/login.php?action=out&csrf_token=logout-token" onclick="go('handler-token')" data-csrf="attr-token">gm@mail.example pass&amp;word cookie-value</a><!-- debug-note --><h2>`, 1)
	copied := Examine([]byte(page), Source{Board: Board{Password: "pass&word", Cookie: "uid=5; mybb_ru=cookie-value"}}).Copy()
	for _, secret := range []string{"-token", "ticket-of", "key-of", "тайный ход", "gm@", "pass&", "cookie-value", "debug-note"} {
		if strings.Contains(string(copied), secret) {
			t.Errorf("the copy holds %q", secret)
		}
	}
	if again, err := Parse(copied, Source{}); err != nil || len(again.Posts) != 2 || again.Posts[0].AuthorID != "5" {
		t.Errorf("got %+v, %v", again, err)
	}
}

func TestCapturedCopiesHoldNoTokens(t *testing.T) {
	for _, engine := range capturedEngines {
		data := sharedFile(t, engine, "gm-topic-a-p2.html")
		copied := Examine(data, Source{}).Copy()
		d, _ := scrape.NewDocument(data, Source{})
		logout, _ := d.Frame.Pick(css.MustCompile(`a[href*="logout"], #navlogout a`))
		token := logout.Link()[strings.LastIndex(logout.Link(), "=")+1:]
		if page, err := Parse(copied, Source{}); len(token) < 20 || strings.Contains(string(copied), token) || err != nil || len(page.Posts) != 10 {
			t.Errorf("%s: token %q, %v", engine, token, err)
		}
	}
}
