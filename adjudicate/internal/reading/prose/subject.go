package prose

import (
	"cmp"
	"slices"
	"strings"

	"arbiter/internal/words"
)

// follow finds who is who in a sentence, once those before it are understood.
func (r *reader) follow(s *Sentence, p passage) {
	r.sentence++
	r.selfNamed = slices.ContainsFunc(s.Clauses, func(c *Clause) bool {
		return slices.ContainsFunc(c.Words, func(w *Word) bool { return w.Who == r.roster.self })
	})
	var main *Clause
	for _, c := range s.Clauses {
		r.findSubject(c, main)
		r.resolve(c)
		if c.leads(main) {
			main = c
		}
		if c == main && c.Subject != nil && c.Subject.Person && !c.subordinate {
			r.topic = c.Subject
		}
	}
	if len(s.Clauses) == 0 {
		return
	}
	if first := s.Clauses[0].Words[0]; strings.HasPrefix(p.told[first.End-p.Start:], ": "+string(hushed)) {
		s.Speaker = first.Who
	}
}

// leads reports whether the clause takes over from the main one, and so hands its subject to those that have none.
func (c *Clause) leads(main *Clause) bool {
	switch {
	case c.Verb < 0 && c.Named != nil:
		// «Кассандра, вздохнув, села». After a verb, a bare English name is rather one more object.
		return c.Named == c.Words[len(c.Words)-1] && (c.Russian || main == nil || main.Verb < 0 || c.opensWith(contrasts))
	case main == nil:
		return true
	}
	return !c.subordinate && (c.Named != nil || c.Strange != nil)
}

// learnGender trusts Russian grammar more than the ending of a name.
func (c *Clause) learnGender() {
	verb := c.verbGender()
	for i, w := range c.Words {
		f := w.Who
		if f == nil || !f.Cast || !f.Person || f.Unit || f.sure || !w.AsSubject || w.title {
			continue
		}
		byPronoun := c.Has(He | She | FirstPerson)
		hasOtherSubject := i > c.Verb && c.Verb > 0 && c.Words[0].AsSubject && (c.Words[0].In(People) || isSubjectPronoun(c.Words[0]))
		switch {
		case i == 0 && c.Verb <= 2 && !byPronoun && (verb == Masculine || verb == Feminine):
			f.Gender, f.sure = verb, true // «Эйлин кивнула»
		case genderOfName(w.Text) == Masculine && (hasOtherSubject || i > 0 && c.Words[i-1].In(Prepositions)):
			f.Gender = Feminine // «подошёл к Эйлин»: a man's name would have declined
		}
	}
}

// findSubject takes the subject from the clause's own words, or else from the main clause before it.
func (r *reader) findSubject(c, main *Clause) {
	if c.Named = c.subjectWord(main); c.Named != nil {
		c.Named.Who = r.subjectOf(c.Named)
		c.Subject = c.Named.Who
		return
	}
	self := r.roster.self
	if c.isFirstPerson() {
		c.Subject, r.inFirstPerson = self, true
		return
	}
	if c.Strange = c.strangeSubject(); c.Strange != nil {
		return
	}
	switch {
	case main == nil:
		c.Subject, c.Guessed = cmp.Or(r.topic, self), true
		if c.Subject.Played || !c.Subject.Gender.Agrees(c.verbGender()) && self.Gender.Agrees(c.verbGender()) {
			c.Subject = self
		}
	case c.Verb < 0 && main.Strange != nil && main.Strange.In(Vitals):
		c.Subject = main.Owner(main.Strange, func(f *Figure) bool { return f.Person }) // "the guard's body falls, lifeless"
	default:
		c.Subject, c.Guessed = main.Subject, main.Guessed
	}
	if c.verbGender() == Neuter {
		c.Subject = nil
	}
}

// isFirstPerson reads a Russian verb that has left out its «я».
func (c *Clause) isFirstPerson() bool {
	return c.Verb >= 0 && c.Russian && words.EndsIn(c.Words[c.Verb].Text, "ю", "у", "юсь", "усь")
}

func isSubjectPronoun(w *Word) bool {
	return w.In(FirstPerson|He|She|they) && !w.In(own) && w.Who == nil
}

// isDemonstrative is true of «тот» and «та», which never mean who was the subject before.
func isDemonstrative(w *Word) bool { return w.Text == "тот" || w.Text == "та" }

// subjectWord returns the pronoun or the figure that is the subject, or nil.
func (c *Clause) subjectWord(main *Clause) *Word {
	// A name like Мэри has no cases, and gives way to a pronoun: «Мэри она нашла у ручья».
	pronoun := slices.IndexFunc(c.Words, func(w *Word) bool { return isSubjectPronoun(w) && !isDemonstrative(w) })
	byPronoun := pronoun >= 0 && (c.Russian || pronoun < c.Verb && !c.Words[pronoun].In(FirstPerson))
	for i, w := range c.Words {
		// An English subject comes before its verb, except in "Fine," says Varnsky.
		if !c.Russian && c.Verb >= 0 && i > c.Verb && (!c.followsSpeech(main) || i > 1) {
			break
		}
		if isSubjectPronoun(w) && (!isDemonstrative(w) || c.Governor(i) == nil) {
			return w
		}
		if w.Who != nil && w.AsSubject && !byPronoun && !w.Possessive && c.Governor(i) == nil && c.canLead(i, main) {
			return w
		}
	}
	return nil
}

func (c *Clause) followsSpeech(main *Clause) bool {
	return main == nil && c.Words[0].Pause != words.NoPause
}

// canLead reports whether the figure at i, whose case allows it, is the subject of the verb.
func (c *Clause) canLead(i int, main *Clause) bool {
	w, before := c.Words[i], c.Words[:i]
	takesObject := func(w *Word) bool {
		return w.Has(words.Gerund|words.Infinitive) && !w.Has(words.Nominative) || w == c.Words[0] && words.EndsIn(w.Text, "ing")
	}
	switch {
	case !c.Russian:
		// Not the object of "killing the guard", nor the first noun of "the guard tower".
		return !slices.ContainsFunc(before, takesObject) && (i+1 == len(c.Words) || c.Words[i+1].Who == nil)
	case c.Verb < 0:
		return !slices.ContainsFunc(before, takesObject)
	case c.isFirstPerson():
		return false
	}
	// A thing's accusative is its nominative, and so is that of a name like Мэри.
	reflexive := words.EndsIn(c.Words[c.Verb].Text, "ся", "сь")
	isPersonAsSubject := func(w *Word) bool { return w.Who != nil && w.Who.Person && w.AsSubject }
	if w.Who.Object && !reflexive && slices.ContainsFunc(c.Words[i+1:], isPersonAsSubject) {
		return false
	}
	g := c.verbGender()
	if i < c.Verb {
		return g != Neuter || w.Who.Object
	}
	if g == Neuter || c.strangeSubject() != nil {
		return false
	}
	if w.Who.Person && w.Capital && w.mayLackCases(g) {
		return c.followsSpeech(main)
	}
	mayBeObject := !w.Who.Person && !reflexive || w.Who.Played && !w.Who.sure && genderOfName(w.Text) == Masculine
	if mayBeObject && main != nil && main.Subject != nil && main.Subject.Gender.Agrees(g) {
		return false // «присел и вскрыл замок», «обернулся и кивнул Эйлин»
	}
	return w.Who.Gender.Agrees(g) || g == Several
}

// mayLackCases is true of a name like Мэри or Эйлин, and of any other that a verb of this gender does not show to be a man's.
func (w *Word) mayLackCases(verb Gender) bool {
	if genderOfName(w.Text) == Masculine {
		return verb != Masculine && (!w.Who.sure || w.Who.Gender != Masculine) && !w.IsAdjective() || w.Who.Gender == Feminine
	}
	return !words.EndsIn(w.Text, "а", "я", "ь")
}

// strangeSubject returns a word before the verb that must be its subject, or nil.
func (c *Clause) strangeSubject() *Word {
	verb := c.Verb
	if verb < 0 {
		verb = slices.IndexFunc(c.Words, func(w *Word) bool { return w.Has(words.Participle | words.Infinitive) })
	}
	if it := c.Index(It); verb < 0 && c.Russian && it == len(c.Words)-1 {
		return c.Words[it]
	}
	for i := verb - 1; i >= 0; i-- {
		w := c.Words[i]
		isThing := w.Who == nil && (w.Has(words.Nominative) || w.In(Trifles|Limbs|Vitals) && words.EndsIn(w.Text, "и", "ы"))
		if (isThing || w.In(It) || w.IsStray() && w.MayBeNoun()) && c.Governor(i) == nil {
			return w
		}
	}
	return nil
}
