package daemon

import (
	"runtime"
	"runtime/debug"
	"sync/atomic"
	"time"

	"arbiter/internal/idle"
)

// visitLasts is how long after opening a page a GM is taken to be still at the desk.
const visitLasts = 10 * time.Minute

// rest gives memory back between passes. The daemon is idle most of its life, often on a small machine.
type rest struct {
	passes  atomic.Int32
	visited atomic.Int64
}

// NoteVisit keeps the rulebooks at hand for a while, so that a GM's pages stay quick.
func (s *Service) NoteVisit() { s.rest.visited.Store(time.Now().Unix()) }

// after runs a board's pass, and rests unless another board's is under way.
func (r *rest) after(pass func()) {
	r.passes.Add(1)
	pass()
	if r.passes.Add(-1) > 0 {
		return
	}
	if time.Since(time.Unix(r.visited.Load(), 0)) > visitLasts {
		idle.Forget()
	}
	runtime.GC() // pools empty only at the second collection
	debug.FreeOSMemory()
}
