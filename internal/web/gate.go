package web

import (
	"context"
	"net/http"
	"sync"
	"time"

	"arbiter/internal/msg"
)

// longestWait is how long a restore waits for the requests in hand.
const longestWait = 20 * time.Second

// gate lets one request have the desk to itself.
type gate struct{ inside sync.RWMutex }

type leaveKey struct{}

func (g *gate) before(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		g.inside.RLock()
		leave := sync.OnceFunc(g.inside.RUnlock)
		defer leave()
		next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), leaveKey{}, leave)))
	})
}

// leaveDesk says that the rest of the visit does not use the desk, unless through alone.
func (v *visit) leaveDesk() {
	if leave, ok := v.ctx.Value(leaveKey{}).(func()); ok {
		leave()
	}
}

// alone runs work once no request is in hand, and holds back new ones meanwhile.
func (g *gate) alone(work func() error) error {
	// Lock would hold everybody back for as long as one page waited for a slow forum.
	for began := time.Now(); !g.inside.TryLock(); time.Sleep(10 * time.Millisecond) {
		if time.Since(began) > longestWait {
			return msg.Err("backups.busy")
		}
	}
	defer g.inside.Unlock()
	return work()
}
