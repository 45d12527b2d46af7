package rules

import (
	"regexp"
	"slices"
	"strings"

	"arbiter/internal/game"
)

var (
	stopBeforeKey = regexp.MustCompile(`[.!?]\s+(\pL[\pL ]{0,30}):`)
	// "урон: 2 (бронебойный)", "2_бронебойный"
	flagAfterNumber = regexp.MustCompile(`^(.*\d)[\s_(]+(\pL[^()\d]*)\)?$`)
	numberFirst     = regexp.MustCompile(`^(\d{1,9})[\s\p{Pd}_]*(\pL.*)$`)
)

// sentences parts pieces where a full stop, or a number, stands before another clause.
func (a *Act) sentences(pieces []string) (parted []string) {
	for _, piece := range pieces {
		start := 0
		for _, m := range stopBeforeKey.FindAllStringSubmatchIndex(piece, maxClauses) {
			if a.Book.names.clauses.FindWhole(piece[m[2]:m[3]]) != nil {
				parted, start = append(parted, Trim(piece[start:m[0]+1])), m[2]
			}
		}
		piece = piece[start:]
		if m := flagAfterNumber.FindStringSubmatch(piece); m != nil && len(parted) > 0 && a.isNumberClause(m[1]) &&
			slices.ContainsFunc(a.Book.names.clauses.FindWhole(m[2]), (*Clause).isFlag) {
			parted, piece = append(parted, m[1]), m[2]
		}
		parted = append(parted, piece)
	}
	return parted
}

func (a *Act) isNumberClause(piece string) bool {
	c, _ := a.keyOf(piece, func(c *Clause) bool { return c.Kind == Number })
	return c != nil
}

// readNumberFirst reads a clause that is named after its number: "8 метров", "3-урон".
func (a *Act) readNumberFirst(piece string) (read bool, err error) {
	if m := numberFirst.FindStringSubmatch(piece); m != nil {
		for _, c := range a.Book.names.clauses.FindWhole(m[2]) {
			if c.Kind == Number && a.Move.Takes(c) && (a.Author.GM || !c.GM) {
				return true, a.readValue(Given{Clause: c, Written: piece}, m[1])
			}
		}
	}
	return false, nil
}

// continuesWishes reports whether the piece is more of the ranked list before it: "выбор: А; Б-2".
func (a *Act) continuesWishes(piece string) bool {
	if len(a.Given) == 0 || a.Given[len(a.Given)-1].ID != "choose" || !a.isOption(piece) {
		return false
	}
	if c, _ := a.keyOf(piece, a.Move.Takes); c != nil {
		return false
	}
	a.Given = append(a.Given, Given{Clause: a.Given[len(a.Given)-1].Clause, Written: piece, Text: piece})
	return true
}

// optionLists are the options of each choice that the act's wishes could answer.
func (a *Act) optionLists() (lists [][]game.Option) {
	if a.Move == nil {
		for _, c := range a.State.Choices {
			if a.mayAnswer(c) {
				lists = append(lists, c.Options)
			}
		}
		return lists
	}
	for _, def := range slices.Concat(a.Move.Choices, a.Book.Choices) {
		lists = append(lists, def.options())
	}
	return lists
}

func (a *Act) isOption(written string) bool {
	return slices.ContainsFunc(a.optionLists(), func(options []game.Option) bool { return optionsNamed(options, written) != nil })
}

var (
	leadIn = regexp.MustCompile(`(?i)^(?:(?:я|I)\s+)?(?:выбираю|беру|choose|pick|take|варианты?|options?)(?:\s+(?:варианты?|options?))?\s+`)
	// "Б-2) враг страдает сильнее"
	labelled = regexp.MustCompile(`^(\S{1,3})\s?[).]\s*\pL`)
)

// wishFor adds what a player wrote to the ranked list, without the words around the option's name.
func (a *Act) wishFor(written string) {
	if first, more, _ := strings.Cut(written, "? "); Trim(more) != "" && len(a.ranked) < maxClauses && !a.isOption(written) {
		a.wishFor(first)
		a.wishFor(Trim(more))
		return
	}
	if !a.isOption(written) {
		bare := strings.ReplaceAll(leadIn.ReplaceAllString(written, ""), "+", " ")
		if m := labelled.FindStringSubmatch(bare); m != nil && a.isOption(m[1]) {
			bare = m[1]
		}
		if a.isOption(bare) {
			written = bare
		} else if name := a.optionWithin(sentenceOf(bare)); name != "" {
			written = name
		}
	}
	a.ranked = append(a.ranked, wish{written: written})
}

// optionWithin returns the longest name of an option in a sentence, or "" if it has a rival or is denied.
func (a *Act) optionWithin(s sentence) string {
	index := optionIndex(slices.Concat(a.optionLists()...))
	const shortest = len("Б-1") + 1 // a label such as "В" is also a preposition
	for length := min(longestPhrase, len(s.spans)); length > 0; length-- {
		name, id := "", ""
		for at := range len(s.spans) - length + 1 {
			phrase := s.phrase(at, length)
			found := index.FindWhole(phrase)
			switch {
			case len(found) == 0 || len(phrase) < shortest:
			case len(found) > 1 || id != "" && id != found[0] || s.isAmong(at-1, denials) || s.isAmong(at-2, denials):
				return ""
			default:
				name, id = phrase, found[0]
			}
		}
		if name != "" {
			return name
		}
	}
	return ""
}
