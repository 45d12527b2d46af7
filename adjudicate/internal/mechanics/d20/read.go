package d20

import (
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/adjudicate/internal/rules"
)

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
