package action

import (
	"slices"
	"strings"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// Missing refuses the act for want of a clause.
func (w Words) Missing(id string) error {
	clause := rulebook.Find(w.Book.Clauses, id)
	var suggestion *game.Reading
	if name := w.mentioned(clause.Kind); name != "" {
		suggestion = w.withClause(clause, name)
	} else if items := w.carried(); clause.Kind == rulebook.OneItem && len(items) == 1 {
		suggestion = w.withClause(clause, items[0].Name)
	}
	return w.Refuse("missing-clause", msg.T("rules.missing-clause", "move", w.Move.Label(), "clause", clause.Label()), suggestion)
}

// withClause returns the tag with one more clause.
func (w Words) withClause(c *rulebook.Clause, value string) *game.Reading {
	return w.Reword(w.Text, phrase.Trim(w.Text)+"; "+c.Label().In(w.Lang())+": "+value)
}

// mentioned returns an actor or item that the description names.
func (w Words) mentioned(kind rulebook.ClauseKind) string {
	index := w.actors()
	switch kind {
	case rulebook.OneActor, rulebook.Actors, rulebook.Anything:
	case rulebook.OneItem, rulebook.Items:
		index = w.itemIndex(w.carried())
	default:
		return ""
	}
	tokens := words.Tokens(w.Said)
	for i := range min(len(tokens), maxWords) {
		if found, _ := index.At(tokens[i:]); len(found) == 1 && found[0] != w.ActorName {
			return found[0]
		}
	}
	return ""
}

// Unknown refuses a piece that means nothing.
func (w Words) Unknown(piece string) error { return Refusal{w.unknown(piece)} }

// unknown suggests for a piece the nearest of the move's clauses, its stats and the extra names.
func (w Words) unknown(piece string, extra ...string) game.Problem {
	if foreign := w.Book.Names.Clauses.FindWhole(keyIn(piece)); foreign != nil && !slices.ContainsFunc(foreign, w.Move.Takes) {
		return w.Problem("unknown-clause", msg.T("rules.foreign-clause", "clause", phrase.Short(piece), "move", w.Move.Label()), w.Without(piece))
	}
	mended, suggestion := w.mend(piece, extra), w.Without(piece)
	if mended != "" {
		suggestion = w.Reword(piece, mended)
	}
	return w.Problem("unknown-clause", phrase.Hint(msg.T("rules.unknown-clause", "clause", phrase.Short(piece)), mended), suggestion)
}

// keyIn returns what comes before a piece's colon or its figure.
func keyIn(piece string) string {
	if before, _, ok := strings.Cut(piece, ":"); ok {
		return phrase.Trim(before)
	} else if at := strings.IndexAny(piece, "×*0123456789"); at > 0 {
		return strings.TrimSuffix(strings.TrimSuffix(phrase.Trim(piece[:at]), " x"), " х")
	}
	return piece
}

// mend returns the piece as it was most likely meant, or "".
func (w Words) mend(piece string, extra []string) string {
	names := slices.Clone(extra)
	for i := range w.Book.Clauses {
		if c := &w.Book.Clauses[i]; w.Move.Takes(c) {
			names = append(names, c.Names()...)
		}
	}
	for i := range w.Book.Values {
		if v := &w.Book.Values[i]; w.Move.Rolls(v) {
			names = append(names, v.Names()...)
		}
	}
	key := keyIn(piece)
	first, rest, _ := strings.Cut(key, " ")
	if w.actors().Find(first) != nil { // «Бандит лижит»
		key, names = rest, w.Book.Names.Sayings
	}
	for _, name := range names {
		if slips := words.Slips(words.Key(name), words.Key(phrase.Short(key))); slips == 1 || slips == 2 && len(key) > len("четыре") {
			return strings.Replace(piece, key, words.Nearest(key, names), 1)
		}
	}
	return ""
}
