package prose

import (
	"strings"

	"arbiter/internal/words"
)

// Word is a token of the narration, with what is known of it.
type Word struct {
	*words.Token
	Written string
	// Form is all that the lists say it may be, or 0.
	Form words.Form
	// Who is the person or key object that the word stands for, if any.
	Who *Figure
	// AsSubject is set if the word's case lets it be a subject.
	AsSubject bool
	Russian   bool

	// Epithet is set for a word such as «наёмник» that the cast gives to nobody, so that Who is a guess.
	Epithet bool

	// lemma is the dictionary form, if a class has the word.
	lemma string
	// title is set for an epithet that the cast does give.
	title bool
	verb  bool
}

// In reports whether the word is in any of the classes.
func (w *Word) In(classes words.Marks) bool { return w.Marks&classes != 0 }

// Has reports whether the word may be in any of the forms.
func (w *Word) Has(f words.Form) bool { return w.Form&f != 0 }

// IsStray reports a word that nothing is known of, and that may be a noun.
func (w *Word) IsStray() bool { return !w.isListed() && w.Who == nil && !w.verb }

func (w *Word) isListed() bool { return w.Form != 0 || w.Marks != 0 }

// looksLikeVerb reports whether the word is, or may well be, a verb in the past or the present.
func (w *Word) looksLikeVerb() bool {
	if w.Who != nil || w.In(nouns|Fillers|Prepositions|Weapons|Joins|meanwhile|Articles|own) || w.Russian && w.Has(words.Nominative) {
		return false
	}
	if w.Has(words.Finite) || w.In(Verbs|States) && w.Has(words.Uninflected) {
		return true
	}
	return !w.In(Limbs|Vitals|Trifles|Feelings) && looksFinite(w.Text)
}

// IsAdjective guesses by a Russian ending.
func (w *Word) IsAdjective() bool {
	return ends(strings.TrimSuffix(w.Text, "ся"), 2, "ый", "ий", "ой", "ая", "яя", "ое", "ее", "ые", "ие",
		"ого", "его", "ому", "ему", "ую", "юю", "ым", "им", "ых", "их", "ыми", "ими", "ей")
}

// MayBeNoun is false of what ends like an adjective, an adverb, a gerund or an instrumental: none is a subject or an object.
func (w *Word) MayBeNoun() bool {
	return !w.IsAdjective() &&
		!words.EndsIn(w.Text, "о", "ав", "яв", "ив", "ув", "вшись", "ясь", "уя", "ея", "ом", "ем", "ами", "ями", "ью", "ски", "жды", "ly")
}
