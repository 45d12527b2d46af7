// Package member logs in to a board and fills in its forms, without getting the account locked.
package member

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"time"

	"arbiter/ingest/forum/internal/profile"
	"arbiter/ingest/forum/internal/scrape"
	"arbiter/internal/msg"
)

func (a *Account) CanLogIn() bool { return a.Board.Username != "" && a.Board.Password != "" }

// AsMember runs visit, and again after logging in if it met a guest's view.
// Visit names the engine and root of a board that took it for a guest.
func (a *Account) AsMember(ctx context.Context, visit func() (engine, root string, err error)) error {
	// The first login may only take over another run's, which has lapsed too.
	for logins := 0; ; logins++ {
		began := a.logins.Load()
		engine, root, err := visit()
		p := profile.Of(engine)
		switch {
		case p == nil || p.Login == nil || !a.CanLogIn():
			return err
		case logins == 2:
			return msg.Err("forum.login_lapses", "url", root)
		}
		if err := a.logIn(ctx, p, root, began); err != nil {
			return err
		}
	}
}

// logIn does nothing if the session has had more logins than its caller knew of.
func (a *Account) logIn(ctx context.Context, p *profile.Profile, root string, known int64) error {
	release, err := a.hold(ctx)
	if err != nil {
		return err
	}
	defer release()
	a.resume()
	if a.logins.Load() > known {
		return nil
	}
	record := &a.record
	if err := record.allows(time.Now(), root); err != nil {
		return err
	}
	f, err := a.loginForm(ctx, p, root)
	if f == nil {
		return err
	}
	// It counts as failed until it is known to have worked, so that a crash cannot hide it.
	record.attempt(time.Now())
	if err := a.save(); err != nil {
		return err
	}
	err = a.sendLogin(ctx, p, root, f)
	if refusal, ok := errors.AsType[*msg.Error](err); ok && errors.Is(err, scrape.ErrLoginRefused) {
		record.Refusal = refusal.Text
	} else if msg.Is(err, "access.maintenance") {
		// No password was tried, so the pause need not grow.
		record.Failures, record.Streak = min(record.Failures, MostFailures), record.Streak-1
	} else if err == nil {
		record.entered(time.Now(), a.Jar.Kept())
		a.adopted = record.Entered
		a.logins.Add(1)
	}
	return cmp.Or(err, a.save())
}

// loginForm returns neither a form nor an error if the board already knows the member.
func (a *Account) loginForm(ctx context.Context, p *profile.Profile, root string) (*form, error) {
	d, err := a.Visit(ctx, p.Engine, root+p.Login.URL)
	if err != nil || d.IsMembers() {
		return nil, err
	}
	element := d.FormWith(p.Login.Field)
	if element == nil {
		if err := d.Refusal(); errors.Is(err, scrape.ErrChallenge) || errors.Is(err, scrape.ErrErrorPage) {
			return nil, err
		}
		return nil, msg.Err("forum.no_login_form", "url", scrape.NameOf(d.From))
	}
	f, err := d.Fill(element, p.Login)
	if errors.Is(err, scrape.ErrCaptcha) {
		return nil, msg.Err("forum.login_captcha", "url", scrape.NameOf(d.From))
	}
	if err == nil {
		err = f.WaitUntilReady(ctx)
	}
	if err != nil {
		return nil, err
	}
	f.Values.Set(p.Login.Name, a.Board.Username)
	f.Values.Set(p.Login.Field, a.Board.Password)
	return f, nil
}

// shortNotice is the most text that a page with nothing but a notice has.
const shortNotice = 2000

func (a *Account) sendLogin(ctx context.Context, p *profile.Profile, root string, f *form) error {
	got, err := a.PostForm(ctx, f.Action, f.Page, f.Values)
	if err != nil {
		return err
	}
	d, err := ReadFormPage(a.Session, got, p.Engine)
	if err != nil || d.IsMembers() {
		return err
	}
	said := d.Complaint()
	if got.Status >= http.StatusInternalServerError {
		return scrape.StatusError(d.From, said)
	}
	asksAgain := d.FormWith(p.Login.Field) != nil
	if words := d.AllText(); said == "" && !asksAgain && len(words) < shortNotice && maintenanceWords().MatchString(words) {
		said = msg.Excerpt(a.Redact(words), scrape.LongestNotice)
	}
	if maintenanceWords().MatchString(said) {
		return msg.Err("access.maintenance", "url", root, "said", said, "cause", scrape.ErrErrorPage)
	}
	// Some engines answer with a bare "you will now be taken back".
	if !asksAgain {
		if home, err := a.Visit(ctx, p.Engine, root); err != nil || home.IsMembers() || said == "" && !home.IsGuests() {
			return err
		}
	}
	switch {
	case !asksAgain && said == "":
		// Only a complaint, or the form again, speaks against the password.
		return msg.Err("access.no-answer", "url", root, "cause", scrape.ErrErrorPage)
	case HasCaptcha(d.FormWith(p.Login.Field)):
		said += " (CAPTCHA)"
	case StaleWords().MatchString(said), FloodWords().MatchString(said):
		// The password was not at fault.
		return scrape.StatusError(d.From, said)
	}
	return msg.Err("forum.login_refused", "url", root, "name", a.Board.Username, "said", cmp.Or(msg.Raw(said), msg.T("forum.still_guest")))
}
