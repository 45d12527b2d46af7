package rules

import (
	"slices"
	"strings"
)

// split is Pieces, and also parts the text at a comma that stands for a semicolon.
func (a *Act) split(text string) []string {
	var pieces []string
	commas := 0
	for _, piece := range a.sentences(Pieces(text)) {
		for i, part := range strings.SplitN(piece, ",", max(maxClauses-commas, 1)) {
			last := len(pieces) - 1
			if i > 0 {
				commas++
			}
			if i == 0 || a.opensClause(pieces[last], Trim(part), last == 0) {
				pieces = append(pieces, Trim(part))
			} else {
				pieces[last] += "," + part
			}
		}
	}
	return slices.DeleteFunc(pieces, isEmpty)
}

// opensClause reports whether what follows a comma is a clause of its own, and
// not more of a description or of a list.
func (a *Act) opensClause(before, after string, first bool) bool {
	if key, _, keyed := strings.Cut(after, ":"); keyed && a.Book.names.clauses.FindWhole(key) != nil {
		return true
	}
	if known, _ := a.looksLikeClause(after); !known {
		return false
	}
	if _, _, multiplied := CutMultiplier(after); first && (multiplied || a.Book.names.moves.FindWhole(before) != nil) {
		return true
	}
	known, openEnded := a.looksLikeClause(before)
	return known && !openEnded && (!first || a.namesStat(before))
}

func (a *Act) looksLikeClause(piece string) (known, openEnded bool) {
	if a.namesStat(piece) {
		return true, false
	}
	clause, _ := a.keyOf(piece, func(*Clause) bool { return true })
	if clause == nil {
		clause, _ = a.keyOf(withoutPreposition(piece), (*Clause).isFlag)
	}
	if clause != nil {
		return true, slices.Contains([]ClauseKind{List, Actors, Items}, clause.Kind) || clause.ID == "intent"
	}
	_, _, figured := ReadFigure(piece)
	return figured, false
}

func (a *Act) namesStat(piece string) bool {
	if name, _, ok := CutMultiplier(piece); ok {
		piece = name
	}
	return slices.ContainsFunc(a.Book.names.values.FindWhole(piece), func(v *Value) bool { return v.Stat })
}
