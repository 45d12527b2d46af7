package adjudicate

import (
	"cmp"
	"strconv"
	"strings"

	"arbiter/adjudicate/internal/rulebook"
	"arbiter/adjudicate/internal/rules"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// Description is what a form or a tag builder needs to know of a rulebook.
type Description struct {
	Name, About msg.Text
	// DefaultMove is the id of the move of an action that opens with a description, if any.
	DefaultMove string
	Settings    []Setting
	Moves       []Move
	// Values are the numbers of sheets, and Tags their conditions and traits.
	Values []Value
	Tags   []game.Named
	// Factors are the tags that the GM can put on a scene.
	Factors []game.Named
}

// Setting is a decision that a campaign can change by With.
type Setting struct {
	game.Named
	About msg.Text
	// Value is the current one.
	Value string
	// Values lists what it can be: "true" and "false" for a switch. A number has none.
	Values   []game.Named
	Min, Max *int
}

// Move is something that an action can declare.
type Move struct {
	game.Named
	About   msg.Text
	Aliases []string
	// GM moves are refused from players. NoActor ones need name nobody.
	GM, NoActor bool
	// Common moves are the bookkeeping that every game has.
	Common bool
	// Only lists the names or tags of the actors that have the move; empty is everyone.
	Only    []string
	Clauses []Clause
	// Stats may be named bare, as in "Харизма ×2".
	Stats    []game.Named
	Outcomes []game.Named
	// Options are what "выбор:" may rank.
	Options []game.Named
}

// Clause is something that may follow a move: "name: value", or a flag's bare name.
type Clause struct {
	game.Named
	// Kind is flag, number, text, list, word, actor, actors, anything, item, items or any-item.
	Kind         string
	Group        string
	Required, GM bool
	// Options are the values of a word.
	Options []game.Named
}

// Value is a number on sheets.
type Value struct {
	game.Named
	Min, Max, Default *int
	Stat              bool
}

// Describe lists the rulebook's settings, moves, clauses, values and tags.
func (r *Rulebook) Describe() Description {
	b := r.system.Book
	d := Description{Name: b.Name, About: b.About, DefaultMove: b.DefaultMove}
	for _, s := range b.Settings {
		d.Settings = append(d.Settings, describeSetting(s, b.Setting(s.ID)))
	}
	// The moves that every game has lie under the game's own, and are listed after them.
	var shared []Move
	for i := range b.Moves {
		if move := describeMove(b, &b.Moves[i]); move.Common {
			shared = append(shared, move)
		} else {
			d.Moves = append(d.Moves, move)
		}
	}
	d.Moves = append(d.Moves, shared...)
	for _, v := range b.Values {
		if !v.Quiet && !strings.Contains(v.ID, ".") && v.ID+":" != rules.StandingModifier {
			d.Values = append(d.Values, Value{Named: v.Named(), Min: v.Min, Max: v.Max, Default: v.Default, Stat: v.Stat})
		}
	}
	for _, t := range b.Tags {
		if t.Scene {
			d.Factors = append(d.Factors, t.Named())
		}
		if !t.Quiet {
			d.Tags = append(d.Tags, t.Named())
		}
	}
	return d
}

func describeSetting(s rulebook.Setting, value string) Setting {
	setting := Setting{Named: rulebook.Entry{ID: s.ID, Name: s.Name}.Named(), About: s.About, Value: value, Min: s.Min, Max: s.Max}
	for _, id := range s.Values {
		setting.Values = append(setting.Values, rulebook.Entry{ID: id, Name: s.Labels[id]}.Named())
	}
	if _, isSwitch := s.Default.(bool); isSwitch {
		setting.Values = []game.Named{
			{ID: strconv.FormatBool(true), Name: msg.T("rules.yes")}, {ID: strconv.FormatBool(false), Name: msg.T("rules.no")},
		}
	}
	return setting
}

func describeMove(b *rulebook.Book, m *rulebook.Move) Move {
	move := Move{Named: m.Named(), About: m.About, Aliases: m.Aliases, GM: m.GM, NoActor: m.NoActor, Common: m.Common, Only: m.Only}
	for i := range b.Clauses {
		if c := &b.Clauses[i]; m.Takes(c) {
			clause := Clause{
				Named: c.Named(), Kind: string(cmp.Or(c.Kind, rulebook.Flag)), Group: c.Group, Required: m.Need(c.ID), GM: c.GM,
			}
			for _, option := range c.Options {
				clause.Options = append(clause.Options, option.Named())
			}
			move.Clauses = append(move.Clauses, clause)
		}
	}
	for i := range b.Values {
		if m.Rolls(&b.Values[i]) {
			move.Stats = append(move.Stats, b.Values[i].Named())
		}
	}
	for _, id := range m.Outcomes {
		move.Outcomes = append(move.Outcomes, rulebook.Find(b.Outcomes, id).Named())
	}
	for _, tier := range m.Tiers {
		move.Outcomes = append(move.Outcomes, b.TierNamed(tier))
	}
	for _, c := range m.Choices {
		for _, option := range c.Options {
			if !c.GM {
				move.Options = append(move.Options, option.Named())
			}
		}
	}
	return move
}
