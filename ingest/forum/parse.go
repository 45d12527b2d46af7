package forum

import (
	"bytes"
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/html"

	"arbiter/internal/msg"
)

// MaxPageSize is the limit on a page, in bytes.
const MaxPageSize = 8 << 20

// Parse reads a page that is already at hand, HTML or JSON.
func Parse(data []byte, from Source) (*Page, error) { return published(parse(data, from)) }

// published holds back what parse knew of a page that it could not read.
func published(page *Page, err error) (*Page, error) {
	if err != nil && (!errors.Is(err, ErrNoPage) || page == nil || page.Number == 0) {
		return nil, err
	}
	return page, err
}

// parse always returns a page: after an error it still names the engine and
// the board, which is what logging in needs.
func parse(data []byte, from Source) (*Page, error) {
	if from.Now.IsZero() {
		from.Now = time.Now()
	}
	if len(data) > MaxPageSize {
		return &Page{}, msg.Err("forum.too_large", "url", from.name())
	}
	text, charset := decode(data, from)
	if isJSON(text) {
		return parseJSON(text, from)
	}
	d, err := newDocument(text, from)
	if err != nil {
		return &Page{}, err
	}
	page := &Page{Engine: d.engine, BoardURL: d.root(), LoggedIn: d.chrome.has(d.find["logged_in"]), charset: charset, served: text}
	page.isGuests = d.isGuests()
	if d.address != nil {
		page.URL = d.address.String()
	}
	return page, d.read(page, text)
}

// name is how errors speak of the page.
func (s Source) name() string { return shown(s.URL) }

// document is an HTML page with the profile that reads it.
type document struct {
	*profile
	from Source
	tree *html.Node
	// address is where the page came from; nil for a saved file.
	address *url.URL
	base    *url.URL
	// chrome is everything but the insides of posts and rows, which players could forge.
	chrome      scope
	posts, rows []*html.Node
}

func newDocument(text []byte, from Source) (*document, error) {
	tree, err := parseHTML(text)
	if errors.Is(err, errTooManyTags) {
		return nil, msg.Err("forum.too_many_tags", "url", from.name(), "limit", mostTags)
	}
	if err != nil {
		return nil, msg.Err("forum.unknown_layout", "url", from.name(), "missing", "post")
	}
	d := &document{from: from, tree: tree}
	if d.profile, err = profileFor(tree, from.Board); err != nil {
		return nil, err
	}
	if d.chrome, d.posts = scopeOf(tree, d.find["post"]); len(d.posts) == 0 {
		d.chrome, d.rows = scopeOf(tree, d.find["topic"])
	}
	d.address, _ = parseAddress(from.URL)
	d.base = cmp.Or(d.address, d.savedFrom())
	if href := d.chrome.value(baseTag, nil); href != "" {
		d.base = cmp.Or(d.ownLink(href), d.base)
	}
	return d, nil
}

var (
	baseTag  = mustSelector("head > base @href")
	titleTag = mustSelector("title")
	pageLang = mustSelector("html @lang")
)

// savedFrom finds where a saved page lived, as far as it tells.
func (d *document) savedFrom() *url.URL {
	for m := range d.chrome.all(slices.Concat(d.find["self"], d.find["home"], d.find["crumbs"])) {
		if u, err := parseAddress(m.link()); err == nil {
			return u
		}
	}
	u, err := parseAddress(d.from.Board.URL)
	if err != nil {
		return &url.URL{Path: "/"}
	}
	return u.JoinPath("/")
}

// resolve makes an address absolute, without its session id. It is nil if unreadable.
func (d *document) resolve(href string) *url.URL {
	u, err := d.base.Parse(strings.TrimSpace(href))
	if err != nil {
		return nil
	}
	u.RawQuery = withoutSession(u.RawQuery)
	return u
}

// ownLink resolves a link to another page of the board. It keeps to the host
// that served this one: boards often write their links with an old name or scheme.
func (d *document) ownLink(href string) *url.URL {
	u := d.resolve(href)
	if u == nil || href == "" || href[0] == '#' || u.Scheme != "" && !strings.HasPrefix(u.Scheme, "http") {
		return nil
	}
	u.Scheme, u.Host, u.User, u.Fragment, u.RawFragment = d.base.Scheme, d.base.Host, nil, "", ""
	return u
}

func (d *document) firstLink(name string) *url.URL {
	if m, ok := d.chrome.first(d.find[name]); ok {
		return d.ownLink(m.link())
	}
	return nil
}

// root returns the board's root where no topic's address gives it.
func (d *document) root() string {
	if u, err := parseAddress(d.from.Board.URL); err == nil && folderOf(u) != "/" {
		return origin(d.base) + folderOf(u)
	}
	if home := d.firstLink("home"); home != nil {
		return origin(home) + folderOf(home)
	}
	for _, section := range []bool{false, true} {
		if at, ok := d.locate(d.base, section); ok {
			return at.root
		}
	}
	if d.engine == customEngine {
		return origin(d.base) + "/"
	}
	return origin(d.base) + folderOf(d.base)
}

func (d *document) read(page *Page, text []byte) error {
	page.IsSection = len(d.posts) == 0
	if d.from.Status >= http.StatusBadRequest || page.IsSection && len(d.rows) == 0 && !d.isEmptySection() {
		return d.refusal()
	}
	if d.engine != customEngine && isCutShort(text) {
		return msg.Err("forum.error_page", "url", d.from.name(), "said", msg.T("forum.cut_short"))
	}
	page.Title = d.chrome.value(d.find["title"], d.find["ignore"])
	read := d.readPosts
	if page.IsSection {
		read = d.readTopics
	}
	if err := read(page); err != nil {
		return err
	}
	d.readPaging(page)
	if page.pastEnd {
		return msg.Err("forum.no_page", "url", d.from.name())
	}
	return nil
}

// isCutShort spots a script that died half-way: the posts it never wrote would look deleted.
func isCutShort(text []byte) bool {
	return bytes.LastIndex(text, []byte("</html>")) < 0 && bytes.LastIndex(text, []byte("</body>")) < 0 &&
		bytes.Contains(text, []byte("</head>"))
}
