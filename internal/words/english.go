package words

import "strings"

// A suffix is a regular change at the end of an English word.
type suffix struct {
	from, to string
	verb     bool
}

var suffixes = []suffix{
	{from: "", to: "s"}, {from: "s", to: "ses"}, {from: "x", to: "xes"}, {from: "z", to: "zes"},
	{from: "ch", to: "ches"}, {from: "sh", to: "shes"}, {from: "o", to: "oes"}, {from: "y", to: "ies"},
	{from: "f", to: "ves"}, {from: "fe", to: "ves"}, {from: "man", to: "men"},
	{"", "ing", true}, {"e", "ing", true}, {"", "ed", true}, {"e", "ed", true}, {"y", "ied", true},
}

// takesSuffix reports whether written is the word's plural or, unless the
// word is a proper name, one of its verb forms.
func takesSuffix(word, written string, proper bool) bool {
	if len(word) < 3 {
		return false
	}
	for _, s := range suffixes {
		stem, ok := strings.CutSuffix(word, s.from)
		if !ok || s.verb && proper {
			continue
		}
		ending, ok := strings.CutPrefix(written, stem)
		doubled := s.verb && s.from == "" && ending == word[len(word)-1:]+s.to // stab, stabbing
		if ok && (ending == s.to || doubled) {
			return true
		}
	}
	return false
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
