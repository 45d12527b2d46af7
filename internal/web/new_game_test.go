package web

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"arbiter/internal/desk/campaign"
	"arbiter/internal/desk/draft"
	"arbiter/storage"
)

func TestAFirstTopicLeadsThroughTheQuestionsToAGame(t *testing.T) {
	s, address := harbour(t, Options{Demo: true})
	page := s.get("/start").press("#look", "address", address).press("#watch", "name", "Coast", "rules", ownGame, "character:Jay", "Mirra")
	page.want(http.StatusOK, "What is rolled?").wantField("game-name", "Coast")

	page = page.press("#preview-game", "stats", "Grit, Grit", "most", "7").want(http.StatusUnprocessableEntity, "named twice")
	page.wantField("stats", "Grit, Grit").wantField("most", "7")
	page = page.press("#preview-game", "stats", "Grit, Agility", "dice", "die", "sides", "20", "outcomes", "2")
	page.want(http.StatusOK, "1d20 plus a stat: success from 12", "A stat of 7", "success 80%")

	page = page.press("#save-game", "sides", "10").want(http.StatusOK, "The answers have changed", "1d10 plus a stat")
	if strings.Contains(s.campaign().Rules.Text, "grit") {
		t.Error("a game was saved before its odds were shown")
	}
	page = page.press("#save-game").want(http.StatusOK, "The game is ready: Coast")
	if !strings.Contains(s.campaign().Rules.Text, `roll = "1d10"`) || page.Find("#to-topic").AttrOr("href", "") != "/episodes/1/welcome" {
		t.Errorf("saved %s\nand shows %s", s.campaign().Rules.Text, page.words())
	}
}

const wetRules = "# Ours.\nextends = 'percent'\n[options]\n# Why.\nskill-stats = false\n\n" +
	"# Wet.\n[[percent.factor]]\nid = 'rain'\nvalue = -15\n"

func (s *site) editRules(edit campaign.Edit) {
	s.t.Helper()
	_, err := s.desk.Campaigns.Edit(s.t.Context(), 1, edit)
	must(s.t, err)
}

func TestEveryChangeOfRulesIsKeptAndCanBeTakenBack(t *testing.T) {
	const path, latest = "/campaigns/1/rules/versions", "#versions li:first-child "
	s := begun(t, "percent")
	s.get(path).want(http.StatusOK, "not been changed yet")
	s.editRules(campaign.HouseRules("ours.toml", wetRules))
	s.get(path).wantText(latest+".change", "A skill brings its own stats: yes → no|rain › value: -5 → -15")
	s.editRules(campaign.SetOptions(map[string]string{"roll": "high"}))
	before := fingerprint(s.campaign().Rules)
	s.editRules(campaign.SwitchRules(storage.Rules{Name: "tau"}))
	s.editRules(campaign.SwitchRules(storage.Rules{Name: "tau"}))

	stale := s.get(path).want(http.StatusOK, "Another game: Percentile →", "How the d100 is read")
	if n := stale.Find("#versions li").Length(); n != 3 {
		t.Errorf("%d versions after three changes", n)
	}
	page := s.get(path).press(latest+"button").want(http.StatusOK, "The earlier rules are back")
	if fingerprint(s.campaign().Rules) != before {
		t.Errorf("restored %+v", s.campaign().Rules)
	}
	stale.press(latest + "button").want(http.StatusConflict)
	if page.press(latest + "button").want(http.StatusOK); s.campaign().Rules.Name != "tau" {
		t.Errorf("taking the restoring back gives %+v", s.campaign().Rules)
	}
	s.post(path, "restore", "99", "seen-version", fingerprint(s.campaign().Rules)).want(http.StatusNotFound, "no such version")

	for i := range 7 {
		s.editRules(campaign.SetOptions(map[string]string{"actions-a-turn": fmt.Sprint(2 + i%2)}))
	}
	s.get(s.get(path).Find("#older").AttrOr("href", "")).want(http.StatusOK, "How the d100 is read", "-5 → -15", "!Another game")
}

func TestARestoredVersionOutlastsItsLinkedFile(t *testing.T) {
	s, file := begun(t, "percent"), filepath.Join(t.TempDir(), "ours.toml")
	s.editRules(campaign.UseRules(storage.Rules{Name: "ours.toml", Text: wetRules, Path: file}))
	must(t, os.WriteFile(file, []byte("extends = 'percent'\n"), 0o600))
	s.sync()
	s.get("/campaigns/1/rules/versions").want(http.StatusOK, "-15 → -5").press("#versions li:first-child button")
	if s.sync(); s.campaign().Rules.Text != wetRules {
		t.Errorf("the rules are %+v", s.campaign().Rules)
	}
	if s.get("/campaigns/1/rules/versions").press("#versions li:first-child button"); s.campaign().Rules.Path != file {
		t.Errorf("taking it back did not link the file again: %+v", s.campaign().Rules)
	}
}

func TestDownloadedRulesGiveAnotherGMTheSameGame(t *testing.T) {
	for _, text := range []string{"", wetRules, "extends = 'percent'\noptions = { skill-stats = false }\n"} {
		ours := storage.Rules{Name: "percent", Text: text, Options: map[string]string{"roll": "high"}}
		book, err := draft.LoadRulebook(ours)
		must(t, err)
		name, file, err := campaign.RulesFile(ours, book)
		must(t, err)

		s := begun(t, "percent")
		s.editRules(campaign.SetOptions(map[string]string{"roll": "above", "default-factors": "false"}))
		s.editRules(campaign.UploadRules(name, file))
		theirs, err := draft.LoadRulebook(s.campaign().Rules)
		must(t, err)
		if changes := book.ChangesTo(theirs); changes != nil || text == wetRules && !strings.Contains(file, "# Wet.") {
			t.Errorf("%v\n%s", changes, file)
		}
		got := s.get("/campaigns/1/rules/download").want(http.StatusOK, "roll = 'high'")
		if disposition := got.header.Get("Content-Disposition"); disposition != "attachment; filename=percent.toml" {
			t.Errorf("sent as %s", disposition)
		}
	}
}
