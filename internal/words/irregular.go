package words

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// A lineage is one way to read a word: as a form of a family, after a root or a prefix.
type lineage struct {
	*family
	// starts are the root, or the spellings of the prefix.
	starts              []string
	prefixed, reflexive bool
	// byRule is set unless the word is listed, and isHead if it is the dictionary form.
	byRule, isHead bool
}

// Forms lists the forms that a folded word may have by the rules and lists of irregular.txt: «ищет» for «искать», "mice" for "mouse".
// Every rule that fits is taken, so many of them are no words at all. They are for comparing, not for showing.
func Forms(word string) (forms []string) {
	for _, l := range lineagesOf(word) {
		for _, start := range l.starts {
			for _, rest := range l.forms {
				form := start + rest
				if l.reflexive {
					form = withReflexive(form)
				}
				if l.joins(start, rest) && form != word && !irregulars().homographs[form] {
					forms = append(forms, form)
				}
			}
		}
	}
	slices.Sort(forms)
	return slices.Compact(forms)
}

// has reports whether Forms would give the written word by this lineage.
func (l lineage) has(written string) bool {
	bare := written
	if l.reflexive {
		if bare = WithoutReflexive(written); bare == written {
			return false
		}
	}
	return slices.ContainsFunc(l.starts, func(start string) bool {
		rest, ok := strings.CutPrefix(bare, start)
		return ok && slices.Contains(l.forms, rest) && l.joins(start, rest) && !irregulars().homographs[written]
	})
}

// lineagesOf reads a folded word in every way that it can be read.
func lineagesOf(word string) []lineage {
	if len(word) > longestStemmed {
		return nil
	}
	found := irregulars().read(word, false)
	if bare := WithoutReflexive(word); bare != word {
		found = append(found, irregulars().read(bare, true)...)
	}
	if irregulars().homographs[word] {
		return slices.DeleteFunc(found, func(l lineage) bool { return !l.isHead })
	}
	return found
}

// read tries rules and prefixes only on a word that is not listed: «спал» is not с-пал.
func (t *irregularTable) read(word string, reflexive bool) (found []lineage) {
	add := func(l lineage, rest string) {
		if l.verb || !reflexive {
			l.reflexive, l.isHead = reflexive, rest == l.forms[0]
			found = append(found, l)
		}
	}
	for _, f := range t.listed[word] {
		if !f.needsPrefix {
			add(lineage{family: f, starts: []string{""}}, word)
		}
	}
	if found != nil {
		return found
	}
	for i := range word {
		start, rest := word[:i], word[i:]
		if spellings := t.prefixes[start]; spellings != nil {
			for _, f := range t.listed[rest] {
				if l := (lineage{family: f, starts: spellings, prefixed: true}); f.verb && l.joins(start, rest) {
					add(l, rest)
				}
			}
		}
		for _, f := range t.rules[rest] {
			if f.fitsRoot(start) {
				add(lineage{family: f, starts: []string{start}, byRule: true}, rest)
			}
		}
	}
	return found
}

// fitsRoot keeps a rule from the shortest words, where it would join «стрела» to a verb and «пола» to «поел».
func (f *family) fitsRoot(root string) bool {
	last, _ := utf8.DecodeLastRuneInString(root)
	if f.afterConsonant && !isConsonant(last) {
		return false
	}
	return strings.ContainsAny(root, russianVowels) || !IsRussian(root) && len(root) > 2
}

// joins reports whether a spelling of a prefix suits what follows: разбил but разобью, съел, сошел.
func (l lineage) joins(prefix, rest string) bool {
	if !l.prefixed || len(l.starts) == 1 {
		return true
	}
	letters := []rune(rest)
	needsVowel := letters[0] == 'й' || rest == "шел"
	switch {
	case EndsIn(prefix, "ъ"):
		return letters[0] == 'е'
	case EndsIn(prefix, "о"):
		return needsVowel || isConsonant(letters[0]) && !strings.ContainsRune(russianVowels, letters[1])
	}
	return !needsVowel && letters[0] != 'е'
}

const russianVowels = "аеиоуыэюя"

func endsInVowel(word string) bool {
	last, _ := utf8.DecodeLastRuneInString(word)
	return strings.ContainsRune(russianVowels, last)
}

func withReflexive(verb string) string {
	if endsInVowel(verb) {
		return verb + "сь"
	}
	return verb + "ся"
}

// WithoutReflexive cuts «-ся» or «-сь» off a verb.
func WithoutReflexive(word string) string {
	if EndsIn(word, "ся", "сь") {
		return word[:len(word)-len("ся")]
	}
	return word
}

// withLineages has a name's words know their irregular forms. Where the name is known to be in its
// dictionary form, it is not read as some other word's: «пила» is a saw, and no past of «пить».
func (n name) withLineages(dictionary bool) name {
	for i, w := range n.words {
		n.words[i].lineages = slices.DeleteFunc(lineagesOf(w.text), func(l lineage) bool {
			switch {
			case w.proper && (l.verb || EndsIn(l.forms[0], "ый", "ий", "ой")): // Варнская is not Варнский
				return true
			case w.proper && l.byRule:
				return !l.isHead || endsInVowel(w.text) // Стрелок is no plural of Стрелка
			}
			return dictionary && !l.isHead && (l.verb || l.byRule)
		})
	}
	return n
}
