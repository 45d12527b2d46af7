package rules

import (
	"regexp"
	"slices"
	"strings"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

func (c *Clause) isFlag() bool { return c.Kind == "" || c.Kind == Flag }

// readClause reads one piece as a stat, a clause that the move takes, or a modifier.
func (a *Act) readClause(piece string) error {
	if a.continuesWishes(piece) {
		return nil
	}
	if stat, ok := a.readStat(piece); ok {
		a.Stats = append(a.Stats, stat)
		return nil
	}
	clause, rest := a.keyOf(piece, a.Move.Takes)
	if clause == nil {
		clause, rest = a.keyOf(withoutPreposition(piece), func(c *Clause) bool { return c.isFlag() && a.Move.Takes(c) })
	}
	if clause != nil && !a.onlyLooksLike(clause, rest) {
		if clause.GM && !a.Author.GM {
			return a.RefuseWith("gm-only", msg.T("rules.gm-clause", "clause", clause.Label()), a.Without(piece))
		}
		return a.readValue(Given{Clause: clause, Written: piece}, rest)
	}
	if label, n, ok := ReadFigure(piece); ok && !a.readsOwnClauses() {
		a.Modifiers = append(a.Modifiers, Modifier{Modifier: game.Modifier{Label: label, Value: n}, Written: piece})
		return nil
	}
	if a.readSum(piece) {
		return nil
	}
	if m := remarked.FindStringSubmatch(piece); m != nil && !a.readsOwnClauses() {
		if known, _ := a.looksLikeClause(m[1]); known {
			return a.readRemarked(m[1], m[2])
		}
	}
	if read, err := a.readNumberFirst(piece); read {
		return err
	}
	if a.Move.Loose {
		a.Rest = append(a.Rest, piece)
		return nil
	}
	return a.Unknown(piece)
}

var remarked = regexp.MustCompile(`^([^()]*[^()\s])\s*\(([^()\d]+)\)$`)

// readRemarked reads "давно командует +10 (по анкете)". The remark counts only if it is a clause too.
func (a *Act) readRemarked(piece, remark string) error {
	if err := a.readClause(piece); err != nil {
		return err
	}
	if known, _ := a.looksLikeClause(remark); known {
		return a.readClause(remark)
	}
	return nil
}

// onlyLooksLike catches a misspelt circumstance that opens with the name of an
// actor's clause: "цель лижит" is about no one called "лижит".
func (a *Act) onlyLooksLike(c *Clause, rest string) bool {
	name := Trim(rest)
	return c.Kind == OneActor && name != "" && name == afterKey(rest) && Lookup(a.round.actors(), name) == nil && a.round.actors().Nearest(name) == ""
}

// readsOwnClauses is true of the GM's bookkeeping, where "здоровье −2" is no modifier.
func (a *Act) readsOwnClauses() bool { return a.Move.Common() }

func (a *Act) readStat(piece string) (Stat, bool) {
	name, times, ok := CutMultiplier(piece)
	if !ok {
		name, times = piece, 1
	}
	for _, v := range a.Book.names.values.FindWhole(withoutPreposition(name)) {
		if a.Move.Rolls(v) {
			return Stat{ID: v.ID, Times: times, Written: piece}, true
		}
	}
	return Stat{}, false
}

// Rolls reports whether a clause of the move may name the value bare.
func (m *Move) Rolls(v *Value) bool {
	return slices.Contains(m.Stats, v.ID) || v.Stat && slices.Contains(m.Stats, "*")
}

// readSum reads stats written as one clause: "Сила ×2 + Ловкость", "характеристика: Удача".
func (a *Act) readSum(piece string) bool {
	if _, list, headed := strings.Cut(piece, ":"); headed {
		piece = list
	}
	var stats []Stat
	for _, part := range strings.FieldsFunc(conjunction.ReplaceAllString(piece, ","), func(r rune) bool { return r == '+' || r == ',' }) {
		stat, ok := a.readStat(Trim(part))
		if !ok {
			return false
		}
		stats = append(stats, stat)
	}
	a.Stats = append(a.Stats, stats...)
	return len(stats) > 0
}

// keyOf finds the clause with the longest name that opens the piece and can
// be followed by the rest of it.
func (a *Act) keyOf(piece string, accept func(*Clause) bool) (*Clause, string) {
	spans := tokens(piece)
	for n := min(len(spans), a.Book.names.longest); n > 0; n-- {
		end := spans[n-1].end
		for _, c := range a.Book.names.clauses.FindWhole(piece[:end]) {
			if accept(c) && c.fits(piece[end:]) {
				return c, piece[end:]
			}
		}
	}
	if label, _, ok := ReadFigure(piece); ok && figureFirst.MatchString(piece) {
		for _, c := range a.Book.names.clauses.FindWhole(withoutPreposition(label)) {
			if accept(c) && c.Adjustable && c.isFlag() {
				return c, strings.TrimRight(piece[:strings.Index(piece, label)], "(: ")
			}
		}
	}
	return nil, ""
}

// fits keeps a modifier whose label only opens with a clause's name, such as
// "оружие заело −10", from being read as that clause.
func (c *Clause) fits(rest string) bool {
	rest = strings.TrimLeft(Trim(rest), `!"»)`)
	label, _, figured := ReadFigure(rest)
	if c.isFlag() {
		return rest == "" || switchWords[words.Fold(afterKey(rest))] || c.Adjustable && figured && label == ""
	}
	switch {
	case !figured || c.Adjustable || strings.HasPrefix(rest, ":"):
		return true
	case c.Kind == Number:
		_, isNumber := ReadNumber(afterKey(rest))
		return isNumber
	case c.Kind == Word:
		return label == ""
	}
	// A hyphen inside a value, as in "Б-1" or "D-7", is no minus.
	_, figure, _ := strings.Cut(rest, label)
	return label != "" && strings.HasPrefix(words.Fold(figure), "-") && !strings.ContainsFunc(figure, isBlank)
}

// Unknown refuses a piece that means nothing, and suggests the nearest of the
// move's clauses, its stats and the extra names.
func (a *Act) Unknown(piece string, extra ...string) error {
	key := piece
	if before, _, ok := strings.Cut(piece, ":"); ok {
		key = Trim(before)
	} else if at := strings.IndexAny(piece, "×*0123456789"); at > 0 {
		key = strings.TrimSuffix(strings.TrimSuffix(Trim(piece[:at]), " x"), " х")
	}
	if foreign := a.Book.names.clauses.FindWhole(key); foreign != nil && !slices.ContainsFunc(foreign, a.Move.Takes) {
		return a.RefuseWith("unknown-clause", msg.T("rules.foreign-clause", "clause", Short(piece), "move", a.Move.Label()), a.Without(piece))
	}
	names := slices.Clone(extra)
	for i := range a.Book.Clauses {
		if c := &a.Book.Clauses[i]; a.Move.Takes(c) {
			names = append(names, c.Names()...)
		}
	}
	for i := range a.Book.Values {
		if v := &a.Book.Values[i]; a.Move.Rolls(v) {
			names = append(names, v.Names()...)
		}
	}
	mended, suggestion := a.mend(piece, key, names), a.Without(piece)
	if mended != "" {
		suggestion = a.Reword(piece, mended)
	}
	return a.RefuseWith("unknown-clause", Hint(msg.T("rules.unknown-clause", "clause", Short(piece)), mended), suggestion)
}

// mend returns the piece as it was most likely meant, or "".
func (a *Act) mend(piece, key string, names []string) string {
	for _, id := range a.Move.Needs {
		if c := Find(a.Book.Clauses, id); c.Kind == OneActor && len(a.round.actors().Find(piece)) == 1 {
			return c.Label().In(a.Lang()) + ": " + piece
		}
	}
	first, _, _ := strings.Cut(key, " ")
	for _, written := range []string{key, first} {
		if near := words.Nearest(Short(written), names); near != "" && !words.Same(near, written) {
			return strings.Replace(piece, written, near, 1)
		}
	}
	return ""
}
