package conduct

import "slices"

// controlled returns another player's character that the clause makes act,
// speak, feel or give in, and the word that does it.
func (r *reader) controlled(c *clause, events []match) (*figure, *token) {
	if c.mood != stated {
		return nil, nil
	}
	isPlayed := func(f *figure) bool { return f.played && f.person }
	for _, m := range events {
		if f := c.object(m, isPlayed); f != nil && m.list == compels {
			return f, c.tokens[m.head]
		}
		if c.subject != nil && isPlayed(c.subject) && (m.list == yields || m.list == compels && c.isPassive(m.head, m.form)) {
			return c.subject, c.tokens[m.head]
		}
	}
	if f := c.companion(); f != nil && isPlayed(f) {
		return f, c.tokens[c.verb()]
	}
	if c.subject != nil && isPlayed(c.subject) && !c.guessed {
		if deed := c.deed(); deed != nil {
			return c.subject, deed
		}
	}
	return c.feeler(isPlayed)
}

// companion returns the one whom "мы с Кассандрой выходим" takes along.
func (c *clause) companion() *figure {
	at, verb := slices.Index(c.tokens, c.named), c.verb()
	if at < 0 || verb < at+3 {
		return nil
	}
	with := c.tokens[at+1].text == "с" || c.tokens[at+1].text == "со"
	if !with || c.tokens[verb].is(states) || !c.asserts(verb, finite) {
		return nil
	}
	if !endsIn(c.tokens[verb].text, "ли", "лись", "м", "мся", "ют", "ят", "ут") {
		return nil
	}
	return c.tokens[at+2].who
}

// deed returns the word for what the subject does or feels, unless it only is somewhere or seems something.
func (c *clause) deed() *token {
	verb := c.verb()
	if verb < 0 && !c.russian() && c.named != nil { // "Damien and Cassandra run."
		verb = slices.IndexFunc(c.tokens, func(t *token) bool { return t.is(verbs) && t.has(infinitive) })
		if verb < 1 || c.tokens[verb-1].who == nil && !c.tokens[verb-1].is(fillers, firstPerson) || !c.has(joins) {
			verb = -1
		}
	}
	if verb >= 0 && !c.tokens[verb].is(states) && c.asserts(verb, finite) {
		if g := genderOfVerb(c.tokens[verb].text); c.named != nil || c.subject.gender.agrees(g) {
			return c.tokens[verb]
		}
	}
	if i := c.index(feelings); i >= 0 && c.named != nil && c.asserts(i, finite) && (verb < 0 || c.tokens[verb].is(passives)) {
		return c.tokens[i]
	}
	return nil
}

// feeler reads a feeling that has its owner in another case: "Кассандру охватил страх".
func (c *clause) feeler(fits func(*figure) bool) (*figure, *token) {
	at := c.index(feelings)
	if at < 0 || c.named != nil && c.subject.person || !c.asserts(max(at, c.verb()), finite) {
		return nil, nil
	}
	// A noun with no verb is a heading at most.
	if c.verb() < 0 && c.tokens[at].formIn(feelings)&nominative != 0 {
		return nil, nil
	}
	var found *figure
	for i, t := range c.tokens {
		if t.who != nil && t.who.own {
			return nil, nil
		}
		g := c.governor(i)
		afterBodyPart := i > 0 && c.tokens[i-1].is(limbs, vitals)
		owns := g == nil || g.is(owning) || t.possessive || afterBodyPart
		if t.who != nil && fits(t.who) && owns {
			found = t.who
		}
	}
	return found, c.tokens[at]
}
