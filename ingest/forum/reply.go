package forum

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"

	"arbiter/internal/msg"
)

// TakesReplies reports whether Arbiter can post on an engine. MyBB.ru and 2ch
// guard their forms against programs, and are left to the GM.
func TakesReplies(engine string) bool {
	p := profiles()[engine]
	return engine == discourseEngine || p != nil && p.Reply != nil
}

// Destination is a topic to reply in, as its Page describes it.
type Destination struct{ Engine, Canonical, SectionURL string }

// FormURL returns where the reply form is, for a person or for Arbiter.
func (to Destination) FormURL() string {
	address := replyURL(to.Engine, to.Canonical)
	section, err := url.Parse(to.SectionURL)
	if p := profiles()[to.Engine]; err == nil && p != nil && p.Reply != nil && address != to.Canonical {
		if at, ok := p.locate(section, true); ok {
			address += strings.ReplaceAll(p.Reply.Section, "{id}", at.id)
		}
	}
	return address
}

// Reply is a filled-in form that has not been sent.
type Reply struct {
	client  *Client
	session *session
	profile *profile
	request request
}

// PrepareReply logs in if need be and fills in a topic's reply form. It posts nothing.
func (c *Client) PrepareReply(ctx context.Context, to Destination, text string) (*Reply, error) {
	engine, topic := to.Engine, to.Canonical
	u, err := parseAddress(topic)
	if err != nil {
		return nil, err
	}
	s := c.session(u)
	r := &Reply{client: c, session: s, profile: profiles()[engine]}
	switch {
	case !TakesReplies(engine) || !s.board.Publish:
		err = msg.Err("forum.no_posting", "url", topic)
	case !s.canLogIn() && (s.board.Cookie == "" || engine == discourseEngine):
		err = msg.Err("forum.no_account", "url", topic)
	case !s.trusts(u):
		err = msg.Err("forum.foreign_form", "url", origin(u))
	case engine == discourseEngine:
		r.request, err = discourseReply(s.board, u, text)
	default:
		r.request, err = r.fillForm(ctx, to.FormURL(), text)
	}
	if err != nil {
		return nil, err
	}
	return r, nil
}

func (r *Reply) fillForm(ctx context.Context, address, text string) (request, error) {
	s, p := r.session, r.profile
	var d *document
	err := r.client.asMember(ctx, s, func() (engine, root string, err error) {
		if d, err = r.client.visit(ctx, s, p.engine, address); err != nil || d.isMembers() {
			return "", "", err
		}
		if !d.isGuests() && d.formWith(p.Reply.Field) != nil && (s.login.count() > 0 || !s.canLogIn()) {
			return "", "", nil
		}
		if err := d.refusal(); errors.Is(err, ErrChallenge) || d.from.Status >= http.StatusInternalServerError {
			return "", "", err
		}
		// A guest may be offered the form, but a guest's reply would not count.
		return p.engine, d.root(), msg.Err("forum.login_wall", "url", d.from.name())
	})
	if err != nil {
		return request{}, err
	}
	element := d.formWith(p.Reply.Field)
	if element == nil {
		return request{}, msg.Err("forum.no_reply_form", "url", d.from.name(), "said", d.complaint(s))
	}
	f, err := d.fill(s, element, p.Reply)
	if err == nil {
		err = f.ripen(ctx)
	}
	if err != nil {
		return request{}, err
	}
	if p.Reply.Fragile != nil {
		text = p.Reply.Fragile.ReplaceAllStringFunc(text, func(c string) string { return fmt.Sprintf("&#%d;", []rune(c)[0]) })
	}
	f.values.Set(p.Reply.Field, strings.ReplaceAll(strings.ReplaceAll(text, p.Reply.Spoilt, ""), "\n", "\r\n"))
	return formRequest(s, f.action, f.page, f.values)
}

func discourseReply(board Board, topic *url.URL, text string) (request, error) {
	parts := discoursePath.FindStringSubmatch(topic.EscapedPath())
	if parts == nil || parts[2] == "" {
		return request{}, msg.Err("forum.no_topic", "url", topic.String())
	}
	address, err := parseAddress(origin(topic) + parts[1] + "posts.json")
	if err != nil {
		return request{}, err
	}
	body, err := json.Marshal(struct {
		Topic json.Number `json:"topic_id"`
		Raw   string      `json:"raw"`
	}{json.Number(parts[2]), text})
	header := discourseHeader(board)
	header.Set("Content-Type", "application/json")
	return request{method: http.MethodPost, url: address, header: header, body: string(body)}, err
}

// Send submits the form once. It follows no redirect, so that a failure on the
// way to the new post is not taken for a failure to post.
func (r *Reply) Send(ctx context.Context) Receipt {
	c, left := r.client, false
	got, err := c.host(r.request.url).inTurn(ctx, r.session.board.Delay, func() (*response, error) {
		left = true
		return c.roundTrip(ctx, r.session, r.request)
	})
	if err == nil {
		return receiptOf(got, r.session, r.profile)
	}
	if failure, ok := errors.AsType[*net.OpError](err); !left || ok && failure.Op == "dial" {
		return Receipt{Fate: NotSent, Why: msg.Explain(err)}
	}
	return Receipt{Fate: Unknown, Why: msg.Explain(err)}
}
