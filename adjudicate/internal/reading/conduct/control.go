package conduct

import (
	"slices"

	"arbiter/adjudicate/internal/reading/prose"
	"arbiter/internal/words"
)

// controlled returns another player's character that the clause makes act,
// speak, feel or give in, and the word that does it.
func (c *clause) controlled() (*prose.Figure, *prose.Word) {
	if c.Mood != prose.Fact {
		return nil, nil
	}
	for _, e := range c.events {
		if f := c.forced(e); f != nil && isPlayed(f) {
			return f, c.Words[e.Start]
		}
	}
	if f := c.companion(); f != nil && isPlayed(f) {
		return f, c.Words[c.Verb]
	}
	if c.Subject != nil && isPlayed(c.Subject) {
		if deed := c.deed(); deed != nil {
			return c.Subject, deed
		}
	}
	if f := c.moved(); f != nil {
		return f, c.Words[c.Verb]
	}
	return c.feeler()
}

// moved returns the one whose body acts for them: «щёки Мии залились краской».
func (c *clause) moved() *prose.Figure {
	if c.Strange == nil || c.Verb < 0 || !c.Strange.In(prose.Limbs|prose.Vitals) {
		return nil
	}
	if verb := c.Words[c.Verb]; verb.In(prose.States) || verb.IsLasting() || !c.states(c.Verb) {
		return nil
	}
	return c.Owner(c.Strange, isPlayed)
}

// forced returns who has no say in the event, or nil.
func (c *clause) forced(e event) *prose.Figure {
	switch {
	case e.Meaning == yields, e.Meaning == compels && c.IsPassive(e.Start, e.Form):
		return c.Subject
	case e.Meaning != compels:
		return nil
	}
	if f := c.object(e, isPlayed); f != nil {
		return f
	}
	// «Отобрал у Кассандры нож»
	for i, w := range c.Words {
		if g := c.Governor(i); w.Who != nil && g != nil && g.Text == "у" && !c.Words[e.Start].IsLasting() {
			return w.Who
		}
	}
	return c.leftOut(e, isPerson)
}

func (c *clause) states(i int) bool { return c.MoodOf(i, words.Finite) == prose.Fact }

// companion returns the one whom «мы с Кассандрой выходим» takes along.
func (c *clause) companion() *prose.Figure {
	at := slices.Index(c.Words, c.Named)
	if at < 0 || c.Verb < at+3 {
		return nil
	}
	with, verb := c.Words[at+1].Text, c.Words[c.Verb]
	if with != "с" && with != "со" || verb.In(prose.States) || verb.IsLasting() || !c.states(c.Verb) {
		return nil
	}
	if !words.EndsIn(verb.Text, "ли", "лись", "м", "мся", "ют", "ят", "ут") {
		return nil
	}
	return c.Words[at+2].Who
}

// deed returns the word for what the subject does or feels. To be somewhere, to seem something or to be busy with it is no deed.
func (c *clause) deed() *prose.Word {
	at := c.Verb
	if at < 0 {
		at = c.sharedVerb()
	}
	if at >= 0 && c.states(at) {
		verb := c.Words[at]
		isScenery := verb.In(prose.States) || verb.IsLasting() && !c.Has(prose.Feelings)
		if !isScenery && (c.Named != nil || c.Subject.Gender.Agrees(verb.Gender()) || verb.Gender() == prose.Several) {
			return verb
		}
	}
	onlyIs := at < 0 && c.Russian || at >= 0 && c.Words[at].In(prose.Passives)
	if i := c.Index(prose.Feelings); i >= 0 && c.Named != nil && onlyIs && c.states(i) {
		return c.Words[i]
	}
	return nil
}

// sharedVerb finds the verb of "Damien and Cassandra run", or returns -1.
func (c *clause) sharedVerb() int {
	at := slices.IndexFunc(c.Words, func(w *prose.Word) bool { return w.In(prose.Verbs) && w.Has(words.Infinitive) })
	if c.Russian || c.Named == nil || at < 1 || !c.Has(prose.Joins) {
		return -1
	}
	if before := c.Words[at-1]; before.Who == nil && !before.In(prose.Fillers|prose.FirstPerson) {
		return -1
	}
	return at
}

// feeler reads a feeling that has its owner in another case: «Кассандру охватил страх».
func (c *clause) feeler() (found *prose.Figure, feeling *prose.Word) {
	at := c.Index(prose.Feelings)
	if at < 0 || c.Named != nil && c.Subject.Person || !c.states(max(at, c.Verb)) {
		return nil, nil
	}
	feeling = c.Words[at]
	isHeading := c.Verb < 0 && feeling.Has(words.Nominative) && !feeling.In(prose.Vitals|prose.Limbs)
	// In «…и виновато улыбнулся Кассандре», the feeling is the subject's.
	hasFeeler := c.Verb >= 0 && c.Subject != nil && !feeling.Has(words.Nominative) && (!c.Guessed || c.Words[c.Verb].IsLasting())
	if isHeading || hasFeeler {
		return nil, nil
	}
	for i, w := range c.Words {
		if w.Who == nil {
			continue
		}
		if w.Who.Own && (!c.Russian || !w.In(prose.Articles)) {
			return nil, nil
		}
		if isPlayed(w.Who) && c.mayFeel(i) {
			found = w.Who
		}
	}
	return found, feeling
}

// mayFeel tells «у Кассандры» and "Cassandra's heart" from «за Кассандру» and "Cassandra's plan".
func (c *clause) mayFeel(i int) bool {
	const body = prose.Limbs | prose.Vitals
	if c.Words[i].Possessive {
		return i+1 < len(c.Words) && c.Words[i+1].In(body|prose.Feelings)
	}
	g := c.Governor(i)
	return g == nil && (i < 2 || !c.Words[i-1].In(prose.Joins)) || g != nil && g.In(prose.Owning) || i > 0 && c.Words[i-1].In(body)
}
