package web

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"arbiter/internal/desk/draft"
	"arbiter/internal/game"
)

const (
	orrasSheet = "/campaigns/1/cast/actor?was=Orra"
	orraHere   = "/episodes/1/cast/actor?was=Orra"
)

// rule has the GM declare an action and approve it.
func (g table) rule(actor, text string, more ...string) answer {
	g.t.Helper()
	fields := append([]string{"actor", actor, "move", "", "text", text}, more...)
	return g.review().follow("#add-action").press("#declare .primary", fields...).want(http.StatusOK).press("#approve").want(http.StatusOK)
}

func (g table) wantValue(actor, key string, want int) {
	g.t.Helper()
	if now := g.state(1).Actor(actor); now == nil || now.Values[key] != want {
		g.t.Fatalf("want %s %d, have %+v", key, want, now)
	}
}

// told is all that players can read of the campaign.
func (g table) told() string {
	g.t.Helper()
	sharing := g.get("/campaigns/1/players")
	if sharing.Find("#link").Length() == 0 {
		sharing = sharing.press("#share")
	}
	told := g.get(strings.TrimPrefix(sharing.Find("#link").Text(), g.url) + "/sheets").want(http.StatusOK).body
	for _, format := range []string{"json", "md", "html"} {
		told += g.get("/campaigns/1/archive?no-pictures=on&format=" + format).want(http.StatusOK).body
	}
	return told
}

func TestARevokedRulingIsMarkedAndNamedInWords(t *testing.T) {
	g := newTable(t)
	g.rule("Orra", "change-value; hp -3")
	form := g.get("/episodes/1/rounds").want(http.StatusOK, "!revoked").follow(".amend-link").want(http.StatusOK, "Round 1: Orra · hp -3", "!(gm1)")
	if whom := form.Find("#amend [name=actor] [selected]").Text(); whom != "Orra" {
		t.Errorf("the amendment is about %q", whom)
	}
	form.press("#amend .primary", "note", "A slip.", "revoke", "on").press("#approve").want(http.StatusOK)
	g.wantValue("Orra", "hp", 6)
	g.get("/drafts/1").want(http.StatusOK, "revoked")
	g.get("/episodes/1/rounds").want(http.StatusOK, "revoked").follow(".amend-link[href*=gm1]").
		press("#amend .primary", "note", "Again.", "revoke", "on").want(http.StatusUnprocessableEntity, "already revoked")
	g.get("/episodes/1/draft?amend=-").press("#amend .primary", "note", "Whom?", "value", "Hits", "delta", "-1").
		want(http.StatusUnprocessableEntity, "Choose whom").wantField("note", "Whom?")
}

func TestEveryWayInHasTheSameNamesAndBounds(t *testing.T) {
	g := newTable(t)
	for _, path := range []string{orrasSheet, orraHere} {
		form := g.get(path)
		form.press("#save", "own-name", "Battle", "own-value", "70").want(http.StatusUnprocessableEntity, "cannot be 70")
		form.press("#save", "own-name", "Hitz", "own-value", "2").want(http.StatusUnprocessableEntity, "“Hits”", "quotation").wantField("own-value", "2")
		form.press("#save", "own-name", "Hx: Lokout", "own-value", "2").want(http.StatusUnprocessableEntity, "Lookout")
		form.press("#save", "value:hp", "26").want(http.StatusUnprocessableEntity, "cannot be 26")
	}
	g.get(orrasSheet).press("#save", "own-name", "«Hitz»", "own-value", "35%").want(http.StatusOK, "Hitz35")
	g.review().follow("#add-action").press("#declare .primary", "actor", "", "move", "", "text", "bring-in; Ogre; battle 70").want(http.StatusOK, "cannot be 70")
	g.write("Flint", "[sheet]Name: Tove\nBattle: 9[/sheet]")
	g.review().press(".sheet button").want(http.StatusUnprocessableEntity, "cannot be 9")

	cast := g.campaign().Sheets.Clone()
	cast.Actor("Vesh").Values["tactic"] = 40
	target, err := g.desk.Campaigns.Target(t.Context(), "Dry Season", 0)
	must(t, err)
	if err := g.desk.Campaigns.Import(t.Context(), target, cast); err == nil || g.campaign().Sheets.Actor("Vesh").Values["tactic"] != 1 {
		t.Errorf("an import out of bounds: %v", err)
	}
}

func TestAValueThatTheGMSetsIsThatValue(t *testing.T) {
	g := newTable(t)
	g.get(orraHere).press("#save", "value:guts", "3").want(http.StatusOK)
	g.get(orrasSheet).want(http.StatusOK, "The Pumphouse", "Guts: 3 now, and after saving 3").press("#save", "value:guts", "3").want(http.StatusOK)
	g.wantValue("Orra", "guts", 3)

	g.rule("Orra", "change-value; hp -2")
	g.get(orrasSheet).press("#save", "value:battle", "1").want(http.StatusOK)
	g.wantValue("Orra", "hp", 4)
	g.get(orrasSheet).want(http.StatusOK, "Hits: 4 now").press("#save", "value:hp", "4").want(http.StatusOK)
	g.wantValue("Orra", "hp", 4)

	// A condition that the sheet and the episode both have is cured at one go.
	g.rule("Orra", "add-tag; dazed")
	g.get(orrasSheet).press("#save", "own-tags", "dazed", "items", "").want(http.StatusOK)
	g.rule("Orra", "remove-tag; dazed")
	if orra := g.state(1).Actor("Orra"); orra.Has("dazed") || len(orra.Items) > 0 {
		t.Errorf("she is %+v", orra)
	}
}

func TestCarryingOverKeepsOtherEpisodesInBounds(t *testing.T) {
	g := newTable(t)
	g.rule("Orra", "change-value; hp -4")
	g.addGame("The Weir", "Keeper")
	must(t, g.desk.Drafts.Adjust(t.Context(), 2, "", []game.Effect{{Kind: game.ValueEffect, Actor: "Orra", Key: "guts", Delta: 2}}))
	g.get(orraHere).press("#save", "value:hp", "2").want(http.StatusOK)
	must(t, g.desk.Drafts.Adjust(t.Context(), 1, "", []game.Effect{{Kind: game.ValueEffect, Actor: "Orra", Key: "guts", Delta: 2}}))
	g.get("/episodes/2/close").press("#close", "carry", "Orra:value:guts").want(http.StatusOK)
	g.wantValue("Orra", "guts", 3)
}

func TestRenamingLosesNothing(t *testing.T) {
	g := newTable(t)
	g.get("/campaigns/1/cast/actor?was=Vesh").press("#save", "own-name", "Hx: Orra", "own-value", "2").want(http.StatusOK)
	g.rule("Vesh", "change-value; Hx Orra +1")
	g.rule("Orra", "change-value; hp -3")
	g.rule("Lookout", "give-item; rifle")
	g.write("Flint", "[action]seize; target: Orra[/action]")
	before := g.stored().Reply.Verdict.Rolls()

	g.get(orrasSheet).press("#save", "name", "Orrin").want(http.StatusOK)
	g.get("/campaigns/1/cast/item?was=rifle").press("#save", "name", "carbine").want(http.StatusOK)
	g.wantValue("Vesh", "hx:Orrin", 3)
	g.wantValue("Orrin", "hp", 3)
	state, verdict := g.state(1), g.stored().Reply.Verdict
	if got := slices.Concat(state.Actor("Orrin").Items, state.Actor("Lookout").Items); !slices.Equal(got, []string{"carbine", "carbine"}) {
		t.Errorf("they carry %v", got)
	}
	if verdict.Rulings[0].Target != "Orrin" || fmt.Sprint(verdict.Rolls()) != fmt.Sprint(before) {
		t.Errorf("the waiting action is now %+v", verdict)
	}
	g.get("/campaigns/1/cast/actor?was=Orrin").want(http.StatusOK, "Orrin: Hits 6 → 3")
	g.get("/episodes/1/draft?amend=gm2").press("#amend .primary", "note", "A slip.", "revoke", "on").want(http.StatusOK, "Orrin: Hits 3 → 6")

	// The old name is free for somebody else.
	g.get("/campaigns/1/cast/actor?new=npc").press("#save", "name", "Orra").want(http.StatusOK)
	if state := g.state(1); state.Actor("Vesh").Values["hx:Orra"] != 0 || len(state.Actor("Orrin").Aliases) > 0 {
		t.Errorf("the cast is %+v", state.Cast)
	}
}

func TestARenamedUnitKeepsItsDiceAndItsOverruling(t *testing.T) {
	s := demoSite(t, "en")
	loss := 7
	before, err := s.desk.Drafts.EditEpisode(t.Context(), 5, draft.OverruleUnit("Marines", game.UnitCall{Loss: &loss}))
	must(t, err)
	episode, err := s.desk.Episodes.Overview(t.Context(), 5)
	must(t, err)
	s.get(fmt.Sprintf("/campaigns/%d/cast/actor?was=Marines", episode.Game.ID)).press("#save", "name", "Sea Dogs").want(http.StatusOK)
	after, err := s.desk.Drafts.Draft(t.Context(), before.ID)
	must(t, err)
	was, now := before.Reply.Verdict, after.Reply.Verdict
	if fmt.Sprint(was.Rolls()) != fmt.Sprint(now.Rolls()) || len(was.Problems) != len(now.Problems) || *after.Work.Battle.Results["Sea Dogs"].Loss != loss {
		t.Errorf("rolls were %v and are %v, with problems %+v", was.Rolls(), now.Rolls(), now.Problems)
	}
}

func TestADeletedSheetTakesItsPastAlongAndCanComeBack(t *testing.T) {
	g := newTable(t)
	g.rule("Lookout", "change-value; hp -5")
	const lookout = "/cast/actor?was=Lookout"
	for _, list := range []string{"/campaigns/1", "/episodes/1"} {
		g.get(list + lookout).press("#remove").want(http.StatusOK)
		g.get(list+"/cast/actor?new=npc").press("#save", "name", "Lookout", "value:hp", "4").want(http.StatusOK)
		g.wantValue("Lookout", "hp", 4)
		g.get(list+"/cast").press("#removed .restore").want(http.StatusUnprocessableEntity, "is taken")
		g.get(list + lookout).press("#remove").press("#removed .restore").want(http.StatusOK)
		g.wantValue("Lookout", "hp", 0)
	}
}

func TestASecretStaysOneUntilTheGMRevealsIt(t *testing.T) {
	g := newTable(t)
	g.rule("Orra", "add-tag; nightshade", "private", "on")
	g.rule("Orra", "change-value; hp -2", "private", "on")
	g.rule("Orra", "change-value; hp -1").want(http.StatusOK, "hits 6 → 5")
	g.get(orraHere).press("#save", "items", "rifle\nstiletto", "in-secret", "on").want(http.StatusOK, "secret: stiletto")
	g.get("/campaigns/1/cast/item").press("#save", "name", "talisman", "tag", "hidden").want(http.StatusOK)
	g.get("/campaigns/1/cast/actor?was=Vesh").press("#save", "items", "talisman").want(http.StatusOK)
	g.get("/episodes/1/close").want(http.StatusOK, "(in secret)").
		press("#close", "carry", "Orra:tag:nightshade", "carry", "Orra:value:hp", "carry", "Orra:item:stiletto").want(http.StatusOK)
	g.addGame("The Weir", "Keeper")
	if orra := g.state(2).Actor("Orra"); !orra.Has("nightshade") || orra.Values["hp"] != 3 || orra.Public().Values["hp"] != 5 {
		t.Fatalf("she goes on as %+v", orra)
	}
	// Saving the sheet for another reason reveals nothing.
	g.get(orrasSheet).press("#save", "value:battle", "1").want(http.StatusOK)
	for _, secret := range []string{"nightshade", "stiletto", "talisman", `"hp":3`} {
		if strings.Contains(g.told(), secret) {
			t.Errorf("players can read of %s", secret)
		}
	}
	g.get(orrasSheet).press("#save", "secret", "item:stiletto").want(http.StatusOK)
	if told := g.told(); !strings.Contains(told, "nightshade") || strings.Contains(told, "stiletto") {
		t.Errorf("after one secret is revealed, players read: %s", told)
	}
}

func TestAnAmendmentOutlastsASlipOnTheSheet(t *testing.T) {
	g := newTable(t)
	amend := g.get("/episodes/1/draft?amend=-")
	amend.press("#amend .primary", "note", "A fall.", "actor", "Orra", "gain", "Concused").want(http.StatusUnprocessableEntity, "Concussed")
	amend.press("#amend .primary", "note", "A fall.", "actor", "Orra", "value", "Hits", "delta", "-4").want(http.StatusOK)
	g.get(orraHere).press("#save", "value:hp", "1").want(http.StatusOK)
	g.get(orraHere).press("#save", "value:hp", "6").want(http.StatusOK)
	g.review().press("#approve").want(http.StatusOK)
	g.wantValue("Orra", "hp", 2)
}

func TestASecretIsNotNamedByWhatCountsOrChangesIt(t *testing.T) {
	g := newTable(t)
	g.get(orraHere).press("#save", "own-name", "Modifier: werewolf", "own-value", "1", "own-name", "«Taint»", "own-value", "3",
		"items", "rifle\nfang (harm 4)", "in-secret", "on").want(http.StatusOK)
	g.get(orraHere).press("#save", "items", "rifle\nfang (harm 5)").want(http.StatusOK)
	g.write("Jay", seize)
	page := g.get("/episodes/1/draft?amend=-").press("#amend .primary", "note", "A slip.", "actor", "Orra", "value", "Taint", "delta", "+1")
	page.want(http.StatusOK, "“werewolf” is a secret", "hidden cause +1").press("#approve").want(http.StatusOK)
	g.wantValue("Orra", "Taint", 4)
	link := strings.TrimPrefix(g.get("/campaigns/1/players").press("#share").Find("#link").Text(), g.url)
	public := g.get(link+"/sheets").want(http.StatusOK, "rifle").body + g.get("/campaigns/1/archive?format=json&edition=players").want(http.StatusOK, "Orra").body
	for _, secret := range []string{"werewolf", "Taint", "fang"} {
		if strings.Contains(public, secret) {
			t.Errorf("players can read of the %s", secret)
		}
	}
}
