package prose

import (
	_ "embed"
	"slices"
	"strings"

	"arbiter/internal/words"
)

// The classes of words, as a token's Marks. docs/moderation.md says what their lists hold.
const (
	People words.Marks = 1 << iota
	Troops
	Landmarks
	Vitals
	Limbs
	Weapons
	Trifles
	Feelings
	Figurative
	Verbs
	States
	Fillers
	Articles
	Prepositions
	Near
	Owning
	Joins
	Passives
	Intents
	Sudden
	FirstPerson
	He
	She
	Him
	Her
	Them
	It
	they
	own
	men
	women
	party
	nouns
	contrasts
	meanwhile
	relatives
	reports
	negations
	nobody
	modals
	unreal
	purposes
	tries
	declares
	doubts
	bygone
	imagines
	perceives
	succeeds
	perfects
	asides
)

// Classes names the classes in their order. It is the Lists of a lexicon whose patterns refer to them.
var Classes = strings.Fields(`people troops landmarks vitals limbs weapons trifles feelings figurative verbs states fillers articles
	prepositions near owning joins passives intents sudden i he she him her them it they own men women party nouns contrasts
	meanwhile relatives reports negations nobody modals unreal purposes tries declares doubts bygone imagines perceives
	succeeds perfects asides`)

// roleClasses are the classes that function words have without being listed.
var roleClasses = map[words.Role]words.Marks{
	words.Preposition | words.Lack: Prepositions,
	words.Article | words.Owning:   Articles,
	words.Join:                     Joins,
	words.Negation:                 negations,
	words.Condition:                doubts,
	words.Particle:                 Fillers,
}

var (
	//go:embed russian.toml
	russianLayer []byte
	//go:embed english.toml
	englishLayer []byte
)

// Layers are the rulebook files that list the classes' words.
func Layers() [][]byte { return [][]byte{russianLayer, englishLayer} }

// Vocabulary is the classes' lists made ready for reading. It is safe for many goroutines.
type Vocabulary struct {
	classes words.Lexicon[words.Marks]
	formOf  func(word string) words.Form
}

// NewVocabulary takes each class's patterns from list. formOf knows further words, by which verbs are told from nouns.
func NewVocabulary(list func(class string) []string, formOf func(word string) words.Form) *Vocabulary {
	v := &Vocabulary{classes: words.Lexicon[words.Marks]{Lists: Classes}, formOf: formOf}
	for i, class := range Classes {
		for pattern := range words.Patterns(list(class)...) {
			v.classes.Add(pattern, 1<<i)
		}
	}
	return v
}

// classOfRole gives a function word its classes, unless the lists make it another kind of link.
func classOfRole(t words.Token) (classes words.Marks) {
	role := words.RoleOf(t.Text)
	if role == 0 {
		return 0
	}
	for roles, class := range roleClasses {
		if role&roles != 0 {
			classes |= class
		}
	}
	if t.Marks&(contrasts|Fillers|meanwhile|unreal|nouns) != 0 {
		classes &^= Joins | doubts | Prepositions
	}
	return classes
}

// words returns a sentence's narration, word by word.
func (v *Vocabulary) words(p passage) []Word {
	tokens := joinCodes(words.Tokens(p.told))
	all := make([]Word, len(tokens))
	var matches []words.Match[words.Marks]
	for i := range tokens {
		t, w := &tokens[i], &all[i]
		t.Start, t.End = t.Start+p.Start, t.End+p.Start
		from := max(0, i-longestClause)
		near := tokens[from:min(len(tokens), i+longestClause)]
		matches = v.classes.AppendAt(matches[:0], near, i-from)
		for _, m := range matches {
			if m.Form == words.Future {
				continue
			}
			t.Marks |= m.Meaning
			if m.Form&words.Nominative != 0 || w.lemma == "" {
				w.lemma = m.Lemma
			}
			for rest := m.Start + 1; rest < m.End; rest++ {
				near[rest].Marks |= Fillers
			}
		}
		t.Marks |= classOfRole(*t)
		w.Token, w.Written = t, p.told[t.Start-p.Start:t.End-p.Start]
		w.Form, w.Russian = (v.classes.FormOf(t.Text)|v.formOf(t.Text))&^words.Future, words.IsRussian(t.Text)
	}
	return all
}

// joinCodes makes one word of letters and digits that touch, as in R2D2.
func joinCodes(tokens []words.Token) []words.Token {
	joined := tokens[:0]
	for _, t := range tokens {
		if n := len(joined) - 1; n >= 0 && joined[n].End == t.Start && len(joined[n].Text) < longestClause {
			joined[n].Text, joined[n].End, joined[n].Possessive = joined[n].Text+t.Text, t.End, t.Possessive
		} else {
			joined = append(joined, t)
		}
	}
	return joined
}

// isAside reports whether a label, such as "OOC" or "P.S", heads a note out of character.
func (v *Vocabulary) isAside(label string) bool {
	all := v.words(passage{told: strings.ReplaceAll(label, ".", "")})
	return len(all) > 0 && all[0].In(asides) && !slices.ContainsFunc(all[1:], func(w Word) bool { return !w.In(Fillers) })
}
