package attempt

import (
	"slices"
	"strings"

	"arbiter/adjudicate/internal/reading/prose"
	"arbiter/adjudicate/internal/rulebook"
)

// What speaks for a sentence being the attempt, and how much it takes.
const (
	forDeed, forPhrase, forTrying, forTarget, forGear, forStress = 2, 2, 2, 2, 1, 5

	enough = 4
	noted  = 20
)

// narration weighs each sentence that the author's character acts in.
func (s search) narration() (leads []lead) {
	stressed := s.stressed()
	for _, sentence := range s.read.Sentences {
		first, weight := s.deedIn(sentence)
		isStressed := slices.ContainsFunc(sentence.Clauses, func(c *prose.Clause) bool {
			return s.isOwn(c) && slices.ContainsFunc(stressed, func(span [2]int) bool { return span[0] <= c.Tokens[0].Start && c.Tokens[0].Start < span[1] })
		})
		isTried := slices.ContainsFunc(sentence.Clauses, func(c *prose.Clause) bool {
			return s.isOwn(c) && c.Mood <= prose.Aim && s.cueIn(c.Tokens, rulebook.TryCue)
		})
		if first == nil && !isStressed && !isTried {
			continue
		}
		weight += s.support(sentence) + forTrying*count(isTried) + forStress*count(isStressed)
		if weight >= enough {
			from, last := sentence.Clauses[0].Tokens[0].Start, sentence.Clauses[len(sentence.Clauses)-1].Tokens
			if first != nil {
				from = first.Tokens[0].Start
			}
			text := s.Prose[from:last[len(last)-1].End]
			leads = append(leads, lead{text, sentence.Written, from, weight, isStressed || isTried, s.isHidden(sentence.Start, sentence.End)})
		}
	}
	return leads
}

func count(is bool) int {
	if is {
		return 1
	}
	return 0
}

// stressed returns where the prose is in bold or in colour. To stress most of a post is to stress nothing.
func (s search) stressed() (spans [][2]int) {
	total := 0
	for _, m := range s.Marked {
		if at := strings.Index(s.Prose, m.Text); at >= 0 && !m.Aside && strings.Count(m.Text, " ") >= 2 {
			spans, total = append(spans, [2]int{at, at + len(m.Text)}), total+len(m.Text)
		}
	}
	if len(s.read.Sentences) > 2 && total > len(s.Prose)*3/4 {
		return nil
	}
	return spans
}

// isOwn is true of a clause about the author's character, or about what they wield.
func (s search) isOwn(c *prose.Clause) bool {
	if c.Subject != nil {
		return c.Subject.Own
	}
	return c.Strange == nil || c.Strange.In(prose.Weapons)
}

// deedIn returns the first clause in which the author's character does a deed that the game has a move or a skill for, and the best one's weight.
func (s search) deedIn(sentence prose.Sentence) (first *prose.Clause, weight int) {
	for _, c := range sentence.Clauses {
		for i := 0; i < len(c.Tokens) && s.isOwn(c); i++ {
			for _, m := range s.book.Names.Cues().At(c.Tokens, i) {
				if mood := c.MoodOf(m.Start, m.Form); !s.book.Names.Deeds[m.Meaning] || mood > prose.Aim && (m.Len() == 1 || mood != prose.Noun) {
					continue
				}
				if weight = max(weight, forDeed+forPhrase*count(m.Len() > 1)); first == nil {
					first = c
				}
			}
		}
	}
	return first, weight
}

// support is what else a sentence has of an attempt: somebody to do it to, a weapon, a purpose.
func (s search) support(sentence prose.Sentence) int {
	var target, gear, purpose bool
	for _, c := range sentence.Clauses {
		purpose = purpose || s.cueIn(c.Tokens, rulebook.PurposeCue)
		for _, w := range c.Words {
			target = target || w.Who != nil && w.Who.Cast && !w.Who.Own && !w.Who.Played && w != c.Named
			gear = gear || w.In(prose.Weapons) || w.Who != nil && w.Who.Own && w.Who.Object
		}
	}
	return forTarget*count(target) + forGear*count(gear) + count(purpose)
}
