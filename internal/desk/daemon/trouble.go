package daemon

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"arbiter/internal/desk/pass"
	"arbiter/storage"
)

// troubles holds the last failure of each of the daemon's jobs.
type troubles struct {
	mu    sync.Mutex
	byJob map[string]error
}

func (t *troubles) note(job string, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.byJob == nil {
		t.byJob = map[string]error{}
	}
	t.byJob[job] = err
}

func (t *troubles) forget() {
	t.mu.Lock()
	defer t.mu.Unlock()
	clear(t.byJob)
}

// Trouble returns why this process's daemon cannot store its work or back it up, or nil.
// Unlike a forum's failures, these cannot be left in the database for the GM to find.
func (s *Service) Trouble() (err error) {
	s.troubles.mu.Lock()
	defer s.troubles.mu.Unlock()
	for _, job := range slices.Sorted(maps.Keys(s.troubles.byJob)) {
		err = cmp.Or(err, s.troubles.byJob[job])
	}
	return err
}

// storageFault picks out of a pass's failures one that is the database's.
func storageFault(err error, synced []pass.Result) error {
	for _, s := range synced {
		if !storage.IsFault(err) {
			err = s.Err
		}
	}
	if !storage.IsFault(err) {
		return nil
	}
	return err
}
