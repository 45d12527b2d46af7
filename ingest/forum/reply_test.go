package forum

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/charmap"

	"arbiter/ingest/forum/internal/fetch"
	"arbiter/ingest/forum/internal/profile"
	"arbiter/ingest/forum/internal/reply"
	"arbiter/internal/msg"
)

// exchange is a captured request that sent a form.
type exchange struct {
	Method, Request string
	Status          int
	Fields          map[string]any `json:"form_fields"`
	Effect          string         `json:"database_effect"`
	Redirects       []struct {
		Status  int
		Headers struct{ Location string }
	}
}

func exchanges(t *testing.T, engine string) map[string]exchange {
	var manifest struct{ Files map[string]exchange }
	if err := json.Unmarshal(sharedFile(t, engine, "manifest.json"), &manifest); err != nil {
		t.Fatal(err)
	}
	return manifest.Files
}

// checkFields compares a form with what a browser sent from the same page.
func checkFields(t *testing.T, got url.Values, want map[string]any, except ...string) {
	t.Helper()
	for name, value := range want {
		if !strings.Contains(" "+strings.Join(except, " ")+" ", " "+name+" ") && (!got.Has(name) || got.Get(name) != value) {
			t.Errorf("%s is %q, want %q", name, got[name], value)
		}
	}
}

func (c capture) member() Board {
	return Board{URL: c.Base, Username: "Мастер", Password: "пароль & Co", Publish: true}
}

func TestCapturedReplyFormsAreFilledAsABrowserDoes(t *testing.T) {
	for engine, noSmilies := range map[string]string{"phpbb": "disable_smilies", "mybb": "postoptions[disablesmilies]", "punbb": "hide_smilies", "smf": "ns"} {
		c, browser := openCapture(t, engine), exchanges(t, engine)["gm-reply-success.html"]
		field := profile.Of(engine).Reply.Field
		text, _ := browser.Fields[field].(string)
		var sent url.Values
		onWeb(t, []Board{c.member()}, func(w http.ResponseWriter, r *http.Request) {
			if r.Method == http.MethodGet {
				_, _ = w.Write(sharedFile(t, engine, "gm-reply-form.html"))
				return
			}
			if _ = r.ParseForm(); r.URL.RequestURI() == browser.Request {
				sent = r.PostForm
			}
		}, func(t *testing.T, client *Client, _ *web) {
			reply, err := client.PrepareReply(t.Context(), Destination{Engine: engine, Canonical: c.source("topic-a-p1.html").URL}, strings.ReplaceAll(text, "\r", ""))
			if err != nil {
				t.Fatal(engine, err)
			}
			reply.Send(t.Context())
		})
		if engine == "mybb" {
			browser.Fields[field] = strings.ReplaceAll(text, "🎲", "&#127922;")
		}
		checkFields(t, sent, browser.Fields, "submit") // MyBB's was pressed under another name
		for name := range sent {
			if _, ok := browser.Fields[name]; !ok && name != noSmilies {
				t.Errorf("%s: a browser did not send %s", engine, name)
			}
		}
		if sent.Get(noSmilies) == "" {
			t.Errorf("%s: smilies are on", engine)
		}
	}
}

func TestEveryCapturedAnswerIsUnderstood(t *testing.T) {
	type want struct {
		fate   Fate
		number int
		remedy string
	}
	fresh, login := want{Outdated, 0, "takes a fresh one"}, want{Outdated, 0, "logs in again"}
	refusals := map[string]want{
		"phpbb/flood": {TooSoon, 15, "waits"}, "phpbb/too-long": {TooLong, 60000, "max_reply"}, "phpbb/bad-size": {Refused, 0, "mend your text"},
		"phpbb/too-fast": fresh, "phpbb/bad-token": fresh, "phpbb/logged-out": login,
		"phpbb/new-posts": {Outdated, 0, "new posts"}, "phpbb/resubmitted": {Outdated, 0, "new posts"},
		"mybb/flood": {TooSoon, 59, "waits"}, "mybb/too-long": {TooLong, 65535, "max_reply"}, "mybb/bad-token": fresh,
		"mybb/logged-out": login, "mybb/resubmitted": {Refused, 0, "Look in the topic"},
		"punbb/flood": {TooSoon, 60, "waits"}, "punbb/too-long": {TooLong, 65535, "max_reply"},
		"punbb/unbalanced": {Refused, 0, "mend your text"}, "punbb/logged-out": login,
		"smf/flood": {TooSoon, 5, "waits"}, "smf/too-long": {TooLong, 20000, "max_reply"}, "smf/bad-token": fresh, "smf/new-posts": fresh,
		"smf/logged-out": login, "smf/resubmitted": {Refused, 0, "Look in the topic"},
	}
	for _, engine := range capturedEngines {
		c := openCapture(t, engine)
		for name, browser := range exchanges(t, engine) {
			kind, isReply := strings.CutPrefix(strings.TrimSuffix(name, ".html"), "gm-reply-")
			if !isReply || browser.Method != http.MethodPost {
				continue
			}
			u, _ := url.Parse(c.Base + browser.Request[1:])
			answer := &fetch.Response{URL: u, Status: browser.Status, Header: http.Header{}, Body: sharedFile(t, engine, name)}
			if len(browser.Redirects) > 0 {
				answer.Status, answer.Body = browser.Redirects[0].Status, nil
				answer.Header.Set("Location", browser.Redirects[0].Headers.Location)
			}
			expected := want{fate: Accepted}
			if browser.Effect == "nothing stored" {
				expected = refusals[engine+"/"+kind]
			}
			got := reply.ReceiptOf(answer, NewClient(c.member()).accountAt(u).Session, profile.Of(engine))
			if got.Fate != expected.fate || got.Limit+int(got.Wait/time.Second) != expected.number || !strings.Contains(got.Why.EN, expected.remedy) {
				t.Errorf("%s/%s: got %+v, want %+v", engine, kind, got, expected)
			}
		}
	}
}

func TestComplaintsInEnglish(t *testing.T) {
	for said, want := range map[string]Receipt{
		"Your message contains 61,200 characters. The maximum number of allowed characters is 60,000.": {Fate: TooLong, Limit: 60000},
		"Body is limited to 32000 characters; you entered 40001.":                                      {Fate: TooLong, Limit: 32000},
		"The subject is too long, 120 characters.":                                                     {Fate: Refused},
		"Please wait 1 more second.":                                                                   {Fate: TooSoon, Wait: time.Second},
		"You cannot post so soon.":                                                                     {Fate: TooSoon, Wait: 15 * time.Second},
		"Your session timed out while posting.":                                                        {Fate: Outdated},
		"Dieses Thema ist gesperrt.":                                                                   {Fate: Refused},
	} {
		got := reply.RefusalIn(said, 15)
		if want.Why = got.Why; got != want || !strings.Contains(got.Why.EN, said) {
			t.Errorf("%s: got %+v", said, got)
		}
	}
}

const plainForm = `<html><body><div id="brd-wrap"><li id="navlogout">Выход</li>
	<form action="%s"><textarea name="req_message"></textarea>%s</form></div></body></html>`

var (
	plainBoard = Board{URL: "https://rpg.test/", Cookie: "session=0123456789abcdef", Publish: true}
	plainTopic = Destination{Engine: "punbb", Canonical: "https://rpg.test/viewtopic.php?id=1"}
)

func TestAnEmojiReachesAWindows1251Board(t *testing.T) {
	var sent string
	onWeb(t, []Board{plainBoard}, func(w http.ResponseWriter, r *http.Request) {
		sent = r.PostFormValue("req_message")
		w.Header().Set("Content-Type", "text/html; charset=windows-1251")
		fmt.Fprintf(charmap.Windows1251.NewEncoder().Writer(w), plainForm, "", "")
	}, func(t *testing.T, c *Client, _ *web) {
		reply, err := c.PrepareReply(t.Context(), plainTopic, "Да 🎲")
		if err != nil {
			t.Fatal(err)
		}
		reply.Send(t.Context())
	})
	if sent != "\xc4\xe0 &#127922;" {
		t.Errorf("sent %q", sent)
	}
}

func TestGuardedAndForeignFormsAreNotFilled(t *testing.T) {
	off := plainBoard
	off.Publish = false
	for _, c := range []struct {
		board                      Board
		engine, action, extra, key string
	}{
		{plainBoard, "punbb", "", `<div class="g-recaptcha"></div>`, "forum.captcha"},
		{plainBoard, "punbb", "", `<div id="formkey"></div>`, "forum.captcha"},
		{plainBoard, "punbb", "https://other.test/post.php", "", "forum.foreign_form"},
		{plainBoard, profile.MybbRu, "", "", "forum.no_posting"},
		{plainBoard, profile.Makaba, "", "", "forum.no_posting"},
		{off, "punbb", "", "", "forum.no_posting"},
		{Board{URL: plainBoard.URL, Publish: true}, "punbb", "", "", "forum.no_account"},
	} {
		onWeb(t, []Board{c.board}, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintf(w, plainForm, c.action, c.extra) },
			func(t *testing.T, client *Client, _ *web) {
				if _, err := client.PrepareReply(t.Context(), Destination{Engine: c.engine, Canonical: plainTopic.Canonical}, "Да"); !msg.Is(err, c.key) {
					t.Errorf("%+v: got %v", c, err)
				}
			})
	}
}

func TestDiscourseReplies(t *testing.T) {
	board := Board{URL: "https://rpg.test/talk/", Username: "gm", Password: "k3y-of-the-api", Publish: true}
	for _, c := range []struct {
		status int
		answer string
		want   Receipt
	}{
		{200, `{"id": 91}`, Receipt{Fate: Accepted}},
		{200, `{"action": "enqueued", "success": true}`, Receipt{Fate: Queued}},
		{200, `<html>Maintenance</html>`, Receipt{Fate: Unknown}},
		{422, `{"errors": ["Body is limited to 9000 characters; you entered 9100."]}`, Receipt{Fate: TooLong, Limit: 9000}},
		{429, `{"extras": {"wait_seconds": 7}}`, Receipt{Fate: TooSoon, Wait: 7 * time.Second}},
		{403, `{"errors": ["Bad key k3y-of-the-api"]}`, Receipt{Fate: Refused}},
		{504, ``, Receipt{Fate: Unknown}},
	} {
		onWeb(t, []Board{board}, func(w http.ResponseWriter, r *http.Request) {
			body, err := io.ReadAll(r.Body)
			if err != nil || string(body) != `{"topic_id":57,"raw":"**Да** 🎲"}` || r.Header.Get("Api-Key") != board.Password {
				t.Errorf("sent %s with %v", body, r.Header)
			}
			w.WriteHeader(c.status)
			fmt.Fprint(w, c.answer)
		}, func(t *testing.T, client *Client, w *web) {
			reply, err := client.PrepareReply(t.Context(), Destination{Engine: profile.Discourse, Canonical: board.URL + "t/57"}, "**Да** 🎲")
			if err != nil {
				t.Fatal(err)
			}
			got := reply.Send(t.Context())
			if c.want.Why = got.Why; got != c.want || strings.Contains(got.Why.EN, board.Password) {
				t.Errorf("%s: got %+v", c.answer, got)
			}
			w.check(t, "0s rpg.test/talk/posts.json")
		})
	}
}

func TestAPostThatWaitsForAModeratorSaysNothing(t *testing.T) {
	c := openCapture(t, "smf")
	page := strings.Replace(string(sharedFile(t, "smf", "gm-topic-a-p1.html")), `class="windowbg" id="msg`, `class="approvebg" id="msg`, 1)
	got, err := Parse([]byte(page), c.source("gm-topic-a-p1.html"))
	if err != nil || got.Posts[0].Body.PlainText() != "" || got.Posts[1].Body.PlainText() == "" {
		t.Errorf("got %+v (%v)", got, err)
	}
}

func FuzzReceipt(f *testing.F) {
	f.Add(fmt.Sprintf(plainForm, "", `<ul class="error-list"><li>Too long: 70 000 bytes, over 65 535. Wait 5 seconds.</li></ul>`), 200)
	f.Add(`<meta http-equiv="refresh" content="2;URL=a"><p>moderation`, 200)
	f.Add(`{"errors": ["99999999999999999999 seconds"], "extras": {"wait_seconds": -1}}`, 429)
	u, _ := url.Parse(plainTopic.Canonical)
	f.Fuzz(func(t *testing.T, body string, status int) {
		for _, engine := range append([]string{profile.Discourse}, capturedEngines...) {
			got := reply.ReceiptOf(&fetch.Response{URL: u, Status: status, Body: []byte(body)}, NewClient(plainBoard).accountAt(u).Session, profile.Of(engine))
			if got.Why.IsZero() != (got.Fate == Accepted) || got.Wait > 0 != (got.Fate == TooSoon) || got.Limit < 0 {
				t.Errorf("%s: %+v", engine, got)
			}
		}
	})
}
