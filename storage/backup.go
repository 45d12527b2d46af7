package storage

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"arbiter/internal/msg"
)

// Backup writes a copy of the database to a new file, while others go on using it.
// The file appears whole and checked, or not at all. A damaged database is not copied.
func (s *Store) Backup(ctx context.Context, path string) error {
	if err := Check(ctx, s.path); err != nil {
		return err
	}
	return s.keep(ctx, path)
}

// keep copies the database before a change to all of it, which a few unreadable records must not prevent.
func (s *Store) keep(ctx context.Context, path string) error {
	if _, err := os.Lstat(path); err == nil {
		return msg.Err("storage.backup-exists", "path", path)
	}
	err := s.copyTo(ctx, path, s.vacuum, nil)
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
	if err = Check(ctx, backup); err == nil {
		err = source.copyTo(ctx, path, source.vacuum, func() (err error) {
			aside, err = setAside(path, path+ReplacedMark+source.stamp())
			return err
		})
	}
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
	} else if info.Size() == 0 {
		return nil, msg.Err("storage.bad-backup", "path", path)
	}
	s, err := storeAt(path)
	if err != nil {
		return nil, err
	}
	version, err := s.fileVersion(ctx)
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

// copyTo has fill write the copy, and calls makeWay, if there is one, once that is ready to take its name.
func (s *Store) copyTo(ctx context.Context, path string, fill func(context.Context, string) error, makeWay func() error) error {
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

	// Windows renames no open file.
	if err = errors.Join(fill(ctx, partial.Name()), partial.Sync(), partial.Close()); err != nil {
		return err
	}
	err = reading(ctx, partial.Name(), func(tx *Tx) error { return tx.checkPages(partial.Name()) })
	if err == nil && makeWay != nil {
		err = makeWay()
	}
	if err != nil {
		return err
	}
	return os.Rename(partial.Name(), path)
}

// vacuum has a connection of its own: the readers may not write a file, and the writer must stay free.
func (s *Store) vacuum(ctx context.Context, into string) error {
	db, err := connect(s.path, "mode=ro")
	if err != nil {
		return err
	}
	_, err = db.ExecContext(ctx, "VACUUM INTO ?", into)
	return errors.Join(err, db.Close())
}

// reading writes nothing, and so leaves a damaged file and its log as it found them.
func reading(ctx context.Context, path string, work func(*Tx) error) error {
	return inFile(ctx, path, "mode=ro&_pragma=cache_size(-512)", work)
}

// inFile runs one transaction on a file that no Store need have open.
func inFile(ctx context.Context, path, options string, work func(*Tx) error) error {
	s, err := storeAt(path)
	if err != nil {
		return err
	}
	db, err := connect(s.path, options)
	if err != nil {
		return err
	}
	return cmp.Or(s.transact(ctx, db, work), db.Close())
}
