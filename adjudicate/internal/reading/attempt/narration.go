package attempt

import (
	"slices"
	"strings"

	"arbiter/adjudicate/internal/reading/prose"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/words"
)

// signs are what a sentence has of an attempt.
type signs struct {
	// deed is a verb that the game has a move or a skill for, and phrase one of several words, or two of a deed's things.
	deed, phrase bool
	// tried is "tries to", goal «чтобы…» or an infinitive, and manner a gerund that goes on from the deed.
	tried, goal, manner bool
	// target is an NPC whom it is done to, aimed a part of a body, and gear a weapon.
	target, aimed, gear bool
	stressed, long      bool
	// named is set if the author's character is the subject by name, as "I" or "he", or by a verb's ending.
	named bool
	// unsure is set if the subject is only perhaps the author's character, and musing if the post is of memories, dreams or leisure.
	unsure, musing bool
}

// A sentence needs enough, and a note to the GM outweighs any.
const enough, noted = 9, 40

func (s signs) weight() (sum int) {
	for _, sign := range []struct {
		is     bool
		weight int
	}{
		{s.deed, 1}, {s.phrase, 3}, {s.tried, 3}, {s.goal, 1}, {s.manner, 3}, {s.target, 4}, {s.aimed, 2}, {s.gear, 1},
		{s.stressed, 10}, {s.long, 2}, {s.unsure, -1}, {s.musing && !s.stressed, -6},
	} {
		if sign.is {
			sum += sign.weight
		}
	}
	return sum
}

// declares is true of a sentence that is an attempt even if the game has no word for its deed.
func (s signs) declares() bool {
	return !s.musing && (s.tried || s.goal || s.aimed && s.target) || s.stressed && (s.named || s.deed)
}

// narration weighs each sentence in which the author's character acts.
func (s search) narration() (leads []lead) {
	stressed, musing := s.stressed(), s.cues[rulebook.MusingCue] > 0
	for _, sentence := range s.read.Sentences {
		if len(sentence.Clauses) == 0 {
			continue
		}
		first, last := sentence.Clauses[0].Tokens, sentence.Clauses[len(sentence.Clauses)-1].Tokens
		from, to := first[0].Start, last[len(last)-1].End
		isTitle := from < shortestStress && !strings.ContainsAny(sentence.Written, ".!…")
		overlaps := func(span [2]int) bool { return min(to, span[1])-max(from, span[0]) > shortestStress }
		isStressed := !isTitle && slices.ContainsFunc(stressed, overlaps)
		has, acts := s.signsOf(sentence, isStressed)
		has.musing = musing
		if acts && has.weight() >= enough {
			leads = append(leads, lead{
				text: s.Prose[from:to], quote: sentence.Written, at: from, weight: has.weight(), aimed: has.aimed,
				declared: has.declares(), private: s.isHidden(sentence.Start, sentence.End),
			})
		}
	}
	return leads
}

// shortestStress is in bytes. Less is a word stressed for its own sake.
const shortestStress = 20

// stressed returns where the prose is in bold or in colour. To stress most of a post is to stress nothing.
func (s search) stressed() (spans [][2]int) {
	total := 0
	for _, m := range s.Marked {
		if at := strings.Index(s.Prose, m.Text); at >= 0 && !m.Aside {
			spans, total = append(spans, [2]int{at, at + len(m.Text)}), total+len(m.Text)
		}
	}
	if len(s.read.Sentences) > 2 && total > len(s.Prose)*3/4 {
		return nil
	}
	return spans
}

// whose tells whether a clause is about the author's character or what they wield, and whether that is only possible:
// a "he" after somebody else's name, or an epithet that the cast gives to nobody.
func whose(c *prose.Clause) (own, perhaps bool) {
	switch {
	case c.Subject != nil && c.Subject.Own:
		return true, false
	case c.Subject != nil:
		if c.Named == nil {
			return false, false
		}
		// An author calls their own character «сержант», and a stranger «какой-то сержант в шляпе».
		at := slices.Index(c.Words, c.Named)
		isBare := (at == 0 || at == 1 && c.Words[0].Text == "the") && (at+1 == len(c.Words) || !c.Words[at+1].Is(words.Preposition))
		return false, c.Named.In(prose.He|prose.She) || isBare && !c.Subject.Cast && c.Subject.Gender != prose.Several
	case c.Strange != nil:
		return c.Strange.In(prose.Weapons | prose.Limbs), false
	}
	return c.Verb >= 0, false
}

// signsOf also reports whether the author's character does anything in the sentence, here and now.
func (s search) signsOf(sentence prose.Sentence, stressed bool) (has signs, acts bool) {
	const longSentence = 12
	length, things := 0, map[string]int{}
	for n, c := range sentence.Clauses {
		length += len(c.Words)
		own, perhaps := whose(c)
		isOthers := c.Subject != nil && c.Subject.Cast && !own && !perhaps && c.Named != nil
		isReal := c.Mood <= prose.Attempt && (c.Verb < 0 || c.MoodOf(c.Verb, words.Finite) <= prose.Attempt)
		if !acts && isReal && (own || perhaps || stressed && !isOthers) {
			acts, has.unsure = true, !own && !stressed
		}
		saysI := words.EndsIn(c.Tokens[0].Text, "аю", "яю", "ую", "еру", "жу", "чу", "шу", "лю", "юсь", "усь")
		has.named = has.named || own && isReal && (c.Named != nil || saysI)
		has.goal = has.goal || acts && s.cueIn(c.Tokens, rulebook.PurposeCue)
		if !acts || isOthers || c.Mood > prose.Aim {
			continue
		}
		has.tried = has.tried || s.cueIn(c.Tokens, rulebook.TryCue)
		has.manner = has.manner || n > 0 && words.EndsIn(c.Tokens[0].Text, "ая", "яя", "уя", "ясь", "ing")
		for i, w := range c.Words {
			for _, m := range s.book.Names.Cues().At(c.Tokens, i) {
				if deed, isThing := strings.CutPrefix(m.Meaning, rulebook.ThingOf); isThing && s.book.Names.Deeds[deed] {
					things[deed]++
					has.phrase = has.phrase || things[deed] > 1
				} else if mood := c.MoodOf(m.Start, m.Form); s.book.Names.Deeds[m.Meaning] && (mood <= prose.Aim || m.Len() > 1 && mood == prose.Noun) {
					has.deed, has.phrase = true, has.phrase || m.Len() > 1
				}
			}
			has.target = has.target || w.Who != nil && w.Who.Cast && !w.Who.Own && !w.Who.Played && w != c.Named && w.Who.Person
			has.gear = has.gear || w.In(prose.Weapons)
			has.manner = has.manner || words.EndsIn(w.Text, "ать", "ять", "ить", "уть", "еть", "ться")
			if by := c.Governor(i); w.In(prose.Limbs|prose.Vitals) && by != nil && s.cueIn([]words.Token{*by.Token}, rulebook.AimCue) {
				has.aimed = true
			}
		}
	}
	has.stressed, has.long = stressed, length >= longSentence
	return has, acts
}

// likelyDeeds ranks deeds by the things of theirs that a lead and the rest of its post mention, for words whose verb tells nothing.
func (s search) likelyDeeds(l lead) (deeds []string) {
	const inLead, inPost, enough = 3, 1, 3
	weights := map[string]int{}
	own := s.countCues(l.text)
	for _, cues := range []map[string]int{s.cues, own} {
		for cue := range cues {
			if deed, ok := strings.CutPrefix(cue, rulebook.ThingOf); ok {
				weights[deed] = inLead*own[cue] + inPost*s.cues[cue]
			}
		}
	}
	if l.aimed {
		weights[rulebook.StrikeDeed] += enough
	}
	deeds = slices.DeleteFunc(rulebook.SortedKeys(weights), func(deed string) bool { return weights[deed] < enough })
	slices.SortStableFunc(deeds, func(a, b string) int { return weights[b] - weights[a] })
	if l.declared {
		deeds = append(deeds, rulebook.DodgeDeed) // with nobody to do it to, a game that has no general move is saving the skin
	}
	return deeds
}
