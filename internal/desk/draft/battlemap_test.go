package draft

import (
	"slices"
	"strings"
	"testing"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

func at(col, row int) game.Square { return game.Square{Col: col, Row: row} }

func (tb *table) stateAs(view View) game.State {
	state, err := tb.State(tb.t.Context(), tb.episode, view)
	tb.Must(err)
	return state
}

func (tb *table) drawn() game.Drawing {
	return get(tb, func(tx *storage.Tx) (d game.Drawing, err error) {
		r, err := tb.load(tx, tb.episode)
		if err == nil {
			d, _ = r.book.Drawing(r.state())
		}
		return d, err
	})
}

func (tb *table) tryDraw(change func(*game.Drawing)) error {
	was, drawn := tb.drawn(), tb.drawn()
	change(&drawn)
	return tb.Redraw(tb.t.Context(), tb.episode, "", was, drawn)
}

func (tb *table) draw(change func(*game.Drawing)) {
	tb.t.Helper()
	tb.Must(tb.tryDraw(change))
}

func (tb *table) order(author, text string) storage.Draft {
	tb.post(author, "[приказы]"+text+"[/приказы]")
	return tb.approve()
}

func (tb *table) sectorOf(unit string) string { return tb.stateAs(Whole).Actor(unit).Sector }

// crossing has a river down column D of six, with bridges in D-2 and D-5, a regiment in B-2 and sappers in E-2.
func crossing(t *testing.T) *table {
	tb := newTable(t)
	tb.draw(func(d *game.Drawing) {
		d.Width, d.Height = 6, 6
		river := game.DrawnPlace{Key: "@river", Name: "Сож", Terrain: "river"}
		for row := 1; row <= 6; row++ {
			river.Squares = append(river.Squares, at(4, row))
		}
		d.Places = []game.DrawnPlace{river}
		d.Patches = []game.Patch{{At: at(4, 2), Terrain: "bridge"}, {At: at(4, 5), Terrain: "bridge"}}
		d.Units = []game.DrawnUnit{
			{Name: "Полк", Type: "infantry", Side: "Запад", Strength: 100, Players: []string{"Мира"}, At: at(2, 2)},
			{Name: "Сапёры", Type: "engineers", Side: "Восток", Strength: 20, Players: []string{"Олег"}, At: at(5, 2)},
		}
	})
	return tb
}

func TestAPlaceOfManySectorsMeansItsNearest(t *testing.T) {
	for order, want := range map[string]string{"к Сожу": "D-6", "к реке": "D-6", "в лес": "B-6", "к мосту": "D-5"} {
		tb := crossing(t)
		tb.draw(func(d *game.Drawing) {
			d.Units[0].At = at(3, 6)
			d.Patches = append(d.Patches, game.Patch{At: at(1, 1), Terrain: "forest"}, game.Patch{At: at(2, 6), Terrain: "forest"})
		})
		problems := tb.order("Мира", "Полк — выдвинуться "+order).Reply.Verdict.Problems
		if got := tb.sectorOf("Полк"); got != want || len(problems) > 0 {
			t.Errorf("«%s» led to %s, want %s: %v", order, got, want, problems)
		}
	}
}

func TestTheEasiestGoingInASectorCounts(t *testing.T) {
	for destroyed, want := range map[bool]string{false: "E-1", true: "D-1"} {
		tb := crossing(t)
		tb.draw(func(d *game.Drawing) {
			d.Patches = []game.Patch{{At: at(4, 1), Terrain: "bridge", Destroyed: destroyed}}
			d.Units = []game.DrawnUnit{{Name: "Вихрь", Type: "armor", Side: "Запад", Strength: 50, Players: []string{"Мира"}, At: at(3, 1)}}
		})
		tb.order("Мира", "Вихрь — идти в F-1")
		tb.equal(tb.sectorOf("Вихрь"), want)
	}
}

func TestOneChargeTakesOneBridge(t *testing.T) {
	tb := crossing(t)
	tb.post("Олег", "[приказы]Сапёры — ждать[/приказы]")
	tb.edit(CallEvent(game.EventCall{Kind: "sabotage", Sector: "D-2"}))
	tb.approve()
	tb.equal(tb.drawn().Patches, []game.Patch{{At: at(4, 2), Terrain: "bridge", Destroyed: true}, {At: at(4, 5), Terrain: "bridge"}})
	tb.draw(func(d *game.Drawing) { d.Patches[0].Destroyed = false })
	tb.equal(tb.drawn().Patches[0].Destroyed, false)
}

func TestMinesSpareTheirSideAndStaySecret(t *testing.T) {
	tb := crossing(t)
	tb.Refused(tb.tryDraw(func(d *game.Drawing) { d.Mines = []game.DrawnMines{{At: at(3, 2)}} }), "map.mines-side")
	tb.draw(func(d *game.Drawing) {
		d.Mines = []game.DrawnMines{{At: at(3, 2), Side: "восток"}, {At: at(5, 3), Side: "Восток"}}
		d.Places = append(d.Places, game.DrawnPlace{Key: "@lair", Name: "Логово", Hidden: true, Squares: []game.Square{at(6, 6)}})
	})
	tb.post("Олег", "[приказы]Сапёры — идти в E-3[/приказы]")
	tb.order("Мира", "Полк — идти в C-2")
	whole, public := tb.stateAs(Whole), tb.stateAs(Public)
	if whole.Actor("Сапёры").Values["strength"] != 20 || whole.Actor("Полк").Values["strength"] == 100 {
		t.Errorf("the mines left %+v", whole.Actors)
	}
	if len(public.Places) != 1 || strings.Contains(strings.Join(public.Scene.Tags, " "), "E-3") {
		t.Errorf("players know of %+v and %v", public.Places, public.Scene.Tags)
	}
}

func TestASheetsMinefieldIsFoundASectorAtATime(t *testing.T) {
	tb := newTable(t)
	tb.changeCampaign(func(c *storage.Campaign) {
		c.Sheets.Actors = []game.Actor{{Name: "Полк", Kind: game.Unit, Side: "Запад", Sector: "B-2", Players: []string{"Мира"}}}
		c.Sheets.Places = []game.Place{{Name: "Полоса", Sector: "C-2", Sectors: []string{"C-8"}, Tags: []string{"mines", "side:Восток"}}}
	})
	tb.order("Мира", "Полк — идти в C-2")
	want := []game.DrawnMines{{At: at(3, 2), Side: "Восток", Found: true}, {At: at(3, 8), Side: "Восток"}}
	tb.equal(tb.drawn().Mines, want)
	if known := tb.stateAs(Public).Places; len(known) != 1 || !slices.Equal(known[0].AllSectors(), []string{"C-2"}) {
		t.Errorf("players know of %+v", known)
	}

	// The editor starts from the campaign's ground as the battle has left it.
	tb.draw(func(*game.Drawing) {})
	tb.equal(tb.drawn().Mines, want)
	tb.equal(tb.sectorOf("Полк"), "C-2")
}

func TestTheEdgeBoundsAMap(t *testing.T) {
	tb := crossing(t)
	tb.draw(func(d *game.Drawing) { d.Units[0].At, d.Units[1].At = at(5, 6), at(6, 6) })
	tb.post("Мира", "[приказы]Полк — идти в E-9[/приказы]")
	if problems := tb.open().Reply.Verdict.Problems; len(problems) == 0 {
		t.Error("a sector beyond the edge raises no problem")
	}
	tb.order("Олег", "Сапёры — отступить")
	for _, u := range tb.drawn().Units {
		if !tb.drawn().Ground().Holds(u.At) {
			t.Errorf("%s has left the map", u.Name)
		}
	}
	err := tb.tryDraw(func(d *game.Drawing) { d.Width = 4 })
	if tb.Refused(err, "map.beyond-edge"); !strings.Contains(msg.Explain(err).RU, "Полк (E-6)") {
		t.Errorf("refused with %v", err)
	}
	tb.Refused(tb.tryDraw(func(d *game.Drawing) { d.Cyrillic = true }), "map.letters-fixed")
	tb.Refused(tb.RemoveMap(t.Context(), tb.episode, ""), "map.fought")
}

func TestSavingTwiceMakesAUnitOnce(t *testing.T) {
	tb := newTable(t)
	was, drawn := tb.drawn(), tb.drawn()
	drawn.Units = []game.DrawnUnit{{Name: "Дозор", Type: "recon", Side: "Запад", Strength: 10, At: at(1, 1)}}
	for range 2 {
		tb.Must(tb.Redraw(t.Context(), tb.episode, "", was, drawn))
	}
	tb.equal(len(tb.drawn().Units), 1)
	tb.equal(len(tb.stored().Play.EarlierMap.Units), 0)
}

func TestADrawingsFaultsAreNamed(t *testing.T) {
	tb := crossing(t)
	recruit := func(name, kind, side string, strength int) func(*game.Drawing) {
		return func(d *game.Drawing) {
			d.Units = append(d.Units, game.DrawnUnit{Name: name, Type: kind, Side: side, Strength: strength})
		}
	}
	for key, change := range map[string]func(*game.Drawing){
		"map.bad-size":         func(d *game.Drawing) { d.Width = 27 },
		"map.no-terrain":       func(d *game.Drawing) { d.Patches[0].Terrain = "custard" },
		"map.enemies-together": func(d *game.Drawing) { d.Units[0].At = d.Units[1].At },
		"map.unit-gone":        func(d *game.Drawing) { d.Units[0].ID = "nobody" },
		"map.place-nowhere":    func(d *game.Drawing) { d.Places[0].Squares = nil },
		"map.place-unnamed":    func(d *game.Drawing) { d.Places[0].Name = " " },
		"map.place-twice": func(d *game.Drawing) {
			d.Places = append(d.Places, game.DrawnPlace{Key: "@other", Name: "сож", Squares: []game.Square{at(1, 1)}})
		},
		"map.unit-side":     recruit("Дозор", "recon", " ", 10),
		"map.unit-strength": recruit("Дозор", "recon", "Запад", 0),
		"map.unit-type":     recruit("Дозор", "custard", "Запад", 10),
		"sheets.name-taken": recruit("мира", "recon", "Запад", 10),
	} {
		tb.Refused(tb.tryDraw(change), key)
	}
}

func TestRedrawingKeepsTheDiceAndAgreesWithTheLedger(t *testing.T) {
	tb := crossing(t)
	stale := tb.drawn()
	tb.order("Мира", "Полк — идти в B-3")
	tb.post("Мира", "[приказы]Полк — идти в B-2[/приказы]")
	before := tb.open().Reply.Verdict.Battle

	// A drawing begun before the round leaves the regiment where the round took it.
	mined := stale
	mined.Mines = []game.DrawnMines{{At: at(2, 2), Side: "Восток"}}
	tb.Must(tb.Redraw(t.Context(), tb.episode, "", stale, mined))
	after := tb.open().Reply.Verdict.Battle
	tb.equal(after.Units[0].From, "B-3")
	tb.equal(after.Rolls[0], before.Rolls[0])
	if after.Units[0].Strength.After == 100 {
		t.Error("the draft knows nothing of the new mines")
	}

	tb.draw(func(d *game.Drawing) { d.Units[0].At, d.Mines = at(1, 1), nil })
	last := tb.approve()
	tb.equal(tb.sectorOf("Полк"), "B-2")
	tb.undo(last)
	tb.equal(tb.sectorOf("Полк"), "A-1")

	regiment := tb.drawn().Units[0]
	tb.draw(func(d *game.Drawing) { d.Units = d.Units[1:] })
	tb.equal(tb.stateAs(Whole).Actor("Полк").InBattle(), false)
	earlier, err := tb.CopyMap(t.Context(), tb.episode, tb.episode)
	tb.Must(err)
	tb.draw(func(d *game.Drawing) { *d = earlier })
	tb.equal(tb.drawn().Units[0], regiment)
}

func TestOneWhoJoinedCanBeTakenOffAndOutlastsReopening(t *testing.T) {
	tb := crossing(t)
	tb.Must(tb.Restate(t.Context(), tb.episode, "", func(s *game.State) error {
		s.Actors = append(s.Actors, game.Actor{Name: "Резерв", Kind: game.Unit, Side: "Запад", Sector: "A-4"})
		return nil
	}))
	joiner := tb.drawn().Units[2]
	tb.draw(func(d *game.Drawing) { d.Units = d.Units[:2] })
	tb.equal(len(tb.drawn().Units), 2)
	tb.draw(func(d *game.Drawing) { d.Units = append(d.Units, joiner) })
	tb.order("Мира", "Полк — идти в B-3")
	ended := tb.drawn()

	carries, err := tb.Carries(t.Context(), tb.episode)
	tb.Must(err)
	var closing Closing
	for _, carry := range carries {
		closing.Carry = append(closing.Carry, carry.ID)
	}
	tb.Must(tb.Close(t.Context(), tb.episode, closing))
	tb.equal(tb.drawn(), ended)
	if next := tb.nextEpisode(storage.SinceStart); next.stateAs(Whole).HasBattle() || len(next.drawn().Units) > 0 {
		t.Errorf("the next episode begins with %+v", next.drawn())
	}
	tb.Must(tb.Reopen(t.Context(), tb.episode, "", false))
	tb.equal(tb.drawn(), ended)
}

func TestASecondBattleHasItsOwnGround(t *testing.T) {
	first := crossing(t)
	second := first.nextEpisode(storage.SinceStart)
	copied, err := second.CopyMap(t.Context(), first.episode, second.episode)
	second.Must(err)
	second.draw(func(d *game.Drawing) {
		*d = copied
		d.Cyrillic, d.Patches, d.Units = true, nil, d.Units[:1]
	})
	second.post("Мира", "[приказы]Полк — идти в Б-3[/приказы]")
	second.equal(len(second.open().Reply.Verdict.Battle.Awaited), 0)
	second.approve()
	second.equal([]string{first.sectorOf("Полк"), second.sectorOf("Полк")}, []string{"B-2", "Б-3"})
	first.equal(len(first.drawn().Patches), 2)
}

func TestACastFileLeavesAnEpisodesGroundAlone(t *testing.T) {
	tb := crossing(t)
	cast := tb.stateAs(Whole).Cast
	cast.Actor("Полк").Sector = "A-6"
	tb.Must(tb.SetCast(t.Context(), tb.episode, "", cast))
	tb.equal(tb.sectorOf("Полк"), "A-6")
	tb.changeCampaign(func(c *storage.Campaign) { tb.equal(len(c.Sheets.Places), 0) })
	cast.Places = []game.Place{{Name: "Мельница", Sector: "A-1"}}
	tb.Refused(tb.SetCast(t.Context(), tb.episode, "", cast), "map.own-ground")
}

func TestAMapMovesWithItsEpisode(t *testing.T) {
	tb := crossing(t)
	namesake := game.Actor{Name: "Полк", Kind: game.Unit, Side: "Запад", Sector: "K-11", Players: []string{"Мира"}}
	tb.Write(func(tx *storage.Tx) error {
		sheets := game.Cast{Actors: []game.Actor{namesake}}
		return tx.SaveCampaign(&storage.Campaign{Name: "Другая", Rules: storage.Rules{Name: "percent"}, Sheets: sheets})
	})
	copied, err := tb.Move(t.Context(), tb.episode, 2)
	tb.Must(err)
	tb.equal(copied, []string{"Сапёры"})
	tb.equal([]string{tb.sectorOf("Полк"), tb.sectorOf("Сапёры")}, []string{"B-2", "E-2"})
	tb.equal(len(tb.drawn().Places[0].Squares), 6)
}
