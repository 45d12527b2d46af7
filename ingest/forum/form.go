package forum

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"arbiter/internal/msg"
)

// formProfile describes an engine's login or reply form by the names of its fields.
type formProfile struct {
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

// form is a page's form, filled in as a browser would leave it.
type form struct {
	action, page *url.URL
	values       url.Values
	ripe         time.Time
}

var (
	formFields = mustSelector("input[name], textarea[name], select[name], button[name]")
	guardField = mustSelector(`[name*=captcha], [class*=captcha], .cf-turnstile, [data-sitekey], #formkey,
		[name=confirm_code], [name=qa_answer], [name=imagestring], [name*="_vv["]`)
	chosenOption = mustSelector("option[selected] || option")
)

// document reads an answer as a page of a known engine.
func (r *response) document(s *session, engine string) (*document, error) {
	from := r.source(s.board)
	from.Board.Engine = engine
	text, charset := decode(r.body, from)
	d, err := newDocument(text, from)
	if err == nil && d.chrome.has(d.find["recognise"]) {
		s.setCharset(charset)
	}
	return d, err
}

func (d *document) isMembers() bool { return d.chrome.has(d.find["logged_in"]) }

// isGuests is not the opposite of isMembers: a board's own theme may show neither sign.
func (d *document) isGuests() bool {
	return !d.isMembers() && (d.chrome.has(d.find["guest"]) || d.chrome.has(d.find["login"]))
}

// formWith finds the form that has the field.
func (d *document) formWith(field string) *html.Node {
	for m := range d.chrome.all(formFields) {
		if attr(m.node, "name") != field {
			continue
		}
		for n := range m.node.Ancestors() {
			if n.DataAtom == atom.Form {
				return n
			}
		}
	}
	return nil
}

func isGuarded(form *html.Node) bool {
	if form == nil {
		return false
	}
	inside, _ := scopeOf(form, nil)
	return inside.has(guardField)
}

// fill reads a form that a program may send to its own board.
func (d *document) fill(s *session, element *html.Node, p *formProfile) (*form, error) {
	if isGuarded(element) {
		return nil, msg.Err("forum.captcha", "url", d.from.name())
	}
	action := d.resolve(attr(element, "action"))
	if action == nil || site(action) != site(s.root) || !s.trusts(d.address) {
		return nil, msg.Err("forum.foreign_form", "url", origin(cmp.Or(action, d.address)))
	}
	// The cookies belong to the name and scheme that served the form.
	action.Scheme, action.Host, action.User, action.Fragment = d.address.Scheme, d.address.Host, nil, ""
	f := &form{action: action, page: d.address, values: url.Values{}}
	inside, _ := scopeOf(element, nil)
	for m := range inside.all(formFields) {
		if value, sent := valueOf(m.node, p); sent {
			f.values.Add(attr(m.node, "name"), value)
		}
	}
	if p.Button != "" && f.values.Get(p.Button) == "" {
		f.values.Set(p.Button, "1")
	}
	if minted, err := strconv.ParseInt(f.values.Get(p.Minted), 10, 64); err == nil && minted >= d.from.Now.Unix()-1 {
		f.ripe = time.Now().Add(1100 * time.Millisecond)
	}
	return f, nil
}

func valueOf(field *html.Node, p *formProfile) (value string, sent bool) {
	name, kind := attr(field, "name"), strings.ToLower(attr(field, "type"))
	switch {
	case hasAttr(field, "disabled"), kind == "file", kind == "button", kind == "reset", kind == "image":
		return "", false
	case kind == "submit", field.DataAtom == atom.Button:
		return attr(field, "value"), name == p.Button
	case kind == "checkbox", kind == "radio":
		if value = attr(field, "value"); !hasAttr(field, "value") {
			value = "on"
		}
		return value, hasAttr(field, "checked") || slices.Contains(p.Tick, name)
	case field.DataAtom == atom.Select:
		options, _ := scopeOf(field, nil)
		chosen, ok := options.first(chosenOption)
		if ok && hasAttr(chosen.node, "value") {
			return attr(chosen.node, "value"), true
		}
		return options.value(chosenOption, nil), ok
	case field.DataAtom == atom.Textarea && field.FirstChild != nil:
		return field.FirstChild.Data, true
	}
	return attr(field, "value"), true
}

// ripen waits until the engine will take the form.
func (f *form) ripen(ctx context.Context) error {
	select {
	case <-time.After(time.Until(f.ripe)):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// visit opens a page as its member would, so robots.txt has no say.
func (c *Client) visit(ctx context.Context, s *session, engine, address string) (*document, error) {
	u, err := parseAddress(address)
	if err != nil {
		return nil, err
	}
	got, err := c.send(ctx, s, request{method: http.MethodGet, url: u})
	if err != nil {
		return nil, err
	}
	return got.document(s, engine)
}

// complaint is what the page says is wrong, fit to be shown and stored.
func (d *document) complaint(s *session) string {
	return msg.Excerpt(s.redact(cmp.Or(d.chrome.value(d.find["complaint"], nil), d.chrome.value(d.find["notice"], nil))), longestNotice)
}
