// Package locks keeps two runs of Arbiter from doing the same work on one database.
package locks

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

// Daemon names the lock that a database's one daemon holds.
const Daemon = "daemon"

// Try takes a lock that holds among processes as well as goroutines, and
// that the system frees when its holder dies.
func Try(database, name string) (lock *flock.Flock, taken bool, err error) {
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

// Board waits until no other pass, of any process, is at work on the board.
func Board(ctx context.Context, database, host string, onWait func(host string)) (unlock func(), err error) {
	lock, taken, err := Try(database, fmt.Sprintf("board-%.8x", sha256.Sum256([]byte(host))))
	if err == nil && !taken {
		if onWait != nil {
			onWait(host)
		}
		_, err = lock.TryLockContext(ctx, 100*time.Millisecond)
	}
	if err != nil {
		return nil, err
	}
	return func() { _ = lock.Unlock() }, nil // the system frees it with the process at the latest
}
