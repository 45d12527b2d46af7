package battlefield

import (
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// A Step is one verb of a unit's order.
type Step struct {
	Move   string
	Target *Unit
	Place  *Place
	// Sector is the one written, or the place's.
	Sector Cell
}

// Aim is where the step is aimed as the round begins.
func (s Step) Aim() Cell {
	if s.Sector == Nowhere && s.Target != nil {
		return s.Target.Start
	}
	return s.Sector
}

// AimAs aims the step at whatever another is aimed at.
func (s *Step) AimAs(other Step) {
	s.Target, s.Place, s.Sector = other.Target, other.Place, other.Sector
}

// Aimed reports whether the step has a unit, a place or a sector.
func (s Step) Aimed() bool { return s.Sector != Nowhere || s.Target != nil || s.Place != nil }

// Storms reports whether a move enters close combat.
func Storms(move string) bool { return move == Attack || move == Counterattack }

// Harms reports whether a move is made against an enemy.
func Harms(move string) bool {
	return Storms(move) || move == Bombard || move == Airstrike || move == Sabotage
}

// AboutLine words a problem with a line of orders, quoting it.
func AboutLine(text, code string, args ...any) msg.Text {
	const quoted = 120
	return msg.T("wargame.about-line", "line", msg.Excerpt(text, quoted), "what", msg.T("wargame."+code, args...))
}

// An Order is what a unit acts on, with where it was given. A unit that was told nothing has no Steps.
type Order struct {
	Steps []Step
	// Told is the steps as the draft shows them.
	Told []game.Step
	// Line is the text that gave the order, in the tag Source of the post Post.
	Line    string
	Source  string
	Post    string
	Private bool
	// Condition is what it hangs on, or hung on until the GM found it met. A Standing order comes from an earlier round.
	Condition string
	Standing  bool
}

// Doubt notes something about the order that a unit ends up with.
func (f *Field) Doubt(u *Unit, code string, args ...any) {
	f.Problems = append(f.Problems, game.Problem{
		Code: code, Source: u.Order.Source, Post: u.Order.Post, Private: u.Order.Private || u.Hidden,
		Message: AboutLine(u.Order.Line, code, append(args, "unit", u.Name)...),
	})
}
