package desk

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"arbiter/internal/msg"
)

const daemonLock = "daemon"

// tryLock takes a lock that holds among processes as well as goroutines, and
// that the system frees when its holder dies.
func tryLock(database, name string) (lock *flock.Flock, taken bool, err error) {
	dir := database + ".locks"
	lock = flock.New(filepath.Join(dir, name))
	if err = os.MkdirAll(dir, 0o700); err == nil {
		taken, err = lock.TryLock()
	}
	if err != nil {
		return nil, false, msg.Err("desk.cannot-lock", "path", dir, "cause", err)
	}
	return lock, taken, nil
}

// lockBoard waits until no other pass, of any process, is at work on the board.
func (d *Desk) lockBoard(ctx context.Context, host string, onWait func(host string)) (unlock func(), err error) {
	lock, taken, err := tryLock(d.Store.Path(), fmt.Sprintf("board-%.8x", sha256.Sum256([]byte(host))))
	if err == nil && !taken {
		if onWait != nil {
			onWait(host)
		}
		_, err = lock.TryLockContext(ctx, 100*time.Millisecond)
	}
	if err != nil {
		return nil, err
	}
	return func() { d.unlock(lock) }, nil
}

func (d *Desk) unlock(lock *flock.Flock) {
	if err := lock.Unlock(); err != nil {
		d.Log.Warn("lock not released", "path", lock.Path(), "error", err)
	}
}
