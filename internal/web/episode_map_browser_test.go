package web

import (
	"fmt"
	"slices"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// onPhone makes the tab a touch screen 390 pixels wide.
func (b *tab) onPhone() {
	b.t.Helper()
	b.resize(390, 844, "light")
	screen := emulation.SetTouchEmulationEnabledParams{Enabled: true, MaxTouchPoints: 2}
	_, err := chromedp.Call(b.ctx, emulation.SetTouchEmulationEnabled, screen)
	must(b.t, err)
}

func (b *tab) middleOf(selector string) *input.TouchPoint {
	b.t.Helper()
	at := evaluate[[2]float64](b, fmt.Sprintf(
		`(box => [box.x + box.width / 2, box.y + box.height / 2])(document.querySelector(%q).getBoundingClientRect())`, selector))
	return &input.TouchPoint{X: at[0], Y: at[1]}
}

// swipe puts fingers down at the first points, moves them through the others, and lifts them.
func (b *tab) swipe(path ...[]*input.TouchPoint) {
	b.t.Helper()
	send := func(event input.DispatchTouchEventParams) {
		_, err := chromedp.Call(b.ctx, input.DispatchTouchEvent, event)
		must(b.t, err)
	}
	send(input.DispatchTouchEventParams{Type: "touchStart", TouchPoints: path[0]})
	for _, points := range path[1:] {
		send(input.DispatchTouchEventParams{Type: "touchMove", TouchPoints: points})
	}
	send(input.DispatchTouchEventParams{Type: "touchEnd", TouchPoints: []*input.TouchPoint{}})
	b.until(`(window.frameSeen = false, requestAnimationFrame(() => (window.frameSeen = true)), true)`)
	b.until(`window.frameSeen !== false`)
}

// touch taps an element, or drags a finger from it across others.
func (b *tab) touch(selectors ...string) {
	b.t.Helper()
	b.until(fmt.Sprintf(`document.querySelector(%q).scrollIntoView({block: "center"}) ?? true`, selectors[0]))
	var path [][]*input.TouchPoint
	for _, selector := range selectors {
		path = append(path, []*input.TouchPoint{b.middleOf(selector)})
	}
	b.swipe(path...)
}

func sector(name string) string { return `[data-sector="` + name + `"]` }

func (b *tab) pick(name, value string) {
	b.t.Helper()
	selector := fmt.Sprintf("[name=%s][value=%s]", name, value)
	b.touch(selector)
	b.until(fmt.Sprintf(`document.querySelector(%q).checked`, selector))
}

func (b *tab) enlist(name, kind, side, player, at string) {
	b.t.Helper()
	b.fill("#unit-name", name)
	b.choose("#unit-type", kind)
	b.fill("#unit-side", side)
	b.fill("#unit-players", player)
	b.touch(sector(at))
	b.until(fmt.Sprintf(`document.querySelector(%q)`, sector(at)+" .counter"))
}

func (b *tab) saveMap() {
	b.t.Helper()
	b.touch("#map-save")
	b.until(`document.querySelector("#edit-map")`)
}

func TestBrowserDrawsABattleByTouchAndCarriesItsLossesOver(t *testing.T) {
	w := newWar(t, msg.RU)
	b := w.browse()
	b.onPhone()
	b.open("/episodes/1/scene")
	b.touch("#draw-map")
	b.fill("#map-width", "12")
	b.fill("#map-height", "12\t")
	b.until(`document.querySelectorAll(".sector").length == 144`)
	if evaluate[bool](b, `(frame => frame.scrollWidth > frame.clientWidth)(document.querySelector("#board-frame"))`) {
		t.Error("12 columns do not fit a phone")
	}

	b.pick("tool", "paint")
	b.pick("terrain", "river")
	b.touch(sector("F-1"), sector("F-6"), sector("F-12"))
	b.pick("terrain", "bridge")
	b.touch(sector("F-5"))
	b.touch(sector("A-1"))
	b.touch("#map-undo")
	b.until(`document.querySelector('[data-sector="A-1"]').textContent == ""`)
	b.pick("tool", "place")
	b.fill("#place-name", "Чёрный бор")
	b.choose("#place-terrain", "forest")
	b.touch(sector("I-9"), sector("K-9"))
	b.pick("tool", "unit")
	b.enlist("Вихрь", "armor", "Запад", "Jay", "B-2")
	b.enlist("Застава", "infantry", "Восток", "Flint", "G-5")
	b.touch(sector("B-2"), sector("C-4"), sector("D-5"))
	b.pick("tool", "mines")
	b.fill("#mines-side", "восток")
	b.touch(sector("H-2"))

	// What is drawn outlasts a reload and a desk that does not answer.
	b.open("/episodes/1/battle/edit")
	b.see("#map-restored", "несохранённый")
	w.down.Store(true)
	b.touch("#map-save")
	b.click(".refusal")
	w.down.Store(false)
	b.pick("tool", "unit")
	b.look("map-units")
	b.pick("tool", "paint")
	b.look("map-paint")
	b.onPhone()
	b.saveMap()

	drawn := w.drawing(1)
	if len(drawn.Patches) != 12 || !slices.Contains(drawn.Patches, game.Patch{At: game.Square{Col: 6, Row: 5}, Terrain: "bridge"}) ||
		len(drawn.Places[0].Squares) != 3 ||
		!slices.Equal(drawn.Mines, []game.DrawnMines{{At: game.Square{Col: 8, Row: 2}, Side: "Восток"}}) {
		t.Fatalf("drawn: %+v", drawn)
	}

	for round, order := range []string{"Вихрь — выдвинуться к мосту", "Вихрь — атаковать заставу", "Вихрь — атаковать заставу"} {
		w.orders(1, "Jay", order)
		w.orders(1, "Flint", "Застава — обороняться")
		b.open("/episodes/1/draft")
		b.until(`delete sessionStorage.tap`) // rounds come faster here than a second tap is believed
		b.touch("#approve")
		b.until(`document.querySelector("#bbcode-1")`)
		if at := w.state().Actor("Вихрь").Sector; round == 0 && at != "F-5" {
			t.Fatalf("the march to the bridge ended in %s", at)
		}
	}
	left := w.state().Actor("Застава").Values["strength"]
	if rounds := w.state().Scene.Values[game.BattleRoundKey]; rounds != 3 || left >= 100 || left == 0 {
		t.Fatalf("after %d rounds the outpost has %d", rounds, left)
	}

	b.open("/episodes/1/close")
	b.until(`document.querySelector('[value="Застава:value:strength"]').checked`)
	b.touch("#close")
	b.until(`document.querySelector("#reopen")`)
	if sheet := w.campaign().Sheets.Actor("Застава"); sheet.Values["strength"] != left || sheet.Sector != "" {
		t.Errorf("the sheet is %+v, want strength %d and no sector", sheet, left)
	}

	b.open("/episodes/2/battle/edit")
	b.touch("#map-copy")
	b.until(`document.querySelectorAll(".counter").length == 2`)
	b.saveMap()
	copied := w.drawing(2)
	if copied.Width != 12 || !slices.Equal(copied.Patches, drawn.Patches) || copied.Places[0].Name != "Чёрный бор" ||
		copied.Units[1].Strength != left {
		t.Errorf("copied: %+v", copied)
	}
}

func TestBrowserScrollsALargeMapWithoutPaintingIt(t *testing.T) {
	w := newWar(t, msg.EN)
	b := w.browse()
	b.onPhone()
	b.open("/episodes/1/battle/edit")
	b.fill("#map-width", "24")
	b.fill("#map-height", "30\t")
	b.pick("tool", "paint")
	b.until(`document.querySelector("#board-frame").scrollIntoView({block: "center"}) ?? true`)
	fingers := func(one, other string) []*input.TouchPoint {
		points := []*input.TouchPoint{b.middleOf(sector(one)), b.middleOf(sector(other))}
		points[0].ID, points[1].ID = new(0.0), new(1.0)
		return points
	}
	b.swipe(fingers("H-9", "J-9"), fingers("E-6", "G-6"), fingers("B-3", "D-3"))
	b.until(`(frame => frame.scrollLeft > 100 && frame.scrollTop > 100)(document.querySelector("#board-frame"))`)
	painted := evaluate[string](b, `[...document.querySelectorAll(".sector")].map(sector => sector.textContent).join("")`)
	if painted != "" {
		t.Errorf("scrolling painted %q", painted)
	}
	b.look("map-large")

	b.click(sector("M-12"))
	b.click("#map-save")
	b.click("#edit-map")
	if d := w.drawing(1); d.Height != 30 || len(d.Patches) != 1 || d.Patches[0].At != (game.Square{Col: 13, Row: 12}) {
		t.Errorf("the mouse drew %+v", d)
	}
	b.click("#map-earlier")
	b.until(`document.querySelectorAll(".sector").length == 100`)
}

func TestBrowserChangesASavedMapWithTheMouse(t *testing.T) {
	w := newWar(t, msg.EN)
	blank, drawn := w.drawing(1), w.drawing(1)
	drawn.Patches = []game.Patch{{At: game.Square{Col: 1, Row: 1}, Terrain: "hill"}}
	drawn.Places = []game.DrawnPlace{{Key: "@mill", Name: "Mill", Squares: []game.Square{{Col: 2, Row: 2}}}}
	for row, name := range []string{"Lancers", "Pikes", "Guns"} {
		at := game.Square{Col: 9, Row: row + 1}
		drawn.Units = append(drawn.Units, game.DrawnUnit{Name: name, Type: "infantry", Side: "West", Strength: 9, At: at})
	}
	w.save(blank, drawn).want(200, "!error")
	b := w.browse()
	b.open("/episodes/1/battle/edit")
	b.fill("#map-width", "8\t")
	b.click("#map-save")
	b.see(".refusal", "Lancers (I-1)")
	b.click(".refusal")
	b.click("#map-undo")

	b.click("[name=tool][value=erase]")
	b.click(sector("A-1"))
	b.click("[name=tool][value=place]")
	b.choose("#place-list", "@mill")
	b.click("#place-hidden")
	b.fill("#place-name", "Old Mill")
	b.click(sector("B-3"))
	b.click("[name=tool][value=unit]")
	for _, step := range []string{sector("I-1"), sector("C-4"), sector("I-2"), "#unit-remove", sector("I-3"), "#unit-off", "#map-save"} {
		b.click(step)
	}
	b.until(`document.querySelector("#edit-map")`)

	d := w.drawing(1)
	if mill := d.Places[0]; d.Width != 10 || d.Patches != nil || mill.Name != "Old Mill" || !mill.Hidden || len(mill.Squares) != 2 {
		t.Errorf("the ground is %+v", d)
	}
	if len(d.Units) != 2 || d.Units[0].At != (game.Square{Col: 3, Row: 4}) || d.Units[1].Name != "Guns" || d.Units[1].At.Col != 0 {
		t.Errorf("the units are %+v", d.Units)
	}
}

func TestBrowserEditorShowsWhatThePictureWill(t *testing.T) {
	b := newWar(t, msg.RU).browse()
	b.onPhone()
	b.open("/episodes/1/battle/edit")
	b.pick("tool", "paint")
	b.touch(sector("A-1"))
	b.until(`document.querySelector('[data-sector="A-1"]').textContent == "лес"`)
	b.pick("terrain", "river")
	b.touch(sector("B-2"))
	b.pick("tool", "place")
	b.fill("#place-name", "Лаз")
	b.choose("#place-terrain", "ford")
	b.touch(sector("B-2"))
	b.until(`document.querySelector('[data-sector="B-2"] .ground').textContent == "бро"`)
	b.pick("tool", "unit")
	b.enlist("Рыцари", "cavalry", "Корона", "Jay", "C-3")
	colour := game.NewLegend([]string{"Корона"}).Colours["Корона"]
	b.until(fmt.Sprintf(`document.querySelector(".counter").style.getPropertyValue("--side") == %q`, colour))
	b.pick("tool", "paint")
	b.look("map-shelves")
}

func TestBrowserHoldsSaveBackAfterAClash(t *testing.T) {
	w := newWar(t, msg.EN)
	b := w.browse()
	b.onPhone()
	b.open("/episodes/1/battle/edit")
	b.pick("tool", "paint")
	b.touch(sector("A-1"))
	b.see(sector("A-1"), "for")
	was, other := w.drawing(1), w.drawing(1)
	other.Patches = []game.Patch{{At: game.Square{Col: 1, Row: 1}, Terrain: "hill"}}
	w.save(was, other).want(200, "!error")
	b.touch("#map-save")
	b.until(`document.querySelector(".refusal") && document.querySelector("#map-save").disabled`)
	b.until(`!document.querySelector("#map-save").disabled`)
}
