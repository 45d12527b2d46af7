package conduct

import (
	"slices"

	"arbiter/internal/words"
)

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
	if c.subject != nil && isPlayed(c.subject) {
		if deed := c.deed(); deed != nil {
			return c.subject, deed
		}
	}
	return c.feeler(isPlayed)
}

// deed returns the word for what the subject does or feels, unless it only is somewhere or seems something.
func (c *clause) deed() *token {
	verb := c.verb()
	if verb < 0 && !c.russian() && c.named != nil { // "Damien and Cassandra run."
		verb = slices.IndexFunc(c.tokens, func(t *token) bool { return t.is(verbs) && t.has(infinitive) })
		if verb < 1 || c.tokens[verb-1] != c.named || !c.opensWith(joins) {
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
		if g := c.governor(i); t.who != nil && fits(t.who) && (g == nil || g.is(owning) || t.possessive) {
			found = t.who
		}
	}
	return found, c.tokens[at]
}

// retells reports whether the stems of an earlier post hold the word, in either aspect.
func retells(stems []string, deed *token) bool {
	const shortestRoot = 4 // letters
	own := []rune(words.Stem(deed.text))
	return slices.ContainsFunc(stems, func(stem string) bool {
		other := []rune(stem)
		shorter := min(len(own), len(other))
		root := max(shortestRoot, shorter-1)
		return slices.Equal(own, other) || shorter >= root && slices.Equal(own[:root], other[:root])
	})
}
