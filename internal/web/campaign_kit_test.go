package web

import (
	"testing"

	"arbiter/internal/desk/campaign"
	"arbiter/internal/game"
	"arbiter/storage"
)

func TestTheKitHoldsNoSecret(t *testing.T) {
	s := begun(t, "tau")
	sheets := s.campaign().Sheets
	mirra := sheets.Actor("Mirra")
	mirra.Items, mirra.Tags, mirra.Values = []string{"rope", "amulet", "poison"}, []string{"cursed"}, map[string]int{"hx:Sentry": 2}
	*mirra = mirra.KnownAs(game.Actor{Items: []string{"rope", "amulet"}, Values: mirra.Values})
	sheets.Items = []game.Item{{Name: "amulet", Tags: []string{game.Hidden}}}
	sheets.Actors = append(sheets.Actors, game.Actor{Name: "Sentry", Kind: game.NPC},
		game.Actor{Name: "Assassin", Kind: game.Character, Players: []string{"Flint"}, Tags: []string{game.Hidden}},
		game.Actor{Name: "Duke", Kind: game.Character, Players: []string{"Keeper"}})
	_, err := s.desk.Campaigns.Edit(t.Context(), 1, campaign.ReplaceCast(sheets))
	must(t, err)
	s.get(s.get("/episodes/1/welcome").Find("#kit").AttrOr("href", "")).
		want(200, "[action=Mirra]", "Sheet: Flint", "rope", "!amulet", "!poison", "!cursed", "!Sentry", "!Assassin", "!Duke")
}

func TestAPostedKitLeavesTheRoundAlone(t *testing.T) {
	s := begun(t, "percent")
	work := func() storage.Work {
		s.sync()
		return stored(s, func(tx *storage.Tx) (storage.Draft, error) { return tx.OpenDraft(1) }).Work
	}
	before, page := work(), s.get("/campaigns/1/kit").want(200, "[action=Mirra]")
	s.forum.AddPost(1, "Keeper", page.Find("#kit-0-1").Text())
	s.forum.AddPost(1, "Keeper", page.Find("#kit-1-1").Text())
	if after := work(); len(after.Entries) != len(before.Entries) || len(after.Notices) != len(before.Notices) {
		t.Errorf("the kit brought %v and %v", after.Entries, after.Notices)
	}
	s.forum.AddPost(1, "Keeper", "The boat sinks.")
	if len(work().Notices) == len(before.Notices) {
		t.Error("a post that may be an answer is not asked about")
	}
}
