package draft

import (
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// Pick answers a choice that one of the draft's rulings offers, or one still
// pending from an earlier round. With no options it is open again.
func Pick(choiceID string, options ...string) Edit {
	return func(r *round) error {
		isIt := func(c game.Choice) bool { return c.ID == choiceID }
		for _, ruling := range r.draft.Reply.Verdict.Rulings {
			choice, entry := find(ruling.Choices, isIt), r.entry(ruling.Source)
			switch {
			case choice == nil || entry == nil:
			case len(options) == 0 && entry.ByGM && entry.Kind == game.ChooseTag:
				r.remove(entry.Source)
				return nil
			default:
				return r.correct(ruling.Source, func(c *game.Correction) error { return pickOptions(c, *choice, options) })
			}
		}
		choice := find(r.state().Choices, isIt)
		if choice == nil || len(options) == 0 {
			return msg.Err("draft.no-choice", "id", choiceID)
		}
		entry, err := r.declare("", game.Tag{Reading: game.Reading{Kind: game.ChooseTag, Text: choiceID + ":"}, Private: choice.Private})
		if err != nil {
			return err
		}
		return pickOptions(&entry.Correction, *choice, options)
	}
}

func pickOptions(c *game.Correction, choice game.Choice, written []string) error {
	if len(written) > choice.Picks {
		return msg.Err("draft.too-many-picks", "n", choice.Picks)
	}
	offered := make([]game.Named, len(choice.Options))
	for i, option := range choice.Options {
		offered[i] = option.Named
	}
	delete(c.Picks, choice.ID)
	for _, option := range written {
		id, err := pick(option, "draft.no-option", offered)
		if err != nil {
			return err
		}
		if c.Picks == nil {
			c.Picks = map[string][]string{}
		}
		c.Picks[choice.ID] = append(c.Picks[choice.ID], id)
	}
	return nil
}
