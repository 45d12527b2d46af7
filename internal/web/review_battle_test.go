package web

import (
	"net/http"
	"slices"
	"testing"

	"arbiter/internal/castfile"
	"arbiter/internal/demo/localforum"
	"arbiter/internal/desk/watch"
	"arbiter/internal/msg"
	"arbiter/storage"
)

const skirmishCast = `
[[actor]]
name = "Егеря"
kind = "unit"
player = "Иволга"
side = "Запад"
sector = "B-2"

[[actor]]
name = "Гусары"
kind = "unit"
player = "Иволга"
side = "Запад"
sector = "B-3"

[[actor]]
name = "Застава"
kind = "unit"
player = "Граф"
side = "Восток"
sector = "G-5"
`

func newSkirmish(t *testing.T) table {
	t.Helper()
	s := emptySite(t, Options{Demo: true})
	cast, err := castfile.Parse("cast.toml", []byte(skirmishCast))
	must(t, err)
	topic := s.forum.AddTopic("Стычка")
	s.forum.AddPost(topic, "Мастер", "Жду приказов.")
	_, err = s.desk.Watch.Add(t.Context(), watch.Request{URL: s.forumURL + localforum.TopicPath(topic), Campaign: "Война",
		Rules: storage.Rules{Name: "percent", Options: map[string]string{"standing-orders": "true"}},
		Cast:  cast, GMs: []string{"Мастер"}, Language: msg.RU})
	must(t, err)
	s.sync()
	return table{s, topic}
}

func TestTheQueueAwaitsACommanderWhoWasSilentLastRound(t *testing.T) {
	g := newSkirmish(t)
	g.write("Иволга", "[приказы]Егеря — ждать[/приказы]")
	g.write("Мастер", g.review().press("#approve").want(http.StatusOK).Find("#bbcode-1").Text())
	queue, err := g.desk.Queue.Waiting(t.Context())
	must(t, err)
	if owing := queue.Episodes[0].Owing; !slices.Equal(owing, []string{"Иволга", "Граф"}) {
		t.Errorf("awaited: %v", owing)
	}
}

func TestTheBattleFormsClearAFieldAndBringAUnitOfAnyType(t *testing.T) {
	g := newSkirmish(t)
	g.write("Иволга", "[приказы]Егеря — ждать[/приказы]")
	g.review().press("#unit-0 button", "loss", "5", "sector", "C-2").want(http.StatusOK)
	g.review().press("#unit-0 button", "sector", "").want(http.StatusOK)
	if call := g.stored().Work.Battle.Results["Егеря"]; call.Sector != "" || call.Loss == nil {
		t.Errorf("ruled: %+v", call)
	}
	if g.review().Find("[name=type] [value=air]").Length() != 1 {
		t.Error("only the types on the field are offered")
	}
	g.review().press("#add-event button", "joiner", "Соколы", "type", "air", "side", "Запад").want(http.StatusOK)
	if units := g.stored().Reply.Verdict.Battle.Units; len(units) != 4 || units[3].Type.ID != "air" {
		t.Errorf("units: %+v", units)
	}
}

func TestBrowserTakesABattlesOffersOnAPhone(t *testing.T) {
	g := newSkirmish(t)
	g.write("Иволга", "[приказы]Половина егерей — выдвинуться в F-2\nГусары — если застава отойдёт, выдвинуться в E-3[/приказы]")
	g.desk.Config.Language = msg.RU
	b := g.browse()
	b.resize(390, 844, "light")
	b.open("/drafts/1")
	b.look("battle-offers")
	b.click(".condition [name=on]")
	b.see(".condition", "Условие выполнено")
	b.fill(".split [name=name-0]", "Дозор")
	b.click(".split button")
	b.see("#unit-3", "Дозор")
	b.look("battle-offers-taken")
	b.click("#approve")
	b.until(`document.getElementById("bbcode-1")?.value.includes("Дозор")`)

	b.open("/episodes/1/draft")
	b.see("#standing", "Гусары")
	b.click("#standing li .danger")
	b.see("#standing", "Приказ отменён")
	b.look("battle-standing")
	if units := g.stored().Reply.Verdict.Battle.Units; units[1].To != "C-3" || units[3].To != "D-2" {
		t.Errorf("units: %+v", units)
	}
}
