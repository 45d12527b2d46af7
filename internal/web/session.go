package web

import (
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
