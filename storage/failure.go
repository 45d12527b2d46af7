package storage

import (
	"errors"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"arbiter/internal/msg"
)

// ErrNotFound is wrapped by every error about something that is not stored.
var ErrNotFound error = &msg.Error{Key: "storage.not-found", Code: msg.NotFound, Text: msg.Raw("not found")}

// errDamaged is corruption that SQLite does not report as an error of its own.
var errDamaged = errors.New("damaged")

func notFound(key string, args ...any) error {
	return msg.Err(key, append(args, "cause", ErrNotFound)...)
}

// IsFault reports whether err comes of the disk or of the database's file, and not of what was asked.
func IsFault(err error) bool { return faultOf(err) != "" }

func isDamage(err error) bool { return faultOf(err) == "storage.corrupt" }

// faultOf names the message for a failure that is the machine's and not Arbiter's.
func faultOf(err error) string {
	if errors.Is(err, errDamaged) {
		return "storage.corrupt"
	}
	failure, ok := errors.AsType[*sqlite.Error](err)
	if !ok {
		return ""
	}
	switch failure.Code() & 0xff { // the rest is the extended code
	case sqlite3.SQLITE_FULL:
		return "storage.full"
	case sqlite3.SQLITE_IOERR:
		return "storage.disk"
	case sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED:
		return "storage.locked"
	case sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB:
		return "storage.corrupt"
	case sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM:
		return "storage.cannot-open"
	}
	return ""
}

// explain gives a fault its remedy.
func (s *Store) explain(err error) error {
	if _, explained := errors.AsType[*msg.Error](err); explained || !IsFault(err) {
		return err
	}
	return msg.Err(faultOf(err), "path", s.path, "cause", err)
}
