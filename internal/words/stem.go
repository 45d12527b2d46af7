package words

import (
	"hash/maphash"
	"strings"
	"sync/atomic"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"github.com/blevesearch/snowballstem/russian"
)

// longestStemmed is in bytes. Nothing longer is a word, or worth remembering.
const longestStemmed = 80

type stemmed struct{ word, stem string }

// recentStems spares Snowball nearly all of a long text, in bounded memory:
// a word takes the slot of whichever was there before it.
var (
	recentStems [1 << 16]atomic.Pointer[stemmed]
	slotSeed    = maphash.MakeSeed()
)

// Stem returns the folded word's Snowball stem, Russian or English by its
// alphabet. It suits running text; names need Same or an Index, because the
// stems of Иван and Ивану differ.
func Stem(word string) string {
	if len(word) > longestStemmed {
		return Fold(word)
	}
	slot := &recentStems[maphash.String(slotSeed, word)%uint64(len(recentStems))]
	if known := slot.Load(); known != nil && known.word == word {
		return known.stem
	}
	word = strings.Clone(word) // or the slot would keep the whole post alive
	found := &stemmed{word, snowball(Fold(word))}
	slot.Store(found)
	return found.stem
}

func snowball(word string) string {
	env := snowballstem.NewEnv(word)
	if IsRussian(word) {
		russian.Stem(env)
	} else {
		english.Stem(env)
	}
	return env.Current()
}
