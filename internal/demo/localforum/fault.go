package localforum

import (
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
)

// Fault stands between a client and the forum. It may answer by itself, change
// the forum first, or pass the request on to serve.
type Fault func(w http.ResponseWriter, r *http.Request, serve http.Handler)

// SetFault applies a fault to every request but that for robots.txt; nil mends the forum.
func (f *Forum) SetFault(fault Fault) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.fault = fault
}

// Requests returns the addresses asked for since it was last called, robots.txt
// aside. Only the latest are kept.
func (f *Forum) Requests() []string {
	f.mu.Lock()
	defer f.mu.Unlock()
	requests := f.requests
	f.requests = nil
	return requests
}

// On limits the fault to addresses that contain part.
func (fault Fault) On(part string) Fault {
	return func(w http.ResponseWriter, r *http.Request, serve http.Handler) {
		if strings.Contains(r.URL.RequestURI(), part) {
			fault(w, r, serve)
		} else {
			serve.ServeHTTP(w, r)
		}
	}
}

// Answer gives this status and page in place of the forum's.
func Answer(status int, page string) Fault {
	return func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		w.Header().Set("Content-Type", contentType)
		w.WriteHeader(status)
		_, _ = w.Write([]byte(page)) // the client has gone
	}
}

// LoginWall shows the login form in place of the page.
func LoginWall(w http.ResponseWriter, r *http.Request, serve http.Handler) {
	r = r.Clone(r.Context())
	r.Method, r.URL.Path = http.MethodGet, "/ucp.php"
	serve.ServeHTTP(w, r)
}

// CutOff sends the first half of the page as if that were all.
func CutOff(w http.ResponseWriter, r *http.Request, serve http.Handler) {
	whole := httptest.NewRecorder()
	serve.ServeHTTP(whole, r)
	half := whole.Body.String()[:whole.Body.Len()/2]
	w.Header().Set("Content-Length", strconv.Itoa(len(half)))
	Answer(whole.Code, half)(w, r, serve)
}

// LoseAnswer does what was asked, and then answers as a gateway that timed out.
func LoseAnswer(w http.ResponseWriter, r *http.Request, serve http.Handler) {
	serve.ServeHTTP(httptest.NewRecorder(), r)
	w.WriteHeader(http.StatusGatewayTimeout)
}

// Stall answers nothing until the client gives up.
func Stall(_ http.ResponseWriter, r *http.Request, _ http.Handler) { <-r.Context().Done() }
