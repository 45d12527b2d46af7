package storage

import (
	"context"
	"errors"

	"arbiter/internal/msg"
)

// SetAsideIfDamaged reads the whole database at path, which nobody may have open, and renames it to aside if it is corrupt.
// If the contents can still be copied, a sound copy is first written to salvage.
// Any other fault, such as a newer format, is left for Open to report.
func SetAsideIfDamaged(ctx context.Context, path, aside, salvage string) (moved bool, err error) {
	s, err := storeAt(path)
	if err != nil || !isDamage(s.checkPages(ctx)) {
		return false, err
	}
	_ = s.Backup(ctx, salvage) // it fails unless the damage is slight
	if _, err := setAside(s.path, aside); err != nil {
		return false, msg.Err("storage.restore-failed", "path", s.path, "cause", err)
	}
	return true, nil
}

// checkPages writes nothing, and so leaves a damaged file and its log as it found them.
func (s *Store) checkPages(ctx context.Context) error {
	names, err := migrationNames(migrations)
	if err != nil {
		return err
	}
	if s.readers, err = connect(s.path, "mode=ro&_pragma=cache_size(-512)"); err != nil {
		return err
	}
	err = s.Read(ctx, func(tx *Tx) error {
		// A newer format's tables may seem malformed to this version, so only the header is asked.
		var version int
		if err := tx.row(`PRAGMA user_version`).Scan(&version); err != nil || version > len(names) {
			return err
		}
		var verdict string
		if err := tx.row(`PRAGMA quick_check(1)`).Scan(&verdict); err != nil || verdict == "ok" {
			return err
		}
		return errDamaged
	})
	return errors.Join(err, s.readers.Close())
}
