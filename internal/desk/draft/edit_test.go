package draft

import (
	"strings"
	"testing"

	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/storage"
)

func TestCorrectionsRecomputeOnTheSameDiceAndShowInTheReply(t *testing.T) {
	tb := newTable(t)
	tb.post("Мастер", wound)
	tb.post("Мира", shove)
	was := tb.ruling(tb.open(), "p2.1")
	for _, step := range []struct {
		edit   Edit
		chance int
	}{
		{Cancel("p1.1", true), 18},
		{AddModifier("p2.1", game.Modifier{Label: "рычаг", Value: 30}), 48},
		{SetTerm("p2.1", was.Terms[0].ID, 20), 50},
		{StrikeTerm("p2.1", "Рычаг", true), 20},
		{StrikeTerm("p2.1", "Рычаг", false), 50},
		{SetOutcome("p2.1", map[string]string{"success": "failure", "failure": "success"}[was.Outcome.ID], false), 50},
		{Reset("p2.1"), 18},
	} {
		d := tb.edit(step.edit)
		now := tb.ruling(d, "p2.1")
		tb.equal([]any{*now.Chance, now.Rolls}, []any{step.chance, was.Rolls})
		for _, change := range now.Changes {
			if word := strings.Fields(change.RU)[0]; !strings.Contains(d.Markdown, word) {
				t.Errorf("the reply does not say %q", change.RU)
			}
		}
		tb.equal(len(now.Changes) > 0, step.chance != 18)
	}
}

func TestTheGMCanShiftOrSettleAnOutcome(t *testing.T) {
	tb := newTable(t)
	tb.post("Мира", "[действие]Взлетает; Сила; крыльев нет −90[/действие]")
	shifted := tb.ruling(tb.edit(SetOutcome("p1.1", "success", false)), "p1.1")
	tb.equal([]any{shifted.Outcome.ID, len(shifted.Rolls), len(shifted.Changes)}, "[success 1 1]")
	settled := tb.ruling(tb.edit(SetOutcome("p1.1", "success", true)), "p1.1")
	tb.equal([]any{settled.Outcome.ID, len(settled.Rolls), len(settled.Changes)}, "[success 0 1]")
}

func TestABadEditChangesNothing(t *testing.T) {
	tb := newTable(t)
	tb.post("Мира", jump)
	was := tb.seen()
	for key, edit := range map[string]Edit{
		"draft.no-entry":      Hold("p9.1", true),
		"draft.no-term":       SetTerm("p1.1", "nothing", 1),
		"draft.no-outcome":    SetOutcome("p1.1", "triumph", false),
		"draft.too-large":     AddModifier("p1.1", game.Modifier{Label: "a", Value: 1 << 30}),
		"draft.no-suggestion": AcceptSuggestion("p1.1"),
		"draft.no-choice":     Pick("p1.1/x", "a"),
		"draft.gm-dice-off":   EnterDice("p1.1", []int{5}),
	} {
		_, err := tb.Edit(t.Context(), was, story("Пропадёт."), edit)
		tb.Refused(err, key)
	}
	tb.equal(tb.seen(), was)
}

func TestTheGMsOwnDiceNeedTheCampaignsLeaveAndAreNamed(t *testing.T) {
	tb := newTable(t)
	tb.post("Мира", jump)
	before := tb.open().Markdown
	tb.changeCampaign(func(c *storage.Campaign) { c.Settings.GMDice = true })
	tb.Refused(tb.tryEdit(EnterDice("p1.1", []int{101})), "draft.bad-dice")
	d := tb.edit(EnterDice("p1.1", []int{5}))
	roll := tb.ruling(d, "p1.1").Rolls[0]
	tb.equal([]any{roll.Faces, roll.By}, []any{"[5]", dice.ByGM})
	if count := func(text string) int { return strings.Count(strings.ToLower(text), "мастер") }; count(d.Markdown) <= count(before) {
		t.Errorf("the reply does not say whose dice they are:\n%s", d.Markdown)
	}
}

func TestNoRecomputationLosesTheGMsWords(t *testing.T) {
	tb := newTable(t)
	id := tb.post("Мира", jump)
	tb.edit(story("Ветер стих"), NarrateAfter("p1.1", "Камень осыпается"))
	tb.post("Олег", shove)
	tb.edit(Cancel("p2.1", true))
	tb.deletePost(id)
	tb.edit(PlaceWords("p1.1", ToEnd))
	text := tb.approve().Markdown
	if !strings.Contains(text, "Ветер стих") || !strings.Contains(text, "Камень осыпается") {
		t.Errorf("got:\n%s", text)
	}
}

func TestTwoGMsCannotOverwriteEachOther(t *testing.T) {
	tb := newTable(t)
	tb.post("Мира", jump)
	seen, storyVersion := tb.seen(), tb.open().StoryVersion
	tb.post("Олег", jump)
	write := func(text string) Edit { return Narrate(storyVersion, func(n *game.Narration) { n.Opening = text }) }
	tb.Must(tb.tryEdit(write("Первый"))) // a new post is no reason to refuse narration
	tb.Refused(tb.tryEdit(write("Второй")), "draft.story-changed")
	_, err := tb.Edit(t.Context(), seen, Cancel("p1.1", true))
	tb.equal([]any{isConflict(err), tb.open().Story.Opening}, "[true Первый]")
}

func TestAnOlderRulingIsAmendedByAnEntryAndANoteInTheNextReply(t *testing.T) {
	tb := newTable(t)
	tb.post("Мастер", wound)
	first := tb.approve()
	tb.post("Олег", jump)
	tb.approve()
	_, err := tb.Undo(t.Context(), Seen{ID: first.ID})
	tb.Refused(err, "draft.not-latest")

	tb.post("Мира", shove)
	scratch := game.Effect{Kind: game.ValueEffect, Actor: "миру", Key: "сила", Delta: -1}
	d := tb.edit(Amend(game.Amendment{Source: "p1.1", Note: "Это была царапина", Effects: []game.Effect{scratch}}, true))
	tb.equal([]any{tb.strength(), *tb.ruling(d, "p3.1").Chance, strings.Contains(d.Markdown, "Это была царапина")}, "[4 15 true]")
	tb.approve()
	tb.equal([]any{tb.strength(), tb.draft(first.ID).Markdown == first.Markdown}, "[5 true]")
}

func TestAnActionTakenBackAndDeclaredAgainHasItsDice(t *testing.T) {
	tb := newTable(t)
	id := tb.post("Мира", "Мира разбегается.")
	for _, postID := range []string{id, ""} {
		declare := func(text string) game.Ruling {
			d := tb.edit(Declare(postID, game.Reading{Kind: game.ActionTag, Actor: "Мира", Text: text}, false))
			return tb.ruling(d, LastDeclared(d, postID))
		}
		first := declare("Прыгает; Сила")
		tb.edit(Withdraw(first.Source))
		tb.equal(declare("Прыгает; Сила ×2").Rolls, first.Rolls)
		if other := declare("Лезет; Сила"); other.Source == first.Source {
			t.Errorf("two actions share the dice of %s", first.Source)
		}
	}
}
