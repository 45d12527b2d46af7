package desk

import (
	"os"
	"path/filepath"
	"testing"

	"arbiter/internal/desk/campaign"
	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/pass"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

const jump = "[действие]Прыжок; Ловкость ×2[/действие]"

// withMira returns a desk that watches a topic in which Мира plays.
func withMira(t *testing.T, edits ...campaign.Edit) (*Desk, site) {
	d, s := newDesk(t), newSite(t, 1)
	follow(t, d, s.topic(1))
	mira := game.Actor{Name: "Мира", Kind: game.Character, Players: []string{"Мира"}, Values: map[string]int{"agility": 8}}
	_, err := d.Campaigns.Edit(t.Context(), 1, append(edits, campaign.ReplaceCast(game.Cast{Actors: []game.Actor{mira}}))...)
	must(t, err)
	return d, s
}

func TestACampaignCanRenameATag(t *testing.T) {
	d, s := withMira(t, campaign.Set(campaign.Settings{TagNames: map[game.TagKind]string{game.ActionTag: "ход, move"}}))
	s.AddPost(1, "Мира", "[ход]Прыжок; Ловкость[/ход]")
	syncAll(t, d, pass.Options{})
	if entries := openDraft(t, d, 1).Work.Entries; len(entries) != 1 || entries[0].Source != "p2.1" {
		t.Errorf("the draft holds %+v", entries)
	}
}

func TestACampaignCanMakeAClosingLineItsTag(t *testing.T) {
	d, s := withMira(t, campaign.Set(campaign.Settings{TagNames: map[game.TagKind]string{game.ActionTag: "Моя заявка: …, ((…))"}}))
	s.AddPost(1, "Мира", "[действие]Бег; Ловкость[/действие]\nОна прыгает. ((Прыжок; Ловкость))\nМоя заявка: Кувырок; Ловкость")
	syncAll(t, d, pass.Options{})
	if verdict := openDraft(t, d, 1).Reply.Verdict; len(verdict.Rulings) != 3 || verdict.Rulings[2].Source != "p2.3" {
		t.Errorf("the draft rules %+v", verdict)
	}
}

func TestAnEditedRulebookChangesOpenDraftsButNoApprovedRuling(t *testing.T) {
	path := filepath.Join(t.TempDir(), "house.toml")
	save := func(text string) { must(t, os.WriteFile(path, []byte(text), 0o600)) }
	save("extends = \"percent\"\n")
	rules, _, err := campaign.LoadRules(path)
	must(t, err)
	d, s := withMira(t, campaign.UseRules(rules))
	formula := func(ruling int) string { return openDraft(t, d, 1).Reply.Verdict.Rulings[ruling].Formula }

	s.AddPost(1, "Мира", jump)
	syncAll(t, d, pass.Options{})
	approved, err := d.Drafts.Approve(t.Context(), draft.Seen{ID: openDraft(t, d, 1).ID}, false)
	must(t, err)
	s.AddPost(1, "Мира", jump)
	syncAll(t, d, pass.Options{})
	before := formula(0)

	save("extends = \"percent\"\n[options]\nroll = \"high\"\n")
	syncAll(t, d, pass.Options{})
	after := formula(0)
	stored, err := d.Drafts.Draft(t.Context(), approved.ID)
	if err != nil || after == before || stored.Markdown != approved.Markdown {
		t.Errorf("the formula went from %q to %q, and the approved reply reads:\n%s\n%v", before, after, stored.Markdown, err)
	}

	save("extends = ")
	s.AddPost(1, "Мира", jump)
	synced, err := d.Pass.Sync(t.Context(), pass.Options{})
	must(t, err)
	if !msg.Is(synced[0].Err, "draft.rules-broken") || formula(1) != after {
		t.Errorf("got %v, and the formula %q, want %q", synced[0].Err, formula(1), after)
	}
}

func TestRefusedEditsChangeNothing(t *testing.T) {
	d, _ := withMira(t)
	_, refusal := d.Campaigns.Edit(t.Context(), 1, campaign.Set(campaign.Settings{Name: new("Другая")}), campaign.HouseRules("", " "))
	stored, err := d.Campaigns.Get(t.Context(), 1)
	if !msg.Is(refusal, "campaigns.no-house-rules") || err != nil || stored.Name != "Застава" {
		t.Errorf("got %v, and the campaign is %q: %v", refusal, stored.Name, err)
	}
}
