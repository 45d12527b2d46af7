package order

import (
	"maps"
	"slices"

	"arbiter/adjudicate/internal/battlefield"
	"arbiter/internal/words"
)

// A mark is a list of Section.Words that tells a word's part in an order. Several joined by | stand for any of them.
type mark = words.Marks

const (
	joinWord mark = 1 << iota
	notWord
	ifWord
	fromWord
	enemyWord
	allWord
	sectorWord
	forwardWord
	northWord
	southWord
	eastWord
	westWord
	sendWord
	articleWord
	wreckWord
	banWord
	asideWord
	relativeWord
	withWord
	opposeWord
	sourceWord
	byWord
	towardWord
	againstWord
	nearWord
	whichWord
	troopsWord
	fillerWord
	outcomeWord
	togetherWord
	purposeWord
	pronounWord
	passiveWord
	prepositionWord
	ordinalWord
	ontoWord
	foeWord
	regainWord
	exceptWord
	preludeWord
	untilWord
	unlessWord
	elseWord
	readyWord
	yetWord
	awaitWord
	thenWord
	helperWord
	behindWord
	frontWord
	leftWord
	rightWord
	betweenWord
	alongWord
	aroundWord
	backWord
	flankWord
	linkWord
	subunitWord
	menWord
	restWord
	mannerWord
	shareWord
	dittoWord
)

// markLists are the marks' keys in Section.Words.
var markLists = map[mark]string{
	joinWord: "join", notWord: "not", ifWord: "if", fromWord: "from", enemyWord: "enemy", allWord: "all", sectorWord: "sector",
	forwardWord: "forward", northWord: "north", southWord: "south", eastWord: "east", westWord: "west",
	sendWord: "send", articleWord: "article", wreckWord: "wreck", banWord: "ban", asideWord: "aside", relativeWord: "relative",
	withWord: "with", opposeWord: "oppose", sourceWord: "source", byWord: "by", towardWord: "toward", againstWord: "against",
	nearWord: "near", whichWord: "which", troopsWord: "troops", fillerWord: "filler", outcomeWord: "outcome",
	togetherWord: "together", purposeWord: "purpose", pronounWord: "pronoun", passiveWord: "passive",
	prepositionWord: "preposition", ordinalWord: "ordinals", ontoWord: "onto", foeWord: "foe", regainWord: "regain",
	exceptWord: "except", preludeWord: "prelude",
	untilWord: "until", unlessWord: "unless", elseWord: "else", readyWord: "ready", yetWord: "yet", awaitWord: "await",
	thenWord: "then", helperWord: "helper", behindWord: "behind", frontWord: "front", leftWord: "left", rightWord: "right",
	betweenWord: "between", alongWord: "along", aroundWord: "around", backWord: "back", flankWord: "flank", linkWord: "link",
	subunitWord: "subunit", menWord: "men", restWord: "rest", mannerWord: "manner", shareWord: "some", dittoWord: "ditto",
}

// wordLists are all the keys of Section.Words.
var wordLists = append([]string{
	"endings", "first-person", "reflexives", "infinitives", "gerunds", "usual", "instrumental", "crews",
	"finite", "chores", "signals", "where", "haste", "stay", "roughly", "openers", "half", "third", "quarter", "counts",
	"cross", "limits", "lays", "prefixes",
}, slices.Sorted(maps.Values(markLists))...)

// compass gives the marks that name a direction. Row 1 is north.
var compass = []struct {
	word mark
	way  battlefield.Cell
}{
	{northWord, battlefield.Cell{Row: -1}},
	{southWord, battlefield.Cell{Row: 1}},
	{eastWord, battlefield.Cell{Col: 1}},
	{westWord, battlefield.Cell{Col: -1}},
}

// markRoles are the function words that a mark's list starts with.
var markRoles = map[mark]words.Role{
	joinWord: words.Join, notWord: words.Negation, ifWord: words.Condition, articleWord: words.Article, prepositionWord: words.Preposition,
}

// shares are the lists of words for a part of a unit, with its size. "some" gives none.
var shares = []struct {
	list  string
	share float64
}{{"some", 0}, {"half", 1.0 / 2}, {"third", 1.0 / 3}, {"quarter", 1.0 / 4}}

// otherwiseUsed do not have their usual role in an order: "or" offers a choice, and "by" names who acts.
var otherwiseUsed = []string{"или", "да", "or", "by", "нет"}

// is reports whether a phrase with the mark starts at token i.
func (l *line) is(m mark, i int) bool { return 0 <= i && i < len(l.tokens) && l.tokens[i].Marks&m != 0 }

// marked is the test that is makes, for a range or a list of tokens.
func (l *line) marked(m mark) func(int) bool { return func(i int) bool { return l.is(m, i) } }

// has reports whether any token has the mark.
func (l *line) has(m mark) bool { return l.anyOf(0, len(l.tokens), l.marked(m)) }

// isWord looks token i up in a list that is too seldom needed to mark every token with.
func (l *line) isWord(list *words.Lexicon[bool], i int) bool {
	if i >= len(l.tokens) {
		return false
	}
	_, found := list.Longest(l.tokens, i)
	return found
}

// past returns the token after a phrase with the mark that starts at token i, or i if none does.
func (l *line) past(m mark, i int) int {
	if !l.is(m, i) {
		return i
	}
	end := i
	var space [8]words.Match[mark]
	for _, found := range l.reader.vocabulary.marked.AppendAt(space[:0], l.tokens, i) {
		if found.Meaning&m != 0 {
			end = max(end, found.End)
		}
	}
	return end
}

// endsAt reports whether a phrase with the mark, of up to three words, ends just before token i.
func (l *line) endsAt(m mark, i int) bool {
	return l.anyOf(max(i-3, 0), i, func(start int) bool { return l.past(m, start) == i })
}

// phraseStart returns the first token of the phrase with the mark that ends just before token i.
func (l *line) phraseStart(m mark, i int) int {
	start := max(i-3, 0)
	for start < i && l.past(m, start) != i {
		start++
	}
	return start
}

// follows reports whether token i comes after a phrase with the mark, small words aside.
func (l *line) follows(m mark, i int) bool {
	for i > 0 && l.runsOn(i) {
		if l.endsAt(m, i) {
			return true
		}
		i--
		if !l.is(sectorWord|articleWord|troopsWord, i) {
			break
		}
	}
	return false
}
