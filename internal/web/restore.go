package web

import (
	"context"
	"io"
	"net/http"
	"net/url"
	"sync"
	"time"

	"arbiter/internal/desk/backup"
	"arbiter/internal/msg"
)

// restorer leads from a backup's file, through a look at what it holds, to its restoring.
type restorer struct {
	server *Server
	// base is the page on which it begins, which back shows.
	base    string
	back    handler
	allowed handler
}

// atDesk is for an admin's routes.
func atDesk(s *Server) restorer {
	return restorer{s, "/backups", showBackups, func(v *visit) error {
		if s.options.Demo {
			return msg.Err("backups.demo")
		}
		return nil
	}}
}

// atFirstRun is for whoever could set the first password.
func atFirstRun(s *Server) restorer {
	return restorer{s, "/setup", s.showSetup, func(v *visit) error {
		first, err := s.NeedsPassword(v.ctx)
		switch {
		case err != nil:
			return err
		case s.options.Demo:
			return msg.Err("backups.demo")
		case !first:
			return msg.Err("login.not-first")
		}
		_, err = s.maySetUp(v)
		return err
	}}
}

func (r restorer) path(v *visit, token string) string {
	return r.base + "/restore/" + token + keyQuery(v)
}

// keyQuery passes an invitation on.
func keyQuery(v *visit) string {
	if v.field("key") == "" {
		return ""
	}
	return "?key=" + url.QueryEscape(v.field("key"))
}

func (r restorer) offerKept(v *visit) error {
	if err := r.allowed(v); err != nil {
		return err
	}
	token, err := v.desk.Backups.OfferKept(v.ctx, v.r.PathValue("name"))
	if err != nil {
		return v.refuse(err, r.back)
	}
	return v.redirect(r.path(v, token))
}

func (r restorer) upload(v *visit) error {
	v.r.Form = v.r.URL.Query()
	if err := r.allowed(v); err != nil {
		return err
	}
	connection := http.NewResponseController(v.w)
	_ = connection.SetWriteDeadline(time.Time{}) // fails only if the visitor has left
	parts, err := v.r.MultipartReader()
	if err != nil {
		return v.refuse(msg.Err("backups.no-file"), r.back)
	}
	file, err := parts.NextPart()
	if err != nil || file.FileName() == "" {
		return v.refuse(msg.Err("backups.no-file"), r.back)
	}
	token, err := r.server.desk.Backups.OfferUpload(v.ctx, msg.Excerpt(file.FileName(), 200), patientReader{file, connection})
	if err != nil {
		return v.refuse(err, r.back)
	}
	return v.redirect(r.path(v, token))
}

// patientReader gives an upload any time that it needs, for as long as it keeps coming.
type patientReader struct {
	body       io.Reader
	connection *http.ResponseController
}

func (p patientReader) Read(into []byte) (int, error) {
	_ = p.connection.SetReadDeadline(time.Now().Add(time.Minute)) // the read reports a connection that is gone
	defer func() { _ = p.connection.SetReadDeadline(time.Time{}) }()
	return p.body.Read(into)
}

type restoreView struct {
	backup.Contents
	Action string
	// GM is "" on a first run.
	GM string
}

var restorePage = newPage[restoreView]("restore", inSettings)

func (r restorer) show(v *visit) error {
	if err := r.allowed(v); err != nil {
		return err
	}
	token := v.r.PathValue("token")
	contents, err := r.server.desk.Backups.Offered(v.ctx, token, v.gm)
	if err != nil {
		return err
	}
	page := restorePage
	if r.recovers(v) {
		page.helpOf = lostPage.name
	}
	return page.show(v, restoreView{Contents: contents, Action: r.path(v, token), GM: v.gm.Name})
}

// recovers tells a first visitor who has lost this computer's database from one who is moving in.
func (r restorer) recovers(v *visit) bool {
	_, lost := r.server.desk.Backups.Lost()
	return lost && v.gm.Name == ""
}

// restores makes restores take turns. A form's own guard against a second tap would wait inside the gate, and so hold up the first.
type restores struct {
	mu sync.Mutex
	// done is the token of the last one, next the page that followed it, and said what that told.
	done, next string
	said       msg.Text
}

func (r restorer) accept(v *visit) error {
	s, token := r.server, v.r.PathValue("token")
	refusal := r.allowed(v)
	// On a second tap the browser drops the first request, which must be carried through all the same.
	v.ctx = context.WithoutCancel(v.ctx)
	v.leaveDesk()
	s.restores.mu.Lock()
	defer s.restores.mu.Unlock()
	switch {
	case token == s.restores.done:
	case refusal != nil:
		return refusal
	case v.field("do") == "cancel":
		s.desk.Backups.Discard(token)
		return v.redirect(r.base + keyQuery(v))
	default:
		if err := s.gate.alone(func() error { return r.restore(v, token) }); err != nil {
			return err
		}
	}
	return v.done(s.restores.next, s.restores.said)
}

func (r restorer) restore(v *visit, token string) error {
	s := r.server
	if err := r.allowed(v); err != nil { // somebody may have set the first password meanwhile
		return err
	}
	said := msg.T("backups.restored-first")
	if v.gm.Name != "" {
		said = msg.T("backups.restored")
	} else if r.recovers(v) {
		said = msg.T("backups.recovered")
	}
	if err := s.desk.Restore(v.ctx, token, v.gm.Name); err != nil {
		return err
	}
	s.restores.done, s.restores.next, s.restores.said = token, "/backups", said
	if v.gm.Name != "" {
		return nil
	}
	first, err := s.NeedsPassword(v.ctx)
	if s.restores.next = "/setup" + keyQuery(v); !first {
		s.invitation.Store(nil) // it was for an empty desk
		s.restores.next = "/login"
	}
	return err
}
