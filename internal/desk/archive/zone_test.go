package archive_test

import (
	"testing"

	"arbiter/internal/desk/archive"
	"arbiter/storage"
)

func TestABookKeepsTheZoneThatThePagesWereReadIn(t *testing.T) {
	g := newTable(t)
	g.sync(false)
	bookIn := func(zone string) string {
		must(t, g.Store.Write(t.Context(), func(tx *storage.Tx) error {
			e, err := tx.Episode(1)
			must(t, err)
			e.Zone = zone
			return tx.SaveTopic(1, e.Topic)
		}))
		return g.text(archive.Markdown, archive.Players)
	}
	if utc := bookIn("UTC"); utc == bookIn("UTC+5") {
		t.Errorf("the times did not move:\n%s", utc)
	}
}
