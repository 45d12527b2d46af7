package backup

import (
	"context"
	"errors"

	"arbiter/internal/desk/locks"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// Restore makes a backup the database, unless a daemon is at work on that. It
// returns the name under which the replaced file is kept, if there was one.
func Restore(ctx context.Context, backup, database string) (aside string, err error) {
	lock, taken, err := locks.Try(database, locks.Daemon)
	if err != nil {
		return "", err
	}
	if !taken {
		return "", msg.Err("storage.restore-running", "path", database)
	}
	aside, err = storage.Restore(ctx, backup, database)
	return aside, errors.Join(err, lock.Unlock())
}
