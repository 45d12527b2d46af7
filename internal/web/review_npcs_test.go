package web

import (
	"slices"
	"strings"
	"testing"

	"arbiter/internal/desk/draft"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

const nextDraft = "/episodes/1/draft"

// withGoblins returns a draft that brings in three goblins from a template.
func withGoblins(t *testing.T, usual string) (*site, answer) {
	s := begun(t, "d20")
	for _, name := range []string{"Mirra", "Flint"} {
		s.get("/campaigns/1/cast/actor?was="+name).press("#save", "value:hp", "90", "value:ac", "12").want(200)
	}
	s.get("/campaigns/1/cast/item").press("#save", "name", "knife", "tag", "melee", "value:dice", "1", "value:sides", "4").want(200)
	s.get("/campaigns/1/cast/template").press("#save", "name", "Goblin", "value:hp", "7", "value:ac", "13", "items", "knife", "usual", usual).
		want(200, "NPC templates", "Goblin")
	form := s.get(nextDraft).follow("#add-npcs")
	form.press("#form .primary", "count", "31").want(422, "from 1 to 30").wantField("count", "31")
	return s, form.press("#form .primary", "count", "3").want(200, "Goblin 1 – Goblin 3 enter the scene")
}

func (a answer) wantBands(want ...string) answer {
	a.site.t.Helper()
	var got []string
	for _, band := range a.Find(".band").EachIter() {
		all := band.Find("[name=actor] option, input[name=actor]").Last()
		got = append(got, all.AttrOr("value", "")+": "+band.Find("[name=text]").AttrOr("value", ""))
	}
	if !slices.Equal(got, want) {
		a.site.t.Errorf("the NPCs' turn offers %q, want %q", got, want)
	}
	return a
}

func TestNPCsActWithOneTap(t *testing.T) {
	s, page := withGoblins(t, "")
	page = page.wantBands("Goblin 1, Goblin 2, Goblin 3: Attack; weapon: knife").press(`.band [value=Mirra]`).wantBands("Goblin 2, Goblin 3: Attack; weapon: knife")
	page = page.follow("#add-action").press("#declare .primary", "actor", "Goblin 2", "move", "Strike", "target", "Flint", "text", "rage +1")
	page = page.follow("#add-action").press("#declare .primary", "actor", "Goblin 3", "move", "Set value", "text", "hp 0")
	page.wantBands().press("#approve").want(200)
	s.get(nextDraft).wantBands("Goblin 1: Attack; weapon: knife", "Goblin 2: Strike; rage +1")
}

func TestAWholeBandDoesItsUsualAction(t *testing.T) {
	_, page := withGoblins(t, "Strike; rage +1")
	page.wantBands("Goblin 1, Goblin 2, Goblin 3: Strike; rage +1").
		press(`.band [value=Flint]`, "actor", "Goblin 1, Goblin 2, Goblin 3").want(200, "rage").wantBands()
}

func TestTemplatesAreTheGMsAlone(t *testing.T) {
	s, page := withGoblins(t, "Strike")
	page.follow("#add-npcs").press("#form .primary", "name", "Chief", "text", "hp 12").
		follow("#add-action").press("#declare .primary", "actor", "Chief", "move", "Change value", "text", "hp -5").press("#approve").want(200)
	s.get("/episodes/1/cast/actor?was=Goblin+1").want(200, "!Keep as a template")
	s.get("/episodes/1/cast/actor?was=Chief").press("#save", "value:ac", "16").want(200)
	s.get("/episodes/1/cast/actor?was=Chief").press("#keep-template").want(200)
	kept := game.Cast{Actors: s.campaign().Sheets.Templates}.Actor("Chief")
	if kept == nil || kept.Values["hp"] != 12 || kept.Values["ac"] != 16 || kept.Usual != "Strike" {
		t.Errorf("kept %+v", kept)
	}
	public, err := s.desk.Drafts.State(t.Context(), 1, draft.Public)
	must(t, err)
	if public.Templates != nil {
		t.Errorf("players are shown %+v", public.Templates)
	}
	s.get("/campaigns/1/cast/template?was=Goblin").press("#save", "name", "chief").want(422, "is taken")
	s.get("/campaigns/1/cast/template?was=Goblin").press("#remove").press("#removed .restore").want(200)
	if n := len(s.campaign().Sheets.Templates); n != 2 || s.state(1).Actor("Goblin 2") == nil {
		t.Errorf("%d templates after one was removed and restored", n)
	}
}

func TestCallsAndChoicesStayListedUntilAnswered(t *testing.T) {
	s := begun(t, "d20")
	form := s.get(nextDraft).follow("#add-call")
	form.press("#form .primary", "move", "Save", "text", "DC 15").want(422, "Tick at least one")
	form = form.press("#form .primary", "actor", "Mirra", "actor", "Flint", "move", "Save", "text", "DC 15").follow("#add-choice")
	form.press("#form .primary", "actor", "Flint", "question", "Well?", "options", "yes").want(422, "two options").wantField("options", "yes")
	page := form.press("#form .primary", "actor", "Flint", "question", "Quick; which way?", "options", "left\nright")
	s.get("/").want(200, "to roll: Mirra, Flint", "to choose: Flint")
	page.press("#approve").want(200)
	s.get("/").want(200, "to roll: Mirra, Flint", "to choose: Flint")

	page = s.get(nextDraft).want(200, "Mirra is to roll “Save; DC 15”", "Quick, which way?")
	page = page.press(".roll-for").want(200, "!Mirra is to roll", "Flint is to roll")
	page = page.press(".withdraw-pending").want(200, "!Flint is to roll", "No longer awaited")
	s.get("/").want(200, "!to roll", "to choose: Flint")
	page = page.press("#pending .option").want(200)
	if page.Find("#pending").Length() > 0 {
		t.Errorf("still pending: %s", strings.TrimSpace(page.Find("#pending").Text()))
	}
	page.press("#approve").press("#undo").want(200)
	if n := len(s.state(1).Choices); n != 3 {
		t.Errorf("%d pending after the answers were undone, want 3", n)
	}
}

func TestEightGoblinsOnAPhone(t *testing.T) {
	s := demoSite(t, msg.RU)
	s.sync()
	s.get("/campaigns/1/cast/template").press("#save", "name", "Гоблин", "usual", "Удар копьём; Сила ×2").want(200)
	b := s.browse()
	b.open(nextDraft)
	b.click("#add-npcs")
	b.fill("#form [name=count]", "8")
	b.look("npcs-bring-in")
	b.click("#form .primary")
	b.see("#npcs", "Гоблин 1")
	b.click(".band:last-child [name=target]")
	b.until(`document.querySelector(".band:last-child select").value == "Гоблин 2"`)
	b.click("#add-call")
	b.see("#form", "Кому")
	b.look("npcs-call")
}
