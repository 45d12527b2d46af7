package web

import (
	"bytes"
	"encoding/binary"
	"os"
	"path/filepath"
	"testing"

	"arbiter/internal/desk"
	"arbiter/internal/desk/backup"
	"arbiter/storage"
)

// afterDamage plays two campaigns, with a backup between them, spoils the database, and starts as a double click does.
// It returns the spoilt file and the backup.
func afterDamage(t *testing.T, spoil func([]byte) []byte) (s *site, spoilt, copied []byte) {
	old := signedUp(t)
	old.addCampaignNamed("Harbour")
	cfg := old.desk.Config
	cfg.Database = filepath.Join(t.TempDir(), "arbiter.db")
	copied = []byte(old.get("/backups/fresh").body)
	must(t, os.WriteFile(filepath.Join(cfg.Backup.Dir, "nightly.db"), copied, 0o600))
	old.addCampaignNamed("Lighthouse")
	spoilt = spoil([]byte(old.get("/backups/fresh").body))
	must(t, os.WriteFile(cfg.Database, spoilt, 0o600))

	_, err := backup.SetAsideIfDamaged(t.Context(), cfg)
	must(t, err)
	store, err := storage.Open(t.Context(), cfg.Database)
	must(t, err)
	t.Cleanup(func() { must(t, store.Close()) })
	return serveSite(t, desk.Offline(store, cfg), Options{}, old.forum, old.forumURL), spoilt, copied
}

func campaignsPageOf(file []byte) []byte {
	pageSize := int(binary.BigEndian.Uint16(file[16:]))
	return file[bytes.LastIndex(file, []byte("Lighthouse"))/pageSize*pageSize:][:pageSize]
}

func cutShort(file []byte) []byte { return file[:len(file)/2] }

func TestADamagedDatabaseIsReplacedInTheBrowserAndKept(t *testing.T) {
	t.Parallel()
	for name, spoil := range map[string]func([]byte) []byte{
		"cut short":                  cutShort,
		"no header":                  func(file []byte) []byte { clear(file[:100]); return file },
		"opens, but a table is gone": func(file []byte) []byte { clear(campaignsPageOf(file)); return file },
	} {
		t.Run(name, func(t *testing.T) {
			s, spoilt, _ := afterDamage(t, spoil)
			page := s.get("/").want(200, "The database is damaged", "could not be read from it", "nightly.db", "KB", "!Download")
			s.send("POST", "/setup/kept/nightly.db", nil, "X-Forwarded-For", "192.0.2.1").want(403)
			s.get("/setup", "X-Forwarded-For", "192.0.2.1").want(403, "!nightly.db")
			offer := page.press(`#kept [action$="nightly.db"] button`).want(200, "Harbour", "!Lighthouse", "no damage was found")
			if offer.Find(`a[href$="#if-the-database-is-damaged"]`).Length() == 0 {
				t.Error("the confirmation lacks the help on damage")
			}
			offer.press("#restore").want(200, "is restored", "!new computer")
			s.post("/setup/kept/nightly.db").want(422, "already set")
			s.tryPassword("Mira", password)
			s.get("/campaigns").want(200, "Harbour")
			if kept, err := os.ReadFile(page.Find("#damaged").Text()); !bytes.Equal(kept, spoilt) {
				t.Errorf("the damaged file was not kept as it was: %v", err)
			}
		})
	}
}

func TestSlightDamageLosesNothing(t *testing.T) {
	t.Parallel()
	s, _, _ := afterDamage(t, func(file []byte) []byte {
		const spareBytesAt = 7 // a page's own count of them, which no reading needs
		campaignsPageOf(file)[spareBytesAt] += 3
		return file
	})
	s.get("/").want(200, "read from the damaged one", "!could not be read from it").
		press("#kept button").want(200, "Harbour", "Lighthouse", "may be missing", "!no damage was found")
}

func TestUnreadableRecordsAreNamedAndDoNotComeBack(t *testing.T) {
	t.Parallel()
	s, _, _ := afterDamage(t, func(file []byte) []byte {
		page := campaignsPageOf(file)
		copy(page, bytes.ReplaceAll(page, []byte(`{"`), []byte(`{?`)))
		return file
	})
	s.get("/").want(200, "The database is damaged").press("#kept button").
		want(200, "Lighthouse", "will be empty: a campaign's", "!no damage was found").press("#restore").want(200, "is restored")
	s.tryPassword("Mira", password)
	s.get("/campaigns").want(200, "Harbour", "Lighthouse")
	s.get("/campaigns/1/rules").want(200)
	must(t, storage.Check(t.Context(), s.desk.Database()))
}

func TestWithNoBackupsNoneIsAdvised(t *testing.T) {
	t.Parallel()
	for told, spoil := range map[string]func([]byte) []byte{
		"could not be read from it":        cutShort,
		"was there, but had nothing in it": func([]byte) []byte { return nil },
	} {
		s, _, _ := afterDamage(t, spoil)
		must(t, os.Remove(filepath.Join(s.desk.Config.Backup.Dir, "nightly.db")))
		s.get("/").want(200, told, "has no backups", "!latest copy")
	}
}

func TestAfterDamageAGMCanUploadABackupOrBeginAnew(t *testing.T) {
	t.Parallel()
	s, _, copied := afterDamage(t, cutShort)
	page := s.get(s.server.Invite())
	upload := page.Find("form[enctype]").AttrOr("action", "")
	s.sendBackup(upload, "cut.db", cutShort(copied)).want(422, "cut.db is corrupt", "nightly.db")
	s.sendBackup(upload, "mine.db", copied).want(200, "Harbour").press("#cancel").want(200, "The database is damaged")
	page.press("#anew button", "name", "Oleg", "password", password, "password-again", password).want(200, "Oleg")
	s.get("/backups").want(200, "nightly.db", "!damaged-")
}

func TestAnEmptiedDatabaseOffersTheBackups(t *testing.T) {
	t.Parallel()
	s, _, _ := afterDamage(t, func([]byte) []byte { return nil })
	s.get("/").want(200, "The database is empty", "nightly.db")
}

func TestASoundDatabaseStays(t *testing.T) {
	t.Parallel()
	s, _, _ := afterDamage(t, bytes.Clone)
	s.tryPassword("Mira", password)
	s.get("/campaigns").want(200, "Harbour", "Lighthouse")
}
