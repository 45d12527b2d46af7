package conduct

import (
	"slices"

	"arbiter/adjudicate/internal/reading/prose"
	"arbiter/internal/words"
)

// An event is a pattern of the lists, found in a clause.
type event = words.Match[list]

// A clause is one of the post's, with what it tells as happening.
type clause struct {
	*prose.Clause
	sentence *prose.Sentence
	events   []event
	// afterBlow is set in the few clauses after a weapon or an attack.
	afterBlow bool
	// sudden is set if the sentence tells a change: «через секунду», "moments later".
	sudden bool
}

// aftermath is for how many clauses a blow is remembered.
const aftermath = 3

// eachClause visits the clauses of a post in order.
func (v *vocabulary) eachClause(post *prose.Post, visit func(*clause)) {
	violence := 0
	for i := range post.Sentences {
		s := &post.Sentences[i]
		sudden := slices.ContainsFunc(s.Clauses, func(c *prose.Clause) bool { return c.Has(prose.Sudden) })
		for _, read := range s.Clauses {
			c := clause{Clause: read, sentence: s, events: v.eventsIn(read), sudden: sudden}
			violence--
			if c.Has(prose.Weapons) || c.tells(attacks) {
				violence = aftermath
			}
			c.afterBlow = violence > 0
			if c.tells(idioms) {
				c.events = nil
			}
			c.events = slices.DeleteFunc(c.events, func(e event) bool { return !c.MoodOf(e.Start, e.Form).Happens() })
			visit(&c)
		}
	}
}

// eventsIn finds the patterns in any mood, but not in the future.
func (v *vocabulary) eventsIn(c *prose.Clause) (found []event) {
	for i := range c.Tokens {
		found = v.events.AppendAt(found, c.Tokens, i)
	}
	return slices.DeleteFunc(found, func(e event) bool { return e.Form == words.Future })
}

func (c *clause) tells(l list) bool {
	return slices.ContainsFunc(c.events, func(e event) bool { return e.Meaning == l })
}

func isPerson(f *prose.Figure) bool { return f.Person }
func isObject(f *prose.Figure) bool { return f.Object }
func isPlayed(f *prose.Figure) bool { return f.Played && f.Person }

const objectPronouns = prose.Him | prose.Her | prose.Them

// object returns the direct object of the event's verb, if it is a figure that fits.
func (c *clause) object(e event, fits func(*prose.Figure) bool) *prose.Figure {
	for n := range c.Words {
		i := (e.Start + n) % len(c.Words) // after the verb first
		w := c.Words[i]
		if w.Who == nil || w == c.Named || w.Possessive || !fits(w.Who) || c.isAttribute(i, e) || !c.Russian && i < e.Start {
			continue
		}
		g := c.Governor(i)
		if g == nil || e.Meaning == kills && g.Text == "of" {
			return w.Who
		}
		// The preposition may be the verb's own: "cuts down the guard".
		if slices.Index(c.Words, g) == e.Start+1 && (e.Len() > 1 || g.In(prose.Fillers)) {
			return w.Who
		}
	}
	return nil
}

// isAttribute reports whether the figure at i only says whose or which another noun is.
func (c *clause) isAttribute(i int, e event) bool {
	w := c.Words[i]
	if !w.Russian {
		return i+1 < len(c.Words) && c.Words[i+1].In(prose.Trifles) // "the tower window"
	}
	if i == 0 || i == e.Start+1 || w.In(objectPronouns) {
		return false
	}
	before := c.Words[i-1]
	afterNoun := before.IsStray() && !before.IsAdjective() || before.In(prose.Trifles)
	switch {
	case !w.Who.Person:
		return afterNoun && !w.AsSubject && words.EndsIn(w.Text, "а", "я", "ы", "и") || afterNoun && c.isBareNoun(i-1) // «окно башни»
	case e.Meaning == maims:
		return false
	case i < e.Start:
		return before == c.Strange // «выстрел Кассандры»
	}
	return afterNoun && c.isBareNoun(i-1) // «сжёг записку капитана»
}

func (c *clause) isBareNoun(i int) bool { return c.Words[i].MayBeNoun() && c.Governor(i) == nil }

// leftOut returns the object that a Russian verb takes over from the clause before: «догнал часового и зарезал».
func (c *clause) leftOut(e event, fits func(*prose.Figure) bool) *prose.Figure {
	if !c.Russian || c.Named != nil || c.Guessed || c.Last == nil || c.Last == c.Subject || !fits(c.Last) {
		return nil
	}
	for i, w := range c.Words {
		if e.Start <= i && i < e.End {
			continue
		}
		if i > e.Start && w.IsInfinitive() {
			break // what follows is the infinitive's
		}
		if (w.IsStray() || w.Who != nil || w.In(prose.Trifles|prose.Weapons|prose.Limbs)) && c.isBareNoun(i) {
			return nil
		}
	}
	return c.Last
}
