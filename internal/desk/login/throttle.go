package login

import (
	"maps"
	"sync"
	"time"
)

const (
	// attemptCost is how long an attempt counts against its address and its name.
	attemptCost = time.Minute
	// A name is allowed more than an address, so that one stranger cannot lock its GM out.
	addressAttempts = 5
	nameAttempts    = 20
)

// throttle slows down the guessing of passwords.
type throttle struct {
	mu sync.Mutex
	// paid is when the attempts of each address and name will all have run out.
	paid map[string]time.Time
}

// try counts an attempt, or says how long to wait before the next.
func (t *throttle) try(address, name string, now time.Time) (wait time.Duration) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.paid == nil {
		t.paid = map[string]time.Time{}
	}
	maps.DeleteFunc(t.paid, func(_ string, paid time.Time) bool { return !paid.After(now) })
	allowed := map[string]time.Duration{"address " + address: addressAttempts, "name " + name: nameAttempts}
	for key, attempts := range allowed {
		if paid, ok := t.paid[key]; ok {
			wait = max(wait, paid.Sub(now)-(attempts-1)*attemptCost)
		}
	}
	if wait > 0 {
		return wait
	}
	for key := range allowed {
		if _, ok := t.paid[key]; !ok {
			t.paid[key] = now
		}
		t.paid[key] = t.paid[key].Add(attemptCost)
	}
	return 0
}

// refund takes back an attempt that succeeded.
func (t *throttle) refund(address, name string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, key := range []string{"address " + address, "name " + name} {
		t.paid[key] = t.paid[key].Add(-attemptCost)
	}
}
