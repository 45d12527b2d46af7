package conduct

import (
	"slices"
	"strings"

	"arbiter/internal/words"
)

func (k *check) isDead(f *figure) bool {
	actor := k.cast.Actor(f.name)
	return actor != nil && actor.Has("dead")
}

// toldBefore reports whether the figure's own player, or the GM in a sentence about it, has already said as much.
func (k *check) toldBefore(f *figure, deed *token) bool {
	if _, known := k.told[f.name]; !known {
		if len(k.told) == mostFindings { // each name costs a reading of the earlier posts
			return false
		}
		k.told[f.name] = k.stemsAbout(f)
	}
	return retells(k.told[f.name], deed)
}

func (k *check) stemsAbout(f *figure) []string {
	var stems []string
	isName := func(word string) bool {
		return opening(word) == opening(words.Fold(f.name)) && words.Same(word, f.name) || slices.Contains(f.nameWords, word)
	}
	for _, p := range k.post.Earlier {
		if actor := k.cast.Actor(f.name); actor != nil && actor.PlayedBy(p.Author) {
			stems = append(stems, strings.Fields(words.Stems(p.Prose))...)
		} else if p.Author.GM {
			for _, s := range sentences(p.Prose, k.reader.isAside) {
				if slices.ContainsFunc(words.Split(s.written), isName) {
					stems = append(stems, strings.Fields(words.Stems(s.written))...)
				}
			}
		}
	}
	slices.Sort(stems)
	return slices.Compact(stems)
}

// retells reports whether the stems of an earlier post hold the word, in either aspect.
func retells(stems []string, deed *token) bool {
	const shortestRoot = 4 // letters
	own := []rune(words.Stem(deed.text))
	return slices.ContainsFunc(stems, func(stem string) bool {
		other := []rune(stem)
		shorter := min(len(own), len(other))
		root := max(shortestRoot, shorter-1)
		return slices.Equal(own, other) || shorter >= root && slices.Equal(own[:root], other[:root])
	})
}
