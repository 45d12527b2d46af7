package prose

import (
	"slices"

	"arbiter/internal/words"
)

// Mood says how far some words claim that something happens.
type Mood uint8

// The moods.
const (
	// Fact is told as happening.
	Fact Mood = iota
	// Background happens too, but only sets the scene: «пока она возилась с замком».
	Background
	// Attempt is tried, or declared to the GM: "tries to pick the lock", «Заявка: вскрыть замок».
	Attempt
	// Aim is what a deed is for, or any other infinitive: «чтобы оглушить», "to break the door".
	Aim
	Negated
	// Unreal is conditional, wished, feared, asked, likened or yet to come.
	Unreal
	// Recalled is remembered, dreamt, watched, reported or long past.
	Recalled
	// Noun is a verb's form that only names or describes something: "his shot", "the dead guard".
	Noun
)

// Happens is true of what is told as real.
func (m Mood) Happens() bool { return m <= Background }

// setMoods gives each clause of a sentence its mood.
func setMoods(clauses []*Clause, asks bool) {
	whole := moodOfSentence(clauses, asks)
	// lasting is the mood that a clause passes to those joined to it, and rest the one that holds up to a "but".
	lasting, rest := Fact, Fact
	for i, c := range clauses {
		if c.opensWith(contrasts) {
			lasting, rest = Fact, Fact
		}
		c.Mood, c.subordinate = moodOfLink(clauses, i)
		if !c.subordinate && c.opensWith(Joins) && c.Words[0].Pause == words.NoPause {
			c.Mood, c.afterTo = lasting, i > 0 && clauses[i-1].hasTo(len(clauses[i-1].Words))
		}
		c.Mood = max(c.Mood, whole, rest)
		switch lasting = c.Mood; {
		case c.Has(modals):
			lasting = Unreal
		case c.Has(imagines):
			rest = Recalled
		}
	}
}

// moodOfSentence finds what colours every clause, wherever it stands.
func moodOfSentence(clauses []*Clause, asks bool) Mood {
	if len(clauses) == 0 {
		return Fact
	}
	has := func(class words.Marks) bool {
		return slices.ContainsFunc(clauses, func(c *Clause) bool { return c.Has(class) })
	}
	last := clauses[len(clauses)-1]
	// «Кассандра погибла, думал он».
	endsInThought := len(last.Words) <= 3 && last.Has(imagines) && !last.opensWith(Joins|contrasts) && last.Verb >= 0
	switch {
	case len(clauses) > 1 && clauses[0].Words[0].In(declares) && len(clauses[0].Words) <= 2 && clauses[1].Words[0].Pause == words.Dash:
		return Attempt
	case asks, has(doubts):
		return Unreal
	case has(bygone), len(clauses) > 1 && endsInThought:
		return Recalled
	}
	return Fact
}

// moodOfLink reads the word that makes a clause subordinate, if it has one.
func moodOfLink(clauses []*Clause, i int) (mood Mood, subordinate bool) {
	c, before := clauses[i], &Clause{}
	if i > 0 {
		before = clauses[i-1]
	}
	switch {
	case c.opensWith(purposes):
		return Aim, true
	case c.opensWith(unreal):
		return Unreal, true
	case c.opensWith(reports) && !c.opensWith(meanwhile) && (i == 0 && c.Russian || i > 0 && !tellsResult(before, c)):
		return Recalled, true
	case c.opensWith(relatives) && before.Has(Weapons) && before.Words[len(before.Words)-1].Who == nil:
		return max(Background, before.Mood), true // «пуля, которая пробила…»
	case c.opensWith(relatives), c.opensWith(meanwhile) && before.Has(perceives):
		return Recalled, true
	case c.opensWith(meanwhile):
		return Background, true
	}
	return Fact, false
}

// tellsResult tells «ударил так, что…» and "a shot that kills" from «знал, что…».
func tellsResult(before, c *Clause) bool {
	if before.Has(perceives|imagines) || !before.Mood.Happens() {
		return false
	}
	isDegree := func(w *Word) bool {
		return slices.Contains([]string{"так", "такой", "настолько", "so", "such"}, w.Text)
	}
	return slices.ContainsFunc(before.Words, isDegree) || !c.Russian && before.Words[len(before.Words)-1].In(Weapons)
}

// MoodOf returns the mood of the word at i, taken in the given form: a match's Start and Form.
func (c *Clause) MoodOf(i int, f words.Form) Mood {
	own := c.moodOfForm(i, f)
	if c.Russian && c.Has(modals) {
		own = Unreal
	}
	for j, w := range c.Words[:i] {
		switch {
		case w.In(nobody), w.In(negations) && (!w.Russian || i-j <= 2):
			return max(Negated, c.Mood)
		case w.In(modals):
			return max(Unreal, c.Mood)
		case w.In(tries) && own == Aim:
			own = Attempt
		case w.In(imagines) && !w.In(tries), w.In(perfects) && i-j <= 3:
			own = Recalled
		case w.In(perceives) && !w.Russian && j+1 < i && !c.Words[j+1].In(Prepositions):
			own = Recalled // "watches her reload"
		}
	}
	if c.Mood == Attempt && own == Aim {
		return Attempt
	}
	return max(own, c.Mood)
}

func (c *Clause) moodOfForm(i int, f words.Form) Mood {
	before := c.Words[:i]
	switch {
	case f == words.Future:
		return Unreal
	case c.followsArticle(i) && (f&words.Infinitive != 0 || !c.Words[i].Has(words.Nominative)):
		return Noun
	case f&words.Infinitive != 0:
		return c.moodOfInfinitive(i, f)
	case f == words.Uninflected && c.Russian:
		return c.moodOfAdverb(i)
	case f == words.Gerund && !c.Russian:
		// "…, killing the guard" happens, and "thinks of killing" does not.
		governs := func(w *Word) bool { return !w.In(Fillers|Joins|meanwhile) && !words.EndsIn(w.Text, "ly") }
		if slices.ContainsFunc(before, governs) || c.Has(modals|Passives) {
			return Aim
		}
	}
	return Fact
}

// moodOfAdverb gives a word such as «вдребезги» the mood of the verb that it goes with.
func (c *Clause) moodOfAdverb(at int) Mood {
	for i, w := range c.Words {
		switch {
		case w.Who != nil || w.Marks != 0 && !w.verb:
		case w.IsInfinitive() && i < at:
			return c.moodOfInfinitive(i, words.Infinitive)
		case c.Verb < 0 && i != at && looksFuture(w.Text):
			return Unreal
		case i == c.Verb && 0 < i && i < at && c.Words[i-1].In(negations):
			return Negated
		}
	}
	return Fact
}

func (c *Clause) moodOfInfinitive(i int, f words.Form) Mood {
	before := c.Words[:i]
	switch {
	case indexIn(before, succeeds) >= 0:
		return Fact
	case c.Russian, c.hasTo(i) && (c.Named == nil || !c.afterTo):
		return Aim
	case i > 0 && before[i-1].In(Prepositions):
		return Noun
	case f&words.Finite != 0, c.takesBareVerb():
		return Fact
	}
	return Aim
}

// hasTo reports whether an English infinitive has been opened before the word at i.
func (c *Clause) hasTo(i int) bool {
	for j, w := range c.Words[:i] {
		if w.Text == "to" && j+1 < len(c.Words) && !c.Words[j+1].In(Articles|People|Him|Her|Them) {
			return true
		}
	}
	return c.afterTo
}

// takesBareVerb reports an English subject such as "I" or "the guards".
func (c *Clause) takesBareVerb() bool {
	if c.Subject == nil {
		return c.Strange != nil && words.EndsIn(c.Strange.Text, "s")
	}
	return c.Subject.Gender == Several || c.Subject.Own && (c.Named == nil && !c.Guessed || c.Named != nil && c.Named.In(FirstPerson))
}
