// Package action reads the words of a tag as a move with its clauses, or as the answer to a
// choice. It rolls nothing and changes nothing.
package action

import (
	"slices"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

const (
	maxClauses = 100
)

// Action is an action tag as it has been read.
type Action struct {
	Move *rulebook.Move
	// Actor is nil for a move made for nobody.
	Actor *game.Actor
	// Said is the tag's description of the deed.
	Said string
	Clauses
	// Wishes are the options that the writer wants, best first.
	Wishes []string
	// Doubts are the guesses that the reading rests on.
	Doubts []game.Problem
}

// reader gathers an Action from a tag's words.
type reader struct {
	Words
	Clauses
	doubts []game.Problem
}

// Read finds the move in a tag and reads its clauses. Its error is a Refusal.
func Read(tag Words) (Action, error) {
	r := reader{Words: tag}
	if err := r.read(); err != nil {
		return Action{}, err
	}
	read := Action{Move: r.Move, Actor: r.Actor, Said: r.Said, Clauses: r.Clauses, Doubts: r.doubts}
	if wanted := r.All("choose"); wanted != nil {
		wishes := r.wishList()
		for _, g := range wanted {
			wishes.add(g.Text)
		}
		read.Wishes = wishes.ranked
	}
	return read, nil
}

func (r *reader) read() error {
	pieces := split(r.Book, r.Text)
	if len(pieces) == 0 {
		return r.Refuse("empty-tag", msg.T("rules.empty"), nil)
	}
	if len(pieces) > maxClauses {
		return r.tooManyClauses()
	}
	clauses, err := r.readMove(pieces)
	if err != nil {
		return err
	}
	if err := r.admit(); err != nil {
		return err
	}
	for _, piece := range clauses {
		if err := r.readClause(piece); err != nil {
			return err
		}
	}
	if err := r.readOpening(); err != nil {
		return err
	}
	for _, id := range r.Move.Needs {
		if !r.Has(id) {
			return r.Missing(id)
		}
	}
	return nil
}

func (r *reader) doubt(code string, text msg.Text, suggestion *game.Reading) {
	r.doubts = append(r.doubts, r.Problem(code, text, suggestion))
}

// readOpening takes from the sentence that names the move the clauses that the
// tag leaves out. It takes none of which the sentence offers two.
func (r *reader) readOpening() error {
	if r.Move.ImpliedClauses() == nil {
		return nil
	}
	found := opening{r.Words}.implied(phrase.SentenceOf(r.Said))
	stated := slices.Clone(r.Given)
	for _, g := range found {
		differs := func(other Given) bool { return other.Clause == g.Clause && other.Text != g.Text }
		isStated := slices.ContainsFunc(stated, func(other Given) bool { return other.Clause == g.Clause })
		isList := g.Kind == rulebook.Items || g.Kind == rulebook.Actors
		isAmbiguous := !isList && slices.ContainsFunc(found, differs)
		if isStated || isAmbiguous || g.GM && !r.Author.GM {
			continue
		}
		if err := r.takeImplied(g); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) takeImplied(g Given) error {
	if err := r.resolve(&g); err != nil {
		return err
	}
	if g.Kind == rulebook.Items || g.Kind == rulebook.Actors {
		r.Given = append(r.Given, g)
		return nil
	}
	return r.give(g)
}
