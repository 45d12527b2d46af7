package archive_test

import (
	"os"
	"testing"

	"arbiter/internal/desk/archive"
	"arbiter/internal/desk/draft"
	"arbiter/internal/game"
	"arbiter/storage"
)

func TestALastRollOutlivesApprovalAndUndoAndStaysTheGMs(t *testing.T) {
	g := newTable(t)
	rules, err := os.ReadFile("../../../docs/examples/heist.toml")
	must(t, err)
	c := get(g.shelf, func(tx *storage.Tx) (storage.Campaign, error) { return tx.Campaign(1) })
	c.Rules = storage.Rules{Name: "heist.toml", Text: string(rules)}
	c.Sheets.Actors = append(c.Sheets.Actors, game.Actor{Name: "Сторож", Kind: game.NPC})
	must(t, g.Store.Plan(t.Context(), func(tx *storage.Tx) error { return g.Drafts.SaveCampaignIn(tx, &c) }))

	g.post("Сойка", "[действие]Схватка; цель: Сторож[/действие]")
	first := g.approve(1, game.Narration{})
	g.post("Смотритель", first.BBCode)
	g.post("Сойка", "[действие]Поднажать[/действие]")
	totalOf := func(d storage.Draft) int { return *draft.InOrder(d)[0].Total }
	second := g.approve(1, game.Narration{})
	same(t, "the improved total", totalOf(first)+2, totalOf(second))
	lacks(t, "the players' archive", g.text(archive.JSON, archive.Players), game.LastRollKind, "own roll")

	_, err = g.Drafts.Undo(t.Context(), draft.Seen{ID: second.ID})
	must(t, err)
	same(t, "the total after an undo", totalOf(second), totalOf(g.openDraft(1)))
	same(t, "the total after a move to another computer", totalOf(second), totalOf(roundTrip(t, g.shelf, archive.Request{Episode: 1}).openDraft(1)))
}
