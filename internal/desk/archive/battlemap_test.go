package archive_test

import (
	"testing"

	"arbiter/internal/desk/archive"
	"arbiter/internal/desk/draft"
	"arbiter/internal/game"
	"arbiter/storage"
)

func (s shelf) drawing() game.Drawing {
	overview, err := s.Episodes.Overview(s.t.Context(), 1)
	must(s.t, err)
	d, _ := overview.Book.Drawing(overview.State)
	return d
}

func TestAMapMovesWithAnArchiveAndKeepsItsSecrets(t *testing.T) {
	g := newTable(t)
	drawn := game.Drawing{
		Width: 12, Height: 12,
		Patches: []game.Patch{{At: game.Square{Col: 4, Row: 2}, Terrain: "bridge", Destroyed: true}},
		Places: []game.DrawnPlace{
			{Key: "@wood", Name: "Дубрава", Terrain: "forest", Squares: []game.Square{{Col: 1, Row: 1}, {Col: 1, Row: 2}}},
			{Key: "@lair", Name: "Логово", Hidden: true, Squares: []game.Square{{Col: 12, Row: 12}}},
		},
		Mines: []game.DrawnMines{{At: game.Square{Col: 11, Row: 11}, Side: "Восток"}},
		Units: []game.DrawnUnit{
			{Name: "Уланы", Type: "infantry", Side: "Запад", Strength: 50, At: game.Square{Col: 2, Row: 2}},
			{Name: "Пластуны", Type: "recon", Side: "Восток", Strength: 9, Hidden: true, At: game.Square{Col: 10, Row: 10}},
		},
	}
	must(t, g.Drafts.Redraw(t.Context(), 1, "", g.drawing(), drawn))
	_, err := g.Drafts.EditEpisode(t.Context(), 1, draft.GiveOrder("Уланы — идти в B-3"))
	must(t, err)
	g.approve(1, game.Narration{})

	check := func() {
		t.Helper()
		copied := roundTrip(t, g.shelf, archive.Request{Episode: 1})
		same(t, "the imported field", g.drawing(), copied.drawing())
		same(t, "the imported map", g.mapOf(), copied.mapOf())
		for _, format := range []archive.Format{archive.JSON, archive.HTML} {
			text := g.raw(archive.Request{Episode: 1, Format: format, Edition: archive.Players})
			holds(t, "the players' archive", text, "Дубрава", "Уланы")
			lacks(t, "the players' archive", text, "Логово", "@lair", "L-12", "K-11", "Пластуны", "J-10")
		}
	}
	check()
	must(t, g.Drafts.Close(t.Context(), 1, draft.Closing{DropDraft: true}))
	check()
}

func (s shelf) mapOf() *game.Map {
	return get(s, func(tx *storage.Tx) (storage.Episode, error) { return tx.Episode(1) }).Play.Map
}
