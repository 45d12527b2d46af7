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

// router leads each request through its route's guards to its handler.
type router struct {
	*Server
	mux   *http.ServeMux
	forms sentForms
	// patterns lists the routes, so that a test can try every one.
	patterns []string
}

func (s *Server) newRouter() *router {
	rt := &router{Server: s, mux: http.NewServeMux()}
	rt.mux.HandleFunc("GET /static/{name}", serveAsset)
	rt.public("/", func(*visit) error { return noPage() })
	rt.public("GET /language/{lang}", switchLanguage)

	rt.public("GET /setup", rt.showSetup)
	rt.public("POST /setup", rt.setUp)
	rt.public("GET /login", rt.showSignIn)
	rt.public("POST /login", rt.signIn)
	rt.public("POST /logout", signOut)
	rt.filtered("GET /logins", showLogins)
	rt.filtered("POST /logins/me/password", changePassword)
	rt.admin("POST /logins", addLogin)
	rt.admin("POST /logins/{id}", saveLogin)
	rt.admin("POST /logins/{id}/remove", removeLogin)
	rt.admin("POST /logins/me/accounts", saveAccounts)

	rt.draftRoutes()
	rt.campaignRoutes()
	rt.gameRoutes()
	rt.archiveRoutes()
	rt.topicRoutes()
	rt.choreRoutes()
	rt.laptopRoutes()
	rt.helpRoutes()
	return rt
}

// private adds a route for the GMs who see all of the campaign, episode, draft or section that its path begins with.
// Any other path is an admin's.
func (rt *router) private(pattern string, h handler) {
	rt.guarded(pattern, scopeOf(pattern, access.Rights.WholeCampaign, wholeDesk), h)
}

// admin adds a route for GMs from whom nothing is kept.
func (rt *router) admin(pattern string, h handler) { rt.guarded(pattern, wholeDesk, h) }

// filtered adds a route whose handler itself leaves out what the GM may not see. So it is open to
// every GM or, under /campaigns/{id}, to every GM of that campaign, though they play in one of its episodes.
func (rt *router) filtered(pattern string, h handler) {
	rt.guarded(pattern, scopeOf(pattern, access.Rights.Campaign, anyGM), h)
}

// adminStream is admin for an upload too long to be read beforehand. The handler reads the body, and limits it.
func (rt *router) adminStream(pattern string, h handler) {
	rt.route(pattern, func(v *visit) error {
		if v.gm.Name == "" {
			return askToSignIn(v)
		}
		if err := wholeDesk(v); err != nil {
			return err
		}
		return h(v)
	})
}

func (rt *router) guarded(pattern string, allowed scope, h handler) {
	rt.route(pattern, func(v *visit) error {
		if v.gm.Name == "" {
			return askToSignIn(v)
		}
		// The form is read first, so that a refusal can hand its text back.
		return v.withForm(maxGMBody, func(v *visit) error {
			for _, check := range []scope{allowed, checkIDs, checkAddresses} {
				if err := check(v); err != nil {
					return err
				}
			}
			return rt.forms.once(h)(v)
		})
	})
}

// public adds a route for anybody. The visit's gm is set only if they have signed in.
func (rt *router) public(pattern string, h handler) {
	rt.route(pattern, func(v *visit) error { return v.withForm(maxPublicBody, h) })
}

// route checks nothing, and leaves the request's body to the handler.
func (rt *router) route(pattern string, h handler) {
	rt.patterns = append(rt.patterns, pattern)
	rt.mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		v := rt.newVisit(w, r)
		err := rt.identify(v)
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
