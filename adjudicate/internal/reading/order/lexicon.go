package order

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
	openings []opening
}

// An opening is a phrase with one form of its first word.
type opening struct {
	*phrase
	form
}

func (b *branch) follow(letter rune) *branch {
	if i := slices.Index(b.letters, letter); i >= 0 {
		return b.branches[i]
	}
	return nil
}

func (b *branch) hang(o opening) {
	for _, letter := range o.root {
		if b.follow(letter) == nil {
			b.letters, b.branches = append(b.letters, letter), append(b.branches, new(branch))
		}
		b = b.follow(letter)
	}
	if !slices.Contains(b.openings, o) {
		b.openings = append(b.openings, o)
	}
}

// A grammar holds the endings that make a root a verb.
type grammar struct {
	endings    map[string]bool
	reflexives []string
	// joins end a clause, so no gap reaches over one.
	joins map[string]bool
	// firstPerson is in pairs: how a root ends, and how it does after «я».
	firstPerson []string
}

type phrase struct {
	meaning string
	mark    mark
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

// add files a pattern as the words of a phrase, and reports whether it is well formed.
func (l *lexicon) add(pattern string, p phrase) bool {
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
			if f.tail == '~' {
				s.forms = l.grammar.addFirstPerson(s.forms, f.root)
			}
		}
		p.slots, gap = append(p.slots, s), false
	}
	if len(p.slots) == 0 {
		return false
	}
	for _, f := range p.slots[0].forms {
		l.roots.hang(opening{&p, f})
	}
	return true
}

// find returns the longest phrase that starts at token i. Of equals, the one
// with the longer root wins, and then the one added last.
func (l *lexicon) find(tokens []token, i int) (best match, ok bool) {
	var space [4]int
	b := &l.roots
	for _, letter := range tokens[i].text {
		if b = b.follow(letter); b == nil {
			break
		}
		for _, o := range b.openings {
			if len(o.slots) < len(best.at) {
				continue
			}
			if at := l.fit(o, tokens, i, space[:0]); at != nil {
				best, ok = match{o.meaning, slices.Clone(at)}, true
			}
		}
	}
	return best, ok
}

func (l *lexicon) has(tokens []token, i int) bool {
	_, ok := l.find(tokens, i)
	return ok
}

// fit appends to at the tokens that make up the phrase from token i on, or returns nil.
func (l *lexicon) fit(o opening, tokens []token, i int, at []int) []int {
	if !l.grammar.ends(o.form, tokens[i].text[len(o.root):]) {
		return nil
	}
	at = append(at, i)
	for _, s := range o.slots[1:] {
		i++
		last := i
		if s.afterGap {
			last += longestGap
		}
		for ; ; i++ {
			if i > last || i >= len(tokens) || tokens[i].pause != noPause {
				return nil
			}
			if l.fills(s, tokens[i].text) {
				break
			}
			if l.grammar.joins[tokens[i].text] {
				return nil
			}
		}
		at = append(at, i)
	}
	return at
}

func (l *lexicon) fills(s slot, word string) bool {
	for _, f := range s.forms {
		if ending, ok := strings.CutPrefix(word, f.root); ok && l.grammar.ends(f, ending) {
			return true
		}
	}
	return false
}

// ends reports whether the form takes this ending.
func (g *grammar) ends(f form, ending string) bool {
	return f.tail == '*' || f.tail == 0 && ending == "" || f.tail == '~' && g.conjugates(f.root, ending)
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

// addFirstPerson adds «отхожу» for the root «отход». An ending would not do: «отходу» is a noun.
func (g *grammar) addFirstPerson(forms []form, root string) []form {
	for i := 0; i+1 < len(g.firstPerson); i += 2 {
		if start, ok := strings.CutSuffix(root, g.firstPerson[i]); ok {
			word := start + g.firstPerson[i+1]
			return append(forms, form{root: word}, form{root: word + "сь"})
		}
	}
	return forms
}
