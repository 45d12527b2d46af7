package web

import (
	"errors"
	"fmt"
	"net/http"

	"arbiter/internal/desk/access"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// The longest request: a GM may upload a saved page, and anybody else only fills in forms.
const (
	maxGMBody     = 9 << 20
	maxPublicBody = 1 << 20
)

// handler answers a request. An error that it returns is shown on a page of its own.
type handler func(*visit) error

func (s *Server) routes() {
	s.mux.HandleFunc("GET /static/{name}", serveAsset)
	s.public("/", func(*visit) error { return noPage() })
	s.public("GET /language/{lang}", switchLanguage)

	s.public("GET /setup", s.showSetup)
	s.public("POST /setup", s.setUp)
	s.public("GET /login", s.showSignIn)
	s.public("POST /login", s.signIn)
	s.public("POST /logout", s.signOut)
	s.filtered("GET /logins", s.showLogins)
	s.filtered("POST /logins/me/password", s.changePassword)
	s.admin("POST /logins", s.addLogin)
	s.admin("POST /logins/{id}", s.saveLogin)
	s.admin("POST /logins/{id}/remove", s.removeLogin)
	s.admin("POST /logins/me/accounts", s.saveAccounts)

	s.draftRoutes()
	s.campaignRoutes()
	s.gameRoutes()
	s.archiveRoutes()
	s.topicRoutes()
	s.choreRoutes()
	s.laptopRoutes()
	s.helpRoutes()
}

// private adds a route for the GMs who see all of the campaign, episode, draft or section that its path begins with.
// Any other path is an admin's.
func (s *Server) private(pattern string, h handler) {
	s.guarded(pattern, scopeOf(pattern, access.Rights.WholeCampaign, wholeDesk), h)
}

// admin adds a route for GMs from whom nothing is kept.
func (s *Server) admin(pattern string, h handler) { s.guarded(pattern, wholeDesk, h) }

// filtered adds a route whose handler itself leaves out what the GM may not see. So it is open to
// every GM or, under /campaigns/{id}, to every GM of that campaign, though they play in one of its episodes.
func (s *Server) filtered(pattern string, h handler) {
	s.guarded(pattern, scopeOf(pattern, access.Rights.Campaign, anyGM), h)
}

// adminStream is admin for an upload too long to be read beforehand. The handler reads the body, and limits it.
func (s *Server) adminStream(pattern string, h handler) {
	s.route(pattern, func(v *visit) error {
		if v.gm.Name == "" {
			return s.askToSignIn(v)
		}
		if err := wholeDesk(v); err != nil {
			return err
		}
		return h(v)
	})
}

func (s *Server) guarded(pattern string, allowed scope, h handler) {
	s.route(pattern, func(v *visit) error {
		if v.gm.Name == "" {
			return s.askToSignIn(v)
		}
		// The form is read first, so that a refusal can hand its text back.
		return v.withForm(maxGMBody, func(v *visit) error {
			for _, check := range []scope{allowed, checkIDs, s.checkAddresses} {
				if err := check(v); err != nil {
					return err
				}
			}
			return s.forms.once(h)(v)
		})
	})
}

// public adds a route for anybody. The visit's gm is set only if they have signed in.
func (s *Server) public(pattern string, h handler) {
	s.route(pattern, func(v *visit) error { return v.withForm(maxPublicBody, h) })
}

// route checks nothing, and leaves the request's body to the handler.
func (s *Server) route(pattern string, h handler) {
	s.patterns = append(s.patterns, pattern)
	s.mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		v := s.newVisit(w, r)
		err := s.identify(v)
		if err == nil {
			err = h(v)
		}
		if err != nil {
			v.fail(err)
		}
	})
}

// health tells a monitor, with no login, whether the database answers.
func (s *Server) health(w http.ResponseWriter, r *http.Request) {
	if _, err := s.desk.Logins.All(r.Context()); err != nil || s.desk.Daemon.Trouble() != nil {
		s.desk.Log.Error("health check failed", "error", errors.Join(err, s.desk.Daemon.Trouble()))
		http.Error(w, "the database or its backup is failing; see the log", http.StatusServiceUnavailable)
		return
	}
	fmt.Fprintln(w, "ok")
}

func noPage() error { return msg.Err("web.no-page", "cause", storage.ErrNotFound) }
