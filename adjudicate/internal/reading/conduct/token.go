package conduct

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"arbiter/internal/words"
)

// A token is a word of the narration.
type token struct {
	written, text string
	senses        []sense
	// afterStop is set behind a comma, a dash or the like.
	afterStop  bool
	capital    bool
	possessive bool
	// who is the person or key object that the word stands for, if any.
	who *figure
	// asSubject is set if the word's case lets it be a subject.
	asSubject bool
}

func (t *token) is(lists ...list) bool {
	return slices.ContainsFunc(t.senses, func(s sense) bool {
		return s.term[0] == '@' && slices.Contains(lists, list(s.term[1:]))
	})
}

func (t *token) has(f form) bool {
	return slices.ContainsFunc(t.senses, func(s sense) bool { return s.form&f != 0 })
}

// formIn returns the form in which the word is in a list.
func (t *token) formIn(l list) form {
	if i := slices.IndexFunc(t.senses, func(s sense) bool { return s.term == l.term() }); i >= 0 {
		return t.senses[i].form
	}
	return 0
}

func (t *token) russian() bool { return words.IsRussian(t.text) }

// isVerb reports whether the word is, or looks like, a verb in the past or the present.
func (t *token) isVerb() bool {
	if t.who != nil || t.is(nouns, fillers, preposition, weapons, joins, meanwhile) || t.russian() && t.has(nominative) {
		return false
	}
	return t.has(finite) || t.is(verbs, states) && t.has(uninflected) || !t.is(limbs, vitals, trifles, feelings) && looksFinite(t.text)
}

// isStray reports a word that nothing is known of, and that may be a noun.
func (t *token) isStray() bool { return len(t.senses) == 0 && t.who == nil && !t.isVerb() }

var wordShape = regexp.MustCompile(`[\pL\d][\pL\pM\d]*(?:['’ʼ` + "`" + `][\pL\d]+)*`)

// tokens splits a sentence's narration, and classes its words.
func (r *reader) tokens(told string) []*token {
	var tokens []*token
	end := 0
	for _, at := range wordShape.FindAllStringIndex(told, -1) {
		written, gap := told[at[0]:at[1]], told[end:at[0]]
		t := &token{written: written, text: words.Fold(written), capital: unicode.IsUpper([]rune(written)[0])}
		t.afterStop = gap != "-" && strings.ContainsFunc(gap, func(r rune) bool {
			return words.IsDash(r) || strings.ContainsRune(",;:().!…", r)
		})
		t.text, t.possessive = strings.CutSuffix(t.text, "'s")
		if t.text == "" {
			continue
		}
		if _, known := r.senses[t.text]; !known {
			r.senses[t.text] = r.lexicon.senses(t.text)
		}
		t.senses = slices.Clone(r.senses[t.text])
		tokens, end = append(tokens, t), at[1]
	}
	for i := range tokens {
		for _, m := range r.lexicon.matches(tokens, i, classLists) {
			tokens[i].senses = withSense(tokens[i].senses, sense{m.list.term(), m.form})
			for _, rest := range tokens[i+1 : i+m.length] {
				rest.senses = withSense(rest.senses, sense{fillers.term(), uninflected})
			}
		}
	}
	return tokens
}

// isBareName is true of somebody's capitalised name that owns nothing after it.
func (t *token) isBareName() bool { return t.capital && t.who != nil && !t.possessive }
