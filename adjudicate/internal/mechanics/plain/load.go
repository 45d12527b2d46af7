// Package plain rules the moves that a rulebook file defines with no Go: one
// roll, its tiers, choices, and effects from a closed list.
package plain

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"arbiter/adjudicate/internal/rulebook"
	"arbiter/adjudicate/internal/rules"
	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// move is a plain move, ready to rule.
type move struct {
	def          *rulebook.Move
	own, opposed *roll
	others       []otherRoll
	further      []furtherDice
	tens         *formula
	counts       []faceRange
	said         line
	add          []*formula
	against      *formula
	requires     []requirement
	tiers        []tier
	effects      []effect
	// options holds effects by choice and option.
	options map[[2]string][]effect
	// aimed is set if formulas or effects need the target's sheet.
	aimed bool
	// tiersRead holds the figures of the roll that pick a tier. Odds need no others.
	tiersRead map[string]bool
	// placesStat is set if a formula says where the stat goes, and rollsEffects if an effect has dice.
	placesStat, rollsEffects bool
	// keepsRoll is set in a game where a roll can be improved afterwards.
	keepsRoll bool
}

type otherRoll struct {
	when *formula
	roll *roll
}

// furtherDice are what a clause, or else a tag, adds: dice to the pool, or a roll to the total.
type furtherDice struct {
	id     string
	name   msg.Text
	clause *rulebook.Clause
	dice   int
	roll   *dice.Expr
}

type faceRange struct{ from, to *formula }

// asDice is the value of a move's modifiers where they add to the pool.
const asDice = "dice"

type requirement struct {
	holds        *formula
	text, prompt line
}

type tier struct {
	rulebook.Tier
	when         *formula
	text, prompt line
	effects      []effect
}

// loader reads one move.
type loader struct {
	book *rulebook.Book
	def  *rulebook.Move
	move *move
	// moves are those loaded so far, the tables first.
	moves map[string]*move
}

// New checks the book's plain moves, noting mistakes in it, and returns their
// mechanic. A plain move with a roll takes the place of one of the others' moves.
func New(b *rulebook.Book, others []rules.Mechanic) rules.Mechanic {
	moves := map[string]*move{}
	m := rules.Mechanic{Moves: map[string]func(*rules.Act) error{}}
	checkParts(b)
	for _, table := range b.Tables {
		b.Moves = append(b.Moves, tableMove(table))
	}
	keepsRolls := slices.ContainsFunc(b.Moves, func(def rulebook.Move) bool { return def.Again != "" })
	firstTable := len(b.Moves) - len(b.Tables)
	for n := range b.Moves {
		def := &b.Moves[(firstTable+n)%len(b.Moves)] // the tables first, since effects roll on them
		useIDs(def.Stats, b.Values, func(v rulebook.Value) rulebook.Entry { return v.Entry })
		for _, list := range [][]string{def.Needs, def.Clauses} {
			useIDs(list, b.Clauses, func(c rulebook.Clause) rulebook.Entry { return c.Entry })
		}
		inGo := slices.ContainsFunc(others, func(m rules.Mechanic) bool { return m.Moves[cmp.Or(def.Like, def.ID)] != nil })
		if inGo && def.Roll == "" {
			if hasPlainParts(def) {
				b.Mistake(msg.T("rulebook.not-plain"), "move", def.ID)
			}
			continue
		}
		if hasPlainParts(def) || !def.Texts["said"].IsZero() {
			def.Like = ""
			loaded := &move{def: def, options: map[[2]string][]effect{}, tiersRead: map[string]bool{}, keepsRoll: keepsRolls}
			moves[def.ID], m.Moves[def.ID] = (&loader{book: b, def: def, move: loaded, moves: moves}).load(), loaded.rule
			if def.Again != "" {
				m.Moves[def.ID] = func(a *rules.Act) error { return loaded.improve(a, moves) }
			}
		}
	}
	m.NewScene = forgetRolls
	m.Resume = func(a *rules.Act, c game.Choice) error { return moves[a.Move.ID].resume(a, c) }
	return m
}

func hasPlainParts(def *rulebook.Move) bool {
	return def.Roll+def.Against+def.Opposed+def.Again+def.BonusDice+def.Modifiers != "" ||
		len(def.OtherRolls)+len(def.Add)+len(def.Requires)+len(def.Tiers)+len(def.Effects) > 0 ||
		slices.ContainsFunc(def.Choices, func(c rulebook.Choice) bool {
			return slices.ContainsFunc(c.Options, func(o rulebook.Option) bool { return o.Effects != nil })
		})
}

func (l *loader) note(err error, path ...string) {
	if err != nil {
		l.book.Mistake(msg.Explain(err), l.at(path...)...)
	}
}

// at returns the path in the file to a part of the move, which may be a table.
func (l *loader) at(path ...string) []string {
	table := l.table()
	if table == nil {
		return append([]string{"move", l.def.ID}, path...)
	}
	if len(path) > 0 && path[0] == "tier" {
		path = append([]string{"row"}, path[1:]...)
	}
	return append([]string{"table", table.ID}, path...)
}

// formula compiles text, if there is any.
func (l *loader) formula(text string, at stage, sample any, path ...string) *formula {
	if text == "" {
		return nil
	}
	f, err := l.compile(text, at, sample)
	l.note(err, path...)
	return f
}

func position(i int) string { return strconv.Itoa(i + 1) }

func (l *loader) load() *move {
	def, m := l.def, l.move
	def.Outcomes, def.Loose = nil, false
	if def.Roll != "" {
		var err error
		m.own, err = l.dice(def.Roll, beforeRoll)
		l.note(err, "roll")
	} else if needsRoll(def) {
		l.note(msg.Err("rulebook.missing", "key", "roll"))
	}
	l.loadDice()
	l.checkAgain()
	if def.Under && def.Against == "" {
		l.note(msg.Err("rulebook.missing", "key", against), "under")
	}
	m.said = l.line(def.Texts["said"], inText, "text", "said")
	if len(def.Stats) > 0 {
		l.note(l.use(actor, actor), "stats")
	}
	for i, text := range def.Add {
		m.add = append(m.add, l.formula(cmp.Or(text, "0"), beforeRoll, 1.0, "add", position(i)))
	}
	m.against = l.formula(def.Against, beforeRoll, 1.0, "against")
	for i, r := range def.Requires {
		if r.If == "" || r.Else.IsZero() {
			l.note(msg.Err("rulebook.missing", "key", "if, else"), "requires", position(i))
		}
		m.requires = append(m.requires, requirement{
			text:   l.line(r.Else, beforeRoll, "requires", position(i), "else"),
			prompt: l.line(r.Prompt, beforeRoll, "requires", position(i), "prompt"),
			holds:  l.formula(r.If, beforeRoll, true, "requires", position(i), "if"),
		})
	}
	for i := range def.Tiers {
		m.tiers = append(m.tiers, l.tier(i))
	}
	if m.tens != nil && (m.counts != nil || m.tiersRead[highest] || m.tiersRead[lowest]) {
		l.note(msg.Err("plain.needs-d100"), "bonus-dice")
	}
	m.effects = l.effects(def.Effects, l.at()...)
	for _, c := range def.Choices {
		if !slices.ContainsFunc(def.Tiers, func(t rulebook.Tier) bool { return t.Choice == c.ID }) && def.Tiers != nil {
			l.note(msg.Err("rulebook.idle-choice"), "choice", c.ID)
		}
		l.choice(c, "move", def.ID, "choice", c.ID)
	}
	return m
}

func (l *loader) tier(i int) tier {
	t := l.def.Tiers[i]
	path := []string{"tier", t.ID}
	switch conditional := t.From != nil || t.If != ""; {
	case i == 0 && conditional:
		l.note(msg.Err("rulebook.first-tier"), path...)
	case i > 0 && !conditional:
		l.note(msg.Err("rulebook.missing", "key", "from / if"), path...)
	case t.From != nil && t.If == "" && startsAtLeast(l.def.Tiers[:i], *t.From):
		l.note(msg.Err("rulebook.tier-order"), append(path, "from")...)
	}
	l.move.tiersRead[total] = l.move.tiersRead[total] || t.From != nil
	if t.Picks < 0 || t.Picks > 0 && t.Choice == "" {
		l.note(msg.Err("rulebook.picks"), append(path, "picks")...)
	}
	if t.Choice != "" && rulebook.Find(l.def.Choices, t.Choice) == nil {
		l.book.Expect(t.Choice, append(rulebook.IDs(l.def.Choices), rulebook.IDs(l.book.Choices)...),
			"move", l.def.ID, "tier", t.ID, "choice")
		if shared := rulebook.Find(l.book.Choices, t.Choice); shared != nil {
			l.choice(*shared, "choice", shared.ID)
		}
	}
	return tier{
		Tier: t, when: l.formula(t.If, afterRoll, true, append(path, "if")...), effects: l.effects(t.Effects, l.at(path...)...),
		text: l.line(t.Text, inText, append(path, "text")...), prompt: l.line(t.Prompt, inText, append(path, "prompt")...),
	}
}

func (l *loader) choice(c rulebook.Choice, path ...string) {
	if len(c.Options) == 0 {
		l.book.Mistake(msg.T("rulebook.no-options"), path...)
	}
	for _, o := range c.Options {
		l.move.options[[2]string{c.ID, o.ID}] = l.effects(o.Effects, append(slices.Clone(path), "option", o.ID)...)
	}
}

func (l *loader) effects(defs []rulebook.Effect, path ...string) []effect {
	effects := make([]effect, len(defs))
	for i, def := range defs {
		var err error
		if effects[i], err = l.effect(def); err != nil {
			l.book.Mistake(msg.Explain(err), append(slices.Clone(path), "effects", position(i))...)
		}
	}
	return effects
}

// amount compiles a number or a formula, with fallback standing for one left out.
func (l *loader) amount(key string, value any, fallback string) (*formula, error) {
	if value == nil && fallback == "" {
		return nil, msg.Err("rulebook.missing", "key", key)
	}
	if value == nil {
		value = fallback
	}
	return l.compile(fmt.Sprint(value), inEffect, 1.0)
}

// startsAtLeast reports whether one of the worse tiers starts at this total or above it.
func startsAtLeast(worse []rulebook.Tier, total int) bool {
	return slices.ContainsFunc(worse, func(t rulebook.Tier) bool { return t.From != nil && *t.From >= total })
}
