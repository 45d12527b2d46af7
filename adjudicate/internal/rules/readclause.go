package rules

import (
	"slices"
	"strings"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

func (c *Clause) isFlag() bool { return c.Kind == "" || c.Kind == Flag }

// readClause reads one piece as a stat, a clause that the move takes, or a modifier.
func (a *Act) readClause(piece string) error {
	if stat, ok := a.readStat(piece); ok {
		a.Stats = append(a.Stats, stat)
		return nil
	}
	clause, rest := a.keyOf(piece, a.Move.Takes)
	if clause == nil {
		clause, rest = a.keyOf(withoutPreposition(piece), func(c *Clause) bool { return c.isFlag() && a.Move.Takes(c) })
	}
	if clause != nil {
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
	if a.Move.Loose {
		a.Rest = append(a.Rest, piece)
		return nil
	}
	return a.Unknown(piece)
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

// readSum reads stats written as one clause: "Сила ×2 + Ловкость".
func (a *Act) readSum(piece string) bool {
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
	case c.Kind == Number || c.Kind == Word:
		return label == ""
	}
	// A hyphen inside a value, as in "Б-1" or "D-7", is no minus.
	_, figure, _ := strings.Cut(rest, label)
	return label != "" && strings.HasPrefix(words.Fold(figure), "-") && !strings.ContainsFunc(figure, isBlank)
}

func (a *Act) readValue(g Given, rest string) error {
	if g.Text = afterKey(rest); g.isFlag() {
		g.Text = ""
		if label, n, ok := ReadFigure(Trim(rest)); ok && label == "" {
			g.Number, g.HasNumber = n, true
		}
		return a.give(g)
	}
	if g.Text == "" && g.Kind == Number && g.Default != nil {
		g.Number, g.HasNumber = *g.Default, true
		return a.give(g)
	}
	if g.Text == "" {
		return a.RefuseWith("bad-clause", msg.T("rules.no-value", "clause", g.Label()), a.Without(g.Written))
	}
	if g.Kind != List && g.Kind != Actors && g.Kind != Items {
		if err := a.resolve(&g); err != nil {
			return err
		}
		return a.give(g)
	}
	text := g.Text
	if g.Kind != List {
		text = conjunction.ReplaceAllString(text, ",")
	}
	elements := SplitList(text)
	if len(elements) > maxClauses {
		return a.RefuseWith("too-many-clauses", msg.T("rules.too-many-clauses", "most", maxClauses), nil)
	}
	for _, g.Text = range elements {
		element := g
		if err := a.resolve(&element); err != nil {
			return err
		}
		a.Given = append(a.Given, element)
	}
	return nil
}

// resolve turns a clause's text into what its kind holds.
func (a *Act) resolve(g *Given) (err error) {
	switch g.Kind {
	case Number:
		if g.Number, g.HasNumber = ReadNumber(g.Text); !g.HasNumber {
			return a.RefuseWith("bad-clause", msg.T("rules.not-a-number", "clause", g.Label(), "value", Short(g.Text)), nil)
		}
	case Word:
		return a.resolveWord(g)
	case Actors:
		if a.round.actors().FindWhole(g.Text) == nil {
			g.Text, g.Number, g.HasNumber = CutNumber(g.Text)
		}
		g.Actor, err = a.FindActor(g.Text)
	case OneActor:
		g.Actor, err = a.FindActor(g.Text)
	case Anything:
		if Lookup(a.round.actors(), g.Text) != nil {
			g.Actor, err = a.FindActor(g.Text)
		} else if near := a.round.actors().Nearest(g.Text); near != "" {
			a.Doubt("unknown-name", Hint(msg.T("rules.unknown-name", "name", Short(g.Text)), near), a.Reword(g.Text, near))
		}
	case OneItem, Items:
		g.Item, err = a.FindCarried(g.Text)
	case AnyItem:
		g.Item, err = a.FindItem(g.Text)
	}
	return err
}

func (a *Act) resolveWord(g *Given) error {
	var index words.Index[string]
	var labels []msg.Text
	for _, option := range g.Options {
		// Signs such as ½ are no words, so the index cannot tell them apart.
		if slices.ContainsFunc(option.Names(), func(name string) bool { return words.Key(name) == words.Key(g.Text) }) {
			g.Text = option.ID
			return nil
		}
		file(&index, option, option.ID)
		labels = append(labels, option.Label())
	}
	if found := Lookup(&index, g.Text); len(found) == 1 {
		g.Text = found[0]
		return nil
	}
	text := msg.T("rules.not-an-option", "clause", g.Label(), "value", Short(g.Text), "options", msg.Join(labels, ", "))
	return a.RefuseWith("bad-clause", text, a.Reword(g.Text, index.Nearest(g.Text)))
}

// give keeps a clause. Said twice alike, it counts once.
func (a *Act) give(g Given) error {
	if low, high := bounds(g.Min, g.Max); g.HasNumber && (g.Number < low || g.Number > high) {
		return a.RefuseWith("bad-clause", msg.T("rules.out-of-bounds", "what", g.Label(), "value", g.Number, "bounds", Range(g.Min, g.Max)), nil)
	}
	for _, earlier := range a.All(g.ID) {
		same := earlier.Number == g.Number && earlier.Actor == g.Actor && (g.Actor != nil || words.Same(earlier.Text, g.Text) || earlier.Text == g.Text)
		if same {
			return nil
		}
		if !g.Repeat {
			return a.RefuseWith("bad-clause", msg.T("rules.clause-twice", "clause", g.Label()), a.Without(g.Written))
		}
	}
	a.Given = append(a.Given, g)
	return nil
}

// Range words a pair of bounds, at least one of which is set.
func Range(least, most *int) msg.Text {
	low, high := bounds(least, most)
	switch {
	case most == nil:
		return msg.T("rules.at-least", "min", low)
	case least == nil:
		return msg.T("rules.at-most", "max", high)
	}
	return msg.T("rules.between", "min", low, "max", high)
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
		if near := words.Nearest(written, names); near != "" && !words.Same(near, written) {
			return strings.Replace(piece, written, near, 1)
		}
	}
	return ""
}
