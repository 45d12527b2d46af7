package storage

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"arbiter/internal/game"
	"arbiter/internal/msg"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func openAt(t testing.TB, path string) *Store {
	t.Helper()
	s, err := Open(t.Context(), path)
	must(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

// withEpisode returns a database that holds campaign 1 and episode 1.
func withEpisode(t testing.TB) *Store {
	t.Helper()
	s := openAt(t, filepath.Join(t.TempDir(), "папка #1 100%", "arbiter.db"))
	must(t, s.Write(t.Context(), func(tx *Tx) error {
		c := Campaign{Name: "Застава"}
		if err := tx.SaveCampaign(&c); err != nil {
			return err
		}
		return tx.AddEpisode(&Episode{Campaign: c.ID, URL: "http://forum.test/1"})
	}))
	return s
}

func TestPragmasTakeEffect(t *testing.T) {
	s := withEpisode(t)
	for pragma, want := range map[string]string{"journal_mode": "wal", "synchronous": "2", "foreign_keys": "1", "busy_timeout": "10000"} {
		var got string
		must(t, s.writer.QueryRow("PRAGMA "+pragma).Scan(&got))
		if got != want {
			t.Errorf("%s = %s, want %s", pragma, got, want)
		}
	}
	if info, err := os.Stat(s.Path()); err != nil || info.Size() == 0 {
		t.Errorf("the database is not at its path: %v", err)
	}
}

func TestMigrationsAreNumberedWithoutGaps(t *testing.T) {
	names, err := fs.Glob(migrations, "migrations/*.sql")
	must(t, err)
	for i, name := range names {
		if !strings.HasPrefix(name, fmt.Sprintf("migrations/%03d_", i+1)) {
			t.Errorf("%s is migration number %d", name, i+1)
		}
	}
}

func withOneMoreMigration(t *testing.T, script string) fs.FS {
	files := fstest.MapFS{"migrations/999_next.sql": {Data: []byte(script)}}
	names, err := fs.Glob(migrations, "migrations/*.sql")
	must(t, err)
	for _, name := range names {
		data, err := migrations.ReadFile(name)
		must(t, err)
		files[name] = &fstest.MapFile{Data: data}
	}
	return files
}

func TestABackupPrecedesAMigrationAndOlderVersionsRefuseTheResult(t *testing.T) {
	s := withEpisode(t)
	must(t, s.migrate(t.Context(), withOneMoreMigration(t, "CREATE TABLE next (id INTEGER)")))
	if _, err := Open(t.Context(), s.Path()); !msg.Is(err, "storage.newer") {
		t.Errorf("opening a newer database: %v", err)
	}
	backups, err := filepath.Glob(s.Path() + ".format-*.bak")
	if err != nil || len(backups) != 1 {
		t.Fatalf("backups: %v, %v", backups, err)
	}
	c, err := Get(t.Context(), openAt(t, backups[0]), func(tx *Tx) (Campaign, error) { return tx.CampaignNamed("ЗАСТАВА") })
	if err != nil || c.Name != "Застава" {
		t.Errorf("the backup holds %+v, %v", c, err)
	}
}

func TestAFailedMigrationChangesNothing(t *testing.T) {
	s := withEpisode(t)
	if s.migrate(t.Context(), withOneMoreMigration(t, "DROP TABLE standings; nonsense")) == nil {
		t.Fatal("the migration passed")
	}
	_, err := Get(t.Context(), openAt(t, s.Path()), func(tx *Tx) (Standing, error) { return tx.Standing(1) })
	must(t, err)
}

func TestAFailedWriteKeepsNothing(t *testing.T) {
	s, failure := withEpisode(t), errors.New("failure")
	err := s.Write(t.Context(), func(tx *Tx) error {
		must(t, tx.SaveCampaign(&Campaign{Name: "Другая"}))
		return failure
	})
	campaigns, _ := Get(t.Context(), s, (*Tx).Campaigns)
	if !errors.Is(err, failure) || len(campaigns) != 1 {
		t.Errorf("got %v and %d campaigns", err, len(campaigns))
	}
}

func TestASecondProcessReadsWhileOneWrites(t *testing.T) {
	s := withEpisode(t)
	must(t, s.Write(t.Context(), func(tx *Tx) error {
		must(t, tx.SaveCampaign(&Campaign{Name: "Другая"}))
		campaigns, err := Get(t.Context(), openAt(t, s.Path()), (*Tx).Campaigns)
		if len(campaigns) != 1 {
			t.Errorf("the reader saw %d campaigns", len(campaigns))
		}
		return err
	}))
}

func TestANameStaysWithItsFirstAccount(t *testing.T) {
	must(t, withEpisode(t).Write(t.Context(), func(tx *Tx) error {
		for _, seen := range [][2]string{{"Мира", "7"}, {"Mira", "7"}, {"МИРА", "9"}, {"Гость", ""}} {
			must(t, tx.BindAccount("board", seen[0], seen[1]))
		}
		for id, want := range map[string]string{"7": "Mira Мира", "9": "", "": ""} {
			if names, err := tx.AccountNames("board", id); err != nil || strings.Join(names, " ") != want {
				t.Errorf("account %q has %v, %v", id, names, err)
			}
		}
		return nil
	}))
}

func TestTheStandingFoldsTheLedgerAndKeepsPrivateEffectsApart(t *testing.T) {
	must(t, withEpisode(t).Write(t.Context(), func(tx *Tx) error {
		for _, private := range []bool{false, true, false} {
			wound := game.Effect{Kind: game.ValueEffect, Actor: "Мира", Key: "hp", Delta: -1, Private: private}
			must(t, tx.Append(LedgerEntry{Episode: 1, Kind: Adjustment, Effects: []game.Effect{wound}}))
		}
		s, err := tx.Standing(1)
		if len(s.Whole) != 1 || s.Whole[0].Delta != -3 || len(s.Public) != 1 || s.Public[0].Delta != -2 {
			t.Errorf("got %+v", s)
		}
		return err
	}))
}

func TestAPlanThatIsOvertakenRunsAgain(t *testing.T) {
	s, runs := withEpisode(t), 0
	rename := func(tx *Tx, more string, meanwhile func()) error {
		c, err := tx.Campaign(1)
		meanwhile()
		c.Name += more
		return errors.Join(err, tx.SaveCampaign(&c))
	}
	must(t, s.Plan(t.Context(), func(tx *Tx) error {
		return rename(tx, " моя", func() {
			if runs++; runs == 1 { // this would wait for ever if the plan held the lock
				must(t, s.Write(t.Context(), func(tx *Tx) error { return rename(tx, " чужая", func() {}) }))
			}
		})
	}))
	c, err := Get(t.Context(), s, func(tx *Tx) (Campaign, error) { return tx.Campaign(1) })
	if err != nil || runs != 2 || c.Name != "Застава чужая моя" {
		t.Errorf("%q after %d runs: %v", c.Name, runs, err)
	}
}
