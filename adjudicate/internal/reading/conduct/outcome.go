package conduct

import (
	"cmp"
	"slices"

	"arbiter/adjudicate/internal/reading/prose"
	"arbiter/internal/idle"
	"arbiter/internal/words"
)

// harm is the kind of injury that a sentence states as fact.
type harm string

const (
	death       harm = "death"
	wound       harm = "wound"
	destruction harm = "destruction"
)

// What a person looks like whom no list has.
var (
	// Only a living thing takes these endings as a direct object.
	animateObject = idle.Regexp(`^...+([^аяиеуоь]а|[лрц]я|ого|его|ов|ев|ых|их|[нщч]ицу)$`)
	dative        = idle.Regexp(`^...+([^аяиеуо]у|[лр]ю|ому|ему|ице)$`)
	tradeLike     = idle.Regexp(`^...+(ник|щик|чик|ист|овец|анин|man|men|ists?|ers?|ians?)$`)
)

func unlisted(w *prose.Word) *prose.Figure { return &prose.Figure{Name: w.Written, Person: true} }

// victim returns whose fate the event settles, or nil.
func (c *clause) victim(e event) (*prose.Figure, harm) {
	if c.Has(prose.Figurative) {
		return nil, ""
	}
	l, passive := e.Meaning, c.IsPassive(e.Start, e.Form)
	// "As the last fighter explodes, he cheers" only picks up what has been told.
	if c.Mood == prose.Background && !c.Russian && (passive || l != kills && l != fells && l != maims && l != wrecks) {
		return nil, ""
	}
	switch {
	case l == dies, l == kills && passive:
		return c.sufferer(isPerson, true), death
	case l == fades, l == sinks && (c.afterBlow || c.sudden) && !c.Guessed, l == fells && passive:
		return c.sufferer(isPerson, false), death
	case l == kills, l == fells:
		return c.killed(e), death
	case l == remains:
		return c.slain(e), death
	case l == maims:
		return c.maimed(e), wound
	case l == ruins:
		return c.ruined(e), destruction
	case l == routed:
		return c.sufferer(func(f *prose.Figure) bool { return f.Unit }, false), destruction
	case l == collapses, l == wrecks && passive:
		return c.sufferer(isObject, false), destruction
	case l == wrecks && (c.Named == nil || !c.Subject.Object || c.object(e, isObject) != nil || !c.Russian):
		return cmp.Or(c.object(e, isObject), c.leftOut(e, isObject)), destruction
	case l == wrecks:
		return c.Subject, destruction // «Мост взорвали», «Мост разнесло»
	}
	return nil, ""
}

// sufferer is the subject, if it is of the right sort. With sure words, an unknown subject will do.
func (c *clause) sufferer(fits func(*prose.Figure) bool, sure bool) *prose.Figure {
	// In «Дэмиен выстрелил в часового. Он упал замертво», it is not Дэмиен who falls.
	if w := c.Named; w != nil && c.Subject.Own && (w.Epithet || w.In(prose.He|prose.She)) {
		if c.afterBlow && c.Other != nil && fits(c.Other) && c.Other.Gender.Agrees(w.Gender()) {
			return c.Other
		}
		if w.Epithet && sure {
			return unlisted(w) // an author seldom kills their own character
		}
	}
	switch {
	case c.Subject != nil && fits(c.Subject):
		return c.Subject
	case c.Strange == nil, c.Strange.In(prose.Trifles | prose.Weapons | prose.Feelings | prose.It | prose.Limbs):
		return nil
	case c.Strange.In(prose.Vitals):
		return c.Owner(c.Strange, fits)
	case fits(unlisted(c.Strange)) && (sure || c.strangerLooksHuman()):
		return unlisted(c.Strange)
	}
	return c.Owner(c.Strange, func(f *prose.Figure) bool { return f.Object && fits(f) }) // «опоры моста»
}

// strangerLooksHuman reports whether the clause's unknown subject is a trade, or an English name.
func (c *clause) strangerLooksHuman() bool {
	isName := c.Strange.Capital && !c.Russian && !words.EndsIn(c.Strange.Text, "s")
	return isName || tradeLike().MatchString(c.Strange.Text)
}

func (c *clause) killed(e event) *prose.Figure {
	if f := c.object(e, isPerson); f != nil {
		// «снял шлем часового», «ботинки его убивают»
		if at := c.Index(prose.Trifles); at >= 0 && c.Governor(at) == nil && (e.Meaning == fells || c.Words[at] == c.Strange) {
			return nil
		}
		return f
	}
	if c.Has(prose.Trifles | prose.Feelings | prose.It) {
		return nil
	}
	for i := e.Start + 1; i < len(c.Words); i++ {
		w := c.Words[i]
		if !w.IsStray() || c.Governor(i) != nil {
			continue
		}
		englishPerson := e.Meaning == kills && !w.Russian && (c.Words[i-1].In(prose.Articles) || tradeLike().MatchString(w.Text))
		if englishPerson || animateObject().MatchString(w.Text) && (e.Meaning == kills || i == e.Start+1 && !w.IsAdjective()) {
			return unlisted(w)
		}
	}
	if e.Meaning == fells {
		return nil
	}
	return c.leftOut(e, isPerson)
}

// slain reads a death from what is left afterwards: «через минуту у его ног лежали три трупа».
// Without a blow or a word of time, the dead may have been there before.
func (c *clause) slain(e event) *prose.Figure {
	if !c.sudden && (!c.afterBlow || !c.Russian) {
		return nil
	}
	for i, w := range c.Words {
		if w.Who != nil && !w.Who.Own && !w.In(objectPronouns) && (w.Who.Person || i == e.End) {
			return w.Who
		}
	}
	return unlisted(c.Words[e.End-1])
}

// ruined returns the key object that the clause names, other than as a place: «ворота — в щепки», «от моста остались угли».
func (c *clause) ruined(e event) *prose.Figure {
	for i, w := range c.Words {
		if w.Who == nil || !w.Who.Object {
			continue
		}
		g, inPattern := c.Governor(i), e.Start < i && i < e.End
		if inPattern || g == nil && !c.isAttribute(i, e) || g != nil && (g.Text == "от" || g.Text == "of") {
			return w.Who
		}
	}
	if c.Strange != nil || c.Has(prose.Trifles) {
		return nil
	}
	return c.leftOut(e, isObject)
}

// maimed returns whose body the clause speaks of.
func (c *clause) maimed(e event) *prose.Figure {
	const body = prose.Vitals | prose.Limbs
	part := c.Index(body)
	after := slices.IndexFunc(c.Words[e.Start:], func(w *prose.Word) bool { return w.In(body) })
	if after >= 0 && c.Words[part] != c.Strange {
		part = e.Start + after
	}
	if part >= 0 {
		// «рядом с головой», "at his throat", "the window above her head"
		if g := c.Governor(part); g != nil && g.In(prose.Near) && e.Form != words.Uninflected {
			return nil
		}
		if f := c.Owner(c.Words[part], isPerson); f != nil {
			return f
		}
	}
	if f := c.object(e, isPerson); f != nil {
		return f
	}
	for i, w := range c.Words {
		if g := c.Governor(i); w.Who != nil && w.Who.Person && g != nil && (g.In(prose.Owning) || part < 0) && !w.Possessive {
			return w.Who
		}
	}
	if c.Has(prose.Trifles) {
		return nil
	}
	if w := c.unlistedOwner(e.Start, part); w != nil {
		return unlisted(w)
	}
	if c.Named != nil && c.Subject.Person {
		return c.Subject
	}
	if c.Last != nil && c.Last.Person {
		return c.Last
	}
	return nil
}

// unlistedOwner looks between a verb and a part of the body, and just after it, for an unknown word in the case of an owner.
func (c *clause) unlistedOwner(verb, part int) *prose.Word {
	for i := max(0, min(verb, part-1)); part >= 0 && i < min(part+2, len(c.Words)); i++ {
		w := c.Words[i]
		if !w.IsStray() {
			continue
		}
		if w.Possessive || dative().MatchString(w.Text) && c.Governor(i) == nil || i > part && animateObject().MatchString(w.Text) {
			return w
		}
	}
	return nil
}
