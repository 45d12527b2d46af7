package d20

import (
	"slices"
	"strings"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/adjudicate/internal/rules"
	"arbiter/internal/words"
)

// described calls visit with each run of a few words in the act's description, longest first.
func described(a *rules.Act, visit func(phrase string) (stop bool)) {
	const mostWords, longestPhrase = 60, 4
	said := words.Split(a.Ruling.Said)
	said = said[:min(len(said), mostWords)]
	for length := longestPhrase; length > 0; length-- {
		for i := 0; i+length <= len(said); i++ {
			if (i == 0 || !slices.Contains([]string{"не", "без", "not", "no"}, said[i-1])) && visit(strings.Join(said[i:i+length], " ")) {
				return
			}
		}
	}
}

// doubtDescription points out a circumstance or an aim that the description
// mentions and that would matter, since only clauses count.
func (m *mechanic) doubtDescription(k *attack) {
	doubt := func(part string) {
		k.Doubt("unused-clause", k.Line("only-described", "phrase", part), k.Words().Reword(k.Text, phrase.Trim(k.Text)+"; "+part))
	}
	described(k.Act, func(part string) bool {
		row := m.phrases[words.Key(part)]
		if row == nil {
			return false
		}
		matters := row.attack(k.manner) != 0 || row.Cover != 0 || row.Conceals > 0 || row.Rule != "" && row.Rule != still
		if matters && !k.has(row) && k.rival(row) == nil {
			doubt(part)
			return true
		}
		return false
	})
	if openAim(k.Act) == nil {
		return
	}
	described(k.Act, func(part string) bool {
		aimed := m.aimedAt(part) != ""
		if aimed {
			doubt(part)
		}
		return aimed
	})
}
