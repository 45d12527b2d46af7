package order

import (
	"slices"

	"arbiter/adjudicate/internal/battlefield"
	"arbiter/internal/words"
)

// firstCommand returns the first verb among the free tokens or, failing that, the first noun that can stand for one.
func (l *line) firstCommand(start, end int, free func(int) bool) (verb match, byNoun bool) {
	for i := l.pastAside(start); i < end; i = l.pastAside(i + 1) {
		if verb = l.word(i).verb; verb.at != nil && free(i) && !l.isNoun(i) && !l.leadsIn(i) {
			return l.errand(verb, end), false
		}
	}
	for i := l.pastAside(start); i < end; i = l.pastAside(i + 1) {
		if !free(i) || l.tokens[i].Quoted || l.endsAt(fromWord, i) || l.leadsIn(i) || l.word(i).forms != nil && l.isNoun(i) {
			continue
		}
		if noun, ok := find(&l.reader.vocabulary.nouns, l.tokens, i); ok {
			return noun, true
		}
		if verb = l.word(i).verb; verb.at != nil {
			return verb, false
		}
	}
	return match{}, false
}

// leadsIn reports whether token i is a verb only before another: "keep firing",
// "stop attacking", «идите минировать», "are going to attack".
func (l *line) leadsIn(i int) bool {
	verb, next := l.word(i).verb, i+1
	if len(verb.at) != 1 || !l.runsOn(next) {
		return false
	}
	if l.is(fillerWord|notWord, i) && l.commands(next) {
		return true
	}
	if end := l.past(preludeWord, i); end > next { // "stand ready to support"
		return l.isVerb(end)
	}
	if verb.meaning != battlefield.March {
		return false
	}
	next = l.past(purposeWord, next)
	return l.runsOn(next) && l.word(next).verb.at != nil && !l.names(next) && !l.is(troopsWord, next)
}

// pastAside returns the first token from i on that is outside such words as
// «после обстрела» and "under cover of the guns", which order nobody.
func (l *line) pastAside(i int) int {
	if !l.is(asideWord, i) {
		return i
	}
	for i = l.past(asideWord, i); l.runsOn(i); i++ {
		if l.word(i).verb.at != nil && l.strangeVerb(i, i+1) != "" { // «а после атаковать»
			break
		}
		if !l.is(articleWord, i) {
			return l.pastAside(i + 1)
		}
	}
	return i
}

// forbids reports whether a clause negates its verb, before it or after:
// «не отступать», «отступать запрещено», «в бой не вступать».
func (l *line) forbids(verb match, byNoun bool, start, end int) bool {
	negates := func(i int) bool {
		return l.is(notWord, i) && !slices.Contains(verb.at, i) &&
			(slices.Contains(verb.at, i+1) || !l.endsIn(l.reader.vocabulary.gerunds, i+1))
	}
	if l.anyOf(start, verb.end(), negates) || l.anyOf(verb.end(), end, l.marked(banWord)) {
		return true
	}
	return byNoun && l.anyOf(verb.end(), end-1, func(i int) bool { return negates(i) && l.strangeVerb(i+1, i+2) != "" })
}

// forbidsAhead reports whether a negation comes before the unit at token i: «запрещаю Стене отступать».
func (l *line) forbidsAhead(from, i int) bool {
	for ; i > from && l.runsOn(i); i-- {
		if l.is(notWord, i-1) {
			return true
		}
	}
	return false
}

// errand returns a verb of motion as the task that it goes on: «уйти в рейд», «ехать на разведку».
func (l *line) errand(verb match, end int) match {
	if verb.meaning != battlefield.March && verb.meaning != battlefield.Retreat {
		return verb
	}
	for i := verb.end() + 1; i < end; i++ {
		isFor := l.is(towardWord|purposeWord, i-1) || l.tokens[i-1].Text == "для"
		if l.isWord(&l.reader.vocabulary.lays, verb.at[0]) && l.word(i).noun && !l.follows(prepositionWord, i) {
			if noun, _ := find(&l.reader.vocabulary.nouns, l.tokens, i); noun.meaning == battlefield.Mine {
				return match{noun.meaning, append(slices.Clone(verb.at), noun.at...)}
			}
		}
		if named := l.word(i).verb; battlefield.Storms(named.meaning) && l.isNoun(i) && l.follows(prepositionWord, i) && !l.leaves(i) &&
			verb.meaning == battlefield.March && !l.names(i) && !l.is(troopsWord, i) {
			return match{named.meaning, append(slices.Clone(verb.at), named.at...)} // "lead them in an assault"
		}
		if !l.word(i).noun || !isFor || l.word(i).forms != nil && l.word(i).kind == "" {
			continue
		}
		noun, _ := find(&l.reader.vocabulary.nouns, l.tokens, i)
		guards := noun.meaning == battlefield.Defend && verb.meaning == battlefield.March
		storms := battlefield.Storms(noun.meaning) && l.is(towardWord, i-1)
		if guards || storms || noun.meaning == battlefield.Recon || noun.meaning == battlefield.Support {
			return match{noun.meaning, append(slices.Clone(verb.at), noun.at...)}
		}
	}
	return verb
}

// strangeVerb returns the first word that ends as an infinitive does and names nothing, or "".
func (l *line) strangeVerb(from, to int) string {
	for i := from; i < to; i++ {
		if l.endsIn(l.reader.vocabulary.infinitives, i) && !l.idle(i) && !l.names(i) {
			return l.tokens[i].Text
		}
	}
	return ""
}

func (l *line) endsIn(endings []string, i int) bool {
	return i < len(l.tokens) && words.EndsIn(l.tokens[i].Text, endings...)
}

// isGerund reports whether a side remark begins at token i: «стоять, прикрывая танки».
func (l *line) isGerund(i int) bool {
	if l.pause(i) != words.Comma {
		return false
	}
	if l.is(notWord, i) && i+1 < len(l.tokens) {
		i++
	}
	return l.tokens[i].Marks&^fillerWord == 0 && l.endsIn(l.reader.vocabulary.gerunds, i) && !l.points(i) &&
		!l.anyOf(i, l.nextPause(i), func(n int) bool {
			return l.word(n).verb.at != nil && (n != i+1 || !l.is(fillerWord, i)) || l.is(outcomeWord, n)
		})
}

// isFinite reports whether token i looks like a Russian verb with a subject of its own: «полезут», «увидите».
func (l *line) isFinite(i int) bool {
	const shortest = len("идут")
	t := l.tokens[i]
	isImperative := l.isVerb(i) && words.EndsIn(t.Text, "ите", "итесь")
	return len(t.Text) >= shortest && l.endsIn(l.reader.vocabulary.finite, i) && !l.names(i) && !t.Quoted && !isImperative
}

func (l *line) isPronoun(i int) bool { return l.is(pronounWord, i) }

func (l *line) isVerb(i int) bool {
	return i < len(l.tokens) && l.word(i).verb.at != nil && !l.isNoun(i)
}

// isNoun reports whether the word before makes token i a noun: "the attack", "to camp".
func (l *line) isNoun(i int) bool {
	return i > 0 && l.runsOn(i) && l.tokens[i-1].Text[0] <= 'z' &&
		(l.is(articleWord, i-1) || l.is(prepositionWord, i-1) && l.namesPlace(i) && !l.is(articleWord, i+1))
}

// leansOn reports whether a clause leaves its target to the one before.
func (l *line) leansOn(c, previous clause) bool {
	if c.move == "" || c.move == battlefield.Retreat || c.move == battlefield.Hold || previous.words == nil {
		return false
	}
	// In «их пехоту» the pronoun stands for nothing.
	if slices.ContainsFunc(c.words, l.isPronoun) && !slices.ContainsFunc(c.words, l.points) {
		return true
	}
	bare := !slices.ContainsFunc(c.words, func(i int) bool { return !l.idle(i) })
	instead := previous.banned != "" && previous.banned != battlefield.March && previous.banned != battlefield.Retreat
	flanked := battlefield.Storms(c.move) && l.anyOf(previous.start, previous.end, l.marked(aroundWord))
	return bare && (flanked || c.move == battlefield.Sabotage || instead && c.move != battlefield.March && c.move != battlefield.Defend)
}

// lostOrder returns the unknown verb of words that look like an order all the same, or "".
func (l *line) lostOrder(words []int) string {
	for n, i := range words {
		if verb := l.strangeVerb(i, i+1); verb != "" && slices.ContainsFunc(words[n:], l.points) {
			return verb
		}
	}
	return ""
}

// turnsToPurpose reports whether a second verb comes with no comma: "go to the bridge to mine it".
func (l *line) turnsToPurpose(start, i int) bool {
	verb := l.past(purposeWord, i)
	return verb > i && verb < len(l.tokens) && l.word(verb).verb.at != nil && !l.names(verb) && l.points(i-1) &&
		l.anyOf(start, i, func(n int) bool { v := l.word(n).verb; return v.at != nil && v.end() < i }) &&
		!l.anyOf(start, i, func(n int) bool { return l.is(notWord, n) || slices.Contains(l.word(n).verb.at, verb) })
}

// opposes reports whether a clause has a verb of defence whose object is an enemy: «встретить огнём».
func (l *line) opposes(c clause) bool {
	return c.object > 0 && l.is(opposeWord, c.verb) && (c.object == c.verb+1 || !l.is(notWord, c.verb))
}

// stations reports whether a verb of leaving leaves the unit where it is told: «оставить пехоту у моста».
func (l *line) stations(c clause) bool {
	n := slices.IndexFunc(c.words, func(i int) bool { return i > c.verb && !l.is(articleWord, i) })
	return n >= 0 && c.object == c.verb+1 && l.is(fromWord, c.verb) && l.is(nearWord|towardWord|againstWord, c.words[n])
}
