package draft

import (
	"strings"
	"testing"

	"arbiter/internal/game"
	"arbiter/storage"
)

func ruled(d storage.Draft) (order []string) {
	for _, ruling := range InOrder(d) {
		order = append(order, ruling.Source)
	}
	return order
}

func forAll(text string) Edit {
	return Declare("", game.Reading{Kind: game.ActionTag, Actor: "все", Text: text}, false)
}

func TestTheGMMovesAnActionOnItsDice(t *testing.T) {
	tb := newTable(t)
	tb.post("Мира", shove)
	tb.post("Мастер", wound)
	was := tb.ruling(tb.open(), "p1.1")
	d := tb.edit(Shift("p2.1", false))
	now := tb.ruling(d, "p1.1")
	tb.equal([]any{ruled(d), now.Rolls, *now.Chance < *was.Chance}, []any{"[p2.1 p1.1]", was.Rolls, true})
	tb.Refused(tb.tryEdit(Shift("p2.1", false)), "turn.at-the-edge")
	tb.post("Олег", jump)
	tb.equal(ruled(tb.open()), "[p2.1 p1.1 p3.1]")
	tb.equal(ruled(tb.undo(tb.approve())), "[p2.1 p1.1 p3.1]")
	tb.equal(ruled(tb.edit(UsualOrder())), "[p1.1 p2.1 p3.1]")
}

func TestEachOfAGroupIsCorrectedAlone(t *testing.T) {
	tb := newTable(t)
	tb.post("Мира", "Стоит.")
	tb.equal(len(ruled(tb.edit(forAll("Держится; Сила")))), 1) // Олег has not posted here
	first := tb.open().Reply.Verdict.Rulings[0]
	tb.post("Олег", "Стоит.")
	members := ruled(tb.open())
	tb.equal([]any{len(members), tb.ruling(tb.open(), first.Source).Rolls}, []any{2, first.Rolls})

	tb.Refused(tb.tryEdit(SetOutcome("gm1", "success", false)), "turn.is-group")
	tb.Refused(tb.tryEdit(Cancel("gm1_000000", true)), "draft.no-entry")
	d := tb.edit(AddModifier(members[0], game.Modifier{Label: "опора", Value: 30}), Cancel(members[1], true))
	mira, oleg := tb.ruling(d, members[0]), tb.ruling(d, members[1])
	tb.equal([]any{*mira.Chance - *first.Chance, mira.Cancelled, oleg.Cancelled}, "[30 false true]")
	d = tb.edit(Reset(members[1]))
	tb.equal([]any{*tb.ruling(d, members[0]).Chance, tb.ruling(d, members[1]).Cancelled}, []any{*mira.Chance, false})
	tb.equal(tb.edit(Hold(members[1], true)).Reply.Held, "[Мира, Олег]")
	tb.equal(ruled(tb.edit(Hold("gm1", false), Withdraw(members[0]))), "[]")
}

func TestTheGMWavesASecondActionThrough(t *testing.T) {
	tb := newTable(t)
	tb.post("Мира", jump+shove)
	problems := tb.open().Reply.Verdict.Problems
	tb.equal([]any{len(problems), problems[0].Source, problems[0].Code}, "[1 p1.2 second-action]")
	tb.Refused(tb.tryEdit(Waive("p1.1")), "turn.nothing-to-waive")
	tb.equal(len(tb.edit(Waive("p1.2")).Reply.Verdict.Problems), 0)
	tb.equal(len(tb.edit(Reset("p1.2")).Reply.Verdict.Problems), 1)
}

func TestInitiativeLastsAndIsNotRolledAgain(t *testing.T) {
	tb := newTable(t)
	tb.post("Мира", jump)
	tb.post("Олег", jump)
	rolls := tb.edit(SetInitiative("d20")).Reply.Verdict.Rulings[0].Rolls
	tb.equal(ruled(tb.edit(SetInitiative(""))), "[p1.1 p2.1]")
	tb.equal(tb.edit(SetInitiative("d20 + Сила")).Reply.Verdict.Rulings[0].Rolls, rolls)
	order := tb.approve().Reply.Verdict.Initiative
	players := []string{}
	for _, name := range order {
		if strings.Contains("Мира Олег", name) {
			players = append(players, name)
		}
	}
	tb.post(players[1], shove)
	tb.post(players[0], shove)
	d := tb.open()
	tb.equal([]any{ruled(d), d.Reply.Verdict.Initiative}, []any{"[p4.1 p3.1]", order})
	d = tb.edit(SetInitiative(""))
	tb.equal([]any{ruled(d)[1:], len(d.Reply.Verdict.Initiative)}, "[[p3.1 p4.1] 0]")
}
