package storagetest

import (
	"errors"
	"testing"

	"arbiter/internal/msg"
	"arbiter/storage"
)

// Helper is embedded by a test's own rig. Each of its methods ends the test on a failure.
type Helper struct {
	tb testing.TB
	db *storage.Store
}

// On returns the helper for a test and its database.
func On(tb testing.TB, db *storage.Store) Helper { return Helper{tb, db} }

// Must wants no error.
func (h Helper) Must(err error) {
	h.tb.Helper()
	if err != nil {
		h.tb.Fatal(err)
	}
}

// Refused wants the error with this key in the catalogue.
func (h Helper) Refused(err error, key string) {
	h.tb.Helper()
	if !msg.Is(err, key) {
		h.tb.Fatalf("got %v, want %s", err, key)
	}
}

// Write runs work in a transaction.
func (h Helper) Write(work func(*storage.Tx) error) {
	h.tb.Helper()
	h.Must(h.db.Write(h.tb.Context(), work))
}

// Polled stores a post of a board as a poll would.
func (h Helper) Polled(board string, p storage.Post) {
	h.tb.Helper()
	h.Write(func(tx *storage.Tx) error {
		return errors.Join(tx.BindAccount(board, p.Author, p.AuthorID), tx.SavePosts(&p))
	})
}
