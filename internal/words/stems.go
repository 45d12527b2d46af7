package words

import (
	"hash/maphash"
	"strings"
	"sync/atomic"
)

// recentPieces is to the pieces between a text's spaces what recentStems is to words.
var recentPieces [1 << 16]atomic.Pointer[stemmed]

// Stems returns the Stem of each word that Split finds, a space apart. It is
// several times faster on long texts, since it folds a common word only once.
func Stems(text string) string {
	var out strings.Builder
	out.Grow(len(text))
	for piece := range strings.FieldsFuncSeq(text, partsPieces) {
		if stems := pieceStems(piece); stems != "" {
			out.WriteString(stems)
			out.WriteByte(' ')
		}
	}
	return strings.TrimSuffix(out.String(), " ")
}

func partsPieces(r rune) bool {
	return r == ' ' || r == '\n' || r == ',' || r == '.' || r == '!' || r == '?'
}

func pieceStems(piece string) string {
	slot := &recentPieces[maphash.String(slotSeed, piece)%uint64(len(recentPieces))]
	if known := slot.Load(); known != nil && known.word == piece {
		return known.stem
	}
	piece = strings.Clone(piece) // or the slot would keep the whole post alive
	stems := Split(piece)
	for i, word := range stems {
		if stems[i] = Fold(word); len(word) <= longestStemmed {
			stems[i] = snowball(stems[i])
		}
	}
	found := &stemmed{piece, strings.Join(stems, " ")}
	if len(piece) <= longestStemmed {
		slot.Store(found)
	}
	return found.stem
}
