package forum

import (
	"bytes"
	"embed"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/net/html"

	"arbiter/internal/msg"
	"arbiter/internal/post"
)

// The engines that code must name. The others are only profile files.
const (
	customEngine    = "custom"
	discourseEngine = "discourse"
	makabaEngine    = "2ch"
	mybbRuEngine    = "mybb.ru"
	// mybbRuAPI is a setting that reads MyBB.ru through its JSON API. Its pages still say mybbRuEngine.
	mybbRuAPI = "mybb.ru-api"
)

// profileNames is also the order in which engines are tried on an element.
var profileNames = []string{mybbRuEngine, "xenforo", "invision", discourseEngine, "phpbb", "mybb", "punbb", "smf", makabaEngine, customEngine}

// Engines lists the values of Board.Engine.
func Engines() []string { return append(slices.Clone(profileNames), mybbRuAPI) }

//go:embed profiles/*.toml
var profileFiles embed.FS

// profile describes an engine's addresses and markup.
type profile struct {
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
	Login *formProfile `toml:"login"`
	Reply *formProfile `toml:"reply"`

	engine string
	find   map[string]selector
	roles  []role
	reply  *urlForm
}

// role says what the elements that a selector finds are, inside a post.
type role struct {
	name string
	kind post.Kind
	find selector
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
	"post", "post_id", "author", "author_id", "member", "time", "body", "unapproved",
	"title", "next", "pager", "current", "locked", "logged_in", "guest", "login", "notice", "complaint", "challenge",
	"recognise", "self", "id", "home", "crumbs", "clock",
	"topic", "topic_link", "topic_replies", "topic_last_post", "topic_last_time", "topic_locked", "topic_moved", "topic_pinned",
}

func isBlockRole(name string) bool {
	return slices.ContainsFunc(blockRoles, func(r role) bool { return r.name == name })
}

// CheckSelector reports what is wrong with one entry of Board.Selectors.
func CheckSelector(name, selector string) error {
	_, err := checkedSelector(name, selector)
	return err
}

func checkedSelector(name, text string) (selector, error) {
	if !slices.Contains(pageSelectors, name) && !isBlockRole(name) {
		known := slices.Clone(pageSelectors)
		for _, r := range blockRoles {
			known = append(known, r.name)
		}
		return nil, msg.Err("forum.unknown_selector", "name", name, "known", strings.Join(known, ", "))
	}
	compiled, err := compileSelector(text)
	if err != nil {
		return nil, msg.Err("forum.bad_selector", "name", name, "selector", text, "cause", err)
	}
	return compiled, nil
}

var profiles = sync.OnceValue(func() map[string]*profile {
	all := map[string]*profile{}
	for _, engine := range slices.Backward(profileNames) {
		loaded, err := loadProfile(engine, all[customEngine])
		if err != nil {
			panic(fmt.Errorf("profile %s: %w", engine, err)) // the files are embedded, and tests load them
		}
		all[engine] = loaded
	}
	return all
})

func loadProfile(engine string, common *profile) (*profile, error) {
	data, err := profileFiles.ReadFile("profiles/" + engine + ".toml")
	if err != nil {
		return nil, err
	}
	p := &profile{engine: engine}
	if err := toml.NewDecoder(bytes.NewReader(data)).DisallowUnknownFields().Decode(p); err != nil {
		return nil, err
	}
	if common != nil {
		p.find = common.find
	}
	if strings.Contains(p.ReplyURL, "{id}") {
		p.reply = newURLForm(p.ReplyURL)
	}
	return p.with(p.Selectors)
}

// with returns the profile with more selectors. Those for the blocks inside a
// post add to its own, so that no setting can turn a quote into a player's words.
func (p *profile) with(selectors map[string]string) (*profile, error) {
	if len(selectors) == 0 {
		return p, nil
	}
	changed := *p
	changed.find, changed.roles = map[string]selector{}, nil
	maps.Copy(changed.find, p.find)
	if selectors["author_id"] != "" {
		delete(changed.find, "member") // it spoke for the selector that is being replaced
	}
	for _, name := range slices.Sorted(maps.Keys(selectors)) {
		compiled, err := checkedSelector(name, selectors[name])
		if err != nil {
			return nil, err
		}
		if isBlockRole(name) {
			compiled = append(compiled, p.find[name]...)
		}
		changed.find[name] = compiled
	}
	for _, r := range blockRoles {
		if r.find = changed.find[r.name]; r.find != nil {
			changed.roles = append(changed.roles, r)
		}
	}
	return &changed, nil
}

func (p *profile) roleOf(n *html.Node) post.Kind {
	for _, r := range p.roles {
		if r.find.matches(n) {
			return r.kind
		}
	}
	return post.Text
}

// profileFor returns the board's engine, or that of the first element which
// gives one away: the top of a page is beyond the reach of its posts.
func profileFor(root *html.Node, board Board) (*profile, error) {
	all := profiles()
	if board.Engine == mybbRuAPI {
		return all[mybbRuEngine].with(board.Selectors)
	}
	if set, ok := all[board.Engine]; ok {
		return set.with(board.Selectors)
	}
	signs := make([]selector, len(profileNames))
	for i, engine := range profileNames {
		signs[i] = all[engine].find["recognise"]
	}
	for n := range root.Descendants() {
		if n.Type != html.ElementNode {
			continue
		}
		if i := slices.IndexFunc(signs, func(s selector) bool { return s.matches(n) }); i >= 0 {
			return all[profileNames[i]].with(board.Selectors)
		}
	}
	return all[customEngine].with(board.Selectors)
}
