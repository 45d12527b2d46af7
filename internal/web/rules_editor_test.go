package web

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"arbiter/adjudicate"
	"arbiter/internal/game"
	"arbiter/storage"
)

const rainForm = "/campaigns/1/rules/edit/percent.factor?thing=rain"

func TestRulesEditorTriesWithoutSaving(t *testing.T) {
	s := begun(t, "percent")
	page := s.get(rainForm).want(200, "−5").press("#try", "value", "-15").want(200, "−15", "Odds as Strength varies")
	page.wantField("value", "-15")
	if rows := page.Find(".odds-chart tr").Length(); rows != 10 || s.campaign().Rules.Text != "" {
		t.Errorf("the chart has %d rows, and the rules are %q", rows, s.campaign().Rules.Text)
	}
	page.press("#save").want(200, "Saved")
	s.get("/campaigns/1/rules/edit?q=downpour").want(200, "rain", "−15", "!snow")
}

func TestRulesEditorRefusesAndKeepsWhatWasTyped(t *testing.T) {
	s := begun(t, "percent")
	const refused = http.StatusUnprocessableEntity
	s.get(rainForm).press("#save").want(refused, "nothing to save")
	page := s.get(rainForm).press("#save", "value", "<b>lots", "name", "drizzle").want(refused)
	page.wantField("value", "<b>lots").wantField("name", "drizzle")
	if page.Find("label:has([name=value]) .mistake").Length() != 1 {
		t.Errorf("no mistake at the field: %s", page.words())
	}
	s.get("/campaigns/1/rules/edit/value?thing=charisma").press("#remove").want(refused, "Skills › Command")

	stale, unrelated := s.get(rainForm), s.get("/campaigns/1/rules/edit/percent.factor?thing=fog")
	s.get(rainForm).press("#save", "value", "-20").want(200)
	stale.press("#save", "value", "-1").want(http.StatusConflict, "out of date").wantField("value", "-1")
	unrelated.press("#save", "value", "-30").want(200)
	stale = s.get(rainForm).wantField("value", "-20")
	s.get(rainForm).press("#remove").want(200)
	stale.press("#save", "value", "-2").want(http.StatusConflict).wantField("value", "-2")
	s.get(rainForm).want(http.StatusNotFound)
}

func TestRulesEditorChartsAMoveOfEveryGame(t *testing.T) {
	for _, name := range adjudicate.Names() {
		s := begun(t, name)
		for _, link := range s.get("/campaigns/1/rules/edit").want(200).Find(".shelf .add, .shelf li:first-child a, a.card").EachIter() {
			s.get(link.AttrOr("href", "")).want(200)
		}
		form := s.get("/campaigns/1/rules/edit/value").press("#save", "name", "Pluck", "min", "0", "max", "3").want(200).
			Find("[data-kind=move] .add")
		page := s.get(form.AttrOr("href", "")).press("#try", "name", "Dare it", "stats", "pluck").want(200, "Mirra — Dare it")
		if page.Find("[name=roll][value='2d6'], [name='tier.1.from'][value='7'], [name='tier.1.name'][value=success]").Length() < 3 {
			continue // it starts from the game's own dice
		}
		// 2d6 reaches 7 in 21 throws of 36, and 4 in 33.
		if chart := page.Find(".odds-chart").Text(); !strings.Contains(chart, "success 58%") || !strings.Contains(chart, "success 92%") {
			t.Errorf("%s: the chart says %s", name, chart)
		}
	}
}

// ruledOn posts an action on the harbour's forum, and returns its ruling in the draft.
func ruledOn(s *site, action string) game.Ruling {
	s.t.Helper()
	s.forum.AddPost(1, "Jay", "[действие]"+action+"[/действие]")
	s.sync()
	rulings := stored(s, func(tx *storage.Tx) (storage.Draft, error) { return tx.OpenDraft(1) }).Reply.Verdict.Rulings
	if len(rulings) == 0 {
		s.t.Fatalf("%s was not ruled", action)
	}
	return rulings[len(rulings)-1]
}

func TestBrowserSetsUpAGameInRussianWithNoTOML(t *testing.T) {
	s := begun(t, "percent")
	b := s.browse()
	b.open("/language/ru?back=/campaigns/1/rules")
	b.click("#edit-rules")
	b.see("main", "Факторы")
	b.look("rules-list")
	b.fill("[name=q]", "дождь")
	b.click("#find")
	b.click(".shelf[open] li a")
	b.fill("[name=value]", "−15")
	b.click("#try")
	b.see("#trial", "−15")
	b.look("rules-factor")
	b.click("#save")
	b.see(".flash", "Сохранено")
	rain := ruledOn(s, "Лезу на стену; Ловкость ×2; верёвка +40; дождь")
	if !slices.ContainsFunc(rain.Terms, func(term game.Term) bool { return term.ID == "rain" && term.Value == -15 }) {
		t.Errorf("in the rain: %+v", rain.Terms)
	}

	b.click("[data-kind=move] summary")
	b.click("[data-kind=move] .add")
	b.fill("[name=name]", "Перевести дух")
	b.fill("[name=roll]", "1d")
	b.fill("[name='tier.1.from']", "5")
	b.fill("[name='tier.1.text']", "Дыхание выровнялось.")
	b.click("details:has(> div > div [name='tier.1.effects.0.what']) > summary")
	b.choose("[name='tier.1.effects.0.what']", "set:luck")
	b.fill("[name='tier.1.effects.0.amount']", "9")
	b.click("#save")
	b.until(`document.querySelector("label:has([name=roll]) .mistake")`)
	b.look("rules-mistake")
	b.fill("[name=roll]", "1d4+4")
	b.click("#try")
	b.see("#trial", "Дыхание выровнялось.")
	b.look("rules-move")
	b.click("#save")
	b.see(".flash", "Сохранено")
	rest := ruledOn(s, "Перевести дух")
	isLuck := func(e game.Effect) bool { return e.Key == "luck" }
	if rest.Outcome.ID != "success" || *rest.Total != rest.Faces()[0]+4 || !slices.ContainsFunc(rest.Effects, isLuck) {
		t.Errorf("the new move: %+v", rest)
	}

	b.open("/campaigns/1/rules")
	b.look("rules-page")
	b.click("a[href$='/rules/new']")
	b.fill("[name=game-name]", "Туманы")
	b.fill("[name=stats]", "Хватка, Чутьё")
	b.click("#preview-game")
	b.click("#save-game")
	b.click("#to-editor")
	b.click("[data-kind=clause] summary")
	b.click("[data-kind=clause] .add")
	b.fill("[name=name]", "густой туман")
	b.click("#save")
	b.see(".flash", "Сохранено")
	b.click("[data-kind=move] summary")
	b.click("[data-kind=move] li a")
	b.click("details:has(> div > div [name^='bonus:']) > summary")
	b.fill("[name='bonus:густой_туман']", "−2")
	b.click("#try")
	b.see("#trial", "Шансы при разных значениях: Хватка")
	b.look("rules-own-move")
	b.click("#save")
	b.see(".flash", "Сохранено")
	b.open("/campaigns/1/cast")
	const mirra = `[...document.querySelectorAll(".sheet-cards h3 a")].find(a => a.innerText == "Mirra")`
	b.open(evaluate[string](b, mirra+`.getAttribute("href")`))
	b.fill("[name='value:хватка']", "3")
	b.fill("[name='value:чутьё']", "1")
	b.click("#save")
	b.see(".flash", "Сохранено")
	check := ruledOn(s, "Проверка; Хватка; густой туман")
	total, want := check.Faces()[0]+check.Faces()[1]+3-2, "failure"
	if total >= 10 {
		want = "success"
	} else if total >= 7 {
		want = "partial"
	}
	if *check.Total != total || check.Outcome.ID != want || check.Terms[1].Label.RU != "густой туман" {
		t.Errorf("in the new game, want %d and %s: %+v", total, want, check)
	}
}
