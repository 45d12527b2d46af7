package action

import (
	"slices"
	"strings"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/internal/game"
	"arbiter/internal/idle"
	"arbiter/internal/words"
)

// wishList gathers the options that a player asks for, best first.
type wishList struct {
	// offered holds the options of each choice that a wish could answer.
	offered [][]game.Option
	ranked  []string
}

func (w Words) wishList() *wishList {
	var list wishList
	if w.Move == nil {
		for _, c := range w.State.Choices {
			if w.MayAnswer(c) {
				list.offered = append(list.offered, c.Options)
			}
		}
		return &list
	}
	for _, def := range slices.Concat(w.Move.Choices, w.Book.Choices) {
		list.offered = append(list.offered, def.Offered())
	}
	return &list
}

func (l *wishList) isOption(written string) bool {
	return slices.ContainsFunc(l.offered, func(options []game.Option) bool { return OptionsNamed(options, written) != nil })
}

var (
	leadIn = idle.Regexp(`(?i)^(?:(?:я|I)\s+)?(?:выбираю|беру|choose|pick|take|варианты?|options?)(?:\s+(?:варианты?|options?))?\s+`)
	// "Б-2) враг страдает сильнее"
	labelled = idle.Regexp(`^(\S{1,3})\s?[).]\s*\pL`)
)

// add adds what a player wrote to the ranked list, without the words around the option's name.
func (l *wishList) add(written string) {
	first, more, _ := strings.Cut(written, "? ")
	if phrase.Trim(more) != "" && len(l.ranked) < maxClauses && !l.isOption(written) {
		l.add(first)
		l.add(phrase.Trim(more))
		return
	}
	if !l.isOption(written) {
		bare := strings.ReplaceAll(leadIn().ReplaceAllString(written, ""), "+", " ")
		if m := labelled().FindStringSubmatch(bare); m != nil && l.isOption(m[1]) {
			bare = m[1]
		}
		if l.isOption(bare) {
			written = bare
		} else if name := l.optionWithin(bare); name != "" {
			written = name
		}
	}
	l.ranked = append(l.ranked, written)
}

// optionWithin returns the name of the one option that a sentence has, or "" if it has a rival or is denied.
func (l *wishList) optionWithin(sentence string) (name string) {
	const shortest = len("Б-1") + 1 // a label such as "В" is also a preposition
	index, t, id := optionIndex(slices.Concat(l.offered...)), cut(sentence), ""
	for at := 0; at < min(len(t.tokens), maxWords); at++ {
		found, length := index.WholeAt(t.tokens[at:])
		switch {
		case len(t.words(at, at+length)) < shortest:
		case len(found) > 1, id != "" && id != found[0], t.is(at-1, words.Negation|words.Lack), t.is(at-2, words.Negation|words.Lack):
			return ""
		default:
			name, id, at = t.words(at, at+length), found[0], at+length-1
		}
	}
	return name
}
