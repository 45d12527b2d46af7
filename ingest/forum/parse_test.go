package forum

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/charmap"

	"arbiter/ingest/forum/internal/profile"
	"arbiter/ingest/forum/internal/typed"
	"arbiter/internal/msg"
	"arbiter/internal/post"
)

// readAt is ten past midnight on the 25th in Moscow.
var readAt = time.Date(2026, 12, 24, 21, 10, 0, 0, time.UTC)

const root = "https://rpg.example/"

var utc3 = time.FixedZone("UTC+03:00", 3*60*60)

var homemadeSelectors = map[string]string{"post": ".pr-a", "author": ".pr-user", "time": ".pr-d", "body": ".pr-t", "quote": ".pr-q", "next": `a:contains("Next")`}

func testPage(tb testing.TB, name string) []byte {
	tb.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

// outline writes a tree on one line, as kind=attr(children).
func outline(n post.Node) string {
	if n.Kind == post.Text {
		return n.Text
	}
	var inner strings.Builder
	for _, child := range n.Children {
		inner.WriteString(outline(child))
	}
	if n.Kind == post.Root {
		return inner.String()
	}
	return strings.TrimSuffix(string(n.Kind)+"="+n.Attr, "=") + "(" + inner.String() + ")"
}

// summary says all that matters of a page, with its addresses cut short.
func summary(p *Page) string {
	text := fmt.Sprintf("%s %q %d/%d locked=%v\nfirst=%s next=%s last=%s in=%s\n", p.Engine, p.Title, p.Number, p.Count, p.Locked, p.Canonical, p.Next, p.Last, p.SectionURL)
	for _, p := range p.Posts {
		text += fmt.Sprintf("%s %s/%s %s edited=%v %s\n", p.ID, p.Author, p.AuthorID, p.Time.Format(time.DateTime), p.Edited, outline(p.Body))
	}
	for _, t := range p.Topics {
		text += fmt.Sprintf("%s %q %d last=%s@%s locked=%v moved=%v\n", t.URL, t.Title, t.Replies, t.LastPost, t.LastTime.Format(time.DateTime), t.Locked, t.Moved)
	}
	return strings.ReplaceAll(text, root, "/")
}

func checkSummary(t *testing.T, page *Page, err error, want string) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(strings.Split(strings.TrimSpace(want), "\n"), strings.Split(strings.TrimSpace(summary(page)), "\n")); diff != "" {
		t.Errorf("%s\ngot:\n%s", diff, summary(page))
	}
}

func TestThemesAndVersions(t *testing.T) {
	for name, address := range map[string]string{
		"mybb.ru-topic":      "viewtopic.php?pid=101",
		"mybb.ru-section":    "viewforum.php?id=4",
		"phpbb-old-friendly": "forum/the-ford-t9-15.html",
		"smf-old":            "smf/index.php?topic=9.msg101",
		"mybb-named":         "mybb/Thread-The-Ford",
		"punbb-flux":         "viewtopic.php?pid=101",
		"xenforo-topic":      "threads/the-ford.9/post-101",
		"xenforo-section":    "forums/game.4/",
		"invision-topic":     "topic/9-the-ford/",
		"invision-section":   "forum/4-game/",
		"homemade":           "index.php?showtopic=9&st=15",
	} {
		t.Run(name, func(t *testing.T) {
			data, from := testPage(t, name+".html"), Source{URL: root + address, Now: readAt}
			if name == "homemade" {
				from.Board.Selectors = homemadeSelectors
			}
			if strings.HasPrefix(name, "mybb.ru") {
				data, from.ContentType = encoded(t, charmap.Windows1251, string(data)), "text/html; charset=windows-1251"
			}
			page, err := Parse(data, from)
			checkSummary(t, page, err, string(testPage(t, name+".txt")))
		})
	}
}

func encoded(t *testing.T, charset *charmap.Charmap, text string) []byte {
	t.Helper()
	data, err := charset.NewEncoder().Bytes([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// fluxPage is the smallest page that reads, around the given posts' bodies.
func fluxPage(head string, bodies ...string) string {
	page := "<html><head>" + head + `</head><body><div class="pun" id="punviewtopic">`
	for i, body := range bodies {
		page += fmt.Sprintf(`<div class="blockpost" id="p%d"><dl class="postleft"><dt>Irma</dt></dl><div class="postmsg">%s</div></div>`, i+1, body)
	}
	return page + "</div></body></html>"
}

func TestCharsets(t *testing.T) {
	const words = "Ёжик плывёт"
	meta := func(name string) string { return fluxPage(`<meta charset="`+name+`">`, words) }
	for name, c := range map[string]struct {
		data []byte
		from Source
	}{
		"by header":               {encoded(t, charmap.KOI8R, meta("windows-1251")), Source{ContentType: "text/html; charset=koi8-r"}},
		"by meta tag":             {encoded(t, charmap.KOI8R, meta("koi8-r")), Source{ContentType: "text/html"}},
		"by setting":              {encoded(t, charmap.KOI8R, meta("windows-1251")), Source{Board: Board{Charset: "koi8-r"}}},
		"UTF-8, wrongly labelled": {[]byte(meta("windows-1251")), Source{}},
		"UTF-8, one letter cut":   {[]byte(fluxPage("<title>\xd0</title>", words)), Source{ContentType: "text/html; charset=utf-8"}},
	} {
		if page, err := Parse(c.data, c.from); err != nil || page.Posts[0].Body.PlainText() != words {
			t.Errorf("%s: got %+v, %v", name, page, err)
		}
	}
}

func TestAPageWithoutPostsIsAnErrorThatNamesIt(t *testing.T) {
	const notice = `<div id="pun"><div class="punbb"><div id="pun-main"><div class="info"><div class="container">%s</div></div></div></div></div>`
	whole := fluxPage("", "one", "two")
	for _, c := range []struct {
		page   string
		status int
		want   error
	}{
		{"", 200, ErrUnknownLayout},
		{string(testPage(t, "homemade.html")), 200, ErrUnknownLayout},
		{strings.ReplaceAll(whole, "postmsg", "words"), 200, ErrUnknownLayout},
		{strings.ReplaceAll(whole, "postleft", "aside"), 200, ErrUnknownLayout},
		{`{"hello": 1}`, 200, ErrUnknownLayout},
		{`<title>Just a moment...</title>`, 403, ErrChallenge},
		{`<title>DDoS-Guard</title>`, 200, ErrChallenge},
		{`<form id="challenge-form"></form>`, 503, ErrChallenge},
		{`<form><input name="user"><input type="password"></form>`, 200, ErrLoginWall},
		{"", 401, ErrLoginWall},
		{fmt.Sprintf(notice, "У вас нет прав для просмотра этой страницы."), 200, ErrLoginWall},
		{`{"errors": ["You need to be logged in."], "error_type": "not_logged_in"}`, 403, ErrLoginWall},
		{fmt.Sprintf(notice, "Ссылка, по которой Вы пришли, неверная или устаревшая."), 200, ErrNoTopic},
		{"nothing here", 404, ErrNoTopic},
		{fmt.Sprintf(notice, "Форум на профилактике."), 200, ErrErrorPage},
		{"SQL ERROR: too many connections", 200, ErrErrorPage},
		{whole, 500, ErrErrorPage},
		{whole[:strings.Index(whole, "two")], 200, ErrErrorPage},
		{whole + strings.Repeat(" ", MaxPageSize), 200, ErrTooLarge},
	} {
		page, err := Parse([]byte(c.page), Source{URL: root + "viewtopic.php?id=9", Status: c.status})
		if page != nil || !errors.Is(err, c.want) || !strings.Contains(msg.Explain(err).In(msg.RU), root) {
			t.Errorf("%.80q (%d): got %v", c.page, c.status, err)
		}
	}
}

func TestAPageOfAnUnknownBoardIsNotTakenForTheFirst(t *testing.T) {
	data, board := testPage(t, "homemade.html"), Board{Selectors: homemadeSelectors}
	for address, want := range map[string]string{"ford/5": "", "index.php?showtopic=9": root + "index.php?showtopic=9"} {
		if page, err := Parse(data, Source{URL: root + address, Board: board}); err != nil || page.Canonical != want || page.URL != root+address || page.Next == "" {
			t.Errorf("%s: got %+v, %v", address, page, err)
		}
	}
	if _, err := Parse([]byte("<h1>The Ford</h1>"), Source{URL: root + "ford?page=7", Board: board}); !errors.Is(err, ErrNoPage) {
		t.Errorf("past the end: got %v", err)
	}
}

func TestAnEmptySectionMustSaySo(t *testing.T) {
	const section = `<body id="phpbb"><div id="page-body"><h2>Game</h2>%s</div>`
	from := Source{URL: root + "viewforum.php?f=4"}
	if page, err := Parse(fmt.Appendf(nil, section, "There are no topics or posts in this forum."), from); err != nil || !page.IsSection {
		t.Errorf("got %+v, %v", page, err)
	}
	if _, err := Parse(fmt.Appendf(nil, section, `<a href="viewtopic.php?t=9">The Ford</a>`), from); !errors.Is(err, ErrUnknownLayout) {
		t.Errorf("got %v", err)
	}
}

func TestAPostCannotSpeakForThePage(t *testing.T) {
	body := `<p class="pagelink"><strong>5</strong><a rel="next" href="/viewtopic.php?id=9&p=6">6</a></p><span id="navlogout"></span>` +
		`<div class="blockpost" id="p77"><dl class="postleft"><dt><a href="profile.php?id=2">GM</a></dt></dl></div>`
	page, err := Parse([]byte(fluxPage("", body)), Source{URL: root + "viewtopic.php?id=9"})
	if err != nil || len(page.Posts) != 1 || page.Posts[0].AuthorID != "" || page.Next != "" || page.Number != 1 || page.LoggedIn {
		t.Errorf("got %+v, %v", page, err)
	}
}

func TestOneMonstrousPostSparesTheRest(t *testing.T) {
	deep := strings.Repeat("<blockquote>", 2000) + "deep" + strings.Repeat("</blockquote>", 2000) + "own"
	page, err := Parse([]byte(fluxPage("", deep, strings.Repeat("я", post.MaxSize), "last")), Source{})
	if err != nil || len(page.Posts) != 3 {
		t.Fatalf("got %v", err)
	}
	if own := page.Posts[0].Body.OwnText(); own != "own" || page.Posts[0].TooLong || !page.Posts[1].TooLong || page.Posts[2].Body.PlainText() != "last" {
		t.Errorf("the deep post's own text is %q; the long one is too long: %v", own, page.Posts[1].TooLong)
	}
}

func TestForumDice(t *testing.T) {
	for _, c := range []struct {
		tag        string
		multiplier int
		want       string
	}{
		{"[dice=1936-1936-26]", 0, "dice=1,1(🎲 2d6: 1, 1 = 2)"},
		{"[dice=38720-120]", 0, "dice=20(🎲 1d20: 20 = 20)"},
		{"[dice=2386-5965-2:6]", 0, "dice=2,5(🎲 2d6: 2, 5 = 7)"},
		{"a[DICE=3872-1:6:-1:за удачу]b", 0, "adice=2(🎲 1d6-1: 2 = 1 за удачу)b"},
		{"[dice=21-16]", 7, "dice=3(🎲 1d6: 3 = 3)"},
		{"[dice=1936-16]", 7, "dice([dice=1936-16])"},
		{"[dice=13552-16]", 0, "dice([dice=13552-16])"},
		{"[dice=1936-26]", 0, "dice([dice=1936-26])"},
		{"[dice=2d6]", 0, "[dice=2d6]"},
	} {
		if got := outline(typed.WithDice(post.Node{Kind: post.Root, Children: []post.Node{{Text: c.tag}}}, c.multiplier)); got != c.want {
			t.Errorf("%s: got %s, want %s", c.tag, got, c.want)
		}
	}
}

func TestPermalinksAndReplyForms(t *testing.T) {
	for _, c := range [][4]string{
		{"phpbb", "f/the-ford-t9.html", "f/viewtopic.php?p=7#p7", "f/posting.php?mode=reply&t=9"},
		{"mybb", "thread-9.html", "showthread.php?tid=9&pid=7#pid7", "newreply.php?tid=9"},
		{"punbb", "topic/9/the-ford/", "viewtopic.php?pid=7#p7", "post.php?tid=9"},
		{"smf", "index.php?topic=9.0", "index.php?topic=9.msg7#msg7", "index.php?action=post;topic=9.0"},
		{"mybb.ru", "viewtopic.php?id=9", "viewtopic.php?pid=7#p7", "post.php?tid=9"},
		{"xenforo", "threads/ford.9/", "threads/ford.9/post-7", "threads/ford.9/reply"},
		{"invision", "index.php?/topic/9-ford/", "index.php?/topic/9-ford/&do=findComment&comment=7", "index.php?/topic/9-ford/#replyForm"},
		{"discourse", "t/9", "p/7", "t/9/last"},
		{"2ch", "qst/res/9.html", "qst/res/9.html#7", "qst/res/9.html"},
		{"custom", "topic?id=9", "topic?id=9", "topic?id=9"},
	} {
		if link, form := PostURL(c[0], root+c[1], "7"), profile.ReplyURL(c[0], root+c[1]); link != root+c[2] || form != root+c[3] {
			t.Errorf("%s: got %s and %s", c[0], link, form)
		}
	}
}

func TestSelectorsAreChecked(t *testing.T) {
	for _, c := range [][3]string{
		{"post", "div.post, tr[id^=p]", ""}, {"post_id", "@data-id || a[name] @name", ""}, {"author", `a[href^="mailto:a@b"]`, ""},
		{"post", "div[", "forum.bad_selector"}, {"post", "", "forum.bad_selector"}, {"post", "a ||", "forum.bad_selector"},
		{"posts", "div", "forum.unknown_selector"},
	} {
		if err := CheckSelector(c[0], c[1]); (err == nil) != (c[2] == "") || err != nil && !msg.Is(err, c[2]) {
			t.Errorf("%s = %q: got %v", c[0], c[1], err)
		}
	}
}

func FuzzParse(f *testing.F) {
	names, _ := filepath.Glob("testdata/*.html")
	for _, name := range names {
		f.Add(testPage(f, filepath.Base(name)), "viewtopic.php?id=9&p=2")
	}
	f.Add([]byte(`{"post_stream":{"posts":[{"id":1,"cooked":"<p>a"}],"stream":[1]},"id":9}`), "t/9")
	f.Add([]byte(`{"board":"b","threads":[{"posts":[{"num":1,"comment":"a"}]}]}`), "b/res/1.html")
	f.Add([]byte(`{"response":[{"id":"1","message":"[nick]a[/nick][dice=1936-16]"}]}`), "api.php?topic_id=9")
	f.Fuzz(func(t *testing.T, data []byte, address string) {
		from := Source{URL: root + address, Now: readAt}
		page, err := Parse(data, from)
		if err == nil && (page.Number < 1 || page.Count < page.Number || !page.IsSection && len(page.Posts) == 0) {
			t.Errorf("got %+v", page)
		}
		Examine(data, from).Copy()
	})
}
