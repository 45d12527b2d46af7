package attempt

import (
	"slices"
	"strings"

	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/idle"
	"arbiter/internal/words"
)

var (
	aside = idle.Regexp(`\(\((.*?)(?:\)\)|\n|$)|(?:^|\s)//(.*)|^\s*[(\[]([^(].*)[)\]]\s*$`)
	// setOff is a line after >> or between asterisks.
	setOff = idle.Regexp(`^\s*(?:(?:>>+|[»►→])\s*(\pL.*)|\*+(\pL[^*]*)\*+)\s*$`)
	// labelled is a line such as «Заявка: …».
	labelled = idle.Regexp(`(?m)^[\s(\[*]*(\pL[\pL ]{0,24}?)\s*(?::|\s\p{Pd})\s*(\S.*)$`)
)

// notes finds what the author tells the GM out of character.
func (s search) notes() (leads []lead) {
	add := func(text string, at int, declared, private bool) {
		if m := labelled().FindStringSubmatch(text); m != nil && s.hasCue(m[1], rulebook.DeclareCue, rulebook.NoteCue) {
			text, declared = text[strings.Index(text, m[2]):], declared || s.hasCue(m[1], rulebook.DeclareCue)
		}
		if text = s.withoutChatter(text); text != "" {
			declared = declared || s.hasCue(text, rulebook.TryCue, rulebook.RollCue, rulebook.PurposeCue)
			leads = append(leads, lead{text: text, quote: text, at: at, weight: noted, declared: declared, private: private})
		}
	}
	for _, m := range s.Marked {
		if m.Aside {
			add(m.Text, len(s.Prose), false, m.Private)
		}
	}
	at := 0
	for line := range strings.Lines(s.Prose) {
		if strings.ContainsAny(line, "([/") {
			for _, m := range aside().FindAllStringSubmatch(line, most) {
				add(m[1]+m[2]+m[3], at, false, s.isHidden(at, at+len(line)))
			}
		}
		if m := labelled().FindStringSubmatch(line); m != nil && s.hasCue(m[1], rulebook.DeclareCue, rulebook.NoteCue) {
			add(line, at, false, s.isHidden(at, at+len(line)))
		} else if m := setOff().FindStringSubmatch(line); m != nil {
			add(m[1]+m[2], at, false, s.isHidden(at, at+len(line)))
		}
		at += len(line)
	}
	return leads
}

var noteSentence = idle.Regexp(`[^.!?\n]+[.!?]*`)

// withoutChatter drops a note's questions, conditions, excuses and words of doing nothing.
func (s search) withoutChatter(note string) string {
	return strings.TrimSpace(noteSentence().ReplaceAllStringFunc(note, func(sentence string) string {
		tokens := words.Tokens(sentence)
		if len(tokens) == 0 || strings.HasSuffix(sentence, "?") || tokens[0].Is(words.Condition) || s.cueIn(tokens, rulebook.IdleCue) {
			return ""
		}
		return sentence
	}))
}

func (s search) hasCue(text string, lists ...string) bool {
	return s.cueIn(words.Tokens(text), lists...)
}

func (s search) cueIn(tokens []words.Token, lists ...string) bool {
	for i := range tokens {
		if slices.ContainsFunc(s.book.Names.Cues().At(tokens, i), func(m words.Match[string]) bool { return slices.Contains(lists, m.Meaning) }) {
			return true
		}
	}
	return false
}

// isHidden reports whether some of the prose shares words with the post's hidden text.
func (s search) isHidden(from, to int) bool {
	text := strings.TrimSpace(s.Prose[from:to])
	for _, m := range s.Marked {
		if m.Private && (strings.Contains(m.Text, text) || strings.Contains(text, m.Text)) {
			return true
		}
	}
	return false
}

func (s search) countCues(text string) map[string]int {
	counts, tokens := map[string]int{}, words.Tokens(text)
	for i := range tokens {
		for _, m := range s.book.Names.Cues().At(tokens, i) {
			counts[m.Meaning]++
		}
	}
	return counts
}
