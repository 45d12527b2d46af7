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
	}
	return w.Refuse("missing-clause", msg.T("rules.missing-clause", "move", w.Move.Label(), "clause", clause.Label()), suggestion)
}

// withClause returns the tag with one more clause.
func (w Words) withClause(c *rulebook.Clause, value string) *game.Reading {
	return w.Reword(w.Text, phrase.Trim(w.Text)+"; "+c.Label().In(w.Lang())+": "+value)
}

// mentioned returns an actor or item that the description names.
func (w Words) mentioned(kind rulebook.ClauseKind) string {
	said := w.Said
	spans := phrase.Tokens(said)
	for _, s := range spans[:min(len(spans), phrase.Searched)] {
		switch word := said[s.Start:s.End]; kind {
		case rulebook.OneActor, rulebook.Actors, rulebook.Anything:
			if found := w.actors().Find(word); len(found) == 1 && found[0] != w.ActorName {
				return found[0]
			}
		case rulebook.OneItem, rulebook.Items:
			if found := itemIndex(w.carried()).Find(word); len(found) == 1 {
				return found[0]
			}
		}
	}
	return ""
}

// Unknown refuses a piece that means nothing, and suggests the nearest of the
// move's clauses, its stats and the extra names.
func (w Words) Unknown(piece string, extra ...string) error {
	key := piece
	if before, _, ok := strings.Cut(piece, ":"); ok {
		key = phrase.Trim(before)
	} else if at := strings.IndexAny(piece, "×*0123456789"); at > 0 {
		key = strings.TrimSuffix(strings.TrimSuffix(phrase.Trim(piece[:at]), " x"), " х")
	}
	if foreign := w.Book.Names.Clauses.FindWhole(key); foreign != nil && !slices.ContainsFunc(foreign, w.Move.Takes) {
		return w.Refuse("unknown-clause", msg.T("rules.foreign-clause",
			"clause", phrase.Short(piece), "move", w.Move.Label()), w.Without(piece))
	}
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
	mended, suggestion := w.mend(piece, key, names), w.Without(piece)
	if mended != "" {
		suggestion = w.Reword(piece, mended)
	}
	return w.Refuse("unknown-clause", phrase.Hint(msg.T("rules.unknown-clause", "clause", phrase.Short(piece)), mended), suggestion)
}

// mend returns the piece as it was most likely meant, or "".
func (w Words) mend(piece, key string, names []string) string {
	for _, id := range w.Move.Needs {
		if c := rulebook.Find(w.Book.Clauses, id); c.Kind == rulebook.OneActor && len(w.actors().Find(piece)) == 1 {
			return c.Label().In(w.Lang()) + ": " + piece
		}
	}
	first, _, _ := strings.Cut(key, " ")
	for _, written := range []string{key, first} {
		if near := words.Nearest(phrase.Short(written), names); near != "" && !words.Same(near, written) {
			return strings.Replace(piece, written, near, 1)
		}
	}
	return ""
}
