package conduct

import (
	"slices"
	"strings"
)

// mood says how far a clause claims that something happens.
type mood uint8

const (
	stated mood = iota
	// background is what others are doing meanwhile: it may settle a fate, but acts for nobody.
	background
	// supposed is wished, feared, remembered, seen, asked or yet to come.
	supposed
)

// A clause is the words between two stops or conjunctions.
type clause struct {
	tokens []*token
	mood   mood
	// subject is nil if it is no person or key object. named is its token, unless it is carried over.
	subject *figure
	named   *token
	// strange is set when the subject is a word that nothing is known of.
	strange *token
	// guessed is set when the subject comes from an earlier sentence.
	guessed bool
	// subordinate clauses do not hand their subject on.
	subordinate bool
}

// longestClause bounds the work on text with no punctuation.
const longestClause = 40

func split(tokens []*token) []*clause {
	var clauses []*clause
	for i, t := range tokens {
		opens := i == 0 || t.afterStop || len(clauses[len(clauses)-1].tokens) == longestClause
		if !opens && t.is(joins, contrasts, meanwhile, relatives, reports, unreal) && !t.is(fillers) {
			opens = slices.ContainsFunc(clauses[len(clauses)-1].tokens, func(t *token) bool { return !t.is(joins, contrasts, preposition) })
			// "Cassandra and I" are one subject.
			before := clauses[len(clauses)-1].tokens
			if t.is(joins) && len(before) == 1 && before[0].who != nil && before[0].who.played && before[0].asSubject {
				opens = false
			}
		}
		if opens {
			clauses = append(clauses, &clause{})
		}
		last := clauses[len(clauses)-1]
		last.tokens = append(last.tokens, t)
	}
	return clauses
}

func (c *clause) has(lists ...list) bool { return c.index(lists...) >= 0 }

func (c *clause) index(lists ...list) int {
	return slices.IndexFunc(c.tokens, func(t *token) bool { return t.is(lists...) })
}

// opensWith looks past conjunctions and a preposition: "и когда", "в котором".
func (c *clause) opensWith(lists ...list) bool {
	for _, t := range c.tokens {
		if t.is(lists...) {
			return true
		}
		if !t.is(joins, contrasts, preposition) {
			break
		}
	}
	return false
}

func (c *clause) russian() bool { return slices.ContainsFunc(c.tokens, (*token).russian) }

// verb returns the position of the first finite verb, or -1.
func (c *clause) verb() int {
	for i, t := range c.tokens {
		// Straight after a name, "bursts" and "smiles" are no nouns.
		if i > 0 && !t.russian() && c.tokens[i-1].isBareName() && !t.is(nouns, preposition) && looksFinite(t.text) {
			return i
		}
		if t.isVerb() && (i == 0 || !c.tokens[i-1].is(preposition) && !c.followsArticle(i)) {
			return i
		}
	}
	return -1
}

// followsArticle marks an English word as a noun or an adjective: "the dead guard", "his shot".
func (c *clause) followsArticle(i int) bool {
	return i > 0 && !c.tokens[i].russian() && (c.tokens[i-1].is(articles) || c.tokens[i-1].possessive)
}

// governor returns the preposition that the word at i depends on, or nil.
func (c *clause) governor(i int) *token {
	for i--; i >= 0; i-- {
		switch t := c.tokens[i]; {
		case t.is(preposition):
			return t
		case t.who != nil && !t.possessive, t.isVerb(), t.is(weapons, limbs, vitals):
			return nil
		case !t.is(articles) && !t.possessive && !adjective.MatchString(t.text) && !c.isEnglishAttribute(i):
			return nil
		}
	}
	return nil
}

// setMoods gives each clause of a sentence its mood.
func setMoods(s sentence, clauses []*clause) {
	whole := strings.Contains(s.told, "?") || slices.ContainsFunc(clauses, func(c *clause) bool { return c.has(doubts) })
	// lasting is the mood that a clause passes to those joined to it, and seeing is set after a verb of perception.
	lasting, seeing, imagining := stated, false, false
	for i, c := range clauses {
		if c.opensWith(contrasts) {
			lasting, seeing, imagining = stated, false, false
		}
		switch {
		case c.opensWith(unreal), isReported(clauses, i):
			c.mood, c.subordinate = supposed, true
		case c.opensWith(relatives):
			c.mood, c.subordinate = supposed, true
			if i > 0 && clauses[i-1].has(weapons) && clauses[i-1].tokens[len(clauses[i-1].tokens)-1].who == nil {
				c.mood = max(background, clauses[i-1].mood)
			}
		case c.opensWith(meanwhile):
			c.mood, c.subordinate = background, true
			if seeing {
				c.mood = supposed
			}
		case c.opensWith(joins) && !c.tokens[0].afterStop:
			c.mood = lasting
		}
		if whole || imagining {
			c.mood = supposed
		}
		lasting = c.mood
		if c.has(modals) {
			lasting = supposed
		}
		seeing, imagining = c.has(perceives), imagining || c.has(imagines)
	}
	// "Кассандра погибла, думал он."
	last := clauses[len(clauses)-1]
	if len(clauses) > 1 && len(last.tokens) <= 3 && last.has(imagines) && !last.opensWith(joins, contrasts) && last.verb() >= 0 {
		for _, c := range clauses {
			c.mood = supposed
		}
	}
}

// tellsResult tells "ударил так, что…" and "a shot that kills" from "знал, что…".
func tellsResult(before, c *clause) bool {
	if before.has(perceives, imagines) || before.mood == supposed {
		return false
	}
	return slices.ContainsFunc(before.tokens, func(t *token) bool {
		return slices.Contains([]string{"так", "такой", "настолько", "so", "such"}, t.text)
	}) ||
		!c.russian() && before.tokens[len(before.tokens)-1].is(weapons)
}

// asserts reports whether the word at i, taken in the given form, says that something happens.
func (c *clause) asserts(i int, f form) bool {
	if c.mood == supposed || c.russian() && c.has(modals) {
		return false
	}
	for j, t := range c.tokens[:i] {
		switch {
		case t.is(modals, imagines, nobody), t.is(perceives) && !t.russian() && j+1 < i && !c.tokens[j+1].is(preposition):
			return false
		case t.is(negations) && (!t.russian() || i-j <= 2), t.is(perfects) && i-j <= 3:
			return false
		}
	}
	switch before := c.tokens[:i]; {
	case f&(finite|uninflected|nominative) != 0 && f&infinitive == 0:
		return !c.followsArticle(i) || c.tokens[i].has(nominative)
	case f&infinitive != 0:
		if slices.ContainsFunc(before, func(t *token) bool { return t.is(succeeds) }) {
			return true
		}
		isNoun := i > 0 && before[i-1].is(preposition) || c.followsArticle(i)
		afterTo := slices.ContainsFunc(before, func(t *token) bool { return t.text == "to" })
		return !c.russian() && !isNoun && !afterTo && (f&finite != 0 || c.takesBareVerb())
	case f&gerund != 0 && !c.russian():
		hasOwnWords := slices.ContainsFunc(before, func(t *token) bool {
			return !t.is(fillers, joins, meanwhile) && !endsIn(t.text, "ly")
		})
		return !c.has(modals, passives) && !hasOwnWords
	}
	return !c.followsArticle(i)
}

// takesBareVerb reports an English subject such as "I" or "the guards".
func (c *clause) takesBareVerb() bool {
	return c.subject != nil && (c.subject.gender == several || c.subject.own && (c.named == nil || c.named.is(firstPerson))) ||
		c.strange != nil && endsIn(c.strange.text, "s")
}

// isPassive reports whether the subject suffers the verb at i.
func (c *clause) isPassive(i int, f form) bool {
	if f&participle == 0 {
		return false
	}
	// "…, mortally wounded" has no object.
	alone := c.named == nil && c.tokens[0].afterStop && !c.opensWith(joins) && i == len(c.tokens)-1
	return c.tokens[i].russian() || alone || slices.ContainsFunc(c.tokens[max(0, i-3):i], func(t *token) bool { return t.is(passives) })
}

// isEnglishAttribute reports whether an unknown word stands between an article and its noun: "the rusty gate".
func (c *clause) isEnglishAttribute(i int) bool {
	t := c.tokens[i]
	if t.russian() || !t.isStray() || i == 0 {
		return false
	}
	next := c.tokens[i+1]
	return c.tokens[i-1].is(articles) && !next.capital && !next.is(articles)
}

// isReported reports whether a clause is what somebody says or thinks, and not what came of the clause before.
func isReported(clauses []*clause, i int) bool {
	c := clauses[i]
	if !c.opensWith(reports) || c.opensWith(meanwhile) {
		return false
	}
	if i == 0 {
		return c.russian()
	}
	return !tellsResult(clauses[i-1], c)
}
