package conduct

import (
	"slices"
	"strings"

	"arbiter/adjudicate/internal/reading/prose"
	"arbiter/internal/game"
	"arbiter/internal/words"
)

func (k *check) isDead(f *prose.Figure) bool {
	actor := k.cast.Actor(f.Name)
	return actor != nil && actor.Has(game.Dead)
}

// toldBefore reports whether the figure's own player, or the GM in a sentence about it, has already said as much.
func (k *check) toldBefore(f *prose.Figure, deed *prose.Word) bool {
	if _, known := k.told[f.Name]; !known {
		if len(k.told) == mostFindings { // each name costs a reading of the earlier posts
			return false
		}
		k.told[f.Name] = k.stemsAbout(f)
	}
	return retells(k.told[f.Name], deed)
}

func (k *check) stemsAbout(f *prose.Figure) []string {
	var stems []string
	for _, p := range k.post.Earlier {
		if actor := k.cast.Actor(f.Name); actor != nil && actor.PlayedBy(p.Author) {
			stems = append(stems, strings.Fields(words.Stems(p.Prose))...)
		} else if p.Author.GM {
			for _, s := range k.section.Prose().Sentences(p.Prose) {
				if f.IsNamedIn(s.Written) {
					stems = append(stems, strings.Fields(words.Stems(s.Written))...)
				}
			}
		}
	}
	slices.Sort(stems)
	return slices.Compact(stems)
}

// retells reports whether the stems of an earlier post hold the word, in either aspect.
func retells(stems []string, deed *prose.Word) bool {
	const shortestRoot = 4 // letters
	own := []rune(words.Stem(deed.Text))
	return slices.ContainsFunc(stems, func(stem string) bool {
		other := []rune(stem)
		shorter := min(len(own), len(other))
		root := max(shortestRoot, shorter-1)
		return slices.Equal(own, other) || shorter >= root && slices.Equal(own[:root], other[:root])
	})
}
