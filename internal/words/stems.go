package words

import (
	"hash/maphash"
	"strings"
	"sync"
)

// pieceSlot remembers the stems of one piece of text between spaces. It fills one
// cache line, because looking slots up is most of the cost of a long text.
type pieceSlot struct {
	pieceEnd, stemsEnd uint8
	bytes              [62]byte
}

type pieceTable [1 << 16]pieceSlot

// pieceTables are pooled so that an idle process holds none.
var pieceTables = sync.Pool{New: func() any { return new(pieceTable) }}

// Stems returns the Stem of each word that Split finds, a space apart. It is
// several times faster on long texts, since it folds a common word only once.
func Stems(text string) string {
	table := pieceTables.Get().(*pieceTable)
	defer pieceTables.Put(table)
	var out strings.Builder
	out.Grow(len(text))
	for text != "" {
		end := 0
		for end < len(text) && !partsPieces(text[end]) {
			end++
		}
		if end > 0 {
			if stems := table.stems(text[:end]); len(stems) > 0 {
				out.Write(stems)
				out.WriteByte(' ')
			}
		}
		text = text[min(end+1, len(text)):]
	}
	return strings.TrimSuffix(out.String(), " ")
}

func partsPieces(b byte) bool {
	return b <= '?' && (b == ' ' || b == '\n' || b == ',' || b == '.' || b == '!' || b == '?')
}

// stems returns a buffer that its next call overwrites.
func (t *pieceTable) stems(piece string) []byte {
	slot := &t[maphash.String(slotSeed, piece)%uint64(len(t))]
	if string(slot.bytes[:slot.pieceEnd]) == piece {
		return slot.bytes[slot.pieceEnd:slot.stemsEnd]
	}
	stems := stemPiece(piece)
	if len(piece)+len(stems) > len(slot.bytes) {
		return []byte(stems)
	}
	slot.pieceEnd = uint8(copy(slot.bytes[:], piece))
	slot.stemsEnd = slot.pieceEnd + uint8(copy(slot.bytes[slot.pieceEnd:], stems))
	return slot.bytes[slot.pieceEnd:slot.stemsEnd]
}

func stemPiece(piece string) string {
	if len(piece) <= longestStemmed && isFolded(piece) {
		return snowball(piece)
	}
	words := Split(piece)
	for i, word := range words {
		words[i] = Fold(word)
		if len(word) <= longestStemmed {
			words[i] = snowball(words[i])
		}
	}
	return strings.Join(words, " ")
}
