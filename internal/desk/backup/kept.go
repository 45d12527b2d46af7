package backup

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"arbiter/internal/msg"
	"arbiter/storage"
)

// Copy is a file that holds the database as it once was.
type Copy struct {
	Name, Path string
	Made       time.Time
	Size       int64
	// Replaced marks what a restore replaced, Upgraded the copy made before an upgrade, and Salvaged one of a damaged database.
	Replaced, Upgraded, Salvaged bool
}

// Kept lists the copies in the backups' folder and beside the database, newest first.
func (s *Service) Kept() []Copy {
	database := filepath.Base(s.Store.Path())
	var kept []Copy
	for _, c := range filesIn(s.Config.Backup.Dir) {
		c.Salvaged = strings.HasSuffix(c.Name, salvagedEnding)
		if strings.HasSuffix(c.Name, ".db") && !s.isDatabase(c.Path) {
			kept = append(kept, c)
		}
	}
	for _, c := range filesIn(filepath.Dir(s.Store.Path())) {
		c.Replaced = s.isMarked(c, storage.ReplacedMark)
		c.Upgraded = strings.HasPrefix(c.Name, database+".format-") && strings.HasSuffix(c.Name, ".bak")
		if c.Replaced || c.Upgraded {
			kept = append(kept, c)
		}
	}
	slices.SortStableFunc(kept, func(a, b Copy) int { return b.Made.Compare(a.Made) })
	return kept
}

func (s *Service) isDatabase(path string) bool {
	file, errFile := os.Stat(path)
	database, errDatabase := os.Stat(s.Store.Path())
	return errFile == nil && errDatabase == nil && os.SameFile(file, database)
}

func filesIn(dir string) (files []Copy) {
	entries, _ := os.ReadDir(dir) // a folder that is not there has no copies
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && info.Mode().IsRegular() {
			files = append(files, Copy{Name: entry.Name(), Path: filepath.Join(dir, entry.Name()), Made: info.ModTime(), Size: info.Size()})
		}
	}
	return files
}

// Named returns one of the kept copies, and so never any other file.
func (s *Service) Named(name string) (Copy, error) {
	for _, c := range s.Kept() {
		if c.Name == name {
			return c, nil
		}
	}
	return Copy{}, msg.Err("backups.gone", "name", name)
}

// Fresh makes a copy that lasts only as long as use does.
func (s *Service) Fresh(ctx context.Context, use func(Copy) error) error {
	token, err := s.newTray()
	if err != nil {
		return err
	}
	defer s.Discard(token)
	now := s.Store.Now()
	fresh := Copy{Name: "arbiter-" + now.Format(backupTime) + ".db", Path: s.inTray(token, "fresh"), Made: now}
	if err := s.Store.Backup(ctx, fresh.Path); err != nil {
		return err
	}
	return use(fresh)
}
