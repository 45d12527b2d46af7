package forum

import (
	"encoding/json"
	"errors"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"arbiter/ingest/forum/internal/profile"
	"arbiter/internal/post"
	"arbiter/internal/testkit/needs"
)

var capturedEngines = []string{"phpbb", "mybb", "punbb", "smf"}

// capture is an engine's folder of real pages.
type capture struct {
	engine string
	Base   string `json:"base_url"`
	Files  map[string]struct {
		Request, Viewer, State, Topic string
		Status, Page                  int
		CapturedAt                    time.Time `json:"captured_at"`
		PostIDs                       []int     `json:"post_ids"`
	}
}

type truthTopic struct {
	Key, Title string
	ID         int `json:"topic_id"`
	Pages      int
	Posts      []truthPost
}

type truthPost struct {
	ID       int `json:"post_id"`
	Author   string
	AuthorID int `json:"author_id"`
	Guest    bool
	Time     time.Time `json:"time_utc"`
	Edited   bool
	BBCode   string
}

func sharedFile(tb testing.TB, parts ...string) []byte {
	tb.Helper()
	data, err := os.ReadFile(needs.Captured(tb, parts...))
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func openCapture(tb testing.TB, engine string) capture {
	tb.Helper()
	c := capture{engine: engine}
	if err := json.Unmarshal(sharedFile(tb, engine, "manifest.json"), &c); err != nil {
		tb.Fatal(err)
	}
	return c
}

func (c capture) source(name string) Source {
	file := c.Files[name]
	from := Source{URL: c.Base + file.Request[1:], Status: file.Status, Now: file.CapturedAt}
	if file.Viewer != "guest" && c.engine != "mybb" {
		from.Board.Zone = time.FixedZone("", 5*3600) // the account's own; MyBB's clock gives it away
	}
	return from
}

func (c capture) parse(t *testing.T, name string) (*Page, error) {
	t.Helper()
	return Parse(sharedFile(t, c.engine, name), c.source(name))
}

func (c capture) truth(t *testing.T, state, key string) truthTopic {
	t.Helper()
	var truth struct{ Topics []truthTopic }
	if err := json.Unmarshal(sharedFile(t, c.engine, strings.Replace("truth-"+state, "-final", "", 1)+".json"), &truth); err != nil {
		t.Fatal(err)
	}
	return truth.Topics[slices.IndexFunc(truth.Topics, func(topic truthTopic) bool { return topic.Key == key })]
}

func TestCapturedTopicsMatchTheDatabase(t *testing.T) {
	for _, engine := range capturedEngines {
		c, checked := openCapture(t, engine), 0
		for name, file := range c.Files {
			if len(file.PostIDs) == 0 {
				continue
			}
			checked++
			t.Run(engine+"/"+name, func(t *testing.T) {
				page, err := c.parse(t, name)
				if err != nil {
					t.Fatal(err)
				}
				truth := c.truth(t, file.State, file.Topic)
				if page.Engine != engine || page.Title != truth.Title || page.ID != strconv.Itoa(truth.ID) || page.BoardURL != c.Base ||
					page.Number != file.Page || page.Count != truth.Pages || page.Locked || page.LoggedIn != (file.Viewer != "guest") ||
					page.SectionURL != c.source("forum.html").URL || (page.Next == "") != (file.Page == truth.Pages) {
					page.Posts = nil
					t.Fatalf("got %+v", page)
				}
				for n := 1; n <= truth.Pages; n++ {
					want := c.source("topic-" + strings.ToLower(file.Topic) + "-p" + strconv.Itoa(n) + ".html").URL
					if got := page.PageURL(n); got != want || n == page.Number+1 && page.Next != want || n == truth.Pages && page.Last != want {
						t.Errorf("page %d is %s, next %s, last %s; want %s", n, got, page.Next, page.Last, want)
					}
				}
				if len(page.Posts) != len(file.PostIDs) {
					t.Fatalf("got %d posts, want %d", len(page.Posts), len(file.PostIDs))
				}
				for i, id := range file.PostIDs {
					want := truth.Posts[slices.IndexFunc(truth.Posts, func(p truthPost) bool { return p.ID == id })]
					comparePost(t, page.Posts[i], want, engine == "phpbb" && strings.Contains(name, "bot"))
				}
			})
		}
		if checked < 20 {
			t.Errorf("%s: only %d topic pages", engine, checked)
		}
	}
}

// Some engines mangle the joiner in compound emoji, turn (c) into ©, or lack a tag and show it as typed.
var unlike = regexp.MustCompile(`[\x{200d}\x{fffd}©]|\(c\)|\[/?(s|hr|size[^\]]*)\]`)

func lines(n post.Node, without ...post.Kind) (out []string) {
	for line := range strings.Lines(unlike.ReplaceAllString(n.TextWithout(without...), "")) {
		if words := strings.Fields(line); len(words) > 0 {
			out = append(out, strings.Join(words, " "))
		}
	}
	return out
}

func comparePost(t *testing.T, got post.Post, want truthPost, idsHidden bool) {
	t.Helper()
	authorID := strconv.Itoa(want.AuthorID)
	if want.Guest {
		authorID = ""
	} else if idsHidden {
		authorID = NameID + want.Author
	}
	if got.ID != strconv.Itoa(want.ID) || got.Author != want.Author || got.AuthorID != authorID || got.Edited != want.Edited ||
		!got.Time.Equal(want.Time) && !got.Time.Equal(want.Time.Truncate(time.Minute)) {
		t.Errorf("got %s by %s (%s) at %v, edited %v; want %+v", got.ID, got.Author, got.AuthorID, got.Time, got.Edited, want)
	}
	typed := post.FromBBCode(want.BBCode)
	for _, without := range [][]post.Kind{nil, {post.Quote}, {post.Code}} {
		if g, w := lines(got.Body, without...), lines(typed, without...); !slices.Equal(g, w) {
			t.Errorf("post %s without %v:\n got %q\nwant %q", got.ID, without, g, w)
		}
	}
	if g, w := quoted(got.Body), quoted(typed); !slices.Equal(g, w) {
		t.Errorf("post %s quotes %q, want %q", got.ID, g, w)
	}
}

func quoted(n post.Node) (names []string) {
	if n.Kind == post.Quote {
		names = append(names, n.Attr)
	}
	for _, child := range n.Children {
		names = append(names, quoted(child)...)
	}
	return names
}

func TestCapturedRefusalsAreNamed(t *testing.T) {
	for name, wants := range map[string][4]error{
		"missing-topic.html":     {ErrNoTopic, ErrNoTopic, ErrNoTopic, ErrLoginWall},
		"members-only.html":      {ErrLoginWall, ErrLoginWall, ErrNoTopic, ErrLoginWall},
		"login-form.html":        {ErrLoginWall, ErrLoginWall, ErrLoginWall, ErrLoginWall},
		"permalink-deleted.html": {nil, ErrNoTopic, ErrNoTopic, ErrNoTopic},
		"past-end.html":          {ErrNoPage, ErrNoPage, ErrNoPage, ErrNoPage},
		"feed.xml":               {ErrUnknownLayout, ErrUnknownLayout, ErrUnknownLayout, ErrUnknownLayout},
		"gm-reply-form.html":     {ErrUnknownLayout, ErrUnknownLayout, ErrUnknownLayout, ErrUnknownLayout},
	} {
		for i, engine := range capturedEngines {
			page, err := openCapture(t, engine).parse(t, name)
			if !errors.Is(err, wants[i]) || (page != nil) != (err == nil || errors.Is(err, ErrNoPage)) {
				t.Errorf("%s/%s: got a page: %v, and %v; want %v", engine, name, page != nil, err, wants[i])
			}
		}
	}
}

func TestCapturedPermalinksLeadToTheirTopic(t *testing.T) {
	for _, engine := range capturedEngines {
		c := openCapture(t, engine)
		page, err := c.parse(t, "permalink.html")
		if err != nil {
			t.Fatal(engine, err)
		}
		form := profile.ReplyURL(page.Engine, page.Canonical)
		if page.Canonical != c.source("topic-a-p1.html").URL || page.URL != c.source("topic-a-p2.html").URL || form != c.source("gm-reply-form.html").URL {
			t.Errorf("%s: canonical %s, page %s, reply %s", engine, page.Canonical, page.URL, form)
		}
	}
}

func TestCapturedPagesReadTheSameWhenSaved(t *testing.T) {
	for _, engine := range capturedEngines {
		c := openCapture(t, engine)
		for _, name := range []string{"topic-a-p2.html", "topic-a-p3.html", "forum.html"} {
			page, err := Parse(sharedFile(t, engine, name), Source{URL: name})
			if err != nil || page.URL != c.source(name).URL {
				t.Errorf("%s/%s: %v, %+v", engine, name, err, page.URL)
			}
		}
	}
}

func TestPagingSurvivesAThemeThatRenamesThePager(t *testing.T) {
	rename := strings.NewReplacer("pagination", "x", `"paging"`, `"x"`, "pagelinks", "x", "current_page", "x", `rel="next"`, "")
	for _, engine := range capturedEngines {
		c := openCapture(t, engine)
		for n := 1; n <= 3; n++ {
			name := "topic-a-p" + strconv.Itoa(n) + ".html"
			page, err := Parse([]byte(rename.Replace(string(sharedFile(t, engine, name)))), c.source(name))
			if err != nil {
				t.Fatal(engine, name, err)
			}
			if page.URL != c.source(name).URL || page.Count != 3 || (page.Next == "") != (n == 3) {
				t.Errorf("%s/%s is page %d of %d at %s, next %s", engine, name, page.Number, page.Count, page.URL, page.Next)
			}
		}
	}
}

func TestCapturedSections(t *testing.T) {
	for _, engine := range capturedEngines {
		c := openCapture(t, engine)
		page, err := c.parse(t, "forum.html")
		if err != nil {
			t.Fatal(engine, err)
		}
		if !page.IsSection || page.Title != "Игровые эпизоды" || page.Canonical != c.source("forum.html").URL || page.Count != 1 {
			t.Errorf("%s: got %+v", engine, page)
		}
		for i, key := range []string{"B", "A"} {
			truth, got := c.truth(t, "final", key), page.Topics[i]
			last := truth.Posts[len(truth.Posts)-1]
			if got.URL != c.source("topic-"+strings.ToLower(key)+"-p1.html").URL || got.Title != truth.Title || got.Replies != len(truth.Posts)-1 ||
				got.LastPost != strconv.Itoa(last.ID) && engine != "mybb" || last.Time.Sub(got.LastTime).Abs() >= time.Minute || got.Locked || got.Moved || got.Pinned {
				t.Errorf("%s: got %+v, want last post %d at %v", engine, got, last.ID, last.Time)
			}
		}
	}
}
