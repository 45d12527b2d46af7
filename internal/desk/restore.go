package desk

import (
	"context"
	"time"

	"arbiter/internal/desk/locks"
	"arbiter/internal/msg"
)

// commandWait is how long a restore waits for a command that is reading a forum.
const commandWait = 15 * time.Second

// Restore puts an offered backup in the database's place, while the daemon stands still. It makes the workflows anew, since what
// they remember is of the old contents. Unlike the rest of the desk, it must be called when nobody but the daemon is using it.
func (d *Desk) Restore(ctx context.Context, token, gm string) error {
	fresh := Offline(d.Store, d.Config)
	fresh.LogTo(d.Log.Handler())
	fresh.Daemon, fresh.Replies.Poke = d.Daemon, d.Daemon.Poke
	return d.Daemon.Restart(fresh.Pass, fresh.Backups, func() error {
		hosts, err := d.Pass.Hosts(ctx)
		if err != nil {
			return err
		}
		// A pass of another process would store what it has read under the ids of the old contents.
		brief, cancel := context.WithTimeout(ctx, commandWait)
		defer cancel()
		for _, host := range hosts {
			unlock, err := locks.Board(brief, d.Database(), host, nil)
			if err != nil {
				return msg.Err("backups.busy")
			}
			defer unlock()
		}
		if err := d.Backups.Accept(ctx, token, gm); err != nil {
			return err
		}
		*d = *fresh
		return nil
	})
}
