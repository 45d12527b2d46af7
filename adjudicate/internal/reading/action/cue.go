package action

import (
	_ "embed"
	"slices"

	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/words"
)

// Layer is the file of cues that lies under every rulebook.
//
//go:embed cues.toml
var Layer []byte

// deeds returns those of the game's deeds that a part tells of. Of those that overlap, the longer ones are kept.
func (r *reader) deeds(at int) (all []words.Match[string]) {
	p := r.parts[at]
	for i := p.first; i < p.end; i++ {
		all = r.Book.Names.Cues().AppendAt(all, r.tokens[:p.end], i)
	}
	all = slices.DeleteFunc(all, func(m words.Match[string]) bool { return !r.Book.Names.Deeds[m.Meaning] })
	return slices.DeleteFunc(slices.Clone(all), func(m words.Match[string]) bool {
		return slices.ContainsFunc(all, func(other words.Match[string]) bool {
			return other.Len() > m.Len() && slices.Contains(other.Positions(), m.Start)
		})
	})
}

// cueAt reports whether a cue of one of the lists begins at a token.
func (r *reader) cueAt(at int, lists ...string) bool {
	return at >= 0 && at < len(r.tokens) && slices.ContainsFunc(r.Book.Names.Cues().At(r.tokens, at), func(m words.Match[string]) bool {
		return slices.Contains(lists, m.Meaning)
	})
}

// isAside reports whether a word is in a subordinate clause: «чтобы помочь Тарку», «прикрывая Изольду».
func (r *reader) isAside(p part, at int) bool {
	for i := p.first; i <= at; i++ {
		if r.cueAt(i, rulebook.AsideCue) || r.is(i, words.Condition) {
			return true
		}
	}
	first := p.first
	if r.is(first, words.Negation) && first+1 < p.end {
		first++
	}
	opensWithGerund := words.EndsIn(r.tokens[first].Text, "ая", "яя", "уя", "ясь", "вшись", "ив", "ув", "ав", "ing")
	isOfSentence := p.end-p.first > 1 && r.tokens[at].Start >= p.from && (p.opener == "," || r.isBeforeComma(p))
	return opensWithGerund && isOfSentence && r.Book.Names.Moves.FindWhole(r.words(p.first, p.end)) == nil
}

func (r *reader) isBeforeComma(p part) bool {
	next := r.partOf(p.first) + 1
	return next < len(r.parts) && r.parts[next].opener == "," && r.parts[next].end-r.parts[next].first > 1
}

func (t *text) partOf(token int) int {
	return slices.IndexFunc(t.parts, func(p part) bool { return token < p.end })
}
