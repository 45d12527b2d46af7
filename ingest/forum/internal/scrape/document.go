package scrape

import (
	"cmp"
	"errors"
	"net/url"
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"

	"arbiter/ingest/forum/internal/css"
	"arbiter/ingest/forum/internal/profile"
	"arbiter/ingest/forum/internal/weburl"
	"arbiter/internal/msg"
)

// Document is an HTML page with the profile that reads it.
type Document struct {
	*profile.Profile
	From Source
	Tree *goquery.Document
	// Address is where the page came from; nil for a saved file.
	Address *url.URL
	base    *url.URL
	// Frame is everything but the insides of posts and rows, which players could forge.
	Frame       css.Scope
	Posts, rows *goquery.Selection
	parts       []parts
	// memberIDs spares reading a profile's link once for each post.
	memberIDs map[string]string
	// broken is set where a post's markup leaves it unclear whose words are whose.
	broken error
}

func NewDocument(text []byte, from Source) (*Document, error) {
	tree, err := css.ParseHTML(text)
	if errors.Is(err, css.ErrTooManyTags) {
		return nil, msg.Err("forum.too_many_tags", "url", NameOf(from), "limit", css.MostTags)
	}
	if err != nil {
		return nil, msg.Err("forum.unknown_layout", "url", NameOf(from), "missing", "post")
	}
	d := &Document{From: from, Tree: tree, rows: &goquery.Selection{}, memberIDs: map[string]string{}}
	if d.Profile, err = profile.For(tree, from.Board.Engine, from.Board.Selectors); err != nil {
		return nil, err
	}
	d.findPosts()
	if d.Posts.Length() > 0 {
		d.broken = d.fence(string(text))
	} else {
		d.Frame, d.rows = css.ScopeOf(tree.Selection, d.Find["topic"])
	}
	d.Address, _ = weburl.Parse(from.URL)
	if d.base = d.Address; d.base == nil {
		d.base = d.savedFrom()
	}
	if href := d.Frame.Value(baseTag, nil); href != "" {
		d.base = cmp.Or(d.ownLink(href), d.base)
	}
	return d, nil
}

var (
	baseTag  = css.MustCompile("head > base @href")
	titleTag = css.MustCompile("title")
	pageLang = css.MustCompile("html @lang")
)

// Has reports whether the profile's selector of that name finds anything outside the posts.
func (d *Document) Has(name string) bool { return d.Frame.Holds(d.Find[name]) }

// Value returns what the profile's selector of that name finds outside the posts.
func (d *Document) Value(name string) string { return d.Frame.Value(d.Find[name], nil) }

// savedFrom finds where a saved page lived, as far as it tells.
func (d *Document) savedFrom() *url.URL {
	for m := range d.Frame.All(slices.Concat(d.Find["self"], d.Find["home"], d.Find["crumbs"])) {
		if u, err := weburl.Parse(m.Link()); err == nil {
			return u
		}
	}
	u, err := weburl.Parse(d.From.Board.URL)
	if err != nil {
		return &url.URL{Path: "/"}
	}
	return u.JoinPath("/")
}

// Resolve makes an address absolute, without its session id. It is nil if unreadable.
func (d *Document) Resolve(href string) *url.URL {
	u, err := d.base.Parse(strings.TrimSpace(href))
	if err != nil {
		return nil
	}
	u.RawQuery = weburl.WithoutSession(u.RawQuery)
	return u
}

// absolute is Resolve as text, which is empty if the address is unreadable.
func (d *Document) absolute(href string) string {
	if u := d.Resolve(href); u != nil {
		return u.String()
	}
	return ""
}

// ownLink resolves a link to another page of the board. It keeps to the host
// that served this one: boards often write their links with an old name or scheme.
func (d *Document) ownLink(href string) *url.URL {
	u := d.Resolve(href)
	if u == nil || href == "" || href[0] == '#' {
		return nil
	}
	if u.Scheme != "" && !strings.HasPrefix(u.Scheme, "http") {
		return nil
	}
	u.Scheme, u.Host, u.User, u.Fragment, u.RawFragment = d.base.Scheme, d.base.Host, nil, "", ""
	return u
}

func (d *Document) firstLink(name string) *url.URL {
	if m, ok := d.Frame.Pick(d.Find[name]); ok {
		return d.ownLink(m.Link())
	}
	return nil
}

// Root returns the board's root where no topic's address gives it.
func (d *Document) Root() string {
	if u, err := weburl.Parse(d.From.Board.URL); err == nil && weburl.Folder(u) != "/" {
		return weburl.Origin(d.base) + weburl.Folder(u)
	}
	if home := d.firstLink("home"); home != nil {
		return weburl.Origin(home) + weburl.Folder(home)
	}
	for _, section := range []bool{false, true} {
		if at, ok := d.Locate(d.base, section); ok {
			return at.Root
		}
	}
	if d.Engine == profile.Custom {
		return weburl.Origin(d.base) + "/"
	}
	return weburl.Origin(d.base) + weburl.Folder(d.base)
}

func (d *Document) IsMembers() bool { return d.Has("logged_in") }

// IsGuests is not the opposite of IsMembers: a board's own theme may show neither sign.
func (d *Document) IsGuests() bool {
	return !d.IsMembers() && (d.Has("guest") || d.Has("login"))
}
