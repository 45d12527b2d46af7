package order

import (
	"slices"
	"strings"
	"unicode/utf8"

	"arbiter/internal/idle"
	"arbiter/internal/words"
)

// formsOf returns the words of names that a written word is a form of.
func (r *roster) formsOf(written string) []string {
	forms, known := r.forms[written]
	if known {
		return forms
	}
	if r.bearers[written] != nil {
		forms = []string{written}
	} else if index := r.byStart[startOf(written)]; index != nil && inflects(written) {
		if forms = index.FindWhole(written); len(forms) == 0 {
			forms = append(r.crewed(written), r.akin(written)...)
		}
	}
	if forms == nil {
		forms = r.abbreviated(written)
	}
	r.forms[written] = forms
	return forms
}

// crewed returns the words of names that a word for their people comes from: «гвардейцы», «понтонёры».
func (r *roster) crewed(written string) (forms []string) {
	const shortest = 4
	for _, ending := range r.crews {
		if root, ok := strings.CutSuffix(written, ending); ok && utf8.RuneCountInString(root) >= shortest {
			for _, word := range r.all {
				if strings.HasPrefix(word, root) && r.bearers[word][0].unit != nil {
					forms = append(forms, word)
				}
			}
			break
		}
	}
	return forms
}

// peoples cuts an adjective down to its people: «эльфийские», «орочья», «гномий».
var peoples = idle.Regexp(`^(.{3,}?)(?:ийск|овск|ск(?:ий|ая|ое|ие)$|ь[яие]$|ий$)`)

// softened is what «к» becomes in such an adjective.
var softened = idle.Regexp(`[ое]?ч$`)

// akin returns the words of names that are no dictionary form, or are made of the written word: «варгов» for
// «Всадники на варгах», «орки» for «Орочья пехота».
func (r *roster) akin(written string) (forms []string) {
	stem, start := words.Stem(written), startOf(written)
	for _, word := range r.all {
		if !words.IsRussian(word) || startOf(word) != start {
			continue
		}
		t := r.bearers[word][0]
		isOblique := t.names[0][0] != word && words.EndsIn(word, "ов", "ев", "ей", "ах", "ях", "ами", "ями") &&
			(words.Same(word, written) || stem == words.Stem(word))
		root := peoples().FindStringSubmatch(word)
		describes := t.unit != nil && t.names[0][len(t.names[0])-1] != word
		isPeople := root != nil && describes && (stem == root[1] || stem == softened().ReplaceAllString(root[1], "к"))
		if isOblique || isPeople {
			forms = append(forms, word)
		}
	}
	return forms
}

// compounds returns the words of units' names that end in a type word: «диверсантам» for «Кибердиверсанты».
func (r *roster) compounds(written string) (forms []string) {
	forms, known := r.compounded[written]
	if known {
		return forms
	}
	defer func() { r.compounded[written] = forms }()
	stem := words.Stem(written)
	for _, word := range r.all {
		head, _, ok := strings.Cut(word, stem)
		if ok && len(head) >= len("био") && r.bearers[word][0].unit != nil && words.Same(word[len(head):], written) {
			forms = append(forms, word)
		}
	}
	return forms
}

// shortened returns the words of names that begin with a few letters: «2-й бат».
func (r *roster) shortened(written string) (forms []string) {
	if n := utf8.RuneCountInString(written); n < 3 || n > 5 {
		return nil
	}
	for _, word := range r.all {
		if strings.HasPrefix(word, written) && r.bearers[word][0].unit != nil {
			forms = append(forms, word)
		}
	}
	return forms
}

// abbreviated returns the first words of the units' names that a word with no vowels abbreviates: «мсб».
func (r *roster) abbreviated(written string) (forms []string) {
	letters := []rune(written)
	if len(letters) < 2 || len(letters) > 4 || !words.IsRussian(written) || strings.ContainsAny(written, "аеиоуыэюя") {
		return nil
	}
	for _, word := range r.all {
		for _, t := range r.bearers[word] {
			name := slices.DeleteFunc(slices.Clone(t.names[0]), func(w string) bool { return !inflects(w) || slices.Contains(t.quoted, w) })
			endsIn := func(n int) bool { return strings.HasPrefix(name[len(name)-1], string(letters[len(letters)-n:])) }
			ends := len(name) > 1 && (endsIn(1) || len(letters) > 2 && endsIn(2))
			if t.unit != nil && ends && name[0] == word && strings.HasPrefix(word, string(letters[0])) && !slices.Contains(forms, word) {
				forms = append(forms, word)
			}
		}
	}
	return forms
}

// resembled returns the word of an allowed thing's name that a written word is most like, or "": one slip away, endings
// aside, or the same in its first letters («космопехи», «саушки»), or in its last («цемзавод»).
// A word that opens a clause, where a unit is expected, needs to share less.
func (r *roster) resembled(written string, opens bool, allowed func(*thing) bool) (best string) {
	stem, top := words.Stem(written), 0
	for _, word := range r.all {
		own := words.Stem(word)
		length, shared := utf8.RuneCountInString(own), sharedLetters(written, word)
		score := 0
		switch {
		case length >= 4 && (words.Slips(stem, own) == 1 || words.Slips(written, word) == 1):
			score = 100
		case shared >= 5, shared >= 3 && shared == utf8.RuneCountInString(word) && words.IsRussian(word):
			score = shared
		case opens && shared >= 3 && words.IsRussian(word) && r.bearers[word][0].unit != nil:
			score = 2
		case length >= 5 && strings.HasSuffix(stem, own), utf8.RuneCountInString(stem) >= 5 && strings.HasSuffix(own, stem):
			score = 1
		}
		if score > top && slices.ContainsFunc(r.bearers[word], allowed) {
			best, top = word, score
		}
	}
	return best
}

func sharedLetters(a, b string) (n int) {
	for i, r := range a {
		if !strings.HasPrefix(b[min(i, len(b)):], string(r)) {
			break
		}
		n++
	}
	return n
}
