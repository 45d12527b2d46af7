package storage

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"arbiter/internal/msg"
	"arbiter/internal/post"
)

const pageSize = 4096

// spoilt returns a copy of the fixture of the present format, as spoil leaves it.
func spoilt(t *testing.T, spoil func([]byte) []byte) string {
	path := fixtures(t)["format-9.db"]
	file, err := os.ReadFile(path)
	must(t, err)
	must(t, os.WriteFile(path, spoil(file), 0o600))
	return path
}

func TestEveryReleasedFormatPassesTheCheck(t *testing.T) {
	for _, path := range fixtures(t) {
		must(t, Check(t.Context(), path))
		openAt(t, path)
		must(t, Check(t.Context(), path))
	}
}

func TestSlightDamageIsSeenEverywhereAndEndsWithARestore(t *testing.T) {
	var index int
	must(t, reading(t.Context(), spoilt(t, bytes.Clone), func(tx *Tx) error {
		return tx.row(`SELECT rootpage - 1 FROM sqlite_schema WHERE name = 'drafts_by_status'`).Scan(&index)
	}))
	for name, c := range map[string]struct {
		spoil func([]byte) []byte
		lost  string
	}{
		"a cut tail":   {spoil: func(file []byte) []byte { return file[:len(file)-1] }},
		"a lost index": {spoil: func(file []byte) []byte { clear(file[index*pageSize:][:pageSize]); return file }},
		"a garbled row": {lost: "a campaign's rules", spoil: func(file []byte) []byte {
			return bytes.ReplaceAll(file, []byte(`{"name":`), []byte(`{"name"?`))
		}},
	} {
		t.Run(name, func(t *testing.T) {
			path, dir := spoilt(t, c.spoil), t.TempDir()
			if _, err := Restore(t.Context(), path, filepath.Join(dir, "restored.db")); !msg.Is(err, "storage.bad-backup") {
				t.Errorf("restored with no warning: %v", err)
			}
			if err := openAt(t, spoilt(t, c.spoil)).Backup(t.Context(), filepath.Join(dir, "copy.db")); !msg.Is(err, "storage.corrupt") {
				t.Errorf("backed up: %v", err)
			}

			prepared := filepath.Join(dir, "prepared.db")
			warning, err := withEpisode(t).Prepare(t.Context(), path, "mine.db", prepared)
			must(t, err)
			if !strings.Contains(warning.EN, "from a damaged file") || !strings.Contains(warning.EN, c.lost) {
				t.Errorf("the warning is %q", warning.EN)
			}
			must(t, Check(t.Context(), prepared))

			salvage := filepath.Join(dir, "salvage.db")
			moved, err := SetAsideIfDamaged(t.Context(), path, path+".aside", salvage)
			if _, unsaved := os.Stat(salvage); !moved || err != nil || unsaved != nil {
				t.Errorf("moved: %v, %v; salvage: %v", moved, err, unsaved)
			}
		})
	}
}

func TestABackupWithACutTailLosesNoCampaign(t *testing.T) {
	s, dir := withEpisode(t), t.TempDir()
	cut, prepared := filepath.Join(dir, "cut.db"), filepath.Join(dir, "prepared.db")
	must(t, s.Backup(t.Context(), cut))
	info, err := os.Stat(cut)
	must(t, err)
	must(t, os.Truncate(cut, info.Size()-1000))
	if warning, err := s.Prepare(t.Context(), cut, "cut.db", prepared); err != nil || warning.IsZero() {
		t.Fatalf("got %q, %v", warning.EN, err)
	}
	if campaigns, err := Get(t.Context(), openAt(t, prepared), (*Tx).Campaigns); len(campaigns) != 1 {
		t.Errorf("got %v, %v", campaigns, err)
	}
}

func TestRebuildingKeepsEveryRow(t *testing.T) {
	for name, path := range fixtures(t) {
		s, err := openBackup(t.Context(), path)
		must(t, err)
		rebuilt := filepath.Join(t.TempDir(), "rebuilt.db")
		must(t, s.copyTo(t.Context(), rebuilt, s.rebuild, nil))
		must(t, reading(t.Context(), rebuilt, func(tx *Tx) error {
			must(t, tx.exec(`ATTACH ? AS was`, fileAddress(path, "mode=ro")))
			// The counts of changes may grow.
			tables, err := all(tx, itself[string], `SELECT name FROM was.sqlite_schema
				WHERE type = 'table' AND rootpage AND name != 'revisions'`)
			for _, table := range tables {
				lacking := `SELECT * FROM was.` + table + ` EXCEPT SELECT * FROM main.` + table
				missing, err := one(tx, itself[int], nil, `SELECT count(*) FROM (`+lacking+`)`)
				if missing > 0 || err != nil {
					t.Errorf("%s: %s lacks %d rows, %v", name, table, missing, err)
				}
			}
			return err
		}))
	}
}

func TestAGarbledDatabaseCanBeReplacedWhileItIsOpen(t *testing.T) {
	s, prepared := openAt(t, damaged(t, `{"name":`, `{"name"?`)), filepath.Join(t.TempDir(), "prepared.db")
	warning, err := s.Prepare(t.Context(), spoilt(t, bytes.Clone), "sound.db", prepared)
	if err != nil || !warning.IsZero() {
		t.Fatalf("got %q, %v", warning.EN, err)
	}
	must(t, s.ReplaceWith(t.Context(), prepared))
	must(t, Check(t.Context(), s.Path()))
}

func TestAPostNestedPastSQLitesLimitIsNoDamage(t *testing.T) {
	s, body := withEpisode(t), post.Node{Kind: post.Quote}
	for range 505 {
		body = post.Node{Kind: post.Quote, Children: []post.Node{body}}
	}
	must(t, s.Write(t.Context(), func(tx *Tx) error { return tx.SavePosts(&Post{Episode: 1, Post: post.Post{ID: "1", Body: body}}) }))
	must(t, Check(t.Context(), s.Path()))
}

func TestAnUnreadableLimitIsNotLifted(t *testing.T) {
	s := openAt(t, spoilt(t, bytes.Clone))
	must(t, s.Write(t.Context(), func(tx *Tx) error {
		err := tx.exec(`UPDATE logins SET campaigns = '[1?' || char(0) || 'x' WHERE campaigns != 'null'`)
		_, unmended := tx.blankGarbled()
		return errors.Join(err, unmended)
	}))
	logins, err := Get(t.Context(), s, (*Tx).Logins)
	if err != nil || !logins[0].Runs(2) || logins[1].Runs(2) {
		t.Errorf("got %v, %v", logins, err)
	}
}
