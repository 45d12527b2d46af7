package action

import (
	"regexp"
	"slices"
	"strings"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/internal/game"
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
	leadIn = regexp.MustCompile(`(?i)^(?:(?:я|I)\s+)?(?:выбираю|беру|choose|pick|take|варианты?|options?)(?:\s+(?:варианты?|options?))?\s+`)
	// "Б-2) враг страдает сильнее"
	labelled = regexp.MustCompile(`^(\S{1,3})\s?[).]\s*\pL`)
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
		bare := strings.ReplaceAll(leadIn.ReplaceAllString(written, ""), "+", " ")
		if m := labelled.FindStringSubmatch(bare); m != nil && l.isOption(m[1]) {
			bare = m[1]
		}
		if l.isOption(bare) {
			written = bare
		} else if name := l.optionWithin(phrase.SentenceOf(bare)); name != "" {
			written = name
		}
	}
	l.ranked = append(l.ranked, written)
}

// optionWithin returns the longest name of an option in a sentence, or "" if it has a rival or is denied.
func (l *wishList) optionWithin(s phrase.Sentence) string {
	index := optionIndex(slices.Concat(l.offered...))
	const shortest = len("Б-1") + 1 // a label such as "В" is also a preposition
	for length := min(phrase.LongestPhrase, len(s.Spans)); length > 0; length-- {
		name, id := "", ""
		for at := range len(s.Spans) - length + 1 {
			written := s.Phrase(at, length)
			found := index.FindWhole(written)
			switch {
			case len(found) == 0 || len(written) < shortest:
			case len(found) > 1 || id != "" && id != found[0] || s.IsAmong(at-1, phrase.Denials) || s.IsAmong(at-2, phrase.Denials):
				return ""
			default:
				name, id = written, found[0]
			}
		}
		if name != "" {
			return name
		}
	}
	return ""
}
