package web

import (
	"net/http"
	"testing"
)

func TestARewordingOffersItsWord(t *testing.T) {
	for _, c := range []struct{ tag, reworded, word, means string }{
		{"seize; target: Lookout; weapon: boomstick", "seize; target: Lookout; weapon: rifle", "boomstick", "rifle"},
		{"seize; target: the tin hat; weapon: rifle", "seize; target: the Lookout; weapon: rifle", "tin hat", "Lookout"},
		{"yoink; target: Lookout; weapon: rifle", "seize; target: Lookout; weapon: rifle", "yoink", "Seize"},
		{"seize; target: Lookout; boomstick", "seize; target: Lookout; weapon: rifle", "boomstick", "rifle"},
		{"seize: my boomstick; target: Lookout", "seize: my boomstick; target: Lookout; weapon: rifle", "boomstick", "rifle"},
		// A word that means something, a correction of two things, one that changes nothing, and a guess confirmed teach nothing.
		{"I shoot while the Lookout sleeps", "I shoot while the Lookout sleeps; target: Lookout", "", ""},
		{"seize; target: Vesh; weapon: rifle", "seize; target: Lookout; weapon: rifle", "", ""},
		{"seize; target: tin hat; weapon: boomstick", "seize; target: Lookout; weapon: rifle", "", ""},
		{"seize the pump; target: Lookout; weapon: rifle", "seize the rifle; target: Lookout; weapon: rifle", "", ""},
	} {
		t.Run(c.tag, func(t *testing.T) {
			g := newTable(t)
			g.write("Jay", "[action]"+c.tag+"[/action]")
			page := g.review().press("[id^=reread] button", "text", c.reworded).want(http.StatusOK)
			word, means := page.Find(".lesson [name=word]").AttrOr("value", ""), page.Find(".lesson [name=means]").AttrOr("value", "")
			if word != c.word || means != c.means {
				t.Errorf("offers %q for %q:\n%s", word, means, page.words())
			}
		})
	}
}

func TestAnAddedClauseExplainsTheOneUnknownWord(t *testing.T) {
	for tag, word := range map[string]string{"проверка: из пукалки; Сила": "пукалки", "проверка: лихо из пукалки; Сила": ""} {
		g := percentTable(t)
		g.write("mirra", "[действие]"+tag+"[/действие]")
		page := g.review().press("[id^=reread] button", "text", tag+"; оружие: карабин").want(http.StatusOK)
		if got := page.Find(".lesson [name=word]").AttrOr("value", ""); got != word {
			t.Errorf("%s: offers %q, want %q:\n%s", tag, got, word, page.words())
		}
	}
}

func TestARememberedWordIsReadEverywhere(t *testing.T) {
	const tag = "[action]yoink; target: Lookout; weapon: rifle[/action]"
	g := newTable(t)
	g.write("Jay", tag)
	g.write("Jay", "Again. [action]yoink; target: Vesh; weapon: rifle[/action]")
	g.write("Flint", "Vesh grins.\n((yoink the Lookout))")
	page := g.review().press("[id^=reread] button", "text", "seize; target: Lookout; weapon: rifle")
	faces := page.Find(first + " .throws").Text()

	page = page.press(".lesson button").want(http.StatusOK, "“yoink” now means “Seize”")
	page.wantText(".lesson", "")
	page.wantText(`[id="p3.1"].unread h3`, "Orra · Seize → Vesh")
	page.wantText("#post-4 .suggestion h3", "Vesh · Seize → Lookout")
	page = page.press(first + " .reset")
	page.wantText(first+" h3", "Orra · Seize → Lookout")
	if got := page.Find(first + " .throws").Text(); got != faces {
		t.Errorf("the dice went from %q to %q", faces, got)
	}

	must(t, g.desk.Campaigns.Share(t.Context(), 1, true))
	secret, err := g.desk.Campaigns.ShareSecret(t.Context(), 1)
	must(t, err)
	players, err := g.desk.Players.Open(t.Context(), secret, 0)
	must(t, err)
	checked, err := players.Check("Jay", tag)
	must(t, err)
	if r := checked[0].Ruling; r == nil || r.Move.ID != "seize" {
		t.Errorf("the players' checker has %+v", checked)
	}

	list := g.get("/campaigns/1/aliases")
	list.wantText("#aliases .grow", "yoink → Seize")
	list.press("#aliases button").want(http.StatusOK, "None yet")
	g.review().want(http.StatusOK, "!Orra · Seize")
}

func TestAnAliasNamesASkillBareOrInItsClause(t *testing.T) {
	g := percentTable(t)
	g.get("/campaigns/1/aliases").press("#add-alias", "word", "пальба", "means", "стрельба").want(http.StatusOK)
	g.write("mirra", "[действие]проверка; пальба[/действие] [действие]проверка; навык: пальба[/действие]")
	g.review().wantText(".term[value=skill]", "Shooting +45|Shooting +45")
}

func TestAnAliasIsRefusedWithItsCause(t *testing.T) {
	g := newTable(t)
	add := func(word, means string) answer {
		return g.get("/campaigns/1/aliases").press("#add-alias", "word", word, "means", means)
	}
	add("boomstick", "Rifle").want(http.StatusOK)
	add("Boomstick", "rifle").wantText("#aliases .grow", "boomstick → rifle")
	for _, c := range [][3]string{
		{"zapper", "laser", "is called “laser”"},
		{"Vesh", "rifle", "“Vesh” already means “Vesh”"},
		{"seize", "rifle", "already means “Seize”"},
		{"boomstick", "Lookout", "already remembered as “rifle”"},
		{"with the", "rifle", "a little word"},
		{"12", "rifle", "a number"},
		{"a; b", "rifle", "one word or a short phrase"},
		{"", "rifle", "one word or a short phrase"},
	} {
		add(c[0], c[1]).want(http.StatusUnprocessableEntity, c[2]).wantText("#aliases .grow", "boomstick → rifle")
	}
}
