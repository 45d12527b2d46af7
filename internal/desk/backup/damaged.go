package backup

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"arbiter/internal/config"
	"arbiter/internal/desk/locks"
	"arbiter/storage"
)

const (
	// damagedMark stands between a database's name and a time, in the name of one that was set aside.
	damagedMark = ".damaged-"
	// salvagedEnding marks a copy that was made from such a one.
	salvagedEnding = "-salvaged.db"
)

// SetAsideIfDamaged moves a corrupt database out of the way, so that the desk can open on an empty one and offer the backups.
// It returns the file's new name, or "". A database that a daemon is at work on stays.
func SetAsideIfDamaged(ctx context.Context, cfg config.Config) (aside string, err error) {
	lock, taken, err := locks.Try(cfg.Database, locks.Daemon)
	if err != nil || !taken {
		return "", err
	}
	stamp := time.Now().UTC().Format(backupTime + ".000")
	aside = cfg.Database + damagedMark + stamp
	moved, err := storage.SetAsideIfDamaged(ctx, cfg.Database, aside, filepath.Join(cfg.Backup.Dir, salvagedName(stamp)))
	if !moved {
		aside = ""
	}
	return aside, errors.Join(err, lock.Unlock())
}

func salvagedName(stamp string) string { return "arbiter-" + stamp + salvagedEnding }

// Loss is what shows that an empty desk was not always empty.
type Loss struct {
	// Damaged is the database that was last set aside, if any. Its Salvaged is set if a copy could be read from it.
	Damaged Copy
	Kept    []Copy
}

// Lost returns the traces of an earlier database on this computer, and whether there are any.
func (s *Service) Lost() (loss Loss, found bool) {
	loss.Kept = s.Kept()
	for _, c := range filesIn(filepath.Dir(s.Store.Path())) { // in the order of their names, and so of their times
		if s.isMarked(c, damagedMark) {
			salvage := salvagedName(strings.TrimPrefix(c.Name, filepath.Base(s.Store.Path())+damagedMark))
			c.Salvaged = slices.ContainsFunc(loss.Kept, func(kept Copy) bool { return kept.Name == salvage })
			loss.Damaged = c
		}
	}
	return loss, loss.Damaged.Path != "" || loss.Kept != nil
}

// isMarked reports whether a file is named as the database, a mark and a time. Its log is not, nor is one cut short or empty.
func (s *Service) isMarked(c Copy, mark string) bool {
	stamp, marked := strings.CutPrefix(c.Name, filepath.Base(s.Store.Path())+mark)
	return marked && strings.Trim(stamp, "0123456789-.") == ""
}
