package web

import (
	"crypto/rand"
	"crypto/subtle"
	"fmt"
	"html"
	"io"
	"os"
	"path/filepath"
	"sync"
	"time"

	"arbiter/internal/msg"
	"arbiter/internal/wholefile"
	"arbiter/storage"
)

const resetLasts = 15 * time.Minute

// resetLink sets a forgotten password once. Its key is written only to a file beside the
// database, so that it serves nobody who could not read the database anyway.
type resetLink struct {
	mu   sync.Mutex
	key  string
	ends time.Time
}

func (l *resetLink) isLive(now time.Time) bool { return l.key != "" && now.Before(l.ends) }

func (s *Server) resetFile() string { return s.desk.Database() + ".new-password.html" }

// resetFileText takes the link and its words.
const resetFileText = `<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">` +
	`<title>Arbiter</title><h1><a href="%s">%s</a></h1>`

type forgotView struct {
	Here, Written bool
	Folder, File  string
	Minutes       int
}

var forgotPage = newPage[forgotView]("forgot", noSection)

func (s *Server) showForgot(v *visit) error {
	view := forgotView{Here: fromThisMachine(v.r), Written: v.checked("written"), Minutes: int(resetLasts.Minutes())}
	view.Folder, view.File = filepath.Split(s.resetFile())
	if len(s.desk.Config.Hosts) > 0 { // a proxy need not say that it is one
		view.Folder = ""
	}
	return forgotPage.show(v, view)
}

func (s *Server) writeResetLink(v *visit) error {
	if !fromThisMachine(v.r) {
		return msg.Err("forgot.elsewhere")
	}
	s.reset.mu.Lock()
	defer s.reset.mu.Unlock()
	// Asking again must not spoil a link that its owner is about to use.
	if now := s.desk.Now().Round(0); !s.reset.isLive(now) {
		s.reset.key, s.reset.ends = rand.Text(), now.Add(resetLasts)
	}
	write := func(out io.Writer) error {
		link := v.ownAddress() + "/forgot/password?key=" + s.reset.key
		_, err := fmt.Fprintf(out, resetFileText, html.EscapeString(link), html.EscapeString(msg.T("forgot.set").In(v.lang)))
		return err
	}
	if err := wholefile.Write(s.resetFile(), 0o600, write); err != nil {
		v.log.Error("password link not written", "error", err)
		return msg.Err("forgot.not-written")
	}
	v.log.Info("password link written", "path", s.resetFile())
	return v.redirect("/forgot?written=1")
}

// withResetLink runs work if the visitor holds the link, and lets nobody else use that meanwhile.
func (s *Server) withResetLink(v *visit, work handler) error {
	s.reset.mu.Lock()
	defer s.reset.mu.Unlock()
	if !s.reset.isLive(s.desk.Now()) || subtle.ConstantTimeCompare([]byte(s.reset.key), []byte(v.field("key"))) != 1 {
		return msg.Err("forgot.spent")
	}
	return work(v)
}

type resetView struct {
	Key    string
	Logins []storage.Login
}

var resetPage = newPage[resetView]("forgot-password", noSection)

func (s *Server) showReset(v *visit) error { return s.withResetLink(v, showResetForm) }

func showResetForm(v *visit) error {
	logins, err := v.desk.Logins.All(v.ctx)
	if err != nil {
		return err
	}
	return resetPage.show(v, resetView{Key: v.field("key"), Logins: logins})
}

func (s *Server) resetPassword(v *visit) error {
	return s.withResetLink(v, func(v *visit) error {
		if v.text("password") != v.text("password-again") {
			return v.refuse(msg.Err("login.mismatch"), showResetForm)
		}
		gm, err := s.desk.Logins.SetPassword(v.ctx, v.field("name"), v.text("password"))
		if err != nil {
			return v.refuse(err, showResetForm)
		}
		s.reset.key = ""
		_ = os.Remove(s.resetFile()) // its link is dead in any case
		if err := beginSession(v, gm); err != nil {
			return err
		}
		return v.done("/", msg.T("login.password-changed"))
	})
}
