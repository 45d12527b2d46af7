package storage

import (
	"errors"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"arbiter/internal/msg"
)

// ErrNotFound is wrapped by every error about something that is not stored.
var ErrNotFound = errors.New("not found")

func notFound(key string, args ...any) error {
	return &msg.Error{Key: key, Text: msg.T(key, args...), Cause: ErrNotFound}
}

// explain gives a remedy for the failures that are the machine's and not Arbiter's.
func (s *Store) explain(err error) error {
	failure, ok := errors.AsType[*sqlite.Error](err)
	if _, explained := errors.AsType[*msg.Error](err); explained || !ok {
		return err
	}
	switch failure.Code() & 0xff { // the rest is the extended code
	case sqlite3.SQLITE_FULL:
		return msg.Err("storage.full", "path", s.path, "cause", err)
	case sqlite3.SQLITE_IOERR:
		return msg.Err("storage.disk", "path", s.path, "cause", err)
	case sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED:
		return msg.Err("storage.locked", "path", s.path, "cause", err)
	case sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB:
		return msg.Err("storage.corrupt", "path", s.path, "cause", err)
	case sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM:
		return s.cannotOpen(err)
	}
	return err
}

func (s *Store) cannotOpen(cause error) error {
	return msg.Err("storage.cannot-open", "path", s.path, "cause", cause)
}
