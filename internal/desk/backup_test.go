package desk

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/robfig/cron/v3"

	"arbiter/storage"
)

var newYear = time.Date(2031, 1, 1, 12, 0, 0, 0, time.UTC)

// backingUp returns a desk that keeps three copies in dir, with a campaign made at that time.
func backingUp(t *testing.T, dir string, created time.Time) *Desk {
	d := newDesk(t)
	d.Config.Backup.Dir, d.Config.Backup.Keep = dir, 3
	if !created.IsZero() {
		must(t, d.Store.Write(t.Context(), func(tx *storage.Tx) error {
			return tx.SaveCampaign(&storage.Campaign{Name: "Застава", Created: created})
		}))
	}
	return d
}

// wake gives the desk a look at the clock so many hours after newYear, and returns the files in the folder.
func wake(t *testing.T, d *Desk, hours ...int) (names []string) {
	t.Helper()
	schedule, err := cron.ParseStandard(d.Config.Backup.Schedule)
	must(t, err)
	for _, hour := range hours {
		must(t, d.Backups.RunIfDue(t.Context(), schedule, newYear.Add(time.Duration(hour)*time.Hour)))
	}
	files, err := os.ReadDir(d.Config.Backup.Dir)
	must(t, err)
	for _, file := range files {
		names = append(names, file.Name())
	}
	return names
}

func TestAMissedBackupIsMadeOnceOnWaking(t *testing.T) {
	d := backingUp(t, t.TempDir(), newYear)
	// The machine is never on at four in the morning.
	got := wake(t, d, 0, 1, 11, 21, 22, 100, 101)
	for i, want := range []string{"2031-01-01-120000", "2031-01-02-090000", "2031-01-05-160000"} {
		if len(got) != 3 || !strings.Contains(got[i], want) {
			t.Fatalf("the copies are %v", got)
		}
	}
}

func TestOnlyItsOwnOldBackupsArePruned(t *testing.T) {
	dir := t.TempDir()
	lost := wake(t, backingUp(t, dir, newYear.AddDate(-1, 0, 0)), 0)[0]
	if got := wake(t, backingUp(t, dir, time.Time{}), 24); len(got) != 1 {
		t.Fatalf("an empty database was copied: %v", got)
	}
	d := backingUp(t, dir, newYear)
	first := wake(t, d, 24)[1]
	others := []string{lost, "arbiter.db", "before the battle.db", first + ".keep"}
	for _, name := range append(others[1:], first+".123.partial") {
		must(t, os.WriteFile(filepath.Join(dir, name), nil, 0o600))
	}
	got := wake(t, d, 48, 72, 96, 120)
	own := slices.DeleteFunc(slices.Clone(got), func(name string) bool { return slices.Contains(others, name) })
	if len(own) != 3 || len(got) != 3+len(others) || !strings.Contains(own[0], "2031-01-04") {
		t.Errorf("the folder holds %v", got)
	}
}

func TestAClockThatRanAheadStopsNoBackups(t *testing.T) {
	if got := wake(t, backingUp(t, t.TempDir(), newYear), 10_000, 0, 24); len(got) != 3 {
		t.Errorf("the copies are %v", got)
	}
}

func TestADamagedDatabasePushesNoBackupOut(t *testing.T) {
	d := backingUp(t, t.TempDir(), newYear)
	good := wake(t, d, 0, 24, 48)
	info, err := os.Stat(d.Database())
	must(t, err)
	must(t, os.Truncate(d.Database(), info.Size()-1))
	schedule, err := cron.ParseStandard(d.Config.Backup.Schedule)
	must(t, err)
	err = d.Backups.RunIfDue(t.Context(), schedule, newYear.Add(72*time.Hour))
	if got := wake(t, d); !storage.IsFault(err) || !slices.Equal(got, good) {
		t.Errorf("got %v, and the copies %v", err, got)
	}
}
