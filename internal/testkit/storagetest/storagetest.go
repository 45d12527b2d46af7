// Package storagetest gives tests a real database.
package storagetest

import (
	"path/filepath"
	"testing"

	"arbiter/storage"
)

// Open returns an empty database that is closed when the test ends.
func Open(tb testing.TB) *storage.Store {
	tb.Helper()
	store, err := storage.Open(tb.Context(), filepath.Join(tb.TempDir(), "arbiter.db"))
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() {
		if err := store.Close(); err != nil {
			tb.Error(err)
		}
	})
	return store
}
