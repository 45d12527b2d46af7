package storage

import (
	"context"
	"errors"
	"slices"
	"time"

	"modernc.org/sqlite"

	"arbiter/internal/msg"
)

// ReplacedMark stands between a database's name and a time, in the name of what a restore replaced.
const ReplacedMark = ".replaced-"

// Prepare checks a backup, and writes a copy of it in the present format to path, for ReplaceWith.
// Of a damaged backup it copies what can be read, and returns a warning about the rest. Errors call the backup by name.
func (s *Store) Prepare(ctx context.Context, backup, name, path string) (warning msg.Text, err error) {
	source, err := openBackup(ctx, backup)
	if err == nil {
		warning, err = source.readableTo(ctx, path)
	}
	if err == nil {
		err = s.upgrade(ctx, path)
	}
	switch fault := faultOf(err); {
	case err == nil:
		return warning, nil
	case msg.Is(err, "storage.newer"):
		err = msg.Err("backups.newer", "name", name)
	case ctx.Err() != nil, msg.Is(err, "storage.no-backup"):
	case fault != "" && fault != "storage.corrupt":
		err = s.explain(err)
	default:
		err = msg.Err("storage.bad-backup", "path", name)
	}
	return msg.Text{}, err
}

// readableTo writes a copy that passes Check, whether or not the database does.
func (s *Store) readableTo(ctx context.Context, path string) (warning msg.Text, err error) {
	if err = Check(ctx, s.path); err == nil {
		return warning, s.copyTo(ctx, path, s.vacuum, nil)
	} else if !isDamage(err) {
		return warning, err
	}
	if err := s.copyTo(ctx, path, s.rebuild, nil); err != nil {
		return warning, err
	}
	var lost []msg.Text
	err = inFile(ctx, path, "", func(tx *Tx) (err error) { lost, err = tx.blankGarbled(); return err })
	if len(lost) == 0 {
		return msg.T("backups.partial"), err
	}
	return msg.Join([]msg.Text{msg.T("backups.partial"), msg.T("backups.blanked", "what", msg.Join(lost, "; "))}, " "), err
}

// upgrade brings a copy up to date, and makes sure that it then has this database's tables.
func (s *Store) upgrade(ctx context.Context, path string) error {
	want, err := Get(ctx, s, (*Tx).shape)
	if err != nil {
		return err
	}
	other, err := Open(ctx, path)
	if err != nil {
		return err
	}
	err = other.Write(ctx, func(tx *Tx) error {
		if got, err := tx.shape(); err != nil || !slices.Equal(got, want) {
			return errors.Join(err, errDamaged)
		}
		return tx.exec(`DELETE FROM sessions`) // some have been ended since
	})
	return errors.Join(err, other.Close())
}

// shape lists the columns of Arbiter's tables.
func (tx *Tx) shape() ([]string, error) {
	return all(tx, itself[string], `SELECT t.name || '.' || c.name FROM sqlite_schema t, pragma_table_info(t.name) c
		WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite%' ORDER BY 1`)
}

// CarryLogin gives a GM the same password and sessions in another database, and no limits.
func (s *Store) CarryLogin(ctx context.Context, name string, to *Store) error {
	type session struct {
		token   string
		expires time.Time
	}
	var gm Login
	var sessions []session
	err := s.Read(ctx, func(tx *Tx) (err error) {
		if gm, err = tx.LoginNamed(name); err != nil {
			return err
		}
		into := func(s *session) []any { return []any{&s.token, asUnix{&s.expires}} }
		sessions, err = all(tx, into, `SELECT token, expires FROM sessions WHERE login = ?`, gm.ID)
		return err
	})
	if err != nil {
		return err
	}
	return to.Write(ctx, func(tx *Tx) error {
		known, err := tx.LoginNamed(name)
		if err != nil && !errors.Is(err, ErrNotFound) {
			return err
		}
		gm.ID = known.ID
		if err := errors.Join(tx.SaveLogin(&gm), tx.EndSessions(gm.ID)); err != nil {
			return err
		}
		for _, s := range sessions {
			if err := tx.AddSession(s.token, gm.ID, s.expires.Sub(tx.Now)); err != nil {
				return err
			}
		}
		return nil
	})
}

// ReplaceWith makes a prepared copy the contents of the open database, in one transaction.
// What was there is first copied to a file beside it.
func (s *Store) ReplaceWith(ctx context.Context, prepared string) error {
	// While the only writer is held, nothing can be written that the kept copy would lack.
	writer, err := s.writer.Conn(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = writer.Close() }() // it only goes back to its pool
	// A database with no campaign, even in the bin, is nothing to go back to.
	var mark string
	if err := writer.QueryRowContext(ctx, `SELECT iif(EXISTS (SELECT 1 FROM campaigns), '', '-empty')`).Scan(&mark); err != nil {
		return s.explain(err)
	}
	if err := s.keep(ctx, s.path+ReplacedMark+s.stamp()+mark); err != nil {
		return err
	}
	type restorer interface {
		NewRestore(source string) (*sqlite.Backup, error)
	}
	err = writer.Raw(func(conn any) error {
		pages, err := conn.(restorer).NewRestore(fileAddress(prepared, "mode=ro"))
		if err != nil {
			return err
		}
		_, err = pages.Step(-1)
		return errors.Join(err, pages.Finish())
	})
	if err != nil {
		return msg.Err("storage.restore-failed", "path", s.path, "cause", err)
	}
	_, _ = writer.ExecContext(ctx, "PRAGMA wal_checkpoint(TRUNCATE)") // only frees the room that the log took
	return nil
}
