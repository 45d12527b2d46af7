package draft

import (
	"cmp"
	"slices"
	"strings"

	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
	"arbiter/storage"
)

// maxModifier keeps a mistyped number from overflowing a sum.
const maxModifier = 100_000

func onRuling(source string, change func(*round, *game.Correction, *game.Ruling) error) Edit {
	return onEntry(source, func(r *round, entry *storage.Entry) error {
		ruling := rulingOf(r.draft.Reply.Verdict, source)
		if ruling == nil {
			return msg.Err("draft.no-ruling", "source", source)
		}
		return change(r, &entry.Correction, ruling)
	})
}

// lookUp finds what the GM means by an id, or by a name in either language.
func lookUp(written string, offered []game.Named) *game.Named {
	if n := find(offered, func(n game.Named) bool { return n.ID == written }); n != nil || written == "" {
		return n
	}
	key := words.Key(written)
	return find(offered, func(n game.Named) bool { return words.Key(n.Name.RU) == key || words.Key(n.Name.EN) == key })
}

// pick is lookUp for an id, with the catalogue key of the error for none.
func pick(written, errorKey string, offered []game.Named) (string, error) {
	if n := lookUp(written, offered); n != nil {
		return n.ID, nil
	}
	ids := make([]string, len(offered))
	for i, n := range offered {
		ids[i] = n.ID
	}
	return "", msg.Err(errorKey, "name", written, "ids", strings.Join(ids, ", "))
}

func termOf(ruling *game.Ruling, written string) (string, error) {
	terms := make([]game.Named, len(ruling.Terms))
	for i, term := range ruling.Terms {
		terms[i] = game.Named{ID: term.ID, Name: term.Label}
	}
	return pick(written, "draft.no-term", terms)
}

func checkModifier(value int) error {
	if value < -maxModifier || value > maxModifier {
		return msg.Err("draft.too-large", "value", value, "limit", maxModifier)
	}
	return nil
}

// SetTerm gives a term of a ruling another value.
func SetTerm(source, term string, value int) Edit {
	return onRuling(source, func(_ *round, c *game.Correction, ruling *game.Ruling) error {
		id, err := termOf(ruling, term)
		if err != nil {
			return err
		}
		if c.Values == nil {
			c.Values = map[string]int{}
		}
		c.Values[id] = value
		return checkModifier(value)
	})
}

// StrikeTerm strikes a term out, or puts it back.
func StrikeTerm(source, term string, struck bool) Edit {
	return onRuling(source, func(_ *round, c *game.Correction, ruling *game.Ruling) error {
		id, err := termOf(ruling, term)
		c.Off = slices.DeleteFunc(c.Off, func(off string) bool { return off == id })
		if struck {
			c.Off = append(c.Off, id)
		}
		return err
	})
}

// AddModifier adds a term of the GM's own.
func AddModifier(source string, modifier game.Modifier) Edit {
	return onRuling(source, func(_ *round, c *game.Correction, _ *game.Ruling) error {
		if strings.TrimSpace(modifier.Label) == "" {
			return msg.Err("draft.no-label")
		}
		c.Added = append(c.Added, modifier)
		return checkModifier(modifier.Value)
	})
}

// SetOutcome shifts a ruling's outcome, or with noDice settles it unrolled. An
// empty outcome gives it back to the dice.
func SetOutcome(source, outcome string, noDice bool) Edit {
	return onRuling(source, func(_ *round, c *game.Correction, ruling *game.Ruling) (err error) {
		c.Outcome, c.NoDice = "", false
		if outcome == "" {
			return nil
		}
		outcomes := make([]game.Named, len(ruling.Odds))
		for i, odds := range ruling.Odds {
			outcomes[i] = odds.Named
		}
		c.NoDice = noDice
		c.Outcome, err = pick(outcome, "draft.no-outcome", outcomes)
		return err
	})
}

// EnterDice uses faces that the GM rolled, where the campaign allows it. With
// none, Arbiter's own return.
func EnterDice(source string, faces []int) Edit {
	return onEntry(source, func(r *round, entry *storage.Entry) error {
		if len(faces) == 0 {
			entry.Correction.Dice, entry.Correction.DiceBy = nil, dice.ByArbiter
			return nil
		}
		if !r.campaign.Settings.GMDice {
			return msg.Err("draft.gm-dice-off", "campaign", r.campaign.Name)
		}
		hadRuling := rulingOf(r.draft.Reply.Verdict, source) != nil
		entry.Correction.Dice, entry.Correction.DiceBy = faces, dice.ByGM
		if err := r.compute(); err != nil {
			return err
		}
		// A face that the die lacks must not turn the ruling into a problem.
		if verdict := r.draft.Reply.Verdict; hadRuling && rulingOf(verdict, source) == nil {
			if problem := find(verdict.Problems, func(p game.Problem) bool { return p.Source == source }); problem != nil {
				return msg.Err("draft.bad-dice", "cause", problem.Message)
			}
		}
		return nil
	})
}

// Cancel cancels an action, or restores it.
func Cancel(source string, cancelled bool) Edit {
	return onEntry(source, func(_ *round, entry *storage.Entry) error {
		entry.Correction.Cancelled, entry.Explained = cancelled, false
		return nil
	})
}

// Reread rules a tag as if it said something else. A reading with no kind or no actor keeps the tag's.
func Reread(source string, reading game.Reading) Edit {
	return onEntry(source, func(_ *round, entry *storage.Entry) error {
		if strings.TrimSpace(reading.Text) == "" {
			return msg.Err("draft.empty-action")
		}
		now := entry.Reading
		if entry.Correction.Reading != nil {
			now = *entry.Correction.Reading
		}
		entry.Correction.Reading = &game.Reading{
			Kind: cmp.Or(reading.Kind, now.Kind), Actor: cmp.Or(reading.Actor, now.Actor), Text: reading.Text,
		}
		return nil
	})
}

// AcceptSuggestion rules a tag by the reading that its problem suggests.
func AcceptSuggestion(source string) Edit {
	return onEntry(source, func(r *round, entry *storage.Entry) error {
		problem := find(r.draft.Reply.Verdict.Problems, func(p game.Problem) bool { return p.Source == source && p.Suggestion != nil })
		if problem == nil {
			return msg.Err("draft.no-suggestion", "source", source)
		}
		entry.Correction.Reading = problem.Suggestion
		return nil
	})
}

// Reset removes all the GM's corrections to an action.
func Reset(source string) Edit {
	return onEntry(source, func(_ *round, entry *storage.Entry) error {
		entry.Correction = game.Correction{}
		return nil
	})
}
