package words

import (
	"regexp"
	"strings"
)

// A suffix is a regular change at the end of an English word.
type suffix struct{ from, to string }

var (
	withS = []suffix{
		{"", "s"}, {"s", "ses"}, {"x", "xes"}, {"z", "zes"}, {"ch", "ches"}, {"sh", "shes"}, {"o", "oes"}, {"y", "ies"},
		{"f", "ves"}, {"fe", "ves"}, {"man", "men"},
	}
	withIng = []suffix{{"", "ing"}, {"e", "ing"}, {"ie", "ying"}}
	withEd  = []suffix{{"", "ed"}, {"e", "ed"}, {"y", "ied"}}

	mustDouble = regexp.MustCompile(`^[^aeiou]*[aeiou][^aeiouwxy]$`)
)

// spellSuffixed spells a word with each suffix that fits. Some of that is no English, and so does no harm.
func spellSuffixed(word string, suffixes []suffix, f Form, spell speller) {
	for _, s := range suffixes {
		stem, ok := strings.CutSuffix(word, s.from)
		if !ok {
			continue
		}
		if s.from == "" && s.to != "s" {
			spell(word+word[len(word)-1:]+s.to, f) // stab, stabbing
			if mustDouble.MatchString(word) {
				continue // "hoping" is not of "hop"
			}
		}
		spell(stem+s.to, f)
	}
}

func conjugateEnglish(base, past, done string, spell speller) {
	spell(base, Infinitive)
	spellSuffixed(base, withS, Finite, spell)
	spellSuffixed(base, withIng, Gerund, spell)
	pastForm := Finite | Participle
	if done != "" {
		spell(done, Participle)
		pastForm = Finite
	}
	if past != "" {
		spell(past, pastForm)
	} else {
		spellSuffixed(base, withEd, pastForm, spell)
	}
}

// takesSuffix reports whether written is the word's plural or, unless the
// word is a proper name, one of its verb forms.
func takesSuffix(word, written string, proper bool) (found bool) {
	if len(word) < 3 || !EndsIn(written, "s", "men", "ing", "ed") {
		return false
	}
	compare := func(form string, _ Form) { found = found || form == written }
	if proper {
		spellSuffixed(word, withS, Plural, compare)
	} else {
		conjugateEnglish(word, "", "", compare)
	}
	return found
}

// withoutClitic drops a possessive 's, and the Russian case ending that
// players hang on a Latin name: Kais'у.
func withoutClitic(word string) string {
	i := strings.LastIndexByte(word, '\'')
	if i < 0 {
		return word
	}
	if base, ending := word[:i], word[i+1:]; ending == "s" || !IsRussian(base) && IsRussian(ending) {
		return base
	}
	return word
}
