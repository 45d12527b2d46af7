package forum

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"time"

	"arbiter/internal/msg"
)

// KeepLogins makes the client share its logins, and its record of refused ones,
// with other runs through files in a private folder. Call it before the first request.
func (c *Client) KeepLogins(folder string) *Client {
	for _, s := range c.boards {
		if s.canLogIn() {
			s.keepIn(folder)
		}
	}
	return c
}

func (s *session) canLogIn() bool { return s.board.Username != "" && s.board.Password != "" }

// asMember runs visit, and again after logging in if it met a guest's view.
// Visit names the engine and root of a board that took it for a guest.
func (c *Client) asMember(ctx context.Context, s *session, visit func() (engine, root string, err error)) error {
	// The first login may only take over another run's, which has lapsed too.
	for logins := 0; ; logins++ {
		began := s.login.count()
		engine, root, err := visit()
		p := profiles()[engine]
		switch {
		case p == nil || p.Login == nil || !s.canLogIn():
			return err
		case logins == 2:
			return msg.Err("forum.login_lapses", "url", root)
		}
		if err := c.logIn(ctx, s, p, root, began); err != nil {
			return err
		}
	}
}

// logIn does nothing if the session has had more logins than its caller knew of.
func (c *Client) logIn(ctx context.Context, s *session, p *profile, root string, known int64) error {
	release, err := s.login.hold(ctx)
	if err != nil {
		return err
	}
	defer release()
	if s.resume(); s.login.count() > known {
		return nil
	}
	record := &s.login.record
	if err := record.allows(time.Now(), root); err != nil {
		return err
	}
	f, err := c.loginForm(ctx, s, p, root)
	if f == nil {
		return err
	}
	// It counts as failed until it is known to have worked, so that a crash cannot hide it.
	record.attempt(time.Now())
	if err := s.login.save(); err != nil {
		return err
	}
	err = c.sendLogin(ctx, s, p, root, f)
	if refusal, ok := errors.AsType[*msg.Error](err); ok && errors.Is(err, ErrLoginRefused) {
		record.Refusal = refusal.Text
	} else if err == nil {
		record.entered(time.Now(), s.jar.kept())
		s.login.adopted = record.Entered
		s.login.logins.Add(1)
	}
	return cmp.Or(err, s.login.save())
}

// loginForm returns neither a form nor an error if the board already knows the member.
func (c *Client) loginForm(ctx context.Context, s *session, p *profile, root string) (*form, error) {
	d, err := c.visit(ctx, s, p.engine, root+p.Login.URL)
	if err != nil || d.isMembers() {
		return nil, err
	}
	element := d.formWith(p.Login.Field)
	if element == nil {
		if err := d.refusal(); errors.Is(err, ErrChallenge) || errors.Is(err, ErrErrorPage) {
			return nil, err
		}
		return nil, msg.Err("forum.no_login_form", "url", d.from.name())
	}
	f, err := d.fill(s, element, p.Login)
	if errors.Is(err, ErrCaptcha) {
		return nil, msg.Err("forum.login_captcha", "url", d.from.name())
	}
	if err == nil {
		err = f.ripen(ctx)
	}
	if err != nil {
		return nil, err
	}
	f.values.Set(p.Login.Name, s.board.Username)
	f.values.Set(p.Login.Field, s.board.Password)
	return f, nil
}

func (c *Client) sendLogin(ctx context.Context, s *session, p *profile, root string, f *form) error {
	got, err := c.postForm(ctx, s, f.action, f.page, f.values)
	if err != nil {
		return err
	}
	d, err := got.document(s, p.engine)
	if err != nil || d.isMembers() {
		return err
	}
	said := d.complaint(s)
	if got.status >= http.StatusInternalServerError {
		return statusError(d.from, said)
	}
	// Some engines answer with a bare "you will now be taken back".
	if d.formWith(p.Login.Field) == nil {
		if home, err := c.visit(ctx, s, p.engine, root); err != nil || home.isMembers() || said == "" && !home.isGuests() {
			return err
		}
	}
	switch {
	case isGuarded(d.formWith(p.Login.Field)):
		said += " (CAPTCHA)"
	case staleWords.MatchString(said), floodWords.MatchString(said):
		// The password was not at fault.
		return statusError(d.from, said)
	}
	return msg.Err("forum.login_refused", "url", root, "name", s.board.Username, "said", cmp.Or(msg.Raw(said), msg.T("forum.still_guest")))
}
