package d20

import (
	"arbiter/adjudicate/internal/rules"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// The outcomes of a save.
const (
	success = "success"
	failure = "failure"
)

// save is a Dexterity save: d20 + reflex + cover against a difficulty.
func (m *mechanic) save(a *rules.Act) error {
	if !a.Has("difficulty") {
		return a.Words().Missing("difficulty")
	}
	s, err := m.situation(a, a.Actor)
	if err != nil {
		return err
	}
	bonus := a.OwnTerm("reflex")
	if f := s.cover(); f != nil {
		bonus += a.Term(f.unsigned(+1).term(f.Cover, +1, msg.Text{}))
	}
	bonus += a.ModifierTerms()
	difficulty := a.Term(game.Term{ID: "difficulty", Label: a.Line("to-beat"), Value: a.Number("difficulty", 0), Sum: a.Line("difficulty")})
	a.Ruling.Formula, a.Ruling.Against = rules.Formula("d20", bonus), &difficulty

	safe := s.find(target, fullCover).holds(a)
	passes := func(face int) bool {
		if a.Book.On("natural-saves") && (face == 1 || face == d20) {
			return safe || face == d20
		}
		return safe || face+bonus >= difficulty
	}
	p := share(d20, passes)
	a.Decide(a.Odds(map[string]float64{success: p, failure: 1 - p}), func() string {
		if safe {
			a.Say("walled-off")
			return success
		}
		face := a.Roll("save", 1, d20)[0]
		a.Ruling.Total = new(face + bonus)
		if passes(face) {
			return success
		}
		return failure
	})
	return nil
}
