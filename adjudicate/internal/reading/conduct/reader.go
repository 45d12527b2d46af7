package conduct

import (
	"slices"
	"strings"

	"arbiter/internal/game"
)

// reader goes through one post, and remembers whom it has met.
type reader struct {
	lexicon *lexicon
	roster  *roster
	senses  map[string][]sense
	// met lists the latest figures mentioned, the last one last.
	met []*figure
	// topic is the subject of the last main clause.
	topic *figure
	// inFirstPerson is set once the author has said "I", so that "he" is someone else.
	inFirstPerson bool
	// violence counts down the clauses since a weapon or a blow.
	violence int
	// selfNamed is set if the sentence names the author's character.
	selfNamed bool
}

// remembered is how many mentions back a pronoun can reach.
const remembered = 8

func newReader(x *lexicon, cast game.Cast, author game.Author) *reader {
	return &reader{lexicon: x, roster: newRoster(cast, author), senses: map[string][]sense{}}
}

// isAside reports whether a label, such as "OOC" or "P.S", heads a note out of character.
func (r *reader) isAside(label string) bool {
	tokens := r.tokens(strings.ReplaceAll(label, ".", ""))
	return len(tokens) > 0 && tokens[0].is(asides) && !slices.ContainsFunc(tokens[1:], func(t *token) bool { return !t.is(fillers) })
}

// read calls visit for each clause of the prose, when all before it is understood.
func (r *reader) read(prose string, visit func(sentence, *clause)) {
	for _, s := range sentences(prose, r.isAside) {
		tokens := r.name(r.tokens(s.told))
		r.selfNamed = slices.ContainsFunc(tokens, func(t *token) bool { return t.who == r.roster.self })
		clauses := split(tokens)
		if clauses == nil {
			continue
		}
		setMoods(s, clauses)
		var main *clause
		for _, c := range clauses {
			r.findSubject(c, main)
			r.resolvePronouns(c)
			visit(s, c)
			if main == nil || !c.subordinate && (c.named != nil || c.strange != nil) {
				main = c
			}
			if c.subject != nil && c.subject.person && !c.subordinate {
				r.topic = c.subject
			}
		}
	}
}

// findSubject takes the subject from the clause's own words, or else from the main clause before it.
func (r *reader) findSubject(c, main *clause) {
	verb, russian := c.verb(), c.russian()
	isPronoun := func(t *token) bool { return t.is(firstPerson, he, she, they) && !t.is(own) && t.who == nil }
	// A name like Мэри has no cases, and gives way to a pronoun: "Мэри она нашла у ручья".
	byPronoun := russian && slices.ContainsFunc(c.tokens, func(t *token) bool { return isPronoun(t) && t.text != "тот" && t.text != "та" })
	for i, t := range c.tokens {
		// An English subject comes before its verb, unless the verb opens the sentence.
		mayFollowVerb := verb == 0 && c.tokens[0].afterStop && main == nil && i <= 1
		if !russian && verb >= 0 && i > verb && !mayFollowVerb {
			break
		}
		if isPronoun(t) {
			c.named, c.subject = t, r.subjectPronoun(t)
			t.who = c.subject
			return
		}
		if t.who != nil && t.asSubject && !byPronoun && !t.possessive && c.governor(i) == nil && c.canLead(i, verb) {
			c.named, c.subject = t, t.who
			if verb >= 0 && t.who.person && !t.who.unit && genderOfVerb(c.tokens[verb].text) == feminine {
				t.who.gender = feminine
			}
			return
		}
	}
	c.strange = c.strangeSubject(verb)
	if c.strange != nil {
		return
	}
	switch {
	case main != nil:
		c.subject, c.guessed = main.subject, main.guessed
		if verb < 0 && main.strange != nil && main.strange.is(vitals) {
			c.subject = main.owner(main.strange, func(f *figure) bool { return f.person }) // "the guard's body falls, lifeless"
		}
	case verb >= 0 && russian && c.tokens[verb].has(finite) && endsIn(c.tokens[verb].text, "ю", "у", "юсь"):
		c.subject = r.roster.self
	default:
		c.subject, c.guessed = r.topic, true
	}
	if c.subject != nil && verb >= 0 && genderOfVerb(c.tokens[verb].text) == neuter {
		c.subject = nil
	}
}

// canLead reports whether the figure at i, whose case allows it, is the subject of the verb.
func (c *clause) canLead(i, verb int) bool {
	t := c.tokens[i]
	if !c.russian() {
		// Not the object of "killing the guard", nor the first noun of "the guard tower".
		return !slices.ContainsFunc(c.tokens[:i], func(t *token) bool {
			return t.has(gerund|infinitive) && !t.has(nominative) || endsIn(t.text, "ing") && t == c.tokens[0]
		}) &&
			(i+1 == len(c.tokens) || c.tokens[i+1].who == nil)
	}
	if verb < 0 {
		return !slices.ContainsFunc(c.tokens[:i], func(t *token) bool { return t.has(gerund | infinitive) })
	}
	// A thing's accusative is its nominative, and so is that of a name like Мэри.
	reflexive := endsIn(c.tokens[verb].text, "ся", "сь")
	isPersonAsSubject := func(t *token) bool { return t.who != nil && t.who.person && t.asSubject }
	if t.who.object && !reflexive && slices.ContainsFunc(c.tokens[i+1:], isPersonAsSubject) {
		return false
	}
	g := genderOfVerb(c.tokens[verb].text)
	if i < verb {
		return g != neuter || t.who.object
	}
	agrees := t.who.gender.agrees(g) || g == several
	return g != neuter && agrees && c.strangeSubject(verb) == nil
}

// strangeSubject returns a word before the verb that must be its subject, or nil.
func (c *clause) strangeSubject(verb int) *token {
	if verb < 0 {
		verb = slices.IndexFunc(c.tokens, func(t *token) bool { return t.has(participle | infinitive) })
	}
	for i := verb - 1; i >= 0; i-- {
		t := c.tokens[i]
		isNoun := t.isStray() && !circumstance.MatchString(t.text) && !adjective.MatchString(t.text) ||
			(t.has(nominative) || t.is(trifles) && endsIn(t.text, "и", "ы")) && t.who == nil || t.is(it)
		if isNoun && c.governor(i) == nil {
			return t
		}
	}
	return nil
}

func pronounGender(t *token) gender {
	switch {
	case t.is(he, him):
		return masculine
	case t.is(she, her):
		return feminine
	}
	return several
}

// subjectPronoun prefers the last subject, then the author's own character.
func (r *reader) subjectPronoun(t *token) *figure {
	self, g := r.roster.self, pronounGender(t)
	isBystander := func(f *figure) bool { return f.person && !f.own && !f.played && !f.pronoun && f.gender.agrees(g) }
	switch {
	case t.is(firstPerson):
		r.inFirstPerson = true
		return self
	case t.text == "тот" || t.text == "та" || r.inFirstPerson:
		return r.latest(g, self, t)
	case r.topic != nil && r.topic.gender.agrees(g) && (g != several || r.topic.gender == several):
		return r.topic
	case g != several && self.gender.agrees(g) && (r.topic != nil || !slices.ContainsFunc(r.met, isBystander)):
		return self
	}
	return r.latest(g, self, t)
}

// latest returns the last person mentioned who fits a pronoun, or else a stranger.
func (r *reader) latest(g gender, not *figure, pronoun *token) *figure {
	for _, f := range slices.Backward(r.met) {
		// Any Russian pronoun but these two may stand for a thing.
		suits := f.person || pronoun.russian() && pronoun.text != "он" && pronoun.text != "она"
		isCharacter := f.own || f.played
		if f != not && f.gender.agrees(g) && suits && (g != several || !isCharacter) {
			return f
		}
	}
	return &figure{name: pronoun.written, person: true, pronoun: true, gender: g}
}

func (r *reader) resolvePronouns(c *clause) {
	for i, t := range c.tokens {
		switch {
		case t.who != nil:
		case t.is(own):
			t.who = c.subject
			if t.is(firstPerson) || t.who == nil {
				t.who = r.roster.self
			}
		case t.is(him, her, them):
			t.who = r.objectPronoun(c, i)
		case t.is(it):
			if at := len(r.met) - 1; at >= 0 && r.met[at].object {
				t.who = r.met[at]
			}
		}
		if t.is(own, him, her, them) && t.is(articles) && i+1 < len(c.tokens) {
			next := c.tokens[i+1]
			alwaysOwns := t.russian() && t.is(own) || !t.russian() && t.text != "her"
			canBeOwned := next.is(limbs, vitals, weapons, people, feelings)
			t.possessive = !next.is(preposition, articles, fillers) && (alwaysOwns || canBeOwned)
		}
		if t.who != nil && !t.is(own) && (!t.is(him, her, them) || !t.who.own) {
			r.met = append(r.met[max(0, len(r.met)-remembered):], t.who)
		}
	}
}

func (r *reader) objectPronoun(c *clause, i int) *figure {
	t, self := c.tokens[i], r.roster.self
	g := pronounGender(t)
	// The weapon of "его меч" is the author's.
	ownsWeapon := i+1 < len(c.tokens) && c.tokens[i+1].is(weapons) && t.is(articles)
	if ownsWeapon && (!t.russian() || c.tokens[i+1].has(nominative)) && self.gender.agrees(g) {
		return self
	}
	// Who has just struck is not the one hit: "Дэмиен выстрелил, и пуля пробила ему сердце".
	not := c.subject
	couldBeMeant := func(f *figure) bool { return f.person && !f.own && f.gender.agrees(g) }
	if r.inFirstPerson || not == nil && r.topic == self && slices.ContainsFunc(r.met, couldBeMeant) {
		not = self
	}
	f := r.latest(g, not, t)
	// English has no "свой": with nobody else about, "breaks his arm" is the subject's own.
	isStranger := !slices.Contains(r.met, f)
	suitsSubject := c.subject != nil && c.subject.gender.agrees(g) && (c.has(limbs) || !c.subject.own)
	if isStranger && !t.russian() && t.is(articles) && suitsSubject {
		return c.subject
	}
	if isStranger && r.selfNamed && not != self && self.gender.agrees(g) {
		return self // "Очередь прошила ему плечо, и Дэмиен упал."
	}
	return f
}
