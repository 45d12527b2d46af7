// Package profile loads the files that describe each forum engine: its addresses, markup and
// forms.
package profile

import (
	"bytes"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"github.com/pelletier/go-toml/v2"
	"golang.org/x/net/html"

	"arbiter/ingest/forum/internal/css"
	"arbiter/internal/engines"
	"arbiter/internal/idle"
	"arbiter/internal/msg"
	"arbiter/internal/post"
)

// The engines that code must name. The others are only profile files.
const (
	Custom    = "custom"
	Discourse = "discourse"
	Makaba    = "2ch"
	MybbRu    = "mybb.ru"
	// MybbRuAPI is a setting that reads MyBB.ru through its JSON API. Its pages still say MybbRu.
	MybbRuAPI = "mybb.ru-api"
)

// Names lists the engines in the order in which they are tried on an element.
func Names() (names []string) {
	for _, e := range engines.All() {
		names = append(names, e.Name)
	}
	return names
}

// Profile describes an engine's addresses and markup.
type Profile struct {
	engines.Shared
	Name     string `toml:"name"`
	PostURL  string `toml:"post_url"`
	ReplyURL string `toml:"reply_url"`
	// GuestID is the account that guests' posts are filed under.
	GuestID string `toml:"guest_id"`
	// Scripts is set where browser scripts add masks and dice.
	Scripts   bool              `toml:"scripts"`
	URLs      []*urlStyle       `toml:"urls"`
	Selectors map[string]string `toml:"selectors"`
	Smilies   map[string]string `toml:"smilies"`
	// Login and Reply are nil where Arbiter does not use the form.
	Login *Form `toml:"login"`
	Reply *Form `toml:"reply"`

	Engine       string
	Find         map[string]css.Selector
	roles        []role
	ReplyAddress *URLForm
}

// role says what the elements that a selector finds are, inside a post.
type role struct {
	name string
	kind post.Kind
	find css.Selector
}

// blockRoles are in order of precedence: a spoiler may carry a quote's class.
var blockRoles = []role{
	{name: "signature", kind: post.Dropped}, {name: "edited", kind: post.Dropped}, {name: "ignore", kind: post.Dropped},
	{name: "plain", kind: post.Wrapper}, {name: "smiley", kind: post.Smiley}, {name: "caption", kind: post.Caption},
	{name: "hidden", kind: post.Hidden}, {name: "spoiler", kind: post.Spoiler}, {name: "code", kind: post.Code},
	{name: "quote", kind: post.Quote}, {name: "strike", kind: post.Strike}, {name: "underline", kind: post.Underline},
	{name: "bold", kind: post.Bold}, {name: "italic", kind: post.Italic}, {name: "center", kind: post.Align},
}

var pageSelectors = []string{
	"post", "post_id", "author", "author_id", "member", "time", "body", "unapproved", "attachment",
	"title", "next", "pager", "current", "locked", "logged_in", "guest", "login", "notice", "complaint", "challenge",
	"recognise", "self", "id", "home", "crumbs", "clock",
	"topic", "topic_link", "topic_replies", "topic_last_post", "topic_last_time", "topic_locked", "topic_moved", "topic_pinned",
}

func isBlockRole(name string) bool {
	return slices.ContainsFunc(blockRoles, func(r role) bool { return r.name == name })
}

func Selector(name, text string) (css.Selector, error) {
	if !slices.Contains(pageSelectors, name) && !isBlockRole(name) {
		known := slices.Clone(pageSelectors)
		for _, r := range blockRoles {
			known = append(known, r.name)
		}
		return nil, msg.Err("forum.unknown_selector", "name", name, "known", strings.Join(known, ", "))
	}
	compiled, err := css.Compile(text)
	if err != nil {
		return nil, msg.Err("forum.bad_selector", "name", name, "selector", text, "cause", err)
	}
	return compiled, nil
}

var profiles = idle.Keep(func() map[string]*Profile {
	all := map[string]*Profile{}
	for _, e := range slices.Backward(engines.All()) { // Custom is the last, and the others start from it
		loaded, err := loadProfile(e, all[Custom])
		if err != nil {
			panic(fmt.Errorf("profile %s: %w", e.Name, err)) // the files are embedded, and tests load them
		}
		all[e.Name] = loaded
	}
	return all
})

// Of returns an engine's profile, or nil.
func Of(engine string) *Profile { return profiles()[engine] }

func loadProfile(e engines.Engine, common *Profile) (*Profile, error) {
	p := &Profile{Engine: e.Name}
	if err := toml.NewDecoder(bytes.NewReader(e.File)).DisallowUnknownFields().Decode(p); err != nil {
		return nil, err
	}
	if common != nil {
		p.Find = common.Find
	}
	if strings.Contains(p.ReplyURL, "{id}") {
		p.ReplyAddress = newURLForm(p.ReplyURL)
	}
	return p.With(p.Selectors)
}

// With returns the profile with more selectors. Those for the blocks inside a
// post add to its own, so that no setting can turn a quote into a player's words.
func (p *Profile) With(selectors map[string]string) (*Profile, error) {
	if len(selectors) == 0 {
		return p, nil
	}
	changed := *p
	changed.Find, changed.roles = map[string]css.Selector{}, nil
	maps.Copy(changed.Find, p.Find)
	if selectors["author_id"] != "" {
		delete(changed.Find, "member") // it spoke for the selector that is being replaced
	}
	for _, name := range slices.Sorted(maps.Keys(selectors)) {
		compiled, err := Selector(name, selectors[name])
		if err != nil {
			return nil, err
		}
		if isBlockRole(name) {
			compiled = append(compiled, p.Find[name]...)
		}
		changed.Find[name] = compiled
	}
	for _, r := range blockRoles {
		r.find = changed.Find[r.name]
		if r.find != nil {
			changed.roles = append(changed.roles, r)
		}
	}
	return &changed, nil
}

func (p *Profile) RoleOf(n *html.Node) post.Kind {
	for _, r := range p.roles {
		if r.find.Matches(n) {
			return r.kind
		}
	}
	return post.Text
}

// For returns the engine that is set, or that of the first element which
// gives one away: the top of a page is beyond the reach of its posts.
func For(page *goquery.Document, engine string, selectors map[string]string) (*Profile, error) {
	if engine == MybbRuAPI {
		engine = MybbRu
	}
	if Of(engine) == nil {
		engine = recognise(page)
	}
	return Of(engine).With(selectors)
}

func recognise(page *goquery.Document) (engine string) {
	names := Names()
	signs := make([]css.Selector, len(names))
	for i, engine := range names {
		signs[i] = Of(engine).Find["recognise"]
	}
	for n := range page.Get(0).Descendants() {
		if n.Type != html.ElementNode {
			continue
		}
		if i := slices.IndexFunc(signs, func(s css.Selector) bool { return s.Matches(n) }); i >= 0 {
			return names[i]
		}
	}
	return Custom
}

// Form describes an engine's login or reply form by the names of its fields.
type Form struct {
	// URL is where the login form is, from the board's root.
	URL  string `toml:"url"`
	Name string `toml:"name"`
	// Field takes the password, or the reply.
	Field  string `toml:"field"`
	Button string `toml:"button"`
	// Tick lists checkboxes to tick where the form has them.
	Tick []string `toml:"tick"`
	// Minted holds the form's own time, on an engine that refuses a form in the second it was served.
	Minted string `toml:"minted"`
	// Section is added to the reply form's address, with the id of the topic's section.
	Section string `toml:"section"`
	// Fragile matches the characters that the engine loses unless they come as &#N;.
	Fragile *regexp.Regexp `toml:"fragile"`
	// Spoilt is a character that the engine turns to rubbish in any form, and is better left out.
	Spoilt string `toml:"spoilt"`
	// Flood is the usual interval between posts, in seconds.
	Flood int `toml:"flood"`
}
