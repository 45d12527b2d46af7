package words

import (
	"cmp"
	"slices"
	"strings"
)

// Form is a set of the things that a written word may be.
type Form uint8

// The forms.
const (
	// Finite is the past or the present, in any person.
	Finite Form = 1 << iota
	// Future is a Russian perfective's, as far as its past gives it: «ударю», «вскроет».
	Future
	Gerund
	// Infinitive is also an English verb after "I".
	Infinitive
	Participle
	Nominative
	Plural
	// Uninflected is a word as the pattern spells it, or one whose form is not known.
	Uninflected
)

// A speller is told each form of a word.
type speller func(string, Form)

func (spell speller) each(stem string, f Form, endings ...string) {
	for _, ending := range endings {
		spell(stem+ending, f)
	}
}

// EndsIn reports whether a word has any of the endings.
func EndsIn(word string, endings ...string) bool {
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(word, ending) })
}

// conjugate spells a verb from its principal parts: убил/убивает/убит or slay/slew/slain.
func conjugate(parts []string, spell speller) {
	parts = append(parts, "", "")
	if !IsRussian(parts[0] + parts[1] + parts[2]) {
		conjugateEnglish(parts[0], parts[1], parts[2], spell)
		return
	}
	if past, spell := reflexive(parts[0], spell); past != "" {
		spellPast(past, spell)
		spellFuture(past, spell)
	}
	if present, spell := reflexive(parts[1], spell); present != "" {
		spellPersons(present, Finite, spell)
		spell(strings.TrimSuffix(strings.TrimSuffix(present, "ет"), "ит")+"я", Gerund)
	}
	if parts[2] != "" {
		spell.each(parts[2], Participle, "", "а", "о", "ы")
	}
}

// reflexive takes «ся» off a verb, and returns a speller that puts it back.
func reflexive(verb string, spell speller) (string, speller) {
	bare, ok := strings.CutSuffix(verb, "ся")
	if !ok {
		return verb, spell
	}
	return bare, func(word string, f Form) {
		switch {
		case EndsIn(word, "в"):
			spell(word+"шись", f)
		case EndsIn(word, "а", "о", "и", "у", "ю", "я"):
			spell(word+"сь", f)
		default:
			spell(word+"ся", f)
		}
	}
}

// shrinkingPasts are pairs: how a past ends, and how it does before -ла.
var shrinkingPasts = strings.Fields("шел ш  сжег сожг  джег дожг  жег жг")

func spellPast(past string, spell speller) {
	stem, regular := strings.CutSuffix(past, "л")
	spell(past, Finite)
	spell.each(cmp.Or(replaceEnding(past, shrinkingPasts), stem), Finite, "ла", "ло", "ли")
	if regular {
		spell(stem+"в", Gerund)
		spell(stem+"ть", Infinitive)
	} else {
		spell(stem+"ти", Infinitive)
		spell(stem+"я", Gerund)
	}
}

// spellPersons spells a present or a future from its third person.
func spellPersons(third string, f Form, spell speller) {
	spell(third, f)
	if stem, ok := strings.CutSuffix(third, "ит"); ok {
		spell(firstPerson(stem), f)
		spell.each(stem, f, "им", "ят", "ат")
		return
	}
	spell.each(strings.TrimSuffix(third, "ет"), f, "ю", "у", "ем", "ют", "ут")
}

// futures are pairs: how a past ends, and how its future may. All that fit are taken, since a wrong one is no word at all.
var futures = strings.Fields(`ил ит  бил бьет  лил льет  пил пьет  шил шьет  ыл оет  нул нет  овал ует  евал юет  ал ает  ял яет
	зал жет  сал шет  тал чет  рвал рвет  брал берет  нял нимет  жал жит  ел еет  ел ит  шел йдет  вел ведет  ол ет
	ес есет  ез езет  лз лзет  ек ечет`)

func spellFuture(past string, spell speller) {
	for pair := range slices.Chunk(futures, 2) {
		if stem, ok := strings.CutSuffix(past, pair[0]); ok {
			spellPersons(stem+pair[1], Future, spell)
		}
	}
}

// firstPersons are pairs: how the stem of a verb in -ить ends, and how it does after «я».
var firstPersons = strings.Fields("ст щу  б блю  в влю  п плю  м млю  с шу  з жу  д жу  т чу  ш шу  ж жу  ч чу  щ щу")

// firstPerson turns the stem of «рубит» or «сносит» into «рублю» or «сношу».
func firstPerson(stem string) string {
	if word := replaceEnding(stem, firstPersons); word != "" {
		return word
	}
	return stem + "ю"
}

// replaceEnding applies the first pair that fits, or returns "".
func replaceEnding(word string, pairs []string) string {
	for i := 0; i+1 < len(pairs); i += 2 {
		if start, ok := strings.CutSuffix(word, pairs[i]); ok {
			return start + pairs[i+1]
		}
	}
	return ""
}
