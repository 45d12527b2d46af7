package prose

import "slices"

// reader goes through one post, and remembers whom it has met.
type reader struct {
	roster *roster
	// sentence is the number of the one being read.
	sentence int
	// met lists the latest mentions, the last one last.
	met []mention
	// strangers are the epithets that the post has used of somebody who is not in the cast.
	strangers map[string]bool
	// topic is the subject of the last main clause.
	topic *Figure
	// inFirstPerson is set once the author has said "I", so that "he" is someone else.
	inFirstPerson bool
	// selfNamed is set if the sentence names the author's character.
	selfNamed bool
}

type mention struct {
	*Figure
	sentence int
}

// remembered is how many mentions back a pronoun can reach.
const remembered = 8

// latest returns the last figure that fits, of those mentioned up to so many sentences ago.
func (r *reader) latest(sentences int, fits func(*Figure) bool) *Figure {
	for _, m := range slices.Backward(r.met) {
		if r.sentence-m.sentence <= sentences && fits(m.Figure) {
			return m.Figure
		}
	}
	return nil
}

// subjectOf says whom a subject's word means. "He" and «наёмник» are the author's character unless they cannot be.
func (r *reader) subjectOf(w *Word) *Figure {
	self, g := r.roster.self, w.Gender()
	isOther := func(f *Figure) bool { return f.Person && !f.Own && f.Gender.Agrees(g) }
	isBystander := func(f *Figure) bool { return isOther(f) && !f.Played }
	switch {
	case w.In(FirstPerson) && w.Who == nil:
		r.inFirstPerson = true
		return self
	case w.In(party) && r.roster.hasParty && r.latest(1, isBystander) == nil:
		return &Figure{Name: w.Written, Person: true, Played: true, Gender: Several}
	case w.Who != nil && (!w.Epithet || r.strangers[w.lemma]):
		return w.Who
	case isDemonstrative(w), r.inFirstPerson, g == Several:
	case !w.Epithet && r.topic != nil && isBystander(r.topic):
		return r.topic
	case self.Gender.Agrees(g):
		return self
	case !self.sure && !w.Epithet && r.latest(remembered, isOther) == nil:
		self.Gender, self.sure = g, true // the name misled
		return self
	}
	return r.somebodyElse(w, self)
}

// somebodyElse returns the last person mentioned who fits a pronoun or an epithet, or else a stranger.
func (r *reader) somebodyElse(w *Word, not *Figure) *Figure {
	g := w.Gender()
	fits := func(f *Figure) bool {
		// Any Russian pronoun but these two may stand for a thing.
		suits := f.Person || w.Russian && !w.Epithet && w.Text != "он" && w.Text != "она"
		return f != not && suits && f.Gender.Agrees(g) && (g != Several || !f.Own && !f.Played)
	}
	f := r.latest(remembered, fits)
	// Another player's character is meant only if just mentioned: the post may have passed on to somebody unnamed.
	if f != nil && (!f.Played && !w.Epithet || f.Played && r.latest(2, fits) == f) {
		return f
	}
	if w.Who != nil {
		return w.Who
	}
	return &Figure{Name: w.Written, Person: true, Gender: g}
}

// resolve gives the clause's other pronouns and epithets their figures, and notes who has been met.
func (r *reader) resolve(c *Clause) {
	self := r.roster.self
	for i, w := range c.Words {
		switch {
		case w == c.Named:
		case w.title && w.Who == c.Subject && c.Named != nil:
			w.Who = &Figure{Name: w.Written, Person: true} // a mercenary may kill a mercenary
		case w.Epithet && !r.strangers[w.lemma] && !self.Gender.Agrees(w.Gender()):
			w.Who = r.somebodyElse(w, self)
		case w.Who != nil:
		case w.In(own) && (w.In(FirstPerson) || c.Subject == nil):
			w.Who = self
		case w.In(own):
			w.Who = c.Subject
		case w.In(Him | Her | Them):
			w.Who = r.objectOf(c, i)
		case w.In(It) && len(r.met) > 0 && r.met[len(r.met)-1].Object:
			w.Who = r.met[len(r.met)-1].Figure
		}
		if w.In(own|Him|Her|Them) && w.In(Articles) && i+1 < len(c.Words) {
			next := c.Words[i+1]
			alwaysOwns := w.Russian && w.In(own) || !w.Russian && (w.Text != "her" || next.MayBeNoun() && !next.isListed())
			w.Possessive = !next.In(Prepositions|Articles|Fillers) && (alwaysOwns || next.In(Limbs|Vitals|Weapons|People|Feelings|Trifles))
		}
		if w.Epithet && !w.Who.Cast && !w.Who.Own {
			r.strangers[w.lemma] = true
		}
		if w.Who != nil && !w.In(own) && (!w.In(Him|Her|Them) || !w.Who.Own) {
			r.met = append(r.met[max(0, len(r.met)-remembered):], mention{w.Who, r.sentence})
		}
	}
	c.Last = r.latest(remembered, func(*Figure) bool { return true })
	c.Other = r.latest(2, func(f *Figure) bool { return f.Person && !f.Own })
}

// objectOf says whom "him" or "his" means.
func (r *reader) objectOf(c *Clause, i int) *Figure {
	w, self := c.Words[i], r.roster.self
	g := w.Gender()
	owned := w
	if w.In(Articles) && i+1 < len(c.Words) {
		owned = c.Words[i+1]
	}
	// The weapon of «его меч» is the author's, and so are the feelings of "his heart races".
	isTool := owned.In(Weapons) && (!w.Russian || owned.AsSubject)
	if self.Gender.Agrees(g) && g != Several && !r.inFirstPerson && (isTool || c.Has(Feelings) && (c.Subject == nil || c.Subject.Own)) {
		return self
	}
	// Who has just struck is not the one hit: «Дэмиен выстрелил, и пуля пробила ему сердце».
	not := c.Subject
	couldBeMeant := func(f *Figure) bool { return f.Person && !f.Own && f.Gender.Agrees(g) }
	if r.inFirstPerson || not == nil && r.topic == self && r.latest(2, couldBeMeant) != nil {
		not = self
	}
	f := r.somebodyElse(w, not)
	switch isKnown := r.latest(remembered, func(met *Figure) bool { return met == f }) != nil; {
	case f.Played && c.Subject != self && self.Gender.Agrees(g) && !r.inFirstPerson && !c.Has(Weapons):
		return self // "His face falls", "The cold makes him shiver"
	case isKnown:
	case !w.Russian && w.In(Articles) && c.Subject != nil && c.Subject.Gender.Agrees(g) && (c.Has(Limbs) || !c.Subject.Own):
		return c.Subject // English has no «свой»: with nobody else about, "breaks his arm" is the subject's own.
	case r.selfNamed && not != self && self.Gender.Agrees(g):
		return self // «Очередь прошила ему плечо, и Дэмиен упал».
	}
	return f
}
