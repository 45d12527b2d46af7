package action

import (
	"slices"

	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
	"arbiter/internal/words"
)

// A sign is some words of a part that the game has a meaning for. It has a clause, an actor, an item, or one of the rest.
type sign struct {
	part, from, to int
	Given
	// bare is set for a value that stands without its clause's name.
	bare bool
	// about is whom a circumstance is said of, if it names them.
	about *game.Actor

	stat *Stat
	// times is a multiplier that stands apart from its stat.
	times int
	dice  *Dice
	total *int
}

// signsIn reads a part word by word, taking the longest sign at each. It changes nothing.
func (r *reader) signsIn(at int) (signs []sign) {
	p := r.parts[at]
	for i := p.first; i < min(p.end, p.first+maxWords); i++ {
		var best sign
		finders := []func(at, i int) sign{r.diceAt, r.statAt, r.timesAt, r.keyedAt, r.saidAt, r.numberAt, r.valueAt, r.nameAt, r.itemAt}
		if r.uses[i] != "" {
			finders = []func(at, i int) sign{r.itemAt} // the move's name may hold one: «бросаю гранату»
		}
		for _, find := range finders {
			if s := find(at, i); s.to > best.to {
				best = s
			}
		}
		if best.to > i {
			best.part, best.from = at, i
			best.Written = r.words(i, best.to)
			signs, i = append(signs, best), best.to-1
		}
	}
	return signs
}

// isExplained reports whether the part has nothing but signs, words already understood, and small words.
func (r *reader) isExplained(p part, signs []sign) bool {
	for i := p.first; i < p.end; i++ {
		inSign := slices.ContainsFunc(signs, func(s sign) bool { return s.from <= i && i < s.to })
		isSmall := r.is(i, words.AnyRole&^(words.Negation|words.Lack|words.Condition)) || r.cueAt(i, rulebook.FillerCue, rulebook.AimCue)
		if !inSign && r.uses[i] == "" && (!isSmall || signs == nil) {
			return false
		}
	}
	return p.first < p.end
}

// keyedAt reads a clause's name, and its value if that comes next.
func (r *reader) keyedAt(at, i int) (best sign) {
	end := r.parts[at].end
	for n := min(end-i, r.Book.Names.Longest); n > 0; n-- {
		clauses, length := r.Book.Names.Clauses.WholeAt(r.tokens[i : i+n])
		for _, c := range clauses {
			if s := r.valueAfter(c, i+length, at); r.Move.Takes(c) && s.to > best.to {
				best = s
			}
		}
		n = length
	}
	return best
}

// valueAfter reads what a clause holds, from a token on. The value may be in the next part: «цель бежит: 12 м».
func (r *reader) valueAfter(c *rulebook.Clause, i, at int) sign {
	s, end := sign{Given: Given{Clause: c}}, r.parts[at].end
	if i == end && (r.heads(at) || at < r.lastOfPiece(at) && r.parts[at+1].opener == "(") {
		end = r.parts[at+1].end
	}
	switch c.Kind {
	case rulebook.Flag, "":
		s.to = i
		if c.Adjustable && i < end && r.tokens[i].IsNumber() && (r.isSigned(i) || !c.Bare.Ambient || i+1 == end) {
			s.Number, s.HasNumber, s.to = r.number(i), true, r.afterUnit(i+1, end)
		}
	case rulebook.Number:
		if r.is(i, words.Preposition) {
			i++
		}
		if i < end && r.tokens[i].IsNumber() && r.diceAt(at, i).to == 0 {
			s.Number, s.HasNumber, s.Text, s.to = r.number(i), true, r.tokens[i].Text, r.afterUnit(i+1, end)
		} else if c.Default != nil {
			s.Number, s.HasNumber, s.to = *c.Default, true, min(i, end)
		}
	case rulebook.OneActor, rulebook.Anything, rulebook.Actors:
		if actor, length := r.actorAt(i, end); actor != nil {
			s.Actor, s.Text, s.to = actor, actor.Name, i+length
		}
	case rulebook.OneItem, rulebook.Items:
		if found, length := r.carriedNames().At(r.tokens[i:end]); len(found) == 1 {
			s.Item, s.Text, s.to = new(r.Item(found[0])), found[0], i+length
		}
	default:
		if name, length := r.bareAt(c, i, end); length > 0 {
			s.Text, s.to = name, i+length
			r.figureOf(&s, end)
		}
	}
	return s
}

// valueAt reads a value that says by itself which clause it is for: a skill, a power, a part of the body, "half cover".
func (r *reader) valueAt(at, i int) (best sign) {
	p := r.parts[at]
	for n := range r.Book.Clauses {
		c := &r.Book.Clauses[n]
		if c.Options == nil && c.Bare.OnSheet == nil || !r.Move.Takes(c) {
			continue
		}
		name, length := r.bareAt(c, i, p.end)
		if length == 0 || i+length <= best.to {
			continue
		}
		s := sign{Given: Given{Clause: c, Text: name}, to: i + length, bare: true}
		keys, keyLength := r.Book.Names.Clauses.WholeAt(r.tokens[s.to:p.end])
		switch {
		case slices.Contains(keys, c):
			s.to, s.bare = s.to+keyLength, false
		case c.Kind == rulebook.Word, c.Bare.Aimed && !r.cueAt(r.before(p, i), rulebook.AimCue):
			continue
		case s.to < len(r.tokens) && r.tokens[s.to].IsNumber() && r.isSigned(s.to) && r.gap(s.to) != ") -" && s.to <= p.end:
			continue // with a sign it is a modifier, which the mechanic holds against the sheet
		}
		r.figureOf(&s, r.parts[r.lastOfPiece(at)].end)
		best = s
	}
	return best
}

// figureOf adds to a skill the figure that the writer has copied from the sheet: «Взлом (30)», «Вождение 45%».
func (r *reader) figureOf(s *sign, end int) {
	if s.Bare.OnSheet != nil && r.isCopiedFigure(s.to, end) {
		s.Number, s.HasNumber = r.number(s.to), true
		s.to++
	}
}

// bareAt finds one of a clause's options, or of the names that the actor's sheet gives it.
func (r *reader) bareAt(c *rulebook.Clause, i, end int) (name string, length int) {
	if c == nil || c.Options == nil && c.Bare.OnSheet == nil {
		return "", 0
	}
	if r.bareIndex[c] == nil {
		index := r.Book.Names.Options[c]
		if c.Bare.OnSheet != nil && r.Actor != nil {
			for _, own := range c.Bare.OnSheet(r.Actor) {
				index = index.With(own, own)
			}
		}
		if r.bareIndex == nil {
			r.bareIndex = map[*rulebook.Clause]*words.Index[string]{}
		}
		r.bareIndex[c] = rulebook.Taught(r.Book, index)
	}
	found, length := r.bareIndex[c].WholeAt(r.tokens[i:end])
	if length == 0 {
		return "", 0
	}
	if c.Bare.Aimed {
		return r.words(i, i+length), length
	}
	return found[0], length
}

// saidAt reads a circumstance that is said of somebody: «мародёр лежит», «он в окопе», «лежащего мародёра».
func (r *reader) saidAt(at, i int) sign {
	end := r.parts[at].end
	subject, length := r.actorAt(i, end)
	if subject == nil && !r.cueAt(i, rulebook.SubjectCue) {
		clauses, length := r.Book.Names.Said[rulebook.OfTarget].WholeAt(r.tokens[i:end])
		if subject, _ = r.actorAt(i+length, end); subject == nil || subject == r.Actor || r.is(i, words.Preposition) {
			return sign{}
		}
		return r.saidOf(subject, clauses, i+length, at) // the name is left to be a sign of its own
	}
	next := i + max(length, 1)
	if r.is(next, words.Particle) && next+1 < end {
		next++
	}
	// «Стреляю в мародёра лёжа» says nothing of him.
	if next >= end || subject != nil && !r.isSubject(i, length, subject) && !r.is(next, words.Preposition) {
		return sign{}
	}
	whose := rulebook.OfTarget
	if subject != nil && subject.Name == r.ActorName && r.Move.Need("target") {
		whose = rulebook.OfActor
	}
	clauses, length := r.Book.Names.Said[whose].WholeAt(r.tokens[next:end])
	s := r.saidOf(subject, clauses, next+length, at)
	s.bare = subject != nil // it names them too
	return s
}

func (r *reader) saidOf(subject *game.Actor, clauses []*rulebook.Clause, next, at int) sign {
	i := slices.IndexFunc(clauses, r.Move.Takes)
	if i < 0 {
		return sign{}
	}
	s := r.valueAfter(clauses[i], next, at)
	s.about = subject
	return s
}

// isSubject reports whether a name stands in its dictionary form.
func (r *reader) isSubject(i, length int, actor *game.Actor) bool {
	return slices.ContainsFunc(actor.Names(), func(name string) bool { return slices.Contains(words.Split(name), r.tokens[i+length-1].Text) })
}

func (r *reader) actorAt(i, end int) (*game.Actor, int) {
	found, length := r.actors().At(r.tokens[min(i, end):end])
	if len(found) != 1 {
		return nil, 0
	}
	return r.State.Actor(found[0]), length
}

func (r *reader) nameAt(at, i int) sign {
	if actor, length := r.actorAt(i, r.parts[at].end); actor != nil {
		return sign{Given: Given{Actor: actor, Text: actor.Name}, to: i + length}
	}
	return sign{}
}

// itemAt also finds an item that the actor lacks, which is then refused and not swapped for another.
func (r *reader) itemAt(at, i int) sign {
	tokens := r.tokens[i:r.parts[at].end]
	found, length := r.carriedNames().At(tokens)
	if other, longer := r.itemIndex(r.State.Items).WholeAt(tokens); longer > length {
		found, length = other, longer
	}
	if len(found) != 1 {
		return sign{}
	}
	return sign{Given: Given{Item: new(r.Item(found[0])), Text: found[0]}, to: i + length}
}

// carriedNames finds what the actor carries, also by the rulebook's words for its kind: «длинный лук» is a bow.
func (r *reader) carriedNames() *words.Index[string] {
	if r.carriedIndex == nil {
		r.carriedIndex = r.itemIndex(r.carried())
	}
	return r.carriedIndex
}

// take notes a sign. One that needs the whole tag to be placed waits for placeSigns.
func (r *reader) take(s sign) {
	switch {
	case s.stat != nil && r.mayBeIdiom(s):
		r.mark(s.from, s.to, game.LeftOver)
		return
	case s.stat != nil:
		s.stat.Written = s.Written
		r.Stats = append(r.Stats, *s.stat)
	case s.times != 0:
		if !r.multiply(s.times) {
			return
		}
	case s.dice != nil:
		s.dice.Written = s.Written
		r.Dice = append(r.Dice, *s.dice)
	case s.total != nil:
		r.Total = s.total
	default:
		r.loose = append(r.loose, s)
	}
	r.mark(s.from, s.to, game.Understood)
}

// mayBeIdiom is true of «на удачу» from one who has just written a stat out with its multiplier.
func (r *reader) mayBeIdiom(s sign) bool {
	p := r.parts[s.part]
	isPhrase := p.opener != "+" && s.from == p.first+1 && s.to == p.end && r.is(p.first, words.Preposition)
	return isPhrase && !s.stat.Multiplied && slices.ContainsFunc(r.Stats, func(stat Stat) bool { return stat.Multiplied })
}

func (r *reader) isOnlyFlags(at int) bool {
	signs := r.signsIn(at)
	return signs != nil && !slices.ContainsFunc(signs, func(s sign) bool { return s.Clause == nil || !s.IsFlag() })
}
