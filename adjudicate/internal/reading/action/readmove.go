package action

import (
	"slices"
	"strings"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/msg"
)

// readMove sets the move, and returns the pieces that are its clauses.
func (r *reader) readMove(pieces []string) ([]string, error) {
	head, rest := pieces[0], pieces[1:]
	found := r.open(r.Book.Names.Moves.FindWhole(head))
	if name, more, ok := strings.Cut(head, ":"); ok && found == nil {
		if found = r.open(r.Book.Names.Moves.FindWhole(name)); found != nil && found[0].Common {
			rest = slices.Insert(slices.Clone(rest), 0, phrase.Trim(more))
		} else if found != nil {
			r.Said = phrase.Trim(more)
		}
	}
	if found == nil {
		r.Said = head
		if found, rest = r.moveAmong(rest); len(found) == 1 {
			r.Move = found[0]
			if r.isClause(head) {
				r.Said, rest = "", slices.Insert(rest, 0, head)
			}
		}
	}
	if found == nil && r.Book.DefaultMove != "" {
		r.Move = rulebook.Find(r.Book.Moves, r.Book.DefaultMove)
		if r.isClause(head) {
			r.Said = ""
			return pieces, nil
		}
		return rest, nil
	}
	if found == nil {
		found = r.moveWithin(head)
	}
	switch len(found) {
	case 0:
		return nil, r.unknownMove(head)
	case 1:
		r.Move = found[0]
		return rest, nil
	}
	text := msg.T("rules.ambiguous-move", "move", phrase.Short(head), "first", found[0].Label(), "second", found[1].Label())
	return nil, r.Refuse("ambiguous-move", text, r.Reword(head, found[0].Label().In(r.Lang())))
}

// open keeps, of moves with one name, those of the actor's own, or else those open to all.
func (r *reader) open(moves []*rulebook.Move) []*rulebook.Move {
	own := slices.DeleteFunc(slices.Clone(moves), func(m *rulebook.Move) bool { return len(m.Only) == 0 || !m.OpenTo(r.Actor) })
	common := slices.DeleteFunc(slices.Clone(moves), func(m *rulebook.Move) bool { return len(m.Only) > 0 })
	switch {
	case len(own) > 0:
		return own
	case len(common) > 0:
		return common
	}
	return moves
}

// moveAmong finds a piece that is a move's name and no clause, for a tag that
// opens with a description.
func (r *reader) moveAmong(pieces []string) ([]*rulebook.Move, []string) {
	for i, piece := range pieces {
		if found := r.open(r.Book.Names.Moves.FindWhole(piece)); found != nil && r.Book.Names.Clauses.FindWhole(piece) == nil {
			return found, slices.Delete(slices.Clone(pieces), i, i+1)
		}
	}
	return nil, pieces
}

// isClause tells a tag that opens with a clause from one that opens with a description.
func (r *reader) isClause(piece string) bool {
	if _, ok := r.readStat(piece); ok {
		return true
	}
	key, _, keyed := strings.Cut(piece, ":")
	return keyed && slices.ContainsFunc(r.Book.Names.Clauses.FindWhole(key), func(c *rulebook.Clause) bool {
		return !c.IsFlag() && r.Move.Takes(c)
	})
}

// admit refuses a move that this author or actor may not make.
func (r *reader) admit() error {
	switch {
	case r.Move.GM && !r.Author.GM:
		return r.Refuse("gm-only", msg.T("rules.gm-move", "move", r.Move.Label()), nil)
	case r.Actor == nil && (!r.Move.NoActor || r.Reading.Actor != "" || !r.Author.GM):
		return r.Nobody
	case !r.Move.OpenTo(r.Actor):
		return r.Refuse("not-your-move", msg.T("rules.not-your-move", "move", r.Move.Label(), "owners", phrase.Listed(r.Move.Only)), nil)
	}
	if r.Move.NoActor && r.Reading.Actor == "" {
		r.Actor, r.ActorName = nil, ""
	}
	return nil
}
