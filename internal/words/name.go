package words

import (
	"slices"
	"strings"
	"unicode"
)

// Same reports whether a and b are one word or phrase, up to spelling and
// inflection. Where one of them is known to be a name's dictionary form, an
// Index tells more names apart.
func Same(a, b string) bool {
	x, y := parseName(a).withLineages(false), parseName(b).withLineages(false)
	return x.key == y.key || x.letters != "" && x.letters == y.letters ||
		len(x.words) > 0 && slices.EqualFunc(x.words, y.words, func(v, w word) bool {
			return v.hasForm(w) || w.hasForm(v) || declinedAlike(v.text, w.text)
		})
}

// A name is a phrase made ready for comparing.
type name struct {
	key string
	// letters is the key without spaces and punctuation: Шас'Ла is Шас Ла.
	letters string
	words   []word
}

type word struct {
	text, key string // without apostrophes
	bare      string // text, less a possessive
	proper    bool
	// lineages give its irregular forms. A word of running text needs none.
	lineages []lineage
}

func parseName(s string) name {
	var all []word
	capitals := capitalised(s)
	for _, text := range Split(s) {
		all = append(all, newWord(text, capitals[text]))
	}
	n := nameOf(all)
	n.key = Key(s)
	return n
}

func newWord(folded string, proper bool) word {
	text := strings.ReplaceAll(folded, "'", "")
	return word{text: text, key: strings.Map(toLatin, text), bare: strings.ReplaceAll(withoutClitic(folded), "'", ""), proper: proper}
}

// nameOf makes a name that has no key, and so is compared by its words alone.
func nameOf(all []word) name {
	var letters strings.Builder
	for i, w := range all {
		if i > 0 && startsWithDigit(w.key) && startsWithDigit(all[i-1].key) {
			letters.WriteByte(' ') // 1-12 is not 11-2
		}
		letters.WriteString(w.key)
	}
	return name{letters: letters.String(), words: all}
}

func startsWithDigit(s string) bool { return s != "" && '0' <= s[0] && s[0] <= '9' }

// capitalised returns the folded words that s writes with a capital.
func capitalised(s string) map[string]bool {
	if !strings.ContainsFunc(s, unicode.IsUpper) {
		return nil
	}
	found := map[string]bool{}
	for field := range strings.FieldsSeq(s) {
		if strings.ContainsFunc(field, unicode.IsUpper) {
			for _, text := range Split(field) {
				found[text] = true
			}
		}
	}
	return found
}

func (w word) is(written word) bool { return w.key == written.key }

// hasForm reports whether written is w itself or one of its inflections.
func (w word) hasForm(written word) bool {
	if w.is(written) || slices.ContainsFunc(w.lineages, func(l lineage) bool { return l.has(written.bare) }) {
		return true
	}
	if !mayBeForms(w.key, written.key) {
		return false
	}
	if IsRussian(w.text) {
		form := strings.Map(toCyrillic, written.bare)
		return form == w.text || declines(w.text, form, w.proper)
	}
	form := strings.Map(toLatin, written.bare)
	return form == w.text || takesSuffix(w.text, form, w.proper)
}

// mayBeForms is a quick test by keys: regular inflection leaves a word's beginning alone.
func mayBeForms(a, b string) bool {
	const longestEnding = len("ировавшись")
	shared := 0
	for shared < min(len(a), len(b)) && a[shared] == b[shared] {
		shared++
	}
	isShort := len(a) <= len("заяц") // лев, льва
	return (shared >= 3 || shared > 0 && isShort) && len(a)-shared <= longestEnding
}

// holds reports whether each written word fits a different word of the name.
func (n name) holds(written name, fits func(own, written word) bool) bool {
	if len(written.words) == 0 || len(written.words) > len(n.words) {
		return false
	}
	taken := make([]bool, len(n.words))
next:
	for _, w := range written.words {
		for i, own := range n.words {
			if !taken[i] && fits(own, w) {
				taken[i] = true
				continue next
			}
		}
		return false
	}
	return true
}
