package web

import (
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"

	"arbiter/internal/config"
	"arbiter/internal/demo"
	"arbiter/internal/demo/localforum"
	"arbiter/internal/desk"
	"arbiter/internal/desk/pass"
	"arbiter/internal/msg"
	"arbiter/internal/testkit/storagetest"
)

// site is a desk served on loopback, with a forum to watch and one visitor who keeps cookies.
type site struct {
	t        testing.TB
	url      string
	server   *Server
	desk     *desk.Desk
	forum    *localforum.Forum
	forumURL string
	client   *http.Client
	// down makes the desk answer as a proxy does that has lost it.
	down *atomic.Bool
	// delay holds every request for so many milliseconds.
	delay *atomic.Int64
}

// emptySite has an empty database and an empty forum, in English.
func emptySite(t testing.TB, options Options) *site {
	cfg := config.Default()
	cfg.Language, cfg.ArchiveDir, cfg.Backup.Dir = msg.EN, t.TempDir(), t.TempDir()
	d, err := desk.New(storagetest.Open(t), cfg)
	must(t, err)
	forum := localforum.New()
	forum.Lang = msg.EN
	forumServer := httptest.NewServer(forum)
	t.Cleanup(forumServer.Close)
	return serveSite(t, d, options, forum, forumServer.URL)
}

// demoSite has the demo's games in progress, and its visitor signed in.
func demoSite(t testing.TB, lang msg.Lang) *site {
	cfg := config.Default()
	cfg.Language = lang
	d, err := demo.Start(t.Context(), cfg)
	must(t, err)
	t.Cleanup(func() { must(t, d.Close()) })
	return serveSite(t, d.Desk, Options{Demo: true}, d.Forum, d.URL)
}

func serveSite(t testing.TB, d *desk.Desk, options Options, forum *localforum.Forum, forumURL string) *site {
	s := &site{t: t, server: New(d, options), desk: d, forum: forum, forumURL: forumURL, down: new(atomic.Bool), delay: new(atomic.Int64)}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(time.Duration(s.delay.Load()) * time.Millisecond)
		if s.down.Load() {
			http.Error(w, "bad gateway", http.StatusBadGateway)
			return
		}
		s.server.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	s.url = server.URL
	return s.stranger()
}

// stranger is the same site with another visitor, who has no cookies.
func (s site) stranger() *site {
	jar, err := cookiejar.New(nil)
	must(s.t, err)
	s.client = &http.Client{Jar: jar}
	return &s
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// sync reads the forum, as the daemon would.
func (s *site) sync() {
	s.t.Helper()
	synced, err := s.desk.Pass.Sync(s.t.Context(), pass.Options{})
	must(s.t, err)
	for _, one := range synced {
		must(s.t, one.Err)
	}
}

// answer is the page that a request ended on.
type answer struct {
	*goquery.Document
	site   *site
	status int
	path   string
	header http.Header
	body   string
}

// get takes headers as pairs of a name and a value.
func (s *site) get(path string, headers ...string) answer {
	s.t.Helper()
	return s.send(http.MethodGet, path, nil, headers...)
}

// post takes fields as pairs of a name and a value.
func (s *site) post(path string, fields ...string) answer {
	s.t.Helper()
	return s.send(http.MethodPost, path, pairs(fields))
}

func pairs(fields []string) url.Values {
	values := url.Values{}
	for i := 0; i < len(fields); i += 2 {
		values.Add(fields[i], fields[i+1])
	}
	return values
}

func (s *site) send(method, path string, form url.Values, headers ...string) answer {
	s.t.Helper()
	request, err := http.NewRequestWithContext(s.t.Context(), method, s.url+path, strings.NewReader(form.Encode()))
	must(s.t, err)
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	for name, values := range pairs(headers) {
		request.Header.Set(name, values[0])
	}
	request.Host = request.Header.Get("Host")
	response, err := s.client.Do(request)
	must(s.t, err)
	body, err := io.ReadAll(response.Body)
	must(s.t, err)
	must(s.t, response.Body.Close())
	doc, err := goquery.NewDocumentFromReader(strings.NewReader(string(body)))
	must(s.t, err)
	return answer{doc, s, response.StatusCode, response.Request.URL.RequestURI(), response.Header, string(body)}
}

// press sends a button's form as a browser with no script would, with some fields filled in.
func (a answer) press(button string, fields ...string) answer {
	a.site.t.Helper()
	pressed := a.Find(button).First()
	form := pressed.Closest("form")
	if id, ok := pressed.Attr("form"); ok {
		form = a.Find("form#" + id)
	}
	if form.Length() == 0 {
		a.site.t.Fatalf("%s has no button %s in a form:\n%s", a.path, button, a.words())
	}
	values := url.Values{}
	owned := form.Find("[name]:not([form])").AddSelection(a.Find(`[name][form="` + form.AttrOr("id", "") + `"]`))
	for _, field := range owned.Not("button, [disabled]").AddSelection(pressed.Filter("[name]")).EachIter() {
		value := field.AttrOr("value", "")
		switch {
		case field.Is("[type=checkbox], [type=radio]"):
			if value = field.AttrOr("value", "on"); !field.Is("[checked]") {
				continue
			}
		case field.Is("textarea"):
			value = field.Text()
		case field.Is("select"):
			option := field.Find("option[selected]").AddSelection(field.Find("option")).First()
			value = option.AttrOr("value", option.Text())
		}
		values.Add(field.AttrOr("name", ""), value)
	}
	for name, typed := range pairs(fields) {
		values[name] = typed
	}
	action, _, _ := strings.Cut(pressed.AttrOr("formaction", form.AttrOr("action", a.path)), "#")
	if form.AttrOr("method", "get") == "get" {
		action, _, _ = strings.Cut(action, "?")
		return a.site.get(action + "?" + values.Encode())
	}
	return a.site.send(http.MethodPost, action, values, "Referer", a.site.url+a.path)
}

func (a answer) words() string { return strings.Join(strings.Fields(a.Text()), " ") }

// want checks the status and the page's words; those that begin with "!" must be absent.
func (a answer) want(status int, words ...string) answer {
	a.site.t.Helper()
	if a.status != status {
		a.site.t.Fatalf("%s: status %d, want %d:\n%s", a.path, a.status, status, a.words())
	}
	for _, word := range words {
		if word, absent := strings.CutPrefix(word, "!"); strings.Contains(a.words(), word) == absent {
			a.site.t.Errorf("%s: has %q is %v:\n%s", a.path, word, absent, a.words())
		}
	}
	return a
}
