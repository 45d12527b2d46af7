package web

import (
	"bytes"
	"encoding/binary"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"arbiter/storage"
)

func (s *site) addCampaignNamed(name string) {
	s.t.Helper()
	c := storage.Campaign{Name: name, Rules: storage.Rules{Name: "percent"}}
	must(s.t, s.desk.Store.Write(s.t.Context(), func(tx *storage.Tx) error { return tx.SaveCampaign(&c) }))
}

func TestABackupIsRestoredOnceAndTakenBack(t *testing.T) {
	l := newLaptop(t)
	l.firstPassword()
	l.addCampaignNamed("Harbour")
	other := l.stranger()
	other.tryPassword("Mira", password)
	backup := l.get("/backups").follow("#fresh").body
	l.addCampaignNamed("Lighthouse")
	l.post("/logins/me/password", "old-password", password, "password", "battery staple", "password-again", "battery staple").want(200)

	// It is larger than any form may be.
	offer := l.sendBackup("/backups/upload", "old.db", append([]byte(backup), make([]byte, maxGMBody)...))
	offer.want(200, "Harbour", "!Lighthouse", "forums' passwords", "keep your present password")
	l.get("/campaigns").want(200, "Lighthouse")
	var taps sync.WaitGroup
	for range 3 {
		taps.Go(func() { l.post(offer.path).want(200, "before a restore") })
	}
	taps.Wait()
	l.get("/campaigns").want(200, "Harbour", "!Lighthouse")
	other.get("/campaigns").want(200, "Forgot the password?")
	other.tryPassword("Mira", "battery staple").want(200, "Queue")

	page := l.get("/backups")
	if n := page.Find(".replaced").Length(); n != 1 {
		t.Fatalf("three taps replaced the database %d times", n)
	}
	if kept := page.follow(".replaced a").body; !bytes.Contains([]byte(kept), []byte("Lighthouse")) {
		t.Error("the kept copy lacks what was replaced")
	}
	page.press(".replaced button").want(200, "Lighthouse").press("#restore").want(200, "is restored")
	l.get("/campaigns").want(200, "Harbour", "Lighthouse")
	l.get("/backups/kept/..%2Farbiter.db").want(404)
	l.get("/backups/kept/arbiter.db").want(404)
}

func TestABadBackupIsRefusedByName(t *testing.T) {
	l := newLaptop(t)
	l.firstPassword()
	l.addCampaignNamed("Harbour")
	good := []byte(l.get("/backups/fresh").body)
	withHeader := func(at int, value uint32) []byte {
		data := bytes.Clone(good)
		binary.BigEndian.PutUint32(data[at:], value)
		return data
	}
	const formatAt, applicationAt = 60, 68
	for name, data := range map[string][]byte{
		"empty.db": nil, "notes.txt": []byte("Dear diary"), "cut.db": good[:len(good)/2], "foreign.db": withHeader(applicationAt, 7),
		"mislabelled.db": withHeader(formatAt, 3), "other-tables.db": bytes.ReplaceAll(good, []byte("removed_sheets"), []byte("removed_sheeps")),
	} {
		l.sendBackup("/backups/upload", name, data).want(422, name+" is corrupt, or is not a backup")
	}
	l.sendBackup("/backups/upload", "next.db", withHeader(formatAt, 99)).want(422, "next.db was made by a newer version")
	l.post("/backups/upload").want(422, "Choose the backup's file")
	l.sendBackup("/backups/upload", "good.db", good).press("#cancel").want(200, "!before a restore")
	if left, _ := filepath.Glob(l.desk.Database() + ".trays/*"); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
	l.get("/campaigns").want(200, "Harbour")
}

func TestMovingToANewComputer(t *testing.T) {
	old := newLaptop(t)
	old.firstPassword()
	old.addCampaignNamed("Harbour")
	old.post("/phone", "on", "1").want(200, "Close to the home network")
	backup := []byte(old.get("/backups/fresh").body)

	l := newLaptop(t)
	invitation := l.server.Invite()
	l.send("POST", "/setup/upload", nil, "X-Forwarded-For", "192.0.2.1").want(403)
	action := l.get(invitation).Find("form[enctype]").AttrOr("action", "")
	offer := l.sendBackup(action, "old.db", backup).want(200, "Harbour", "the password that you had", "Mira")
	offer.want(200, "latest record", "!last round")
	if offer.Find("#as-of time").Length() != 1 || offer.Find(`a[href$="#move-to-another-computer"]`).Length() == 0 {
		t.Error("the confirmation lacks the backup's date, or the help on moving")
	}
	offer.press("#restore").want(200, "is restored", "Forgot the password?")
	offer.press("#restore").want(200, "Forgot the password?")
	l.get(invitation).want(422, "already set")
	l.sendBackup("/setup/upload", "old.db", backup).want(422, "already set")
	l.get("/campaigns", "Cookie", old.cookies()[0].String()).want(200, "!Harbour")
	l.tryPassword("Mira", password)
	l.get("/campaigns").want(200, "Harbour")
	l.get("/backups").want(200, "!before a restore")
	l.get("/phone").want(200, "Open to the home network")
}

func TestABackupOfTheReleaseIsUpgraded(t *testing.T) {
	released, err := os.ReadFile("../../storage/testdata/format-7.db")
	must(t, err)
	s := signedUp(t) // with no daemon, which would read the fixture's forum
	offer := s.sendBackup("/backups/upload", "format-7.db", released).want(200)
	name := offer.Find("#campaigns li:not(.muted)").First().Text()
	offer.press("#restore").want(200, "is restored")
	if s.get("/campaigns").want(200, name); name == "" {
		t.Error("the backup showed no campaign")
	}
}

func TestALimitedGMCannotRestore(t *testing.T) {
	s := signedUp(t)
	backup := []byte(s.get("/backups/fresh").body)
	offer := s.sendBackup("/backups/upload", "good.db", backup).want(200)
	gm, err := s.desk.Logins.Add(t.Context(), "Oleg", password)
	must(t, err)
	gm.Campaigns = []int64{}
	must(t, s.desk.Store.Write(t.Context(), func(tx *storage.Tx) error { return tx.SaveLogin(&gm) }))
	limited := s.stranger()
	limited.tryPassword("Oleg", password)
	limited.sendBackup("/backups/upload", "good.db", backup).want(403)
	limited.get("/backups/fresh").want(403)
	limited.post(offer.path).want(403)
	limited.post("/setup"+offer.path[len("/backups"):]).want(422, "already set")
	s.stranger().sendBackup("/backups/upload", "good.db", backup).want(401)
}
