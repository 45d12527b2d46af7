package words

import (
	_ "embed"
	"slices"
	"strings"

	"arbiter/internal/idle"
)

//go:embed irregular.txt
var irregularText string

// A family is the forms of one word, the dictionary form first. In a rule they are endings.
type family struct {
	forms []string
	verb  bool
	// afterConsonant limits a rule, and needsPrefix a listed verb.
	afterConsonant, needsPrefix bool
}

// irregularTable is irregular.txt, made ready for looking words up.
type irregularTable struct {
	// listed holds the families by each of their forms, and rules by each of their endings.
	listed, rules map[string][]*family
	// prefixes gives, for each spelling of a prefix, all of them.
	prefixes   map[string][]string
	endings    map[string][]string
	homographs map[string]bool
}

var irregulars = idle.Keep(func() *irregularTable {
	t := &irregularTable{
		listed: map[string][]*family{}, rules: map[string][]*family{},
		prefixes: map[string][]string{}, endings: map[string][]string{}, homographs: map[string]bool{},
	}
	section := ""
	for line := range strings.Lines(irregularText) {
		switch line = strings.TrimSpace(line); {
		case strings.HasPrefix(line, "["):
			section = strings.Trim(line, "[]")
		case line != "" && line[0] != '#':
			for entry := range strings.SplitSeq(line, ",") {
				t.add(section, strings.Fields(entry))
			}
		}
	}
	return t
})

func (t *irregularTable) add(section string, parts []string) {
	switch section {
	case "endings":
		t.endings[parts[0]] = parts
	case "prefixes":
		for _, spelling := range parts {
			t.prefixes[spelling] = parts
		}
	case "homographs":
		for _, word := range parts {
			t.homographs[word] = true
		}
	default:
		t.addFamily(section, parts)
	}
}

func (t *irregularTable) addFamily(section string, parts []string) {
	f := &family{verb: section != "nouns", afterConsonant: parts[0][0] == '~', needsPrefix: section == "prefixed verbs"}
	head := strings.TrimLeft(parts[0], "-~")
	isRule, into := head != parts[0], t.listed
	if isRule {
		into = t.rules
	}
	spell := speller(func(form string, _ Form) {
		if !slices.Contains(f.forms, form) {
			f.forms, into[form] = append(f.forms, form), append(into[form], f)
		}
	})
	switch {
	case section == "english verbs":
		conjugateEnglish(head, parts[1], "", spell)
		spell.each("", Finite, parts[2:]...)
	case f.verb && parts[1] == "_":
		t.addFirstPersons(section, parts)
	case f.verb:
		spell(head, Infinitive)
		spellRussianVerb(parts[1], parts[2], parts[3], !isRule, spell)
		spell.each("", Finite, parts[4:]...)
	default:
		spell(head, Nominative)
		for _, part := range parts[1:] {
			if stem, set, ok := strings.Cut(part, "+"); ok {
				spell.each(stem, Uninflected, t.endings[set]...)
			} else {
				spell(part, Uninflected)
			}
		}
	}
}

// addFirstPersons makes a rule for each sound that a stem can end in, since most of them change after «я».
func (t *irregularTable) addFirstPersons(section string, parts []string) {
	for _, last := range strings.Fields("ст б в д ж з л м н п р с т ч ш щ а е о") {
		t.addFamily(section, []string{"-" + last + parts[0][1:], firstPerson(last), last + parts[2], last + parts[3]})
	}
}

// spellRussianVerb spells a verb from its first and third person and its past. A rule has no imperative, which is too like a noun: мечи.
func spellRussianVerb(first, third, past string, imperative bool, spell speller) {
	spell.each("", Finite, first, third, past)
	spell.each(strings.TrimSuffix(past, "л"), Finite, "ла", "ло", "ли")
	if stem, ok := strings.CutSuffix(past, "л"); ok && endsInVowel(stem) && !EndsIn(stem, "о") {
		spell(stem+"вши", Gerund) // as in «взявшись»
	}
	stem, ok := strings.CutSuffix(third, "ит")
	if ok {
		spell.each(stem, Finite, "ишь", "им", "ите", "ят", "ат")
	} else if stem, ok = strings.CutSuffix(third, "ет"); ok {
		spell.each(stem, Finite, "ешь", "ем", "ете")
		spell(first+"т", Finite)
		stem = first[:len(first)-len("у")]
	}
	switch {
	case !ok || !imperative:
	case endsInVowel(stem):
		spell.each(stem, Finite, "й", "йте")
	default:
		spell.each(stem, Finite, "и", "ите")
	}
}
