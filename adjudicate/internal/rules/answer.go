package rules

import (
	"cmp"

	"arbiter/adjudicate/internal/reading/action"
	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// ruleAnswer rules a [выбор] tag: it answers the oldest pending choices that its words fit.
func (a *Act) ruleAnswer() error {
	if a.Actor == nil && (a.Reading.Actor != "" || !a.Author.GM && a.Words().OwnActors() == nil) {
		return a.nobody
	}
	answer, err := action.ReadAnswer(a.Words())
	if err != nil {
		return err
	}
	a.wishFor(answer.Wishes)
	waiting := a.answerable(answer.Only)
	if len(waiting) == 0 {
		who := cmp.Or(a.Ruling.Actor, a.Author.Name)
		return a.RefuseWith("nothing-to-choose", msg.T("rules.nothing-to-choose", "actor", who), nil)
	}
	for _, c := range waiting {
		if len(a.Ruling.Choices) > 0 && c.Actor != a.Ruling.Actor {
			continue
		}
		if err := a.resume(c); err != nil {
			return err
		}
	}
	if len(a.Ruling.Choices) > 0 {
		return nil
	}
	var labels []msg.Text
	for _, o := range waiting[0].Options {
		labels = append(labels, o.Name)
	}
	text := msg.T("rules.no-such-answer", "answer", phrase.Short(a.Text), "options", msg.Join(labels, "; "))
	return a.RefuseWith("unknown-option", text, a.Words().Reword(a.Text, action.NearestOption(waiting[0].Options, a.Text)))
}

// answerable lists the pending choices that the tag may answer. only, if set, is the id of the one that it names.
func (a *Act) answerable(only string) (waiting []game.Choice) {
	for _, c := range a.State.Choices {
		_, pickedByGM := a.Correction.Picks[c.ID]
		isMeant := (only == "" || c.ID == only) && (a.Reading.Actor == "" || c.Actor == a.Actor.Name)
		if !c.IsCall() && (pickedByGM || isMeant && a.Words().MayAnswer(c)) {
			waiting = append(waiting, c)
		}
	}
	return waiting
}

// resume answers a pending choice if the act has anything to say to it, and
// then finishes its move. A choice answered in part stays pending for the rest.
func (a *Act) resume(pending game.Choice) error {
	c := pending
	a.answer(&c)
	if len(c.Chosen) == len(pending.Chosen) {
		return nil
	}
	a.Private = a.Private || c.Private
	a.Actor, a.Ruling.Actor = a.State.Actor(c.Actor), c.Actor
	a.Target, a.Ruling.Target = a.State.Actor(c.Target), c.Target
	a.recordChoice(pending, -1)
	a.Move = rulebook.Find(a.Book.Moves, c.Move)
	if a.Move != nil {
		a.Ruling.Move = a.Move.Named()
		if a.Move.Common { // the GM's own question
			a.Ruling.Move.Name = c.Prompt
		}
	}
	c.Pending = !settled(c)
	if c.Pending {
		c.ID = a.choiceID(c.Kind)
		a.recordChoice(c, +1)
	}
	a.Ruling.Choices = append(a.Ruling.Choices, c)
	if c.Pending {
		return nil
	}
	a.sayChosen(c)
	if a.Move == nil || c.Actor != "" && a.Actor == nil {
		a.Doubt("orphan-choice", msg.T("rules.orphan-choice", "choice", c.Prompt), nil)
	} else if mechanic, _ := a.System.ruleOf(a.Move); mechanic.Resume != nil {
		return mechanic.Resume(a, c)
	}
	return nil
}
