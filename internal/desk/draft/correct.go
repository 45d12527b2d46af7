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

// correct changes the correction of an action, or of one member's part in it.
func (r *round) correct(source string, change func(*game.Correction) error) error {
	entry := r.entry(source)
	if entry == nil {
		return noEntry(source)
	}
	whole := &entry.Correction
	if source == entry.Source {
		return change(whole)
	}
	own, wasCorrected := whole.Members[source]
	if !wasCorrected && !slices.Contains(answersOf(r.draft).members[entry.Source], source) {
		return noEntry(source)
	}
	err := change(&own)
	if whole.Members == nil {
		whole.Members = map[string]game.Correction{}
	}
	whole.Members[source] = own
	if own.IsZero() {
		delete(whole.Members, source)
	}
	return err
}

func onRuling(source string, change func(*round, *game.Correction, *game.Ruling) error) Edit {
	return func(r *round) error {
		return r.correct(source, func(c *game.Correction) error {
			if ruling := rulingOf(r.draft.Reply.Verdict, source); ruling != nil {
				return change(r, c, ruling)
			}
			return r.noRuling(source)
		})
	}
}

func (r *round) noRuling(source string) error {
	if members := answersOf(r.draft).members[source]; members != nil {
		return msg.Err("turn.is-group", "source", source, "sources", strings.Join(members, ", "))
	}
	return msg.Err("draft.no-ruling", "source", source)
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
	return func(r *round) error {
		err := r.correct(source, func(c *game.Correction) error {
			c.Dice, c.DiceBy = faces, dice.ByGM
			switch {
			case len(faces) == 0:
				c.Dice, c.DiceBy = nil, dice.ByArbiter
			case !r.campaign.Settings.GMDice:
				return msg.Err("draft.gm-dice-off", "campaign", r.campaign.Name)
			case answersOf(r.draft).members[source] != nil:
				return r.noRuling(source)
			}
			return nil
		})
		if err != nil || len(faces) == 0 {
			return err
		}
		hadRuling := rulingOf(r.draft.Reply.Verdict, source) != nil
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
	}
}

// Cancel cancels an action, or restores it.
func Cancel(source string, cancelled bool) Edit {
	return onEntry(source, func(r *round, entry *storage.Entry) error {
		entry.Correction.Cancelled, entry.Explained = entry.Correction.Cancelled && cancelled, false
		return r.correct(source, func(c *game.Correction) error {
			c.Cancelled = cancelled
			return nil
		})
	})
}

// Waive waves through an action's problems of turns: a second action, a retry, an actor who is down.
func Waive(source string) Edit {
	return onEntry(source, func(r *round, entry *storage.Entry) error {
		before := len(entry.Correction.Waived)
		for _, p := range r.draft.Reply.Verdict.Problems {
			if p.Waivable && isAbout(p, source) && !slices.Contains(entry.Correction.Waived, p.Code) {
				entry.Correction.Waived = append(entry.Correction.Waived, p.Code)
			}
		}
		if len(entry.Correction.Waived) == before {
			return msg.Err("turn.nothing-to-waive", "source", source)
		}
		return nil
	})
}

// isAbout reports whether a problem is the action's, or that of the declaration which it is part of, or of one of its parts.
func isAbout(p game.Problem, source string) bool {
	return p.Source == source || p.Source == game.DeclarationOf(source) || game.DeclarationOf(p.Source) == source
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
		problem := find(r.draft.Reply.Verdict.Problems, func(p game.Problem) bool { return isAbout(p, source) && p.Suggestion != nil })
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
		others := entry.Correction.Members
		delete(others, source)
		if source == entry.Source {
			others = nil
		}
		entry.Correction = game.Correction{Members: others}
		return nil
	})
}
