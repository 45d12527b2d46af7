package member

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/PuerkitoBio/goquery"

	"arbiter/ingest/forum/internal/css"
	"arbiter/ingest/forum/internal/fetch"
	"arbiter/ingest/forum/internal/profile"
	"arbiter/ingest/forum/internal/scrape"
	"arbiter/ingest/forum/internal/weburl"
	"arbiter/internal/msg"
)

// form is a page's form, filled in as a browser would leave it.
type form struct {
	Action, Page *url.URL
	Values       url.Values
	readyAt      time.Time
}

var (
	formFields = css.MustCompile("input[name], textarea[name], select[name], button[name]")
	guardField = css.MustCompile(`[name*=captcha], [class*=captcha], .cf-turnstile, [data-sitekey], #formkey,
		[name=confirm_code], [name=qa_answer], [name=imagestring], [name*="_vv["]`)
	chosenOption = css.MustCompile("option[selected] || option")
)

// FormPage is a page that was opened for the sake of a form on it.
type FormPage struct {
	*scrape.Document
	session *fetch.Session
}

// ReadFormPage reads an answer as a page of a known engine.
func ReadFormPage(s *fetch.Session, got *fetch.Response, engine string) (*FormPage, error) {
	from := got.SourceFor(s.Board)
	from.Board.Engine = engine
	text, charset := scrape.Decode(got.Body, from)
	d, err := scrape.NewDocument(text, from)
	if err != nil {
		return nil, err
	}
	if d.Has("recognise") {
		s.SetCharset(charset)
	}
	return &FormPage{d, s}, nil
}

// FormWith finds the form that has the field, or nil.
func (d *FormPage) FormWith(field string) *goquery.Selection {
	for m := range d.Frame.All(formFields) {
		if m.AttrOr("name", "") != field {
			continue
		}
		if element := m.Closest("form"); element.Length() > 0 {
			return element
		}
	}
	return nil
}

// HasCaptcha reports whether there is a form, and it is guarded against programs.
func HasCaptcha(element *goquery.Selection) bool {
	return element != nil && css.Within(element).Holds(guardField)
}

// Fill reads a form that a program may send to its own board.
func (d *FormPage) Fill(element *goquery.Selection, p *profile.Form) (*form, error) {
	s := d.session
	if HasCaptcha(element) {
		return nil, msg.Err("forum.captcha", "url", scrape.NameOf(d.From))
	}
	action := d.Resolve(element.AttrOr("action", ""))
	if action == nil || weburl.Site(action) != weburl.Site(s.Root) || !s.Trusts(d.Address) {
		return nil, msg.Err("forum.foreign_form", "url", weburl.Origin(cmp.Or(action, d.Address)))
	}
	// The cookies belong to the name and scheme that served the form.
	action.Scheme, action.Host, action.User, action.Fragment = d.Address.Scheme, d.Address.Host, nil, ""
	f := &form{Action: action, Page: d.Address, Values: url.Values{}}
	for m := range css.Within(element).All(formFields) {
		if value, sent := valueOf(m.Selection, p); sent {
			f.Values.Add(m.AttrOr("name", ""), value)
		}
	}
	if p.Button != "" && f.Values.Get(p.Button) == "" {
		f.Values.Set(p.Button, "1")
	}
	if minted, err := strconv.ParseInt(f.Values.Get(p.Minted), 10, 64); err == nil && minted >= d.From.Now.Unix()-1 {
		f.readyAt = time.Now().Add(1100 * time.Millisecond)
	}
	return f, nil
}

// valueOf returns what a browser would send for a field.
func valueOf(field *goquery.Selection, p *profile.Form) (value string, sent bool) {
	name, kind := field.AttrOr("name", ""), strings.ToLower(field.AttrOr("type", ""))
	switch {
	case field.Is("[disabled]"), kind == "file", kind == "button", kind == "reset", kind == "image":
		return "", false
	case kind == "submit", field.Is("button"):
		return field.AttrOr("value", ""), name == p.Button
	case kind == "checkbox", kind == "radio":
		return field.AttrOr("value", "on"), field.Is("[checked]") || slices.Contains(p.Tick, name)
	case field.Is("select"):
		options := css.Within(field)
		chosen, ok := options.Pick(chosenOption)
		if !ok {
			return "", false
		}
		return chosen.AttrOr("value", options.Value(chosenOption, nil)), true
	case field.Is("textarea") && field.Text() != "":
		return field.Text(), true
	}
	return field.AttrOr("value", ""), true
}

// WaitUntilReady waits until the engine will take the form.
func (f *form) WaitUntilReady(ctx context.Context) error {
	select {
	case <-time.After(time.Until(f.readyAt)):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Visit opens a page as its member would, so robots.txt has no say.
func (a *Account) Visit(ctx context.Context, engine, address string) (*FormPage, error) {
	u, err := weburl.Parse(address)
	if err != nil {
		return nil, err
	}
	got, err := a.Send(ctx, fetch.Request{Method: http.MethodGet, URL: u})
	if err != nil {
		return nil, err
	}
	return ReadFormPage(a.Session, got, engine)
}

// Complaint is what the page says is wrong, fit to be shown and stored.
func (d *FormPage) Complaint() string {
	return msg.Excerpt(d.session.Redact(cmp.Or(d.Value("complaint"), d.Value("notice"))), scrape.LongestNotice)
}
