package conduct

import "slices"

// harm is the kind of injury that a sentence states as fact.
type harm string

const (
	death       harm = "death"
	wound       harm = "wound"
	destruction harm = "destruction"
)

// aftermath is for how many clauses after a blow someone who sinks down is taken to be slain.
const aftermath = 3

// events lists the patterns that the clause asserts. An idiom has none.
func (r *reader) events(c *clause) []match {
	var found []match
	r.violence--
	if c.has(weapons) {
		r.violence = aftermath
	}
	for i := range c.tokens {
		for _, m := range r.lexicon.matches(c.tokens, i, eventLists) {
			if m.list == idioms {
				return nil
			}
			if m.list == attacks {
				r.violence = aftermath
			}
			if c.asserts(i, m.form) {
				found = append(found, m)
			}
		}
	}
	return found
}

// victim returns whose fate the event settles, or nil.
func (r *reader) victim(c *clause, m match) (*figure, harm) {
	if c.has(figurative) {
		return nil, ""
	}
	isPerson := func(f *figure) bool { return f.person }
	isObject := func(f *figure) bool { return f.object }
	passive := c.isPassive(m.head, m.form)
	switch {
	case m.list == dies, m.list == kills && passive:
		return r.sufferer(c, isPerson, true), death
	case m.list == fades, m.list == sinks && r.violence > 0 && !c.guessed, m.list == fells && passive:
		return r.sufferer(c, isPerson, false), death
	case m.list == kills, m.list == fells:
		return r.killed(c, m), death
	case m.list == maims:
		return r.maimed(c, m), wound
	case m.list == ruins:
		if i := slices.IndexFunc(c.tokens, func(t *token) bool { return t.who != nil && t.who.object }); i >= 0 {
			return c.tokens[i].who, destruction
		}
	case m.list == routed:
		return r.sufferer(c, func(f *figure) bool { return f.unit }, false), destruction
	case m.list == collapses, m.list == wrecks && passive:
		return r.sufferer(c, isObject, false), destruction
	case m.list == wrecks && (c.named == nil || !c.subject.object || c.object(m, isObject) != nil || !c.russian()):
		return c.object(m, isObject), destruction
	case m.list == wrecks:
		return c.subject, destruction // "Мост взорвали", "Мост разнесло"
	}
	return nil, ""
}

// sufferer is the subject, if it is of the right sort. With sure words, an unknown subject will do.
func (r *reader) sufferer(c *clause, fits func(*figure) bool, sure bool) *figure {
	// In "Дэмиен выстрелил в часового. Он упал замертво", it is not Дэмиен who falls.
	if n := len(r.met); c.named != nil && c.named.is(he, she) && c.subject.own && n > 1 {
		if other := r.met[n-2]; !other.own && fits(other) && other.gender.agrees(pronounGender(c.named)) {
			return other
		}
	}
	switch {
	case c.subject != nil && fits(c.subject):
		return c.subject
	case c.strange == nil, c.strange.is(trifles, weapons, feelings, it):
		return nil
	case c.strange.is(vitals, limbs):
		return c.owner(c.strange, fits)
	case fits(&figure{person: true}) && (sure || c.strangerLooksHuman()):
		return &figure{name: c.strange.written, person: true}
	}
	return c.owner(c.strange, func(f *figure) bool { return f.object && fits(f) }) // "опоры моста"
}

// owner returns the figure that a noun belongs to: "тело часового", "the guard's body".
func (c *clause) owner(noun *token, fits func(*figure) bool) *figure {
	at := slices.Index(c.tokens, noun)
	for i := at - 1; i >= max(0, at-3); i-- {
		if t := c.tokens[i]; t.possessive && t.who != nil && fits(t.who) {
			return t.who
		}
	}
	for _, t := range c.tokens[at+1:] {
		if t.who != nil && fits(t.who) && (!t.russian() || !t.asSubject) {
			return t.who
		}
		if t.text != "of" && !t.is(articles) && !adjective.MatchString(t.text) {
			break
		}
	}
	return nil
}

// object returns the direct object of the match's verb, if it is a figure that fits.
func (c *clause) object(m match, fits func(*figure) bool) *figure {
	head := m.head
	for i, t := range c.tokens {
		switch {
		case t.who == nil, t == c.named, t.possessive, !fits(t.who), !t.russian() && !c.russian() && i < head:
		case c.isGenitiveThing(i) && i != head+1:
			// "разбил окно башни" harms only the window.
		case t.russian() && i > 0 && i < head && c.tokens[i-1] == c.strange && !t.is(him, her, them) && m.list != maims:
			// "выстрел Кассандры" names only its owner.
		case t.russian() && i > head+1 && m.list != maims && !t.is(him, her, them) && c.isBareNoun(i-1):
			// "сжёг записку капитана"
		case !c.russian() && i+1 < len(c.tokens) && c.tokens[i+1].is(trifles):
		case c.governor(i) == nil, slices.Index(c.tokens, c.governor(i)) == head+1 && (m.length > 1 || c.governor(i).is(fillers)),
			m.list == kills && c.governor(i).text == "of":
			return t.who
		}
	}
	return nil
}

// isBareNoun reports a Russian word that may well be a direct object, and is no figure.
func (c *clause) isBareNoun(i int) bool {
	t := c.tokens[i]
	return (t.isStray() || t.is(trifles)) && !circumstance.MatchString(t.text) && !adjective.MatchString(t.text) && c.governor(i) == nil
}

func (r *reader) killed(c *clause, m match) *figure {
	if f := c.object(m, func(f *figure) bool { return f.person }); f != nil {
		// "снял шлем часового", "ботинки его убивают"
		if at := c.index(trifles); at >= 0 && c.governor(at) == nil && (m.list == fells || c.tokens[at] == c.strange) {
			return nil
		}
		return f
	}
	if m.list == fells || c.has(trifles, feelings, it) {
		return nil
	}
	for i := m.head + 1; i < len(c.tokens); i++ {
		t := c.tokens[i]
		if !t.isStray() || c.governor(i) != nil {
			continue
		}
		englishPerson := !t.russian() && (c.tokens[i-1].is(articles) || tradeLike.MatchString(t.text))
		if englishPerson || animateObject.MatchString(t.text) {
			return &figure{name: t.written, person: true}
		}
	}
	// "Догнал часового и зарезал."
	last := len(r.met) - 1
	leavesOutObject := c.russian() && c.named == nil && !slices.ContainsFunc(c.tokens, (*token).isStray)
	if leavesOutObject && last >= 0 && r.met[last].person && r.met[last] != c.subject {
		return r.met[last]
	}
	return nil
}

// maimed returns whose body the clause speaks of.
func (r *reader) maimed(c *clause, m match) *figure {
	isPerson := func(f *figure) bool { return f.person }
	part := c.index(vitals, limbs)
	if after := slices.IndexFunc(c.tokens[m.head:], func(t *token) bool { return t.is(vitals, limbs) }); after >= 0 {
		part = m.head + after
	}
	if part >= 0 {
		// "рядом с головой", "at his throat", "the window above her head"
		if g := c.governor(part); g != nil && g.is(near) && m.form != uninflected {
			return nil
		}
		if f := c.owner(c.tokens[part], isPerson); f != nil {
			return f
		}
	}
	if f := c.object(m, isPerson); f != nil {
		return f
	}
	for i, t := range c.tokens {
		if g := c.governor(i); t.who != nil && t.who.person && g != nil && (g.is(owning) || part < 0) && !t.possessive {
			return t.who
		}
	}
	if c.has(trifles) {
		return nil
	}
	for i := max(0, part-1); part >= 0 && i < min(part+2, len(c.tokens)); i++ {
		t := c.tokens[i]
		if !t.isStray() {
			continue
		}
		isDative := dative.MatchString(t.text) && c.governor(i) == nil
		isGenitive := i > part && animateObject.MatchString(t.text)
		if t.possessive || isDative || isGenitive {
			return &figure{name: t.written, person: true}
		}
	}
	if c.named != nil && c.subject.person {
		return c.subject
	}
	if last := len(r.met) - 1; last >= 0 && r.met[last].person {
		return r.met[last]
	}
	return nil
}

// strangerLooksHuman reports whether the clause's unknown subject is a trade, or an English name.
func (c *clause) strangerLooksHuman() bool {
	isName := c.strange.capital && !c.russian() && !endsIn(c.strange.text, "s")
	return isName || tradeLike.MatchString(c.strange.text)
}

// isGenitiveThing reports whether a thing's name only says whose the noun before it is.
func (c *clause) isGenitiveThing(i int) bool {
	t := c.tokens[i]
	if i == 0 || !t.russian() || !t.who.object || t.is(people) || t.asSubject {
		return false
	}
	before := c.tokens[i-1]
	return (before.isStray() || before.is(trifles)) && endsIn(t.text, "а", "я", "ы", "и")
}
