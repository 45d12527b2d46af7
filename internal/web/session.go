package web

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"net/http"
	"net/url"
	"time"

	"arbiter/internal/desk/login"
	"arbiter/internal/msg"
	"arbiter/storage"
)

const sessionCookie = "arbiter_session"

// identify finds who has signed in, if anybody.
func (s *Server) identify(v *visit) (err error) {
	if s.options.Demo && fromThisMachine(v.r) {
		v.gm = storage.Login{Name: msg.T("web.demo-gm").In(v.lang)}
		return nil
	}
	token := v.cookie(sessionCookie)
	if token == "" {
		return nil
	}
	if v.gm, err = s.desk.Logins.Session(v.ctx, token); err != nil {
		return unlessMissing(err)
	}
	v.may, err = s.desk.Logins.Rights(v.ctx, v.gm)
	return err
}

func askToSignIn(v *visit) error {
	if v.r.Method == http.MethodPost {
		// The form is read so that its text can be handed back.
		return v.withForm(maxPublicBody, func(*visit) error { return msg.Err("login.signed-out") })
	}
	return v.redirect("/login?next=" + url.QueryEscape(v.r.URL.RequestURI()))
}

type signInView struct{ Next string }

var signInPage = newPage[signInView]("signin", noSection)

func (s *Server) showSignIn(v *visit) error {
	if v.gm.Name != "" && v.refusal == nil {
		return v.redirect(v.field("next"))
	}
	if first, err := s.NeedsPassword(v.ctx); err != nil {
		return err
	} else if first {
		return v.redirect("/setup")
	}
	return signInPage.show(v, signInView{Next: v.field("next")})
}

func (s *Server) signIn(v *visit) error {
	gm, err := s.desk.Logins.Check(v.ctx, clientAddress(v.r), v.field("name"), v.text("password"))
	if err != nil {
		v.log.Warn("sign-in refused", "from", clientAddress(v.r))
		return v.refuse(err, s.showSignIn)
	}
	if err := beginSession(v, gm); err != nil {
		return err
	}
	return v.redirect(v.field("next"))
}

func beginSession(v *visit, gm storage.Login) error {
	token, err := v.desk.Logins.Begin(v.ctx, gm)
	if err == nil {
		v.setCookie(sessionCookie, token, login.SessionLasts)
	}
	return err
}

func signOut(v *visit) error {
	if err := v.desk.Logins.End(v.ctx, v.cookie(sessionCookie)); err != nil {
		return err
	}
	v.setCookie(sessionCookie, "", -time.Second)
	return v.redirect("/login")
}

// NeedsPassword reports whether no GM has a login yet.
func (s *Server) NeedsPassword(ctx context.Context) (bool, error) {
	logins, err := s.desk.Logins.All(ctx)
	return len(logins) == 0, err
}

// Invite returns the path of a link that sets a password once, from anywhere,
// for a new GM or a known one. It ends the link before it.
func (s *Server) Invite() string {
	secret := rand.Text()
	s.invitation.Store(&secret)
	return "/setup?key=" + secret
}

// maySetUp returns the invitation that the visitor holds, or nil if they need none.
func (s *Server) maySetUp(v *visit) (*string, error) {
	if secret := s.invitation.Load(); secret != nil && subtle.ConstantTimeCompare([]byte(*secret), []byte(v.field("key"))) == 1 {
		return secret, nil
	}
	first, err := s.NeedsPassword(v.ctx)
	switch {
	case err != nil:
		return nil, err
	case !first:
		return nil, msg.Err("login.not-first")
	case !fromThisMachine(v.r) || len(s.desk.Config.Hosts) > 0: // a proxy need not say that it is one
		return nil, msg.Err("web.setup-elsewhere")
	}
	return nil, nil
}

type setupView struct {
	Key   string
	First bool
	// Upload is where a backup's file is sent.
	Upload string
	// Damaged is the file of a database that was set aside, and Kept are the copies to go back to.
	Damaged string
	Kept    []keptLine
}

var (
	setupPage = newPage[setupView]("setup", noSection, "computer/*.html")
	// lostPage takes its place where the desk is empty, but was not always.
	lostPage = newPage[setupView]("lost", noSection, "computer/*.html")
)

func (s *Server) showSetup(v *visit) error {
	if _, err := s.maySetUp(v); err != nil {
		return err
	}
	first, err := s.NeedsPassword(v.ctx)
	if err != nil {
		return err
	}
	campaigns, err := v.desk.Campaigns.All(v.ctx)
	if err != nil {
		return err
	}
	view := setupView{Key: v.field("key"), First: first, Upload: "/setup/upload" + keyQuery(v)}
	if first && len(campaigns) == 0 {
		view.Damaged, view.Kept = v.desk.Backups.Damaged(), atFirstRun(s).kept(v)
	}
	if view.Damaged != "" || view.Kept != nil {
		return lostPage.show(v, view)
	}
	return setupPage.show(v, view)
}

func (s *Server) setUp(v *visit) error {
	invitation, err := s.maySetUp(v)
	if err != nil {
		return err
	}
	if v.text("password") != v.text("password-again") {
		return v.refuse(msg.Err("login.mismatch"), s.showSetup)
	}
	set := s.desk.Logins.AddFirst
	if invitation != nil {
		if !s.invitation.CompareAndSwap(invitation, nil) {
			return msg.Err("login.not-first")
		}
		set = s.desk.Logins.SetPassword
	}
	gm, err := set(v.ctx, v.field("name"), v.text("password"))
	if err != nil {
		s.invitation.CompareAndSwap(nil, invitation) // it has not been used after all
		return v.refuse(err, s.showSetup)
	}
	s.invitation.Store(nil)
	if err := beginSession(v, gm); err != nil {
		return err
	}
	return v.redirect("/")
}
