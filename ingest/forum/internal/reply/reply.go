// Package reply posts a reply, and reads the forum's answer.
package reply

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"arbiter/ingest/forum/internal/api"
	"arbiter/ingest/forum/internal/fetch"
	"arbiter/ingest/forum/internal/member"
	"arbiter/ingest/forum/internal/profile"
	"arbiter/ingest/forum/internal/scrape"
	"arbiter/ingest/forum/internal/weburl"
	"arbiter/internal/msg"
)

// Destination is a topic to reply in, as its Page describes it.
type Destination struct{ Engine, Canonical, SectionURL string }

// FormURL returns where the reply form is, for a person or for Arbiter.
func (to Destination) FormURL() string {
	address := profile.ReplyURL(to.Engine, to.Canonical)
	section, err := url.Parse(to.SectionURL)
	if p := profile.Of(to.Engine); err == nil && p != nil && p.Reply != nil && address != to.Canonical {
		if at, ok := p.Locate(section, true); ok {
			address += strings.ReplaceAll(p.Reply.Section, "{id}", at.ID)
		}
	}
	return address
}

// Reply is a filled-in form that has not been sent.
type Reply struct {
	session *fetch.Session
	profile *profile.Profile
	request fetch.Request
}

// IsPossibleOn reports whether Arbiter knows how to post on an engine.
func IsPossibleOn(engine string) bool {
	p := profile.Of(engine)
	return engine == profile.Discourse || p != nil && p.Reply != nil
}

// Prepare fills in the reply form of a topic, as the account.
func Prepare(ctx context.Context, a *member.Account, to Destination, topic *url.URL, text string) (*Reply, error) {
	r := &Reply{session: a.Session, profile: profile.Of(to.Engine)}
	hasCookie := a.Board.Cookie != "" && to.Engine != profile.Discourse
	var err error
	switch {
	case !IsPossibleOn(to.Engine) || !a.Board.Publish:
		err = msg.Err("forum.no_posting", "url", to.Canonical)
	case !a.CanLogIn() && !hasCookie:
		err = msg.Err("forum.no_account", "url", to.Canonical)
	case !a.Trusts(topic):
		err = msg.Err("forum.foreign_form", "url", weburl.Origin(topic))
	case to.Engine == profile.Discourse:
		r.request, err = discourseReply(a.Board, topic, text)
	default:
		r.request, err = fillForm(ctx, a, r.profile, to.FormURL(), text)
	}
	if err != nil {
		return nil, err
	}
	return r, nil
}

func fillForm(ctx context.Context, a *member.Account, p *profile.Profile, address, text string) (fetch.Request, error) {
	var d *member.FormPage
	err := a.AsMember(ctx, func() (engine, root string, err error) {
		d, err = a.Visit(ctx, p.Engine, address)
		if err != nil || d.IsMembers() {
			return "", "", err
		}
		// A board's own theme may show no sign of who is reading.
		mayBeMember := !d.IsGuests() && (a.HasLoggedIn() || !a.CanLogIn())
		if mayBeMember && d.FormWith(p.Reply.Field) != nil {
			return "", "", nil
		}
		if err := d.Refusal(); errors.Is(err, scrape.ErrChallenge) || d.From.Status >= http.StatusInternalServerError {
			return "", "", err
		}
		// A guest may be offered the form, but a guest's reply would not count.
		return p.Engine, d.Root(), msg.Err("forum.login_wall", "url", scrape.NameOf(d.From))
	})
	if err != nil {
		return fetch.Request{}, err
	}
	element := d.FormWith(p.Reply.Field)
	if element == nil {
		return fetch.Request{}, msg.Err("forum.no_reply_form", "url", scrape.NameOf(d.From), "said", d.Complaint())
	}
	f, err := d.Fill(element, p.Reply)
	if err == nil {
		err = f.WaitUntilReady(ctx)
	}
	if err != nil {
		return fetch.Request{}, err
	}
	if p.Reply.Fragile != nil {
		text = p.Reply.Fragile.ReplaceAllStringFunc(text, func(c string) string { return fmt.Sprintf("&#%d;", []rune(c)[0]) })
	}
	f.Values.Set(p.Reply.Field, strings.ReplaceAll(strings.ReplaceAll(text, p.Reply.Spoilt, ""), "\n", "\r\n"))
	return fetch.FormRequest(a.Session, f.Action, f.Page, f.Values)
}

func discourseReply(board scrape.Board, topic *url.URL, text string) (fetch.Request, error) {
	parts := api.DiscoursePath().FindStringSubmatch(topic.EscapedPath())
	if parts == nil || parts[2] == "" {
		return fetch.Request{}, msg.Err("forum.no_topic", "url", topic.String())
	}
	address, err := weburl.Parse(weburl.Origin(topic) + parts[1] + "posts.json")
	if err != nil {
		return fetch.Request{}, err
	}
	body, err := json.Marshal(struct {
		Topic json.Number `json:"topic_id"`
		Raw   string      `json:"raw"`
	}{json.Number(parts[2]), text})
	header := api.DiscourseHeader(board)
	header.Set("Content-Type", "application/json")
	return fetch.Request{Method: http.MethodPost, URL: address, Header: header, Body: string(body)}, err
}

// Send submits the form once. It follows no redirect, so that a failure on the
// way to the new post is not taken for a failure to post.
func (r *Reply) Send(ctx context.Context) Receipt {
	got, left, err := r.session.SendOnce(ctx, r.request)
	switch {
	case err == nil:
		return ReceiptOf(got, r.session, r.profile)
	case left:
		return Receipt{Fate: Unknown, Why: msg.Explain(err)}
	}
	return Receipt{Fate: NotSent, Why: msg.Explain(err)}
}
