package rules

import (
	"slices"
	"strconv"

	"arbiter/adjudicate/internal/reading/action"
	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// Offer makes a choice for the actor from its definition. Before passing it to
// Choose, a mechanic may give it to another Actor, change its Options or
// Prompt, and put in Names and Numbers what Resume will need.
func (a *Act) Offer(kind string, picks int) game.Choice {
	c := game.Choice{Kind: kind, Actor: a.Ruling.Actor, Picks: picks, Prompt: msg.Raw("⟨" + kind + "⟩")}
	if def := a.Book.Choice(a.Move, kind); def != nil {
		c.Prompt, c.ForGM, c.Optional, c.UpTo, c.Options = def.Prompt, def.GM, def.Optional, def.UpTo, def.Offered()
	}
	return c
}

// Choose puts a choice into the ruling and answers it from the GM's picks or
// the tag's ranked list, saying the text of each option picked. If ok is false
// the choice is pending: the mechanic stops, and its Resume is called with the
// answer. An Optional choice is always ok, perhaps with nothing chosen.
func (a *Act) Choose(c game.Choice) (chosen []string, ok bool) {
	if a.OddsOnly {
		return nil, false
	}
	if c.Picks <= 0 || len(c.Options) == 0 {
		return nil, true
	}
	c.ID, c.Private, c.Prompt = a.choiceID(c.Kind), a.Private, a.fill(c.Prompt.Fill("picks", c.Picks))
	if c.Move == "" && a.Move != nil {
		c.Move = a.Move.ID
	}
	if c.Target == "" {
		c.Target = a.Ruling.Target
	}
	a.answer(&c)
	c.Pending = !c.Optional && !settled(c)
	if c.Pending {
		a.recordChoice(c, +1)
	} else {
		a.sayChosen(c)
	}
	a.Ruling.Choices = append(a.Ruling.Choices, c)
	if c.Pending {
		return nil, false
	}
	return c.Chosen, true
}

func (a *Act) choiceID(kind string) string {
	id := a.Source + "/" + kind
	for n := 2; slices.ContainsFunc(a.Ruling.Choices, func(c game.Choice) bool { return c.ID == id }); n++ {
		id = a.Source + "/" + kind + "~" + strconv.Itoa(n)
	}
	return id
}

// Withdraw closes a pending choice unanswered.
func (a *Act) Withdraw(c game.Choice) { a.recordChoice(c, -1) }

func (a *Act) recordChoice(c game.Choice, delta int) {
	a.record(&game.Actor{Name: c.Actor}, game.Effect{
		Kind: game.ChoiceEffect, Key: c.ID, Delta: delta, Choice: &c, Label: c.Prompt, Quiet: true, Private: c.Private,
	})
}

func (a *Act) sayChosen(c game.Choice) {
	if def := a.Book.Choice(a.Move, c.Kind); def != nil {
		for _, id := range c.Chosen {
			if option := rulebook.Find(def.Options, id); option != nil {
				a.Tell(option.Text.Fill("chooser", c.Actor))
			}
		}
	}
}

// answer adds to the choice what the GM picked, or else what the author wished for.
func (a *Act) answer(c *game.Choice) {
	picks, byGM := a.Correction.Picks[c.ID]
	if !byGM {
		picks, byGM = a.Correction.Picks[c.Kind]
	}
	for i := range a.ranked {
		w := &a.ranked[i]
		if action.ByPlace(w.written) && (w.understood || !a.isMainChoice(*c)) {
			continue
		}
		ids := action.OptionsNamed(c.Options, w.written)
		w.understood = w.understood || ids != nil
		if !w.spent && !byGM && a.Words().MayAnswer(*c) {
			for _, id := range ids {
				w.spent = pick(c, id) || w.spent
			}
		}
	}
	var names []msg.Text
	for _, written := range picks {
		if ids := action.OptionsNamed(c.Options, written); len(ids) == 1 && pick(c, ids[0]) {
			names = append(names, optionOf(*c, ids[0]).Name)
		} else {
			a.Doubt("bad-correction", msg.T("rules.bad-pick", "option", phrase.Short(written), "choice", c.Prompt), nil)
		}
	}
	if names != nil && !c.ForGM {
		a.changed(msg.T("rules.picked", "actor", c.Actor, "options", msg.Join(names, ", ")))
	}
}

func optionOf(c game.Choice, id string) game.Option {
	return c.Options[slices.IndexFunc(c.Options, func(o game.Option) bool { return o.ID == id })]
}

// affordable reports whether the option can still be picked.
func affordable(c game.Choice, option game.Option) bool {
	return max(option.Cost, 1) <= c.Left() && (option.Repeat || !slices.Contains(c.Chosen, option.ID))
}

func pick(c *game.Choice, id string) bool {
	ok := affordable(*c, optionOf(*c, id))
	if ok {
		c.Chosen = append(slices.Clip(c.Chosen), id)
	}
	return ok
}

func settled(c game.Choice) bool {
	return c.UpTo && len(c.Chosen) > 0 || !slices.ContainsFunc(c.Options, func(o game.Option) bool { return affordable(c, o) })
}

// Await leaves pending a choice that no option answers.
func (a *Act) Await(c game.Choice) {
	c.ID, c.Private, c.Pending = a.choiceID(c.Kind), a.Private, true
	a.recordChoice(c, +1)
	a.Ruling.Choices = append(a.Ruling.Choices, c)
}
