package rules

import (
	"slices"
	"strings"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

const (
	maxClauses = 100
	// searched is how many words of a description may hide the move's name.
	searched = 60
)

var negations = []string{"не", "not", "t"}

// readAction finds the move in the tag and reads its clauses.
func (a *Act) readAction() error {
	pieces := a.split(a.Text)
	if len(pieces) == 0 {
		return a.RefuseWith("empty-tag", msg.T("rules.empty"), nil)
	}
	if len(pieces) > maxClauses {
		return a.RefuseWith("too-many-clauses", msg.T("rules.too-many-clauses", "most", maxClauses), nil)
	}
	clauses, err := a.readMove(pieces)
	if err != nil {
		return err
	}
	a.Ruling.Move = a.Move.Named()
	if err := a.admit(); err != nil {
		return err
	}
	for _, piece := range clauses {
		if err := a.readClause(piece); err != nil {
			return err
		}
	}
	if err := a.readOpening(); err != nil {
		return err
	}
	a.noteClauses()
	for _, id := range a.Move.Needs {
		if !a.Has(id) {
			return a.Missing(id)
		}
	}
	return nil
}

// readMove sets the move, and returns the pieces that are its clauses.
func (a *Act) readMove(pieces []string) ([]string, error) {
	head, rest := pieces[0], pieces[1:]
	found := a.open(a.Book.names.moves.FindWhole(head))
	if name, more, ok := strings.Cut(head, ":"); ok && found == nil {
		if found = a.open(a.Book.names.moves.FindWhole(name)); found != nil && found[0].Common() {
			rest = slices.Insert(slices.Clone(rest), 0, Trim(more))
		} else if found != nil {
			a.Ruling.Said = Trim(more)
		}
	}
	if found == nil {
		a.Ruling.Said = head
		if found, rest = a.moveAmong(rest); len(found) == 1 {
			if a.Move = found[0]; a.isClause(head) {
				a.Ruling.Said, rest = "", slices.Insert(rest, 0, head)
			}
		}
	}
	if found == nil && a.Book.DefaultMove != "" {
		a.Move = Find(a.Book.Moves, a.Book.DefaultMove)
		if a.isClause(head) {
			a.Ruling.Said = ""
			return pieces, nil
		}
		return rest, nil
	}
	if found == nil {
		found = a.moveWithin(head)
	}
	switch len(found) {
	case 0:
		return nil, a.unknownMove(head)
	case 1:
		a.Move = found[0]
		return rest, nil
	}
	text := msg.T("rules.ambiguous-move", "move", Short(head), "first", found[0].Label(), "second", found[1].Label())
	return nil, a.RefuseWith("ambiguous-move", text, a.Reword(head, found[0].Label().In(a.Lang())))
}

// open keeps, of moves with one name, those of the actor's own, or else those open to all.
func (a *Act) open(moves []*Move) []*Move {
	own := slices.DeleteFunc(slices.Clone(moves), func(m *Move) bool { return len(m.Only) == 0 || !m.OpenTo(a.Actor) })
	common := slices.DeleteFunc(slices.Clone(moves), func(m *Move) bool { return len(m.Only) > 0 })
	switch {
	case len(own) > 0:
		return own
	case len(common) > 0:
		return common
	}
	return moves
}

// OpenTo reports whether the move is one that the actor has.
func (m *Move) OpenTo(actor *game.Actor) bool {
	return len(m.Only) == 0 || actor != nil && slices.ContainsFunc(m.Only, func(owner string) bool {
		return actor.Has(owner) || words.Key(owner) == words.Key(actor.Name)
	})
}

// moveAmong finds a piece that is a move's name and no clause, for a tag that
// opens with a description.
func (a *Act) moveAmong(pieces []string) ([]*Move, []string) {
	for i, piece := range pieces {
		if found := a.open(a.Book.names.moves.FindWhole(piece)); found != nil && a.Book.names.clauses.FindWhole(piece) == nil {
			return found, slices.Delete(slices.Clone(pieces), i, i+1)
		}
	}
	return nil, pieces
}

// isClause tells a tag that opens with a clause from one that opens with a description.
func (a *Act) isClause(piece string) bool {
	if _, ok := a.readStat(piece); ok {
		return true
	}
	key, _, keyed := strings.Cut(piece, ":")
	return keyed && slices.ContainsFunc(a.Book.names.clauses.FindWhole(key), func(c *Clause) bool { return !c.isFlag() && a.Move.Takes(c) })
}

// admit refuses a move that this author or actor may not make.
func (a *Act) admit() error {
	switch {
	case a.Move.GM && !a.Author.GM:
		return a.RefuseWith("gm-only", msg.T("rules.gm-move", "move", a.Move.Label()), nil)
	case a.Actor == nil && (!a.Move.NoActor || a.Reading.Actor != "" || !a.Author.GM):
		return a.nobody
	case !a.Move.OpenTo(a.Actor):
		return a.RefuseWith("not-your-move", msg.T("rules.not-your-move", "move", a.Move.Label(), "owners", listed(a.Move.Only)), nil)
	}
	if a.Move.NoActor && a.Reading.Actor == "" {
		a.Actor, a.Ruling.Actor = nil, ""
	}
	return nil
}

// noteClauses puts into the ruling what the clauses of every game say.
func (a *Act) noteClauses() {
	target := a.Clause("target")
	if a.Target, a.Ruling.Target = target.Actor, target.Text; a.Target != nil {
		a.Ruling.Target = a.Target.Name
	}
	if a.Ruling.Weapon = a.Clause("weapon").Text; a.Clause("weapon").Item != nil {
		a.Ruling.Weapon = a.Clause("weapon").Item.Name
	}
	a.Ruling.Intent = a.Clause("intent").Text
	for _, g := range a.All("choose") {
		a.wishFor(g.Text)
	}
}
