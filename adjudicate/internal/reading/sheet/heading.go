package sheet

import (
	"math/bits"
	"slices"
	"strings"

	"arbiter/internal/idle"
	"arbiter/internal/words"
)

// parts is a set of the things that a heading can ask for.
type parts uint

// Of two in one phrase the later counts: "черты характера" is prose, and so is "имя игрока".
const (
	name parts = 1 << iota
	surname
	aliases
	origins
	gender
	traits
	own
	prose
	values
	items
)

type heading struct {
	parts parts
	// list reads the entries of a mechanic's own.
	list *List
}

func (r *reader) indexHeadings() {
	for i, list := range r.lists {
		h := heading{own, &r.lists[i]}
		if list.OfTraits {
			h.parts = traits
		}
		r.headings.AddAll(list.Headings, h)
		// The list's "perk" is also the book's "perks".
		for _, usual := range r.book.Sheet.Headings.Traits {
			if slices.ContainsFunc(list.Headings, func(own string) bool { return words.Same(own, usual) }) {
				r.headings.Add(usual, h)
			}
		}
	}
	h := r.book.Sheet.Headings
	for i, names := range [][]string{h.Name, h.Surname, h.Aliases, h.Origin, h.Gender, h.Traits, nil, h.Prose, h.Values, h.Items} {
		r.headings.AddAll(names, heading{parts: 1 << i})
	}
}

// fillers leave a heading what it was.
var fillers = idle.Regexp(`^(?:ваш[а-яё]*|вас|вам|вы|как|что|тво[а-яё]{1,3}|тебя|your|you|what|is|are|героя|героини|` +
	`(?:полн|кратк|личн|основн|стартов|начальн|игров|базов|особ|проч|настоящ)(?:[ыи][ейм]|ое|ее|ая)|full|brief|personal|starting|main)$`)

// classify finds the headings among a label's words. It is exact if the label says no more than they do.
func (r *reader) classify(label string) (h heading, exact bool) {
	tokens := words.Tokens(masked(label))
	var inPhrase parts
	closePhrase := func() {
		if inPhrase != 0 {
			h.parts, inPhrase = h.parts|1<<(bits.Len(uint(inPhrase))-1), 0
		}
	}
	exact = true
	for i := 0; i < len(tokens); {
		t := tokens[i]
		if i > 0 && (t.Is(words.Join) || strings.ContainsAny(label[tokens[i-1].End:t.Start], ",/&")) {
			closePhrase()
		}
		found, length := r.headings.WholeAt(tokens[i:])
		if found != nil {
			inPhrase |= found[0].parts
			if found[0].list != nil {
				h.list = found[0].list
			}
		} else if !t.Is(words.AnyRole) && !fillers().MatchString(t.Text) {
			exact = false
		}
		i += max(length, 1)
	}
	closePhrase()
	if whole := r.headings.FindWhole(masked(label)); whole != nil { // "Ф.И.О."
		return whole[0], true
	}
	if h.parts&(traits|own) == 0 {
		h.list = nil
	}
	return h, exact
}

func (r *reader) partsOf(label string) parts {
	h, _ := r.classify(label)
	return h.parts
}
