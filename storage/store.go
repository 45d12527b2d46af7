// Package storage keeps campaigns, posts, drafts and ledgers in one SQLite file.
package storage

import (
	"context"
	"database/sql"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	_ "modernc.org/sqlite" // the driver

	"arbiter/internal/msg"
)

// Store is an open database. Several processes may have it open at once.
type Store struct {
	// Now is the clock; tests replace it.
	Now func() time.Time

	path string
	// Writes share one connection, so that they queue here and not in SQLite.
	writer, readers *sql.DB
	// Windows cannot replace the secrets' file while it is being read.
	secretsFile sync.Mutex
}

// smallCache is 512 KB. The driver never gives back what it has once held, and the system caches the file anyway.
const smallCache = "_pragma=cache_size(-512)"

// Open opens the database at path, creating it or bringing it up to date.
func Open(ctx context.Context, path string) (*Store, error) {
	s, err := storeAt(path)
	if err != nil {
		return nil, err
	}
	if err := createPrivate(s.path); err != nil {
		return nil, msg.Err("storage.cannot-open", "path", s.path, "cause", err)
	}
	// FULL, because an approval and a spent key must survive a power cut.
	s.writer, err = connect(s.path,
		"_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&_pragma=foreign_keys(1)&_txlock=immediate&"+smallCache)
	if err != nil {
		return nil, err
	}
	s.writer.SetMaxOpenConns(1)
	if s.readers, err = connect(s.path, "_pragma=query_only(1)&"+smallCache); err != nil {
		return nil, errors.Join(err, s.writer.Close())
	}
	s.readers.SetMaxOpenConns(8)
	s.readers.SetConnMaxIdleTime(time.Second) // each holds a page cache
	if err := s.migrate(ctx, migrations); err != nil {
		_ = s.Close() // the cause matters more
		return nil, s.explain(err)
	}
	return s, nil
}

func storeAt(path string) (*Store, error) {
	path, err := filepath.Abs(path)
	return &Store{Now: time.Now, path: path}, err
}

// createPrivate makes the file readable by its owner alone: it holds the dice seeds.
func createPrivate(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	// Never open a file that exists: closing it would drop this process's SQLite locks.
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if errors.Is(err, os.ErrExist) {
		return nil
	} else if err != nil {
		return err
	}
	return file.Close()
}

func connect(path, options string) (*sql.DB, error) {
	return sql.Open("sqlite", fileAddress(path, options))
}

func fileAddress(path, options string) string {
	// SQLite wants a slash before a Windows drive letter.
	address := url.URL{
		Scheme:   "file",
		Path:     "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		RawQuery: "_pragma=busy_timeout(10000)&" + options,
	}
	return address.String()
}

// Path returns the database's file.
func (s *Store) Path() string { return s.path }

// Close closes the database.
func (s *Store) Close() error { return errors.Join(s.readers.Close(), s.writer.Close()) }

// Tx is one transaction. It carries the context of the call that began it.
type Tx struct {
	// Now is the time of everything that the transaction does.
	Now time.Time

	ctx  context.Context
	sql  *sql.Tx
	plan *plan
}

// Read runs work on one consistent view of the database. It never waits for a writer.
func (s *Store) Read(ctx context.Context, work func(*Tx) error) error {
	return s.explain(s.transact(ctx, s.readers, work))
}

// Write runs work and keeps all that it did, or nothing if it fails. It must
// not call Write, nor wait on the network.
func (s *Store) Write(ctx context.Context, work func(*Tx) error) error {
	return s.explain(s.transact(ctx, s.writer, work))
}

// Get runs a read transaction that returns one value.
func Get[T any](ctx context.Context, s *Store, get func(*Tx) (T, error)) (value T, err error) {
	err = s.Read(ctx, func(tx *Tx) error {
		value, err = get(tx)
		return err
	})
	return value, err
}

func (s *Store) transact(ctx context.Context, pool *sql.DB, work func(*Tx) error) error {
	tx, err := pool.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // does nothing after a commit
	if err := work(&Tx{Now: s.Now().UTC().Truncate(time.Second), ctx: ctx, sql: tx}); err != nil {
		return err
	}
	return tx.Commit()
}
