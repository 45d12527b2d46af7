package main

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"arbiter/internal/publicjson"
)

func callBattle(t *testing.T, args ...string) publicjson.Battle {
	t.Helper()
	return succeedsWith[publicjson.Battle](t, append([]string{"battle"}, args...)...)
}

func actorsAfter(t *testing.T, draft string) map[string]publicjson.Actor {
	t.Helper()
	return succeedsWith[publicjson.ShownDraft](t, "drafts", "show", draft).Actors
}

func TestAGMCarriesOutAConditionAndTakesItBack(t *testing.T) {
	openBattle(t)
	line := callBattle(t, "order", "1", "Сапёры — если мост цел, отойти в F-4").Lines[2]
	if len(line.Orders) != 0 || len(line.Waiting) != 1 || line.Conditions[0].Met {
		t.Fatalf("%+v", line)
	}
	for range 2 {
		callBattle(t, "carry-out", "1", "3")
		if got := actorsAfter(t, "1")["Сапёры"]; got.Sector != "F-4" {
			t.Errorf("carried out: %+v", got)
		}
	}
	callBattle(t, "carry-out", "1", "3", "--undo")
	if got := actorsAfter(t, "1")["Сапёры"]; got.Sector != "E-4" {
		t.Errorf("taken back: %+v", got)
	}
}

func TestAFieldOfAResultIsClearedAndEventsGoByNumber(t *testing.T) {
	openBattle(t)
	callBattle(t, "result", "1", "Сапёры", "--loss", "3", "--sector", "F-4")
	callBattle(t, "result", "1", "Сапёры", "--clear", "sector")
	if got := actorsAfter(t, "1")["Сапёры"]; got.Sector != "E-4" || got.Values["strength"] != 17 {
		t.Errorf("%+v", got)
	}
	events := callBattle(t, "event", "1", "--new", "Резерв", "--side", "Восток").Events
	if shown := arbiter(t, "", "battle", "show", "1").out; strings.Contains(shown, "gm1") || strings.Contains(shown, "chance") {
		t.Errorf("shown:\n%s", shown)
	}
	if got := callBattle(t, "event", "1", "--drop", "1").Events; !got[0].Dropped || events[len(events)-1].Kind != "reinforcements" {
		t.Errorf("%+v became %+v", events, got)
	}
}

func TestUndoingKeepsTheCallsOfBothRounds(t *testing.T) {
	forum := openBattle(t)
	callBattle(t, "order", "1", "Половина сапёров — выдвинуться в F-4")
	callBattle(t, "split", "1", "3", "--name", "Дозор")
	succeedsWith[publicjson.Draft](t, "drafts", "approve", "1")
	forum.AddPost(1, "Граф", "[приказы]Застава — ждать[/приказы]")
	succeedsWith[publicjson.Sync](t, "sync")
	callBattle(t, "result", "2", "Гаубицы", "--loss", "1")
	succeedsWith[publicjson.Draft](t, "drafts", "undo", "1")
	if actors := actorsAfter(t, "2"); actors["Дозор"].Sector != "F-4" || actors["Гаубицы"].Values["strength"] != 39 {
		t.Errorf("%+v", actors)
	}
}

func TestAPartAndItsUnitAreToldApartInLaterOrders(t *testing.T) {
	forum := openBattle(t)
	callBattle(t, "order", "1", "Половина Вихря — выдвинуться в C-2")
	callBattle(t, "split", "1", "3")
	succeedsWith[publicjson.Draft](t, "drafts", "approve", "1")
	forum.AddPost(1, "Иволга", "[приказы]Вихрь-2 — в D-2\nВихрь — в B-2[/приказы]")
	succeedsWith[publicjson.Sync](t, "sync")
	got := callBattle(t, "show", "2")
	if len(got.Problems) > 0 || got.Lines[0].Orders[0].Unit != "Бронегруппа «Вихрь-2»" || got.Lines[1].Orders[0].Unit != "Бронегруппа «Вихрь»" {
		t.Errorf("%+v", got)
	}
}

func TestPlayersLearnOfAHiddenPartOnceItIsFound(t *testing.T) {
	forum := openBattle(t)
	callBattle(t, "order", "1", "Половина партизан — выдвинуться в A-6")
	callBattle(t, "split", "1", "3", "--name", "Лазутчики")
	known := func(draft string) string {
		succeedsWith[publicjson.Draft](t, "drafts", "approve", draft)
		return arbiter(t, "", "archive", "1", "--format", "json", "--out", "-").out
	}
	if strings.Contains(known("1"), "Лазутчики") {
		t.Error("the players' archive names a hidden part")
	}
	forum.AddPost(1, "Иволга", "[приказы]Вихрь — ждать[/приказы]")
	succeedsWith[publicjson.Sync](t, "sync")
	callBattle(t, "event", "2", "intercept", "--unit", "Лазутчики")
	known("2")
	succeedsWith[publicjson.Closed](t, "episode", "close", "1", "--carry", "all")
	if cast := arbiter(t, "", "cast", "export", "Война").out; !strings.Contains(cast, "Лазутчики") || strings.Count(cast, "hidden") != 1 {
		t.Errorf("only the partisans should be hidden:\n%s", cast)
	}
}

func TestSplitsJoinsAndStandingOrdersLastThroughTheLedger(t *testing.T) {
	forum := openBattle(t)
	succeedsWith[publicjson.Campaign](t, "campaign", "set", "Война", "--option", "standing-orders=true")
	strengths := func(draft string, sappers, part int) {
		t.Helper()
		actors := actorsAfter(t, draft)
		if _, has := actors["Дозор"]; actors["Сапёры"].Values["strength"] != sappers || actors["Дозор"].Values["strength"] != part || has != (part > 0) {
			t.Fatalf("draft %s: %+v and %+v", draft, actors["Сапёры"], actors["Дозор"])
		}
	}
	post := func(orders string) {
		forum.AddPost(1, "Граф", "[приказы]"+orders+"[/приказы]")
		succeedsWith[publicjson.Sync](t, "sync")
	}
	approve := func(draft string) { succeedsWith[publicjson.Draft](t, "drafts", "approve", draft) }

	post("Половина сапёров — выдвинуться в H-4")
	for want, flag := range map[string]string{"from 1 to 19": "--strength=20", "does not have yet": "--name=застава"} {
		if got := arbiter(t, "", "--lang", "en", "battle", "split", "1", "3", flag); !strings.Contains(got.errOut, want) {
			t.Errorf("%s: %+v", flag, got)
		}
	}
	callBattle(t, "split", "1", "3")
	callBattle(t, "result", "1", "Сапёры-2", "--loss", "1")
	callBattle(t, "split", "1", "3", "--undo")
	strengths("1", 20, 0)
	callBattle(t, "split", "1", "3", "--name", "Дозор", "--strength", "8")
	callBattle(t, "result", "1", "Дозор", "--loss", "2")
	approve("1")

	post("Сапёры — присоединиться к Дозору")
	if lines := callBattle(t, "show", "2").Lines; !slices.ContainsFunc(lines, func(l publicjson.OrderLine) bool {
		return l.Standing && l.Orders[0].Unit == "Дозор"
	}) {
		t.Errorf("lines: %+v", lines)
	}
	callBattle(t, "order", "2", "Сапёры — ждать")
	callBattle(t, "order", "2", "Дозор — присоединиться к Сапёрам")
	strengths("2", 18, 0)
	approve("2")

	// Undone, the part is back with its loss counted once.
	post("Застава — ждать")
	succeedsWith[publicjson.Draft](t, "drafts", "undo", "2")
	strengths("3", 18, 0)
	callBattle(t, "order", "3", "Дозор — выдвинуться в K-4")
	strengths("3", 12, 6)
	approve("3")

	file := filepath.Join(t.TempDir(), "war.json")
	if got := arbiter(t, "", "archive", "1", "--gm", "--format", "json", "--out", file); got.code != 0 {
		t.Fatalf("%+v", got)
	}
	succeedsWith[publicjson.Closed](t, "episode", "close", "1", "--carry", "all")
	if cast := arbiter(t, "", "cast", "export", "Война").out; !strings.Contains(cast, "Дозор") || !strings.Contains(cast, "strength = 6") {
		t.Errorf("cast:\n%s", cast)
	}

	t.Chdir(t.TempDir())
	if got := arbiter(t, "", "import", file); got.code != 0 {
		t.Fatalf("%+v", got)
	}
	if svg := arbiter(t, "", "battle", "map", "--episode", "1").out; !strings.Contains(svg, "Дозор") {
		t.Errorf("the imported map lacks the part:\n%s", svg)
	}
}

func TestAWaitingOrderIsNoFaultAndNamesWhatItDrops(t *testing.T) {
	forum := openBattle(t)
	forum.AddPost(1, "Граф", "[приказы]Сапёры — выдвинуться в H-4\nСапёры — если мост цел, отойти в F-4[/приказы]")
	succeedsWith[publicjson.Sync](t, "sync")
	if shown := arbiter(t, "", "--lang", "en", "drafts", "show", "1").errOut; !strings.Contains(shown, "→ waits for the GM") {
		t.Errorf("shown:\n%s", shown)
	}
	if got := arbiter(t, "", "--lang", "en", "battle", "carry-out", "1", "4"); !strings.Contains(got.out, "It has replaced the order") {
		t.Errorf("%+v", got)
	}
}

func TestClosingCarriesADetachmentWithItsUnitAndNoTrenches(t *testing.T) {
	openBattle(t)
	callBattle(t, "order", "1", "Половина сапёров — выдвинуться в F-4")
	callBattle(t, "order", "1", "Гаубицы — обороняться")
	callBattle(t, "split", "1", "3")
	succeedsWith[publicjson.Draft](t, "drafts", "approve", "1")
	if offers := arbiter(t, "", "episode", "close", "1").errOut; !strings.Contains(offers, "Сапёры-2") || strings.Contains(offers, "dug-in") {
		t.Errorf("offered:\n%s", offers)
	}
	if got := arbiter(t, "", "--lang", "en", "episode", "close", "1", "--carry", "Сапёры:value:strength"); !strings.Contains(got.errOut, "only together") {
		t.Errorf("%+v", got)
	}
}
