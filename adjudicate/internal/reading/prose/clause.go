package prose

import (
	"slices"

	"arbiter/internal/words"
)

// longestClause bounds the work on text with no punctuation.
const longestClause = 40

// links are the words that a clause may open with.
const links = Joins | contrasts | meanwhile | relatives | reports | unreal | purposes

func split(all []*Word) (clauses []*Clause) {
	tokens := make([]words.Token, len(all))
	start := 0
	for i, w := range all {
		tokens[i] = *w.Token
		w.Token, w.verb = &tokens[i], w.looksLikeVerb()
	}
	for end := 1; end <= len(all); end++ {
		if end < len(all) && !opensClause(all[start:end], all[end:]) {
			continue
		}
		c := &Clause{Words: all[start:end:end], Tokens: tokens[start:end:end]}
		c.Russian = slices.ContainsFunc(c.Words, func(w *Word) bool { return w.Russian })
		c.Verb = c.findVerb()
		clauses, start = append(clauses, c), end
	}
	return clauses
}

func opensClause(before, rest []*Word) bool {
	last, w := before[len(before)-1], rest[0]
	switch {
	case w.Pause != words.NoPause, len(before) == longestClause:
		return true
	case !w.In(links), w.In(Fillers):
		return false
	case w.In(Joins) && len(before) == 1 && last.Who != nil && last.Who.Played && last.AsSubject:
		return false // "Cassandra and I" are one subject.
	case w.In(Joins) && !w.Russian && isSecondObject(last, rest[1:]):
		return false
	}
	return slices.ContainsFunc(before, func(w *Word) bool { return !w.In(Joins | contrasts | Prepositions) })
}

// isSecondObject reads the name after an "and". With no cases to go by, "sees the guard and Cassandra" has two objects.
func isSecondObject(last *Word, rest []*Word) bool {
	if len(rest) == 0 || rest[0].Who == nil || !rest[0].Capital {
		return false
	}
	hasVerb := slices.ContainsFunc(rest[1:min(len(rest), 3)], func(w *Word) bool { return w.verb || looksFinite(w.Text) })
	return last.Who != nil || last.In(own|He|She) || !hasVerb && !rest[0].Possessive
}

// Has reports whether any word of the clause is in one of the classes.
func (c *Clause) Has(classes words.Marks) bool { return c.Index(classes) >= 0 }

// Index returns the position of the first word in one of the classes, or -1.
func (c *Clause) Index(classes words.Marks) int { return indexIn(c.Words, classes) }

func indexIn(some []*Word, classes words.Marks) int {
	return slices.IndexFunc(some, func(w *Word) bool { return w.In(classes) })
}

// opensWith looks past conjunctions and a preposition: «и когда», «в котором».
func (c *Clause) opensWith(classes words.Marks) bool {
	for _, w := range c.Words {
		if w.In(classes) {
			return true
		}
		if !w.In(Joins | contrasts | Prepositions) {
			break
		}
	}
	return false
}

func (c *Clause) findVerb() int {
	for i, w := range c.Words {
		if i == 0 {
			if w.verb {
				return 0
			}
			continue
		}
		// Straight after a name, "bursts" and "smiles" are no nouns.
		before := c.Words[i-1]
		afterName := before.Capital && before.Who != nil && !before.Possessive
		afterName = afterName || !before.Russian && before.In(He|She)
		if afterName && !w.Russian && !w.Capital && !w.In(nouns|Prepositions) && looksFinite(w.Text) {
			return i
		}
		if w.verb && !before.In(Prepositions) && !c.followsArticle(i) {
			return i
		}
	}
	return -1
}

// verbGender is that of a Russian past.
func (c *Clause) verbGender() Gender {
	if c.Verb < 0 {
		return AnyGender
	}
	return c.Words[c.Verb].Gender()
}

// followsArticle marks an English word as a noun or an adjective: "the dead guard", "his shot".
func (c *Clause) followsArticle(i int) bool {
	return i > 0 && !c.Words[i].Russian && (c.Words[i-1].In(Articles) || c.Words[i-1].Possessive)
}

// Governor returns the preposition that the word at i depends on, or nil.
func (c *Clause) Governor(i int) *Word {
	for i--; i >= 0; i-- {
		switch w := c.Words[i]; {
		case w.In(Prepositions):
			return w
		case w.Who != nil && !w.Possessive, w.verb, w.In(Weapons | Limbs | Vitals):
			return nil
		case !w.In(Articles) && !w.Possessive && !w.IsAdjective() && !c.isEnglishAttribute(i):
			return nil
		}
	}
	return nil
}

// isEnglishAttribute reports whether an unknown word stands between an article and its noun: "the rusty gate".
func (c *Clause) isEnglishAttribute(i int) bool {
	w, next := c.Words[i], c.Words[i+1]
	return !w.Russian && w.IsStray() && i > 0 && c.Words[i-1].In(Articles) && !next.Capital && !next.In(Articles)
}

// Owner returns the figure that a noun of the clause belongs to, if one fits: «тело часового», "the guard's body".
func (c *Clause) Owner(noun *Word, fits func(*Figure) bool) *Figure {
	at := slices.Index(c.Words, noun)
	for _, w := range slices.Backward(c.Words[max(0, at-3):at]) {
		if w.Possessive && w.Who != nil && fits(w.Who) {
			return w.Who
		}
	}
	for _, w := range c.Words[at+1:] {
		if w.Who != nil && fits(w.Who) && (!w.Russian || !w.AsSubject) {
			return w.Who
		}
		if w.Text != "of" && !w.In(Articles) && !w.IsAdjective() {
			break
		}
	}
	return nil
}

// IsPassive reports whether the subject suffers the verb at i, taken in the given form.
func (c *Clause) IsPassive(i int, f words.Form) bool {
	if f&words.Participle == 0 {
		return false
	}
	// "…, mortally wounded" has no object.
	alone := c.Named == nil && c.Words[0].Pause != words.NoPause && !c.opensWith(Joins) && i == len(c.Words)-1
	return c.Words[i].Russian || alone || indexIn(c.Words[max(0, i-3):i], Passives) >= 0
}
