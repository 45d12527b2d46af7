package web

import (
	"context"
	"crypto/rand"
	"crypto/subtle"

	"arbiter/internal/desk/backup"
	"arbiter/internal/msg"
)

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
	// Damaged is a database that was set aside, and Kept are the copies to go back to.
	Damaged backup.Copy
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
	if loss, found := v.desk.Backups.Lost(); found && first && len(campaigns) == 0 {
		view.Damaged, view.Kept = loss.Damaged, keptCopies(v, loss.Kept, "/setup")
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
