package storage

import (
	"context"
	"embed"
	"fmt"
	"io/fs"

	"arbiter/internal/msg"
)

// migrations are applied in the order of their numbers. A released one never changes.
//
//go:embed migrations/*.sql
var migrations embed.FS

// applicationID tells Arbiter's files from other SQLite databases: "Arbi".
const applicationID = 0x41726269

func migrationNames(files fs.FS) ([]string, error) { return fs.Glob(files, "migrations/*.sql") }

func (s *Store) migrate(ctx context.Context, files fs.FS) error {
	names, err := migrationNames(files)
	if err != nil {
		return err
	}
	// A reader looks first, so that a file that is not ours to change stays untouched.
	version, err := Get(ctx, s, func(tx *Tx) (int, error) { return s.schemaVersion(tx, len(names)) })
	if err != nil || version == len(names) {
		return err
	}
	if version > 0 {
		name := fmt.Sprintf("%s.format-%d.%s.bak", s.path, version, s.stamp())
		if err := s.keep(ctx, name); err != nil {
			return err
		}
	}
	return s.Write(ctx, func(tx *Tx) error {
		version, err := s.schemaVersion(tx, len(names)) // another process may have been quicker
		if err != nil {
			return err
		}
		for _, name := range names[version:] {
			script, err := fs.ReadFile(files, name)
			if err != nil {
				return err
			}
			if err := tx.exec(string(script)); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
		}
		if version > 0 && version < firstWithIDs && len(names) >= firstWithIDs {
			if err := tx.giveIDs(); err != nil {
				return err
			}
		}
		return tx.setVersion(len(names))
	})
}

func (tx *Tx) setVersion(version int) error {
	return tx.exec(fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d", applicationID, version))
}

// knownVersion returns the file's format, if it is one that this version can use.
func (s *Store) knownVersion(tx *Tx) (int, error) {
	names, err := migrationNames(migrations)
	if err != nil {
		return 0, err
	}
	return s.schemaVersion(tx, len(names))
}

func (s *Store) schemaVersion(tx *Tx, known int) (int, error) {
	var version, application, tables int
	err := tx.row(`SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_user_version, pragma_application_id`).Scan(&version, &application, &tables)
	switch {
	case err != nil:
		return 0, err
	case application != applicationID && (tables > 0 || version != 0), version < 0:
		return 0, msg.Err("storage.foreign", "path", s.path)
	case version > known:
		return 0, msg.Err("storage.newer", "path", s.path, "found", version, "known", known)
	}
	return version, nil
}

// firstWithIDs is the first format whose sheets have ids.
const firstWithIDs = 8

// giveIDs gives every sheet an id, and ties each ledger to them by name. It leaves the effects as they are.
func (tx *Tx) giveIDs() error {
	campaigns, err := tx.Campaigns()
	for i := 0; i < len(campaigns) && err == nil; i++ {
		err = tx.SaveCampaign(&campaigns[i])
	}
	if err != nil {
		return err
	}
	episodes, err := tx.Episodes(0)
	for i := 0; i < len(episodes) && err == nil; i++ {
		err = tx.TieLedger(episodes[i])
	}
	return err
}
