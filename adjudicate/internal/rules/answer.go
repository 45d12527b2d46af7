package rules

import (
	"cmp"
	"slices"
	"strings"

	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// ruleAnswer rules a [выбор] tag: it answers the oldest pending choices that its words fit.
func (a *Act) ruleAnswer() error {
	if a.Actor == nil && (a.Reading.Actor != "" || !a.Author.GM && a.ownActors() == nil) {
		return a.nobody
	}
	waiting, err := a.readAnswer()
	if err != nil {
		return err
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
	text := msg.T("rules.no-such-answer", "answer", Short(a.Text), "options", msg.Join(labels, "; "))
	return a.RefuseWith("unknown-option", text, a.Reword(a.Text, optionIndex(waiting[0].Options).Nearest(a.Text)))
}

// readAnswer reads the tag's wishes, and returns the pending choices that it may
// answer. "p12.1/harm: …" answers that one alone.
func (a *Act) readAnswer() ([]game.Choice, error) {
	text, only := a.Text, ""
	if key, rest, ok := strings.Cut(text, ":"); ok {
		if slices.ContainsFunc(a.State.Choices, func(c game.Choice) bool { return c.ID == Trim(key) }) {
			text, only = rest, Trim(key)
		} else if a.Book.names.clauses.FindWhole(key) != nil {
			text = rest
		}
	}
	wishes := SplitList(strings.Join(Pieces(text), ","))
	if len(wishes) > maxClauses {
		return nil, a.RefuseWith("too-many-clauses", msg.T("rules.too-many-clauses", "most", maxClauses), nil)
	}
	for _, written := range wishes {
		a.wishFor(written)
	}
	waiting := slices.DeleteFunc(slices.Clone(a.State.Choices), func(c game.Choice) bool {
		_, picked := a.Correction.Picks[c.ID]
		return !picked && (!a.mayAnswer(c) || c.ID != cmp.Or(only, c.ID) || a.Reading.Actor != "" && c.Actor != a.Actor.Name)
	})
	if len(waiting) == 0 {
		return nil, a.RefuseWith("nothing-to-choose", msg.T("rules.nothing-to-choose", "actor", cmp.Or(a.Ruling.Actor, a.Author.Name)), nil)
	}
	return waiting, nil
}

// resume answers a pending choice if the act has anything to say to it, and
// then finishes its move. A choice answered in part stays pending for the rest.
func (a *Act) resume(pending game.Choice) error {
	c := pending
	if a.answer(&c); len(c.Chosen) == len(pending.Chosen) {
		return nil
	}
	a.Private = a.Private || c.Private
	a.Actor, a.Ruling.Actor = a.State.Actor(c.Actor), c.Actor
	a.Target, a.Ruling.Target = a.State.Actor(c.Target), c.Target
	a.recordChoice(pending, -1)
	if a.Move = Find(a.Book.Moves, c.Move); a.Move != nil {
		a.Ruling.Move = a.Move.Named()
	}
	if c.Pending = !settled(c); c.Pending {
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
	} else if resume := a.Move.mechanic.Resume; resume != nil {
		return resume(a, c)
	}
	return nil
}
