package tags

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"arbiter/internal/game"
	"arbiter/internal/words"
)

// SameTag reports whether two tags say the same, spacing aside.
func SameTag(a, b game.Tag) bool {
	return a.Kind == b.Kind && a.Private == b.Private && a.Mask == b.Mask && flawCode(a) == flawCode(b) &&
		slices.Equal(a.ForumDice, b.ForumDice) && unspaced(a.Actor) == unspaced(b.Actor) &&
		(a.Text == b.Text || unspaced(a.Text) == unspaced(b.Text))
}

func flawCode(t game.Tag) string {
	if t.Flaw == nil {
		return ""
	}
	return t.Flaw.Code
}

// unspaced keeps only the spacing that bears meaning: a space that parts two
// words or two numbers, and a line break, which ends a clause as ";" does.
func unspaced(text string) string {
	var out []rune
	last, spaced := ';', false
	for _, r := range text {
		if r == '\n' {
			r = ';'
		}
		switch {
		case unicode.IsSpace(r):
			spaced = true
			continue
		case r == ';' && last == ';':
			continue
		case spaced && (unicode.IsLetter(r) && unicode.IsLetter(last) || unicode.IsDigit(r) && unicode.IsDigit(last)):
			out = append(out, ' ')
		}
		out, last, spaced = append(out, r), r, false
	}
	return strings.TrimSuffix(string(out), ";")
}

// Match returns, for each tag now in an edited post, the index of the tag that
// it continues, or -1 for a new one. A tag keeps its place however it is moved
// or rewritten, so that no edit brings new dice.
func Match(before, after []game.Tag) []int {
	type candidate struct {
		was, now int
		likeness float64
	}
	if len(before) == 1 && len(after) == 1 && SameTag(before[0], after[0]) {
		return []int{0} // by far the commonest case
	}
	was, now := fingerprints(before), fingerprints(after)
	var candidates []candidate
	for j := range after {
		for i := range before {
			if l := was[i].likeness(now[j]); l > 0 {
				candidates = append(candidates, candidate{i, j, l})
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.likeness, a.likeness) })

	continues := slices.Repeat([]int{-1}, len(after))
	taken := make([]bool, len(before))
	for _, c := range candidates {
		if continues[c.now] < 0 && !taken[c.was] {
			continues[c.now], taken[c.was] = c.was, true
		}
	}
	return continues
}

// fingerprint is what Match compares of a tag.
type fingerprint struct {
	kind  game.TagKind
	text  string
	words map[string]bool
}

func fingerprints(tags []game.Tag) []fingerprint {
	out := make([]fingerprint, len(tags))
	for i, t := range tags {
		text := t.Actor + ";" + t.Text
		out[i] = fingerprint{t.Kind, unspaced(text), map[string]bool{}}
		for _, word := range words.Split(text) {
			out[i].words[word] = true
		}
	}
	return out
}

// likeness ranks the same tag above a reworded one, and that above one whose
// kind changed. It is 0 for tags that have nothing to do with each other.
func (a fingerprint) likeness(b fingerprint) float64 {
	if a.kind == b.kind && a.text == b.text {
		return 3
	}
	shared := 0
	for word := range a.words {
		if b.words[word] {
			shared++
		}
	}
	overlap := float64(shared) / float64(max(1, len(a.words)+len(b.words)-shared))
	switch {
	case a.kind == b.kind:
		return 1 + overlap
	case overlap >= 0.5:
		return overlap
	}
	return 0
}
