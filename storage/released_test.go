package storage

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"arbiter/internal/game"
	"arbiter/internal/post"
)

// A renamed or dropped field of a stored type would lose what users have saved.
func TestReleasedDatabasesReadBackWhole(t *testing.T) {
	files, err := filepath.Glob("testdata/format-*.db")
	if err != nil || len(files) == 0 {
		t.Fatalf("no databases: %v", err)
	}
	for _, file := range files {
		data, err := os.ReadFile(file)
		must(t, err)
		path := filepath.Join(t.TempDir(), "arbiter.db")
		must(t, os.WriteFile(path, data, 0o600))
		must(t, openAt(t, path).Read(t.Context(), func(tx *Tx) error {
			readsBack[Rules](t, tx, "campaigns", "rules")
			readsBack[CampaignSettings](t, tx, "campaigns", "settings")
			readsBack[game.Cast](t, tx, "campaigns", "sheets")
			readsBack[EpisodeSettings](t, tx, "episodes", "settings")
			readsBack[Play](t, tx, "episodes", "play")
			readsBack[post.Node](t, tx, "post_versions", "body")
			readsBack[[]Slot](t, tx, "slots", "slots")
			readsBack[Work](t, tx, "drafts", "work")
			readsBack[game.Narration](t, tx, "drafts", "story")
			readsBack[game.Reply](t, tx, "drafts", "reply")
			readsBack[[]game.Effect](t, tx, "ledger", "effects")
			return nil
		}))
	}
}

// readsBack checks that a JSON column loses nothing on its way through a T.
func readsBack[T any](t *testing.T, tx *Tx, table, column string) {
	texts, err := all(tx, itself[string], "SELECT "+column+" FROM "+table)
	if err != nil || len(texts) == 0 {
		t.Fatalf("%s.%s has no rows: %v", table, column, err)
	}
	for _, text := range texts {
		var typed T
		var before, after any
		must(t, json.Unmarshal([]byte(text), &typed))
		again, err := json.Marshal(typed)
		must(t, err)
		must(t, json.Unmarshal([]byte(text), &before))
		must(t, json.Unmarshal(again, &after))
		if diff := cmp.Diff(before, after); diff != "" {
			t.Errorf("%s.%s:\n%s", table, column, diff)
		}
	}
}
