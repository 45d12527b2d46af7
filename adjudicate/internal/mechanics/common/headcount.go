package common

import (
	"strconv"
	"strings"
	"unicode"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/adjudicate/internal/rules"
	"arbiter/internal/game"
	"arbiter/internal/idle"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

var (
	inQuotes    = idle.Regexp(`^["«“„]([^"«»“”„]+)["»”“]$`)
	countAfter  = idle.Regexp(`^(.*?\S)(?:\s*[×*(]\s*[×xх]?|\s+[xхXХ])\s*(\d+)\)?$`)
	timesBefore = idle.Regexp(`^(\d+)\s*(?:[×*]|[xхXХ]\s)\s*(\S.*)$`)
	countBefore = idle.Regexp(`^(\S+)\s+(\pL.*)$`)
)

// readHeadCount reads «Гоблин ×4», «Гоблин (4)» or «4 гоблина». A name in quotation marks holds no count.
func readHeadCount(a *rules.Act, written string) (name string, count int) {
	if m := inQuotes().FindStringSubmatch(written); m != nil {
		return m[1], 1
	}
	if m := countAfter().FindStringSubmatch(written); m != nil {
		count, _ = strconv.Atoi(m[2]) // too many digits make a count that is refused
		return m[1], count
	}
	if m := timesBefore().FindStringSubmatch(written); m != nil {
		count, _ = strconv.Atoi(m[1])
		return m[2], count
	}
	m := countBefore().FindStringSubmatch(written)
	if m == nil || templateCalled(a, written) != nil {
		return written, 1
	}
	count, err := strconv.Atoi(m[1])
	if err != nil {
		count, _ = words.Numeral(words.Tokens(m[1]))
	}
	if count < 2 {
		return written, 1
	}
	if template := templateCalled(a, m[2]); template != nil {
		return template.Name, count
	}
	for _, actor := range a.State.Actors {
		if common, _ := game.CutNumber(actor.Name); words.Same(common, m[2]) {
			return common, count
		}
	}
	name = singular(m[2])
	a.Doubt("guessed-name", msg.T("npcs.guessed-name", "clause", phrase.Short(written), "name", name),
		a.Words().Reword(written, name+" ×"+strconv.Itoa(count)))
	return name, count
}

// singularEndings turn a counted noun into a name. The first that fits is taken.
var singularEndings = []struct{ counted, single string }{
	{"men", "man"}, {"lves", "lf"}, {"rves", "rf"}, {"sses", "ss"}, {"ches", "ch"}, {"bies", "bie"}, {"ies", "y"}, {"s", ""},
	{"йца", "ец"}, {"йцев", "ец"}, {"ца", "ец"}, {"цев", "ец"}, {"ов", ""}, {"ей", "ь"}, {"ых", "ый"}, {"их", "ий"},
	{"а", ""}, {"я", "ь"}, {"ы", "а"}, {"ки", "ка"},
}

// singular guesses the name of one of those who are counted.
func singular(counted string) string {
	parts := strings.Fields(counted)
	for i, word := range parts {
		if i < len(parts)-1 && !words.IsRussian(word) {
			continue
		}
		for _, ending := range singularEndings {
			if stem, ok := strings.CutSuffix(word, ending.counted); ok && stem != "" {
				parts[i] = stem + ending.single
				break
			}
		}
	}
	name := []rune(strings.Join(parts, " "))
	name[0] = unicode.ToUpper(name[0])
	return string(name)
}
