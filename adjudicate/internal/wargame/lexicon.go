package wargame

import (
	"slices"
	"strings"

	"arbiter/internal/words"
)

// longestGap is how many words the … of a pattern may skip.
const longestGap = 3

// A lexicon finds the vocabulary's patterns in a line.
type lexicon struct {
	grammar *grammar
	roots   branch
}

// A branch is a tree of roots, letter by letter. A phrase hangs from the root
// of each form of its first word.
type branch struct {
	letters  []rune
	branches []*branch
	phrases  []*phrase
}

func (b *branch) follow(letter rune) *branch {
	if i := slices.Index(b.letters, letter); i >= 0 {
		return b.branches[i]
	}
	return nil
}

func (b *branch) hang(root string, p *phrase) {
	for _, letter := range root {
		if b.follow(letter) == nil {
			b.letters, b.branches = append(b.letters, letter), append(b.branches, new(branch))
		}
		b = b.follow(letter)
	}
	if !slices.Contains(b.phrases, p) {
		b.phrases = append(b.phrases, p)
	}
}

// A grammar holds the endings that make a root a verb.
type grammar struct {
	endings    map[string]bool
	reflexives []string
	// joins end a clause, so no gap reaches over one.
	joins map[string]bool
}

type phrase struct {
	meaning string
	slots   []slot
}

// A slot is one word of a phrase, in any of its forms.
type slot struct {
	forms    []form
	afterGap bool
}

type form struct {
	root string
	tail byte // '~' a verb ending, '*' any ending, 0 none
}

// A match is a phrase found in a line.
type match struct {
	meaning string
	// at lists its tokens; those in a gap are not among them.
	at []int
}

func (m match) end() int { return m.at[len(m.at)-1] + 1 }

func newLexicon(g *grammar) *lexicon { return &lexicon{grammar: g} }

// add files a pattern, and reports whether it is well formed.
func (l *lexicon) add(pattern, meaning string) bool {
	p := &phrase{meaning: meaning}
	gap := false
	for word := range strings.FieldsSeq(strings.ReplaceAll(words.Fold(pattern), "-", " ")) {
		if word == "…" || word == "..." {
			gap = true
			continue
		}
		s := slot{afterGap: gap}
		for text := range strings.SplitSeq(word, "|") {
			f := form{root: strings.TrimRight(text, "~*")}
			if f.root == "" || strings.ContainsFunc(f.root, func(r rune) bool { return notInWord(r) && r != '\'' }) {
				return false
			}
			if f.root != text {
				f.tail = text[len(text)-1]
			}
			s.forms = append(s.forms, f)
		}
		p.slots, gap = append(p.slots, s), false
	}
	if len(p.slots) == 0 {
		return false
	}
	for _, f := range p.slots[0].forms {
		l.roots.hang(f.root, p)
	}
	return true
}

// find returns the longest phrase that starts at token i. Of equals, the one
// with the longer root wins, and then the one added last.
func (l *lexicon) find(tokens []token, i int) (best match, ok bool) {
	b := &l.roots
	for _, letter := range tokens[i].text {
		if b = b.follow(letter); b == nil {
			break
		}
		for _, p := range b.phrases {
			if len(p.slots) < len(best.at) {
				continue
			}
			if at := l.fit(p, tokens, i); at != nil {
				best, ok = match{p.meaning, at}, true
			}
		}
	}
	return best, ok
}

func (l *lexicon) has(tokens []token, i int) bool {
	_, ok := l.find(tokens, i)
	return ok
}

func (l *lexicon) fit(p *phrase, tokens []token, i int) []int {
	var found [4]int
	at := found[:0]
	for n, s := range p.slots {
		last := i
		if s.afterGap {
			last += longestGap
		}
		for ; ; i++ {
			if i > last || i >= len(tokens) || n > 0 && tokens[i].pause != noPause {
				return nil
			}
			if l.fills(s, tokens[i].text) {
				break
			}
			if n > 0 && l.grammar.joins[tokens[i].text] {
				return nil
			}
		}
		at = append(at, i)
		i++
	}
	return slices.Clone(at)
}

func (l *lexicon) fills(s slot, word string) bool {
	for _, f := range s.forms {
		ending, ok := strings.CutPrefix(word, f.root)
		if ok && (f.tail == '*' || f.tail == 0 && ending == "" || f.tail == '~' && l.grammar.conjugates(f.root, ending)) {
			return true
		}
	}
	return false
}

func (g *grammar) conjugates(root, ending string) bool {
	if ending == "" {
		return root[0] <= 'z' // a bare Russian root is a noun: удар, штурм
	}
	for _, reflexive := range g.reflexives {
		if plain, ok := strings.CutSuffix(ending, reflexive); ok && g.endings[plain] {
			return true
		}
	}
	return g.endings[ending]
}
