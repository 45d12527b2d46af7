package storage

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"arbiter/internal/msg"
)

// Backup writes a copy of the database to a new file, while others go on using it.
// The file appears whole or not at all.
func (s *Store) Backup(ctx context.Context, path string) error {
	if _, err := os.Lstat(path); err == nil {
		return msg.Err("storage.backup-exists", "path", path)
	}
	if err := s.copyTo(ctx, path); err != nil {
		return msg.Err("storage.backup-failed", "path", path, "cause", err)
	}
	return nil
}

func (s *Store) copyTo(ctx context.Context, path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	partial, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*.partial")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(partial.Name()) }() // gone already after the rename

	// A connection of its own: the readers may not write a file, and the writer must stay free.
	source, err := connect(s.path, "")
	if err == nil {
		_, err = source.ExecContext(ctx, "VACUUM INTO ?", partial.Name())
		err = errors.Join(err, source.Close(), partial.Sync())
	}
	if err = errors.Join(err, partial.Close()); err != nil {
		return err
	}
	return os.Rename(partial.Name(), path)
}
