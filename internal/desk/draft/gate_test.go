package draft

import (
	"strings"
	"testing"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

func revokeWound() Edit {
	return Amend(game.Amendment{Source: "p1.1", Note: "Ошибка."}, true)
}

func change(key string, delta int) game.Effect {
	return game.Effect{Kind: game.ValueEffect, Actor: "Мира", Key: key, Delta: delta}
}

func amendBy(effects ...game.Effect) Edit {
	return Amend(game.Amendment{Note: "Поправка.", Effects: effects}, false)
}

func (tb *table) adjust(effects ...game.Effect) error {
	return tb.Adjust(tb.t.Context(), tb.episode, "", effects)
}

// wounded is a game whose first round took Мира's strength from 6 to 4, by the ruling p1.1.
func wounded(t *testing.T) (*table, storage.Draft) {
	tb := newTable(t)
	tb.post("Мастер", wound)
	return tb, tb.approve()
}

func TestARulingIsRevokedOnce(t *testing.T) {
	tb, _ := wounded(t)
	tb.edit(revokeWound())
	tb.Refused(tb.tryEdit(revokeWound()), "draft.revoked-already")
	revoking := tb.approve()
	tb.post("Мира", jump)
	tb.Refused(tb.tryEdit(revokeWound()), "draft.revoked-already")
	tb.equal(tb.strength(), 6)

	tb.undo(revoking)
	tb.edit(Unamend(0), revokeWound())
	tb.approve()
	tb.equal(tb.strength(), 6)
}

func TestARevocationStoredWithoutItsFlagCounts(t *testing.T) {
	tb, _ := wounded(t)
	tb.edit(revokeWound(), func(r *round) error {
		r.draft.Work.Amendments[0].Revokes = false
		return nil
	})
	tb.Refused(tb.tryEdit(revokeWound()), "draft.revoked-already")
}

func TestUndoDropsAmendmentsToItsRound(t *testing.T) {
	tb, first := wounded(t)
	tb.edit(revokeWound(), amendBy(change("agility", -1)))
	tb.equal(len(tb.undo(first).Work.Amendments), 1)
	tb.approve()
	tb.equal(tb.strength(), 4)
}

func TestAReversalStopsAtTheBounds(t *testing.T) {
	tb, first := wounded(t)
	tb.Must(tb.adjust(change("Сила", 5)))
	tb.equal(tb.edit(revokeWound()).Work.Amendments[0].Effects[0].Delta, 1)
	tb.undo(first)
	tb.equal(tb.strength(), 10)
}

func TestEveryChangeByHandPassesOneGate(t *testing.T) {
	tb := newTable(t)
	tb.post("Мира", jump)
	ways := map[string]func(game.Effect) error{
		"amend":  func(e game.Effect) error { return tb.tryEdit(amendBy(e)) },
		"adjust": func(e game.Effect) error { return tb.adjust(e) },
	}
	for _, way := range ways {
		tb.Refused(way(change("Сила", 20)), "rules.on-sheet")
		tb.Refused(way(change("силы", -7)), "rules.on-sheet")
		tb.Refused(way(change("Ловкасть", 1)), "rules.unknown-typed-value")
	}
	tooStrong := game.Actor{Name: "Мира", Kind: game.Character, Values: map[string]int{"Сила": 70}}
	tb.Refused(tb.SetCast(t.Context(), tb.episode, "", game.Cast{Actors: []game.Actor{tooStrong}}), "rules.on-sheet")
	tb.equal(tb.strength(), 6)

	// The draft's earlier amendments count.
	tb.edit(amendBy(change("Сила", 3)))
	tb.Refused(tb.tryEdit(amendBy(change("Сила", 3))), "rules.on-sheet")
}

func TestAClosedSheetTakesANewValueOnlyInQuotes(t *testing.T) {
	tb := newTable(t)
	tb.changeCampaign(func(c *storage.Campaign) { c.Rules.Name = "tau" })
	tb.Refused(tb.adjust(change("Мана", 2)), "rules.unknown-typed-value")
	tb.Must(tb.adjust(change("«Мана»", 2)))
	tb.Must(tb.adjust(change("мана", 1)))
	state, err := tb.State(t.Context(), tb.episode, Whole)
	tb.Must(err)
	tb.equal(state.Actor("Мира").Values["Мана"], 3)
	if err := tb.adjust(change("Хиты", 20)); !msg.Is(err, "rules.on-sheet") {
		t.Errorf("hits over their ceiling: %v", err)
	}
}

func TestAFamilysMemberIsReadByName(t *testing.T) {
	tb := newTable(t)
	tb.changeCampaign(func(c *storage.Campaign) { c.Rules.Name = "tau" })
	tb.Must(tb.adjust(change("Модификатор: рана", -1), change("История: Олег", 1)))
	if err := tb.adjust(change("hx:Олгег", 1)); err == nil || !strings.Contains(err.Error(), "Олег") {
		t.Errorf("a misspelt comrade: %v", err)
	}
	state, err := tb.State(t.Context(), tb.episode, Whole)
	tb.Must(err)
	values := state.Actor("Мира").Values
	tb.equal([]int{values["modifier:рана"], values["hx:Олег"]}, []int{-1, 1})
}
