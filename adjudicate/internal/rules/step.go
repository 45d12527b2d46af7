package rules

import (
	"cmp"

	"arbiter/adjudicate/internal/reading/action"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// step is one ruling to come: a declaration, or one member's part in a declaration for a group.
type step struct {
	game.Declaration
	// The rest is as the tag reads before the others have acted. move is nil if it names none that can be read.
	actor, target string
	move          *rulebook.Move
	// others are the rest of those whom it names.
	others  []string
	inPlace bool
}

func (s step) names() []string {
	return msg.NonEmpty(append([]string{s.actor, s.target}, s.others...)...)
}

// waitsFor reports whether an early move that names one of the step's actors goes before it.
// An actor's own moves keep their order, and so do two who help each other.
func (s step) waitsFor(early step) bool {
	if s.goes() == rulebook.Early {
		return early.target == s.actor && s.target != early.actor
	}
	return early.actor != s.actor && !s.prepares() && s.Kind != game.SheetTag
}

func (s step) isMember() bool { return s.Source != game.DeclarationOf(s.Source) }

func (s step) goes() rulebook.Timing {
	if s.move == nil || s.Kind != game.ActionTag || s.inPlace {
		return ""
	}
	return s.move.Goes
}

func (s step) isBookkeeping() bool { return s.move != nil && s.move.Common }

// prepares is true of what a later action may count on, such as a thing handed over.
func (s step) prepares() bool {
	return s.isBookkeeping() || s.move != nil && !s.move.GM && !s.move.IsAction() && !s.move.HasOutcomes()
}

// mostMembers bounds the rulings of one declaration.
const mostMembers = 100

// foresee reads a declaration for who does what to whom, and returns a step for each of its rulings.
func (r *round) foresee(d game.Declaration) []step {
	w := action.Words{Declaration: d, Cast: r.cast.In(&r.state), Present: r.Present}
	var actors, targets []*game.Actor
	isAction := d.Kind == game.ActionTag || d.Kind == game.OddsTag
	if isAction || d.Kind == game.RollTag {
		actors = w.Actors()
	}
	if actors != nil {
		w.Actor = actors[0]
	} else {
		w.Actor, w.Nobody = w.WhoActs()
	}
	w.ActorName = nameOf(w.Actor)
	one := step{Declaration: d, actor: w.ActorName}
	if isAction {
		read := readSafely(w)
		one.move, one.target, targets = read.Move, nameOf(read.Clause("target").Actor), read.Clause("target").Among
		for _, g := range read.Given {
			one.inPlace = one.inPlace || g.InPlace
			if g.Actor != nil && g.ID != "target" {
				one.others = append(one.others, g.Actor.Name)
			}
		}
	}
	count := max(len(actors), len(targets))
	if count == 0 {
		return []step{one}
	}
	if count > mostMembers {
		r.report(d, game.Problem{Code: "too-many", Message: msg.T("turn.too-many", "most", mostMembers)})
		count = mostMembers
	}
	steps := make([]step, count)
	for i := range steps {
		steps[i] = one.member(inTurn(actors, i), inTurn(targets, i), len(targets) > len(actors))
	}
	return steps
}

// readSafely leaves it to the ruling to say what is wrong with a tag, or with the rules.
func readSafely(w action.Words) (read action.Action) {
	defer func() { _ = recover() }()
	read, _ = action.Read(w)
	return read
}

// member narrows a step to one actor and one target. Its dice go by the actor, unless one has several targets.
func (s step) member(actor, target *game.Actor, byTarget bool) step {
	s.actor, s.target = cmp.Or(nameOf(actor), s.actor), cmp.Or(nameOf(target), s.target)
	if !byTarget {
		target = nil
	}
	s.Source = game.MemberSource(s.Source, identity(actor), identity(target))
	s.Correction, s.ForumDice = s.Correction.For(s.Source), nil
	return s
}

// inTurn deals actors out: of four goblins with two targets, the third attacks the first again.
func inTurn(actors []*game.Actor, i int) *game.Actor {
	if actors == nil {
		return nil
	}
	return actors[i%len(actors)]
}

func nameOf(actor *game.Actor) string {
	if actor == nil {
		return ""
	}
	return actor.Name
}

// identity outlasts a change of name, if the actor has a sheet.
func identity(actor *game.Actor) string {
	if actor == nil {
		return ""
	}
	return cmp.Or(actor.ID, actor.Name)
}
