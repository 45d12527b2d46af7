package order

import (
	"slices"
	"strings"

	"arbiter/adjudicate/internal/battlefield"
	"arbiter/internal/words"
)

// A span is the tokens of one subject's order, with the steps that came of them.
type span struct {
	from, to int
	unit     *battlefield.Unit
	steps    []battlefield.Step
}

// isPassed reports whether token i is named as a source, a thing gone past or a thing denied, and so is no aim.
func (l *line) isPassed(i int) bool {
	return l.leaves(i) && !l.follows(alongWord, i) && !l.follows(aroundWord, i) || l.follows(sourceWord, i) || l.follows(notWord, i)
}

// reckonNames compares what a line names with its commands. It claims the names that show in them, and disowns
// a unit of the author's that does not.
func (d *dispatch) reckonNames(l *line) {
	commands := d.entry().Commands
	shows := func(test func(*battlefield.Unit, battlefield.Step) bool) bool {
		return slices.ContainsFunc(commands, func(c battlefield.Command) bool {
			return slices.ContainsFunc(c.Steps, func(s battlefield.Step) bool { return test(c.Unit, s) })
		})
	}
	fits := func(m mention) bool {
		return shows(func(u *battlefield.Unit, s battlefield.Step) bool {
			if m.place != nil {
				return slices.Contains(m.place.Cells, s.Aim()) || slices.Contains(m.place.Cells, u.Start) || m.place == s.Place
			}
			// An order that harms nobody may say which enemy it is about, and one at a sector whom it expects there.
			isExpected := m.rank < byName && s.Place == nil && s.Sector != battlefield.Nowhere
			isThreat := m.unit.Side != u.Side && (!battlefield.Harms(s.Move) || isExpected)
			return m.unit == s.Target || m.unit == u || m.unit.Start == s.Aim() || isThreat
		})
	}
	isOrdered := func(word string) bool { // this spares most lines a second search for their subject
		return slices.ContainsFunc(d.names.bearers[word], func(t *thing) bool {
			return slices.ContainsFunc(commands, func(c battlefield.Command) bool { return c.Unit == t.unit })
		})
	}
	known := func(t *thing) bool {
		return d.knows(t) || t.place != nil && (!t.place.Hidden || len(commands) > 0 && d.visibleTo(commands[0].Unit)(t))
	}
	for i := 0; i < len(l.tokens); i++ {
		if at := l.sector(i); at != battlefield.Nowhere {
			if l.isPassed(i) || shows(func(u *battlefield.Unit, s battlefield.Step) bool { return at == s.Aim() || at == u.Start }) {
				l.claim(i, i+1)
				continue
			}
		}
		if !l.names(i) {
			continue
		}
		if l.word(i).claimed {
			if l.word(i).forms == nil || slices.ContainsFunc(l.word(i).forms, isOrdered) {
				continue
			}
			if own := d.ownAt(l, i); own != nil {
				if own[0].remove == 0 && !slices.ContainsFunc(own, fits) && l.standsFree(i) && commands != nil {
					l.disown(i)
				}
				i = own[0].end - 1
			}
			continue
		}
		found := d.names.mentions(l, i, known)
		if found == nil {
			continue
		}
		// A unit of the author's that is called by its own name must show itself, and not another of its type.
		isOwn := func(m mention) bool {
			return m.unit != nil && m.remove == 0 && d.commands(m.unit) && !d.gm && !l.hostile(m)
		}
		if n := slices.IndexFunc(found, isOwn); n >= 0 && !l.follows(prepositionWord, i) && len(found) > 1 &&
			!slices.ContainsFunc(found, func(m mention) bool { return m.remove == 0 && fits(m) }) {
			found = found[n : n+1]
		}
		// A unit that is only kept company, such as «идти с пехотой», may have been meant to go too.
		accompanies := l.follows(withWord, i) && found[0].rank > byKind && d.ownAt(l, i) != nil
		if l.isPassed(i) && !accompanies || slices.ContainsFunc(found, fits) {
			l.claim(i, found[0].end)
		}
		i = found[0].end - 1
	}
}

// standsFree reports whether the name at token i is neither governed by a preposition nor part of a remark or an exception.
func (l *line) standsFree(i int) bool {
	start := i
	for start > 0 && l.runsOn(start) {
		start--
	}
	return !l.has(exceptWord) && !l.commands(i) && !l.anyOf(start, i, func(at int) bool {
		return l.is(prepositionWord|relativeWord|asideWord|notWord|linkWord|behindWord, at) || l.isHeading(at)
	})
}

// reckon doubts the orders of a line that say less than its words do. Misreadings hide in the weak ones, which only say
// where a unit is to be: any unknown order with a place in it can pass for a march.
func (d *dispatch) reckon(l *line) {
	for _, o := range l.spans {
		isWeak := !slices.ContainsFunc(o.steps, func(s battlefield.Step) bool { return !travels(s.Move) && s.Move != battlefield.Join })
		var end int
		for start := o.from; start < o.to; start = end {
			if end = l.clauseEnd(start, o.to); l.saysMore(start, end, o, isWeak) {
				d.complain("unread-words", "words", l.quote(start, end)).Private = d.secret()
				return
			}
		}
		s := o.steps[len(o.steps)-1]
		if isWeak && s.Move == battlefield.March && d.isHeld(o.unit, s.Aim()) {
			d.complain("march-at-enemy", "unit", o.unit.Name, "sector", d.Grid.Name(s.Aim())).Private = d.secret()
			return
		}
	}
}

// saysMore reports whether a clause has a task or an attack that the order lacks, or, in a weak order, words that may be one.
func (l *line) saysMore(start, end int, o span, isWeak bool) bool {
	if l.relates(start) { // «отойти туда, где потише»
		return goes(o.steps[0].Move) && !o.steps[0].Aimed()
	}
	if l.anyOf(start, end, l.marked(notWord|banWord)) {
		return false
	}
	var phrase []int
	unknown, tells := 0, false
	for i := start; i < end; i++ {
		w, t := l.word(i), l.tokens[i]
		if slices.Contains(phrase, i) || l.points(i) || t.Quoted {
			tells = true
			continue
		}
		said := w.verb
		if said.at == nil && w.noun {
			said, _ = find(&l.reader.vocabulary.nouns, l.tokens, i)
		}
		if root, ok := strings.CutSuffix(t.Text, "я"); ok && said.at == nil && isWeak && l.isGerund(i) { // «высматривая засаду»
			if verb, _ := find(&l.reader.vocabulary.verbs, []words.Token{{Text: root + "ть"}}, 0); verb.at != nil {
				said = match{verb.meaning, []int{i}}
			}
		}
		switch {
		case said.at != nil:
			// «Отразить атаку» and «после обстрела» speak of what others do.
			isAnothers := tells && (!isWeak || l.anyOf(start, i, l.marked(opposeWord))) ||
				l.follows(asideWord, i) || l.follows(sourceWord, i) || !isWeak && !l.isVerb(i)
			isBeside := l.follows(prepositionWord, i) && !l.follows(towardWord, i) && !l.follows(withWord, i) ||
				tells && (l.isNoun(i) || l.word(i-1).kind != "" && words.EndsIn(t.Text, "и"))
			isMild := l.is(opposeWord, i) || l.isWord(&l.reader.vocabulary.haste, i) && len(said.at) == 1
			if !isAnothers && !isBeside && !isMild && !o.shows(said.meaning) {
				return true
			}
			phrase, tells = append(phrase, said.at...), true
		case !isWeak || t.Marks != 0 || t.Is(words.AnyRole) || t.IsNumber() || isLetter(t):
		case l.isWord(&l.reader.vocabulary.chores, i):
			return false
		case o.steps[0].Move != battlefield.Hold && l.strangeVerb(i, i+1) != "":
			return true
		default:
			unknown++
		}
	}
	return o.steps[0].Move != battlefield.Hold && (unknown >= 3 || unknown == 2 && !tells && o.steps[0].Move == battlefield.March)
}

// shows reports whether the steps have a move, or one that its verb may be read as.
func (o span) shows(move string) bool {
	return travels(move) || move == battlefield.Join || slices.ContainsFunc(o.steps, func(s battlefield.Step) bool {
		covers := move == battlefield.Support && (s.Move == battlefield.Defend || battlefield.Harms(s.Move))
		return says(move, s.Move) || covers || battlefield.Harms(move) && s.Move == battlefield.Support
	})
}
