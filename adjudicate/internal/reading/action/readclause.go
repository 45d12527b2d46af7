package action

import (
	"regexp"
	"strings"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// readClause reads one piece as a stat, a clause that the move takes, or a modifier.
func (r *reader) readClause(piece string) error {
	if r.continuesWishes(piece) {
		return nil
	}
	if stat, ok := r.readStat(piece); ok {
		r.Stats = append(r.Stats, stat)
		return nil
	}
	clause, rest := keyOf(r.Book, piece, r.Move.Takes)
	if clause == nil {
		clause, rest = keyOf(r.Book, phrase.WithoutPreposition(piece), func(c *rulebook.Clause) bool {
			return c.IsFlag() && r.Move.Takes(c)
		})
	}
	if clause != nil && !r.onlyLooksLike(clause, rest) {
		if clause.GM && !r.Author.GM {
			return r.Refuse("gm-only", msg.T("rules.gm-clause", "clause", clause.Label()), r.Without(piece))
		}
		return r.readValue(Given{Clause: clause, Written: piece}, rest)
	}
	if label, n, ok := phrase.ReadFigure(piece); ok && !r.readsOwnClauses() {
		r.Modifiers = append(r.Modifiers, Modifier{Modifier: game.Modifier{Label: label, Value: n}, Written: piece})
		return nil
	}
	if r.readSum(piece) {
		return nil
	}
	if m := remarked.FindStringSubmatch(piece); m != nil && !r.readsOwnClauses() {
		if known, _ := looksLikeClause(r.Book, m[1]); known {
			return r.readRemarked(m[1], m[2])
		}
	}
	if read, err := r.readNumberFirst(piece); read {
		return err
	}
	if r.Move.Loose {
		r.Rest = append(r.Rest, piece)
		return nil
	}
	return r.Unknown(piece)
}

var remarked = regexp.MustCompile(`^([^()]*[^()\s])\s*\(([^()\d]+)\)$`)

// readRemarked reads "давно командует +10 (по анкете)". The remark counts only if it is a clause too.
func (r *reader) readRemarked(piece, remark string) error {
	if err := r.readClause(piece); err != nil {
		return err
	}
	if known, _ := looksLikeClause(r.Book, remark); known {
		return r.readClause(remark)
	}
	return nil
}

// onlyLooksLike catches a misspelt circumstance that opens with the name of an
// actor's clause: "цель лижит" is about no one called "лижит".
func (r *reader) onlyLooksLike(c *rulebook.Clause, rest string) bool {
	name := phrase.Trim(rest)
	if c.Kind != rulebook.OneActor || name == "" || name != phrase.AfterKey(rest) {
		return false
	}
	return phrase.Lookup(r.actors(), name) == nil && r.actors().Nearest(name) == ""
}

// readsOwnClauses is true of the GM's bookkeeping, where "здоровье −2" is no modifier.
func (r *reader) readsOwnClauses() bool { return r.Move.Common }

func (r *reader) readStat(piece string) (Stat, bool) {
	name, times, ok := phrase.CutMultiplier(piece)
	if !ok {
		name, times = piece, 1
	}
	for _, v := range r.Book.Names.Values.FindWhole(phrase.WithoutPreposition(name)) {
		if r.Move.Rolls(v) {
			return Stat{ID: v.ID, Times: times, Written: piece}, true
		}
	}
	return Stat{}, false
}

// readSum reads stats written as one clause: "Сила ×2 + Ловкость", "характеристика: Удача".
func (r *reader) readSum(piece string) bool {
	if _, list, headed := strings.Cut(piece, ":"); headed {
		piece = list
	}
	var stats []Stat
	isSeparator := func(r rune) bool { return r == '+' || r == ',' }
	for _, part := range strings.FieldsFunc(phrase.Conjunction.ReplaceAllString(piece, ","), isSeparator) {
		stat, ok := r.readStat(phrase.Trim(part))
		if !ok {
			return false
		}
		stats = append(stats, stat)
	}
	r.Stats = append(r.Stats, stats...)
	return len(stats) > 0
}

var (
	numberFirst = regexp.MustCompile(`^(\d{1,9})[\s\p{Pd}_]*(\pL.*)$`)
)

// readNumberFirst reads a clause that is named after its number: "8 метров", "3-урон".
func (r *reader) readNumberFirst(piece string) (read bool, err error) {
	if m := numberFirst.FindStringSubmatch(piece); m != nil {
		for _, c := range r.Book.Names.Clauses.FindWhole(m[2]) {
			if c.Kind == rulebook.Number && r.Move.Takes(c) && (r.Author.GM || !c.GM) {
				return true, r.readValue(Given{Clause: c, Written: piece}, m[1])
			}
		}
	}
	return false, nil
}

// continuesWishes reports whether the piece is more of the ranked list before it: "выбор: А; Б-2".
func (r *reader) continuesWishes(piece string) bool {
	if len(r.Given) == 0 || r.Given[len(r.Given)-1].ID != "choose" || !r.wishList().isOption(piece) {
		return false
	}
	if c, _ := keyOf(r.Book, piece, r.Move.Takes); c != nil {
		return false
	}
	r.Given = append(r.Given, Given{Clause: r.Given[len(r.Given)-1].Clause, Written: piece, Text: piece})
	return true
}
