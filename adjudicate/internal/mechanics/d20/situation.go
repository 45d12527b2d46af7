package d20

import (
	"slices"

	"arbiter/adjudicate/internal/rulebook"
	"arbiter/adjudicate/internal/rules"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// fact is a row of the table that holds for one act.
type fact struct {
	*Circumstance
	// written is the clause that declared it, or "" if a sheet or the scene did.
	written string
	// figure is a number written with it.
	figure  *int
	claimed bool
}

// situation is the facts of one act, each once.
type situation []fact

func (s situation) has(row *Circumstance) bool {
	return slices.ContainsFunc(s, func(f fact) bool { return f.Circumstance == row })
}

// find returns the fact about a subject that follows a special rule, or nil.
func (s situation) find(about string, rule special) *fact {
	if i := slices.IndexFunc(s, func(f fact) bool { return f.About == about && f.Rule == rule }); i >= 0 {
		return &s[i]
	}
	return nil
}

// rival returns the fact that cannot hold together with row, or nil.
func (s situation) rival(row *Circumstance) *fact {
	for i, f := range s {
		sharesGroup := slices.ContainsFunc(f.Exclusive, func(group string) bool { return slices.Contains(row.Exclusive, group) })
		if f.Circumstance != row && sharesGroup {
			return &s[i]
		}
	}
	return nil
}

// situation gathers what the tag declares, then what the sheets and the scene add.
func (m *mechanic) situation(a *rules.Act, sheltered *game.Actor) (situation, error) {
	declared, err := m.declared(a)
	if err != nil {
		return nil, err
	}
	var s situation
	for _, f := range declared {
		if rival := s.rival(f.Circumstance); rival != nil {
			return nil, a.RefuseWith("contradiction",
				a.Line("contradiction", "first", rival.Label(), "second", f.Label()), a.Words().Without(f.written))
		}
		if !s.has(f.Circumstance) {
			f.claimed = f.Claimed && !tagged(a, f.Circumstance, sheltered)
			s = append(s, f)
		}
	}
	for i := range m.Circumstances {
		row := &m.Circumstances[i]
		if s.has(row) || !tagged(a, row, sheltered) || !row.takenBy(a) {
			continue
		}
		// A post is newer than a sheet, but the GM should know that they differ.
		if rival := s.rival(row); rival != nil {
			rival.claimed = rival.claimed || rival.written != ""
			a.Prompt("overridden", "counted", rival.Label(), "tag", a.Book.TagLabel(row.Tag))
		} else {
			s = append(s, fact{Circumstance: row})
		}
	}
	return s, nil
}

// tagged reports whether a sheet or the scene says that the row holds.
func tagged(a *rules.Act, row *Circumstance, sheltered *game.Actor) bool {
	if row.About == attacker {
		return a.Actor.Has(row.Tag)
	}
	return sheltered.Has(row.Tag) || row.About == scene && a.Scene().Has(row.Tag)
}

// term is the fact's part in a sum, where the table gives it value. A figure
// written with the fact replaces that, and is claimed if it helps the actor;
// good is +1 for a sum that the actor wants high, and −1 for one wanted low.
func (f fact) term(value, good int, sum msg.Text) game.Term {
	t := game.Term{ID: f.ID, Label: f.Label(), Value: value, Sum: sum, Claimed: f.claimed, Default: f.Default}
	if f.figure != nil && *f.figure != value {
		t.Value, t.Default = *f.figure, false
		t.Claimed = t.Claimed || (t.Value-value)*good > 0
	}
	return t
}

// unsigned returns the fact with the sign of its figure made sign: players
// write a penalty or a percentage with any sign, or none.
func (f fact) unsigned(sign int) fact {
	if f.figure != nil {
		f.figure = new(sign * max(*f.figure, -*f.figure))
	}
	return f
}

// holds reports whether there is such a fact, and the GM has let it stand.
func (f *fact) holds(a *rules.Act) bool { return f != nil && !a.Struck(f.ID) }

// cover returns the fact that shelters the target, or nil. A trench has a cover
// of its own only when no grade is given for it.
func (s situation) cover() *fact {
	if i := slices.IndexFunc(s, func(f fact) bool { return f.covers() && f.Rule != trench }); i >= 0 {
		return &s[i]
	}
	return s.find(target, trench)
}

// declared returns the rows that the tag gives.
func (m *mechanic) declared(a *rules.Act) (situation, error) {
	var s situation
	for _, g := range a.Given {
		if g.ID == "cover" {
			row := rulebook.Find(m.Circumstances, g.Text)
			if row == nil {
				return nil, a.Words().Unknown(g.Written)
			}
			s = append(s, fact{Circumstance: row, written: g.Written})
		} else if row := rulebook.Find(m.Circumstances, g.ID); row != nil {
			f := fact{Circumstance: row, written: g.Written}
			if g.HasNumber && (g.Kind != rulebook.Number || g.Text != "") {
				f.figure = &g.Number
			}
			s = append(s, f)
		}
	}
	return s, nil
}

func (c *Circumstance) takenBy(a *rules.Act) bool {
	return a.Move.Takes(rulebook.Find(a.Book.Clauses, c.ID))
}
