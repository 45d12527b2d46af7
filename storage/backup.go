package storage

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"arbiter/internal/msg"
)

// Backup writes a copy of the database to a new file, while others go on using it.
// The file appears whole and checked, or not at all.
func (s *Store) Backup(ctx context.Context, path string) error {
	if _, err := os.Lstat(path); err == nil {
		return msg.Err("storage.backup-exists", "path", path)
	}
	err := s.copyTo(ctx, path, func() error { return nil })
	switch {
	case isDamage(err):
		return s.explain(err)
	case err != nil:
		return msg.Err("storage.backup-failed", "path", path, "cause", err)
	}
	return nil
}

// Restore makes a backup the database at path, which nobody may have open. What
// was there is kept under the name returned, which is empty if there was nothing.
func Restore(ctx context.Context, backup, path string) (aside string, err error) {
	source, err := openBackup(ctx, backup)
	if err != nil {
		return "", err
	}
	err = source.copyTo(ctx, path, func() (err error) {
		aside, err = setAside(path, path+ReplacedMark+source.stamp())
		return err
	})
	switch {
	case isDamage(err):
		return "", msg.Err("storage.bad-backup", "path", backup)
	case err != nil:
		return "", msg.Err("storage.restore-failed", "path", path, "cause", err)
	}
	return aside, nil
}

// openBackup returns a closed Store for a file, once that proves to be a database which this version can use.
func openBackup(ctx context.Context, path string) (*Store, error) {
	if info, err := os.Stat(path); err != nil || info.IsDir() {
		return nil, msg.Err("storage.no-backup", "path", path)
	}
	s, err := storeAt(path)
	if err != nil {
		return nil, err
	}
	if s.readers, err = connect(s.path, "mode=ro"); err != nil {
		return nil, err
	}
	defer func() { _ = s.readers.Close() }() // nothing was written
	names, err := migrationNames(migrations)
	if err != nil {
		return nil, err
	}
	version, err := Get(ctx, s, func(tx *Tx) (int, error) { return s.schemaVersion(tx, len(names)) })
	if isDamage(err) || msg.Is(err, "storage.foreign") || err == nil && version == 0 {
		err = msg.Err("storage.bad-backup", "path", path)
	}
	return s, err
}

// setAside takes the log along: left behind, it would be replayed into the next file of that name.
func setAside(path, aside string) (string, error) {
	moved := ""
	for _, suffix := range []string{"", "-wal", "-shm", "-journal"} {
		if err := os.Rename(path+suffix, aside+suffix); err == nil {
			moved = aside
		} else if !errors.Is(err, fs.ErrNotExist) {
			return "", err
		}
	}
	return moved, nil
}

func (s *Store) stamp() string { return s.Now().UTC().Format("20060102-150405.000") }

// copyTo calls makeWay once the copy is ready to take its name.
func (s *Store) copyTo(ctx context.Context, path string, makeWay func() error) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	partial, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*.partial")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(partial.Name()) }() // gone already after the rename

	// A connection of its own: the readers may not write a file, and the writer must stay free.
	err = reading(s.path, func(db *sql.DB) error {
		_, err := db.ExecContext(ctx, "VACUUM INTO ?", partial.Name())
		return err
	})
	// Windows renames no open file.
	if err = errors.Join(err, partial.Sync(), partial.Close()); err != nil {
		return err
	}
	if err := checkIntegrity(ctx, partial.Name()); err != nil {
		return err
	}
	if err := makeWay(); err != nil {
		return err
	}
	return os.Rename(partial.Name(), path)
}

// checkIntegrity finds the damage that VACUUM copies without noticing.
func checkIntegrity(ctx context.Context, path string) error {
	return reading(path, func(db *sql.DB) error {
		var verdict string
		if err := db.QueryRowContext(ctx, "PRAGMA integrity_check(1)").Scan(&verdict); err != nil || verdict == "ok" {
			return err
		}
		return fmt.Errorf("%w: %s", errDamaged, verdict)
	})
}

func reading(path string, work func(*sql.DB) error) error {
	db, err := connect(path, "mode=ro")
	if err != nil {
		return err
	}
	return errors.Join(work(db), db.Close())
}
