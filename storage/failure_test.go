package storage

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"arbiter/internal/msg"
)

func TestAFullDiskIsNamedAndPassesWithItsCause(t *testing.T) {
	s := withEpisode(t)
	save := func(tx *Tx) error {
		return tx.SaveCampaign(&Campaign{Name: "Другая", Rules: Rules{Text: strings.Repeat("#", 1<<20)}})
	}
	_, err := s.writer.Exec("PRAGMA max_page_count = 1") // which means no more than it has
	must(t, err)
	if err := s.Write(t.Context(), save); !msg.Is(err, "storage.full") || !IsFault(err) {
		t.Fatalf("got %v", err)
	}
	_, err = s.writer.Exec("PRAGMA max_page_count = 100000")
	must(t, err)
	must(t, s.Write(t.Context(), save))
	if campaigns, err := Get(t.Context(), s, (*Tx).Campaigns); len(campaigns) != 2 {
		t.Errorf("got %d campaigns, %v", len(campaigns), err)
	}
}

// damaged returns a database in whose file one text has turned into another.
func damaged(t *testing.T, was, is string) string {
	s := withEpisode(t)
	must(t, s.Close())
	file, err := os.ReadFile(s.Path())
	must(t, err)
	must(t, os.WriteFile(s.Path(), bytes.Replace(file, []byte(was), []byte(is), 1), 0o600))
	return s.Path()
}

func TestDamageThatCopiesCleanlyMakesNoBackup(t *testing.T) {
	// The row no longer agrees with its index.
	path, dir := damaged(t, "http://forum.test/1", "http://forum.test/2"), t.TempDir()
	err := openAt(t, path).Backup(t.Context(), filepath.Join(dir, "copy.db"))
	if left, _ := os.ReadDir(dir); !msg.Is(err, "storage.corrupt") || len(left) > 0 {
		t.Errorf("got %v, and the files %v", err, left)
	}

	sound := withEpisode(t)
	must(t, sound.Close())
	if _, err := Restore(t.Context(), path, sound.Path()); !msg.Is(err, "storage.bad-backup") {
		t.Errorf("restoring it: %v", err)
	}
	if e, err := Get(t.Context(), openAt(t, sound.Path()), func(tx *Tx) (Episode, error) { return tx.Episode(1) }); e.URL != "http://forum.test/1" {
		t.Errorf("the database now holds %q, %v", e.URL, err)
	}
}

func TestAGarbledRecordIsCalledCorruption(t *testing.T) {
	s := openAt(t, damaged(t, `{"name":`, `{"name"?`))
	if _, err := Get(t.Context(), s, (*Tx).Campaigns); !msg.Is(err, "storage.corrupt") {
		t.Errorf("got %v", err)
	}
}
