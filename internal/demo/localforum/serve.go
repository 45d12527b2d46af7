package localforum

import (
	"bytes"
	_ "embed"
	"html/template"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"

	"arbiter/internal/msg"
)

//go:embed pages.html
var pagesSource string

var pages = sync.OnceValue(func() *template.Template { return template.Must(template.New("").Parse(pagesSource)) })

const (
	contentType  = "text/html; charset=UTF-8"
	keptRequests = 10000
)

// view is what a page shows.
type view struct {
	Lang    msg.Lang
	Title   string
	Member  string
	Members []string
	Section int
	Topic   topic
	Posts   []Post
	Rows    []row
	Pager   pager
	Notice  string
	Now     int64
	// Text is what was typed in the reply form.
	Text    string
	Captcha bool
	// Refresh is where a notice leads on to.
	Refresh string
}

// T returns a line of the forum's own interface.
func (v view) T(key string, args ...any) string { return msg.T("demo.forum-"+key, args...).In(v.Lang) }

// row is a topic in a section's list.
type row struct {
	*topic
	Replies int
	Last    Post
}

type pager struct {
	Links      []pageLink
	Prev, Next string
}

type pageLink struct {
	Number  int
	Address string
	Current bool
}

func (f *Forum) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path == "/robots.txt" {
		http.NotFound(w, r)
		return
	}
	f.mu.Lock()
	f.requests = append(f.requests[max(0, len(f.requests)+1-keptRequests):], r.URL.RequestURI())
	fault := f.fault
	f.mu.Unlock()
	if fault == nil {
		f.serve(w, r)
		return
	}
	fault(w, r, http.HandlerFunc(f.serve))
}

func (f *Forum) serve(w http.ResponseWriter, r *http.Request) {
	r.Body = http.MaxBytesReader(w, r.Body, 1<<20)
	if err := r.ParseForm(); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	page, status := f.answer(w, r)
	w.Header().Set("Content-Type", contentType)
	w.WriteHeader(status)
	_, _ = w.Write(page) // the client has gone
}

// answer writes only headers to w, so that a slow client never holds the lock.
func (f *Forum) answer(w http.ResponseWriter, r *http.Request) (page []byte, status int) {
	f.mu.Lock()
	defer f.mu.Unlock()
	v := view{Lang: f.Lang, Member: f.memberOf(r), Members: f.members, Section: 1, Now: f.Now().Unix()}
	var name string
	path := r.URL.Path
	if f.rules.Password != "" && v.Member == "" && path != "/ucp.php" {
		path, name = "", askLogin(&v)
	}
	switch path {
	case "/", "/index.php", "/viewforum.php":
		name = f.showSection(&v, r)
	case "/viewtopic.php":
		name = f.showTopic(&v, r)
	case "/posting.php":
		name = f.reply(&v, w, r)
	case "/ucp.php":
		name = f.logIn(&v, w, r)
	}
	if w.Header().Get("Location") != "" {
		return nil, http.StatusFound
	}
	status = http.StatusOK
	if name == "" {
		name, status, v.Title, v.Notice = "notice", http.StatusNotFound, v.T("information"), v.T("no-topic")
	}
	var out bytes.Buffer
	if err := pages().ExecuteTemplate(&out, name, v); err != nil {
		return []byte(template.HTMLEscapeString(err.Error())), http.StatusInternalServerError
	}
	return out.Bytes(), status
}

func number(r *http.Request, name string) int {
	n, _ := strconv.Atoi(r.FormValue(name)) // 0 is no id, and the first page
	return n
}

func (f *Forum) topicAsked(r *http.Request) *topic {
	var t *topic
	if id := number(r, "t"); id >= 1 && id <= len(f.topics) {
		t = f.topics[id-1]
	} else if id := number(r, "p"); id >= 1 && id <= len(f.topicOf) {
		t = f.topicOf[id-1]
	}
	if t == nil || len(t.posts) == 0 {
		return nil
	}
	return t
}

func (f *Forum) showTopic(v *view, r *http.Request) string {
	t := f.topicAsked(r)
	if t == nil {
		return ""
	}
	start := number(r, "start")
	if i, found := t.index(number(r, "p")); found {
		start = i
	}
	v.Title, v.Topic, v.Section = t.Title, *t, t.Section
	v.Posts, v.Pager = paged(t.posts, start, f.PostsPerPage, "."+TopicPath(t.ID))
	if f.RepeatOpening && v.Pager.Prev != "" {
		v.Posts = slices.Concat(t.posts[:1], v.Posts)
	}
	return "topic"
}

func (f *Forum) showSection(v *view, r *http.Request) string {
	v.Section = max(1, number(r, "f"))
	var rows []row
	for _, t := range f.topics {
		if t.Section == v.Section && len(t.posts) > 0 {
			rows = append(rows, row{t, len(t.posts) - 1, t.posts[len(t.posts)-1]})
		}
	}
	slices.SortFunc(rows, func(a, b row) int { return b.Last.ID - a.Last.ID })
	v.Title = v.T("section")
	v.Rows, v.Pager = paged(rows, number(r, "start"), f.TopicsPerPage, "./viewforum.php?f="+strconv.Itoa(v.Section))
	return "section"
}

// paged returns the page that holds the item at start; past the end, the last page.
func paged[T any](items []T, start, size int, address string) ([]T, pager) {
	last := max(0, len(items)-1) / size
	current := min(max(0, start)/size, last)
	link := func(page int) string {
		return strings.TrimSuffix(address+"&start="+strconv.Itoa(page*size), "&start=0")
	}
	var p pager
	for _, page := range slices.Compact([]int{0, max(0, current-1), current, min(current+1, last), last}) {
		p.Links = append(p.Links, pageLink{page + 1, link(page), page == current})
	}
	if current > 0 {
		p.Prev = link(current - 1)
	}
	if current < last {
		p.Next = link(current + 1)
	}
	return items[current*size : min(len(items), (current+1)*size)], p
}
