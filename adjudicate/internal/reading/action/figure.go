package action

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/words"
)

// isSigned reports whether a plus or a minus stands before a number.
func (r *reader) isSigned(i int) bool {
	return words.EndsIn(r.gap(i), "+", "-")
}

func (r *reader) number(i int) int {
	n, _ := words.Number(r.tokens[i].Text)
	if last, _ := utf8.DecodeLastRuneInString(r.source[:r.tokens[i].Start]); words.IsDash(last) {
		return -n
	}
	return n
}

// afterUnit passes over the unit of a number: «12 м».
func (r *reader) afterUnit(i, end int) int {
	if i < end && r.cueAt(i, rulebook.UnitCue) {
		return i + 1
	}
	return i
}

// numberAt reads a number before its clause's name, as in «8 метров», or the sum that a tag ends with.
func (r *reader) numberAt(at, i int) sign {
	p := r.parts[at]
	if !r.tokens[i].IsNumber() {
		return sign{}
	}
	if p.opener == "=" && p.end-p.first == 1 && at == r.lastOfPiece(at) && r.Stats != nil {
		return sign{total: new(r.number(i)), to: i + 1}
	}
	clauses, length := r.Book.Names.Clauses.WholeAt(r.tokens[i+1 : p.end])
	for _, c := range clauses {
		if c.Kind == rulebook.Number && r.Move.Takes(c) && !r.isSigned(i) {
			return sign{Given: Given{Clause: c, Number: r.number(i), HasNumber: true, Text: r.tokens[i].Text}, to: i + 1 + length}
		}
	}
	return r.amountAt(at, i)
}

// amountAt takes a number beside the name of a GM's move for its amount: «теряет 2 морали».
func (r *reader) amountAt(at, i int) sign {
	if !r.Move.GM || !r.tokens[i].IsNumber() || at != r.verb.part {
		return sign{}
	}
	for _, id := range r.Move.ImpliedClauses() {
		if c := rulebook.Find(r.Book.Clauses, id); c != nil && c.Kind == rulebook.Number {
			n := r.number(i)
			if c.Min != nil && *c.Min >= 0 {
				n = max(n, -n)
			}
			return sign{Given: Given{Clause: c, Number: n, HasNumber: true, Text: r.tokens[i].Text}, to: i + 1}
		}
	}
	return sign{}
}

// diceAt reads dice that spell out the move's own roll: «1д20+6».
func (r *reader) diceAt(_, i int) sign {
	start := r.tokens[i].Start
	if r.tokens[i].Text != "d" && r.tokens[i].Text != "д" && r.tokens[i].Text != "к" && !r.tokens[i].IsNumber() {
		return sign{}
	}
	m := dice().FindStringSubmatch(r.source[start:min(start+40, len(r.source))])
	if m == nil || !strings.HasPrefix(r.source[start:], m[1]) {
		return sign{}
	}
	s := sign{dice: &Dice{}, to: i}
	s.dice.Sides, _ = strconv.Atoi(m[3])
	if bonus, ok := words.Number(m[4] + m[5]); ok {
		s.dice.Bonus = &bonus
	}
	for s.to < len(r.tokens) && r.tokens[s.to].Start < start+len(m[1]) {
		s.to++
	}
	return s
}

// multiplierAt reads «×2», «х 2» or «на 2» from a token on, and returns the token after it, or 0.
func (r *reader) multiplierAt(i, end int) (times, next int) {
	if i >= end {
		return 0, 0
	}
	if r.tokens[i].IsNumber() && strings.Contains(r.gap(i), "*") {
		return r.number(i), i + 1
	}
	isSign := isTimesSign(r.tokens[i].Text) || r.tokens[i].Text == "на"
	if isSign && i+1 < end && r.tokens[i+1].IsNumber() && r.diceAt(0, i+1).to == 0 {
		return r.number(i + 1), i + 2
	}
	return 0, 0
}

// multiplierBefore reads «2×», «х2» or «удвоенная» before a stat, and returns the token after it.
// runsOn is set if the sign has run into that token: «3хСила».
func (r *reader) multiplierBefore(i, end int) (times, next int, runsOn bool) {
	if times, next = r.multiplierAt(i, end); next > 0 && r.tokens[i].Text != "на" {
		return times, next, false
	}
	switch {
	case r.cueAt(i, rulebook.DoubleCue):
		return 2, i + 1, false
	case r.cueAt(i, rulebook.TripleCue):
		return 3, i + 1, false
	case !r.tokens[i].IsNumber() || i+1 >= end:
	case r.gap(i+1) == "*":
		return r.number(i), i + 1, false
	case isTimesSign(r.tokens[i+1].Text):
		return r.number(i), i + 2, false
	case r.gap(i+1) == "" && isTimesSign(string([]rune(r.tokens[i+1].Text)[:1])):
		return r.number(i), i + 1, true
	}
	return 0, i, false
}

// statAt reads a stat with its multiplier, and with its value if that is copied in: «Харизма 7×2».
func (r *reader) statAt(at, i int) sign {
	p, end := r.parts[at], r.parts[r.lastOfPiece(at)].end
	if i >= p.end {
		return sign{}
	}
	times, from, runsOn := r.multiplierBefore(i, p.end)
	name := r.tokens[from:p.end]
	if runsOn {
		name = slices.Clone(name)
		name[0].Text = string([]rune(name[0].Text)[1:])
	}
	stat, length := r.statNamed(name, from, end)
	if stat == nil {
		return sign{}
	}
	s := sign{stat: stat, to: from + length}
	if stat.Times, stat.Multiplied = times, times != 0; !stat.Multiplied {
		s.to = r.figuresAfter(stat, s.to, end)
	}
	if stat.Multiplied {
		return s
	}
	stat.Times = 1
	// With a sign it is a modifier, and in a sentence a stat's name may be just a word: «со всей силы».
	isModifier := s.to < p.end && r.tokens[s.to].IsNumber() && r.isSigned(s.to)
	standsOut := r.isExplained(p, []sign{{from: i, to: s.to}}) || p.opener == "+" || r.followsVerb(i) || r.listsStats(at, i, s.to)
	// A move that needs a stat takes the one that opens a clause: «Атлетика против 4».
	isHead := i == p.first && r.is(s.to, words.Preposition) && slices.Index(r.Move.Stats, "*") == 0
	if isModifier || !standsOut && !isHead {
		return sign{}
	}
	return s
}

// figuresAfter reads what follows a stat's name: «×2», «7×2 = 14», «(7)» or «2×». It returns the token after them.
func (r *reader) figuresAfter(stat *Stat, at, end int) int {
	if r.isCopiedFigure(at, end) {
		stat.Stated = new(r.number(at))
		at++
	}
	times, next := r.multiplierAt(at, end)
	switch {
	case next > 0 && !strings.ContainsAny(r.gap(at), ",+"):
		stat.Times, stat.Multiplied = times, true
		if next < end && r.gap(next) == "=" && stat.Stated != nil && r.number(next) == *stat.Stated*times {
			next++
		}
		return next
	case stat.Stated != nil && at < end && isTimesSign(r.tokens[at].Text):
		stat.Times, stat.Multiplied, stat.Stated = *stat.Stated, true, nil
		return at + 1
	case stat.Stated != nil && strings.HasPrefix(words.Fold(r.source[r.tokens[at-1].End:]), "*"):
		stat.Times, stat.Multiplied, stat.Stated = *stat.Stated, true, nil
	}
	return at
}

// isCopiedFigure is true of a number with no sign that follows a name, as on a sheet.
func (r *reader) isCopiedFigure(at, end int) bool {
	return at < end && r.tokens[at].IsNumber() && strings.Trim(r.gap(at), "(:= ") == "" && r.diceAt(0, at).to == 0
}

func isTimesSign(word string) bool { return word == "x" || word == "х" }

// statNamed finds a stat that the move rolls. Before a multiplier its name may be cut short: «Ловк. х3».
func (r *reader) statNamed(name []words.Token, at, end int) (*Stat, int) {
	values, length := r.Book.Names.Values.WholeAt(name)
	if i := slices.IndexFunc(values, r.Move.Rolls); i >= 0 {
		return &Stat{ID: values[i].ID}, length
	}
	if _, next := r.multiplierAt(at+1, end); next == 0 || len(name) == 0 || utf8.RuneCountInString(name[0].Text) < 3 {
		return nil, 0
	}
	for i := range r.Book.Values {
		opens := func(own string) bool { return strings.HasPrefix(words.Fold(own), name[0].Text) }
		if v := &r.Book.Values[i]; r.Move.Rolls(v) && slices.ContainsFunc(v.Names(), opens) {
			return &Stat{ID: v.ID}, 1
		}
	}
	return nil, 0
}

func (r *reader) followsVerb(i int) bool {
	for r.is(i-1, words.Preposition) {
		i--
	}
	return r.verb.named && r.verb.to == i || r.cueAt(i-1, rulebook.HeadingCue)
}

// listsStats is true of a stat beside "and" and another, or before the word for a multiplier.
func (r *reader) listsStats(at, from, to int) bool {
	isStat := func(i int) bool {
		values, _ := r.Book.Names.Values.WholeAt(r.tokens[min(max(i, 0), len(r.tokens)):])
		return i >= r.parts[at].first && i < r.parts[at].end && slices.ContainsFunc(values, r.Move.Rolls)
	}
	return r.is(from-1, words.Join) && isStat(from-2) || r.is(to, words.Join) && isStat(to+1) || r.cueAt(to+1, rulebook.TimesCue)
}

// timesAt reads a multiplier that stands apart from its stats: «множитель: 2», «оба ×2».
func (r *reader) timesAt(at, i int) sign {
	end := r.parts[r.lastOfPiece(at)].end
	if !r.cueAt(i, rulebook.TimesCue) || i+1 >= end {
		return sign{}
	}
	if times, next := r.multiplierAt(i+1, end); next > 0 {
		return sign{times: times, to: next}
	} else if r.tokens[i+1].IsNumber() {
		return sign{times: r.number(i + 1), to: i + 2}
	}
	return sign{}
}

// multiply gives a multiplier to the stats so far that have none, and reports whether there were any.
func (r *reader) multiply(times int) (done bool) {
	for i := range r.Stats {
		if stat := &r.Stats[i]; !stat.Multiplied {
			stat.Times, stat.Multiplied, done = times, true, true
		}
	}
	return done
}
