package action

import (
	"regexp"
	"slices"
	"strings"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/words"
)

// split is Pieces, and also parts the text at a comma that stands for a semicolon.
func split(book *rulebook.Book, text string) []string {
	var pieces []string
	commas := 0
	for _, piece := range sentences(book, phrase.Pieces(text)) {
		for i, part := range strings.SplitN(piece, ",", max(maxClauses-commas, 1)) {
			last := len(pieces) - 1
			if i > 0 {
				commas++
			}
			if i == 0 || opensClause(book, pieces[last], phrase.Trim(part), last == 0) {
				pieces = append(pieces, phrase.Trim(part))
			} else {
				pieces[last] += "," + part
			}
		}
	}
	return slices.DeleteFunc(pieces, rulebook.IsEmpty)
}

// openFigures ends within the brackets of "пика (ПТ 1, урон: 2)".
var openFigures = regexp.MustCompile(`\([^()]*\d[^()]*$`)

// opensClause reports whether what follows a comma is a clause of its own, and
// not more of a description, of a list or of an item's figures.
func opensClause(book *rulebook.Book, before, after string, first bool) bool {
	if openFigures.MatchString(before) {
		return false
	}
	if key, _, keyed := strings.Cut(after, ":"); keyed && book.Names.Clauses.FindWhole(key) != nil {
		return true
	}
	if known, _ := looksLikeClause(book, after); !known {
		return false
	}
	if _, _, multiplied := phrase.CutMultiplier(after); first && (multiplied || book.Names.Moves.FindWhole(before) != nil) {
		return true
	}
	known, openEnded := looksLikeClause(book, before)
	return known && !openEnded && (!first || namesStat(book, before))
}

func looksLikeClause(book *rulebook.Book, piece string) (known, openEnded bool) {
	if namesStat(book, piece) {
		return true, false
	}
	clause, _ := keyOf(book, piece, func(*rulebook.Clause) bool { return true })
	if clause == nil {
		clause, _ = keyOf(book, phrase.WithoutPreposition(piece), (*rulebook.Clause).IsFlag)
	}
	if clause != nil {
		return true, slices.Contains([]rulebook.ClauseKind{
			rulebook.List, rulebook.Actors, rulebook.Items,
		}, clause.Kind) || clause.ID == "intent"
	}
	_, _, figured := phrase.ReadFigure(piece)
	return figured, false
}

func namesStat(book *rulebook.Book, piece string) bool {
	if name, _, ok := phrase.CutMultiplier(piece); ok {
		piece = name
	}
	return slices.ContainsFunc(book.Names.Values.FindWhole(piece), func(v *rulebook.Value) bool { return v.Stat })
}

var stopBeforeKey = regexp.MustCompile(`[.!?]\s+(\pL[\pL ]{0,30}):`)

// "урон: 2 (бронебойный)", "2_бронебойный"
var flagAfterNumber = regexp.MustCompile(`^(.*\d)[\s_(]+(\pL[^()\d]*)\)?$`)

// sentences parts pieces where a full stop, or a number, stands before another clause.
func sentences(book *rulebook.Book, pieces []string) (parted []string) {
	for _, piece := range pieces {
		start := 0
		for _, m := range stopBeforeKey.FindAllStringSubmatchIndex(piece, maxClauses) {
			if book.Names.Clauses.FindWhole(piece[m[2]:m[3]]) != nil {
				parted, start = append(parted, phrase.Trim(piece[start:m[0]+1])), m[2]
			}
		}
		piece = piece[start:]
		if m := flagAfterNumber.FindStringSubmatch(piece); m != nil && len(parted) > 0 && isNumberClause(book, m[1]) &&
			slices.ContainsFunc(book.Names.Clauses.FindWhole(m[2]), (*rulebook.Clause).IsFlag) {
			parted, piece = append(parted, m[1]), m[2]
		}
		parted = append(parted, piece)
	}
	return parted
}

func isNumberClause(book *rulebook.Book, piece string) bool {
	c, _ := keyOf(book, piece, func(c *rulebook.Clause) bool { return c.Kind == rulebook.Number })
	return c != nil
}

// keyOf finds the clause with the longest name that opens the piece and can
// be followed by the rest of it.
func keyOf(book *rulebook.Book, piece string, accept func(*rulebook.Clause) bool) (*rulebook.Clause, string) {
	spans := phrase.Tokens(piece)
	for n := min(len(spans), book.Names.Longest); n > 0; n-- {
		end := spans[n-1].End
		for _, c := range book.Names.Clauses.FindWhole(piece[:end]) {
			if accept(c) && fits(c, piece[end:]) {
				return c, piece[end:]
			}
		}
	}
	if label, _, ok := phrase.ReadFigure(piece); ok && phrase.FigureFirst.MatchString(piece) {
		for _, c := range book.Names.Clauses.FindWhole(phrase.WithoutPreposition(label)) {
			if accept(c) && c.Adjustable && c.IsFlag() {
				return c, strings.TrimRight(piece[:strings.Index(piece, label)], "(: ")
			}
		}
	}
	return nil, ""
}

// fits keeps a modifier whose label only opens with a clause's name, such as
// "оружие заело −10", from being read as that clause.
func fits(c *rulebook.Clause, rest string) bool {
	rest = strings.TrimLeft(phrase.Trim(rest), `!"»)`)
	label, _, figured := phrase.ReadFigure(rest)
	if c.IsFlag() {
		return rest == "" || rulebook.SwitchWords[words.Fold(phrase.AfterKey(rest))] || c.Adjustable && figured && label == ""
	}
	switch {
	case !figured || c.Adjustable || strings.HasPrefix(rest, ":"):
		return true
	case c.Kind == rulebook.Number:
		_, isNumber := phrase.ReadNumber(phrase.AfterKey(rest))
		return isNumber
	case c.Kind == rulebook.Word:
		return label == ""
	}
	// A hyphen inside a value, as in "Б-1" or "D-7", is no minus.
	_, figure, _ := strings.Cut(rest, label)
	return label != "" && strings.HasPrefix(words.Fold(figure), "-") && !strings.ContainsFunc(figure, phrase.IsBlank)
}
