package moderate

import (
	"crypto/sha256"
	"encoding/json"

	"arbiter/adjudicate"
	"arbiter/internal/game"
)

// readings holds what was found in a round's posts, so that a correction has only its own post read again.
type readings map[reading][]game.Finding

// reading is all that a post's findings depend on.
type reading struct {
	book   *adjudicate.Rulebook
	digest [sha256.Size]byte
}

// conduct reads a post, unless it is among those known, and notes what it found.
func (at *episodeTx) conduct(passage game.Passage, known, now readings) ([]game.Finding, error) {
	text, err := json.Marshal([]any{at.review.State.Cast, passage})
	key := reading{at.review.Book, sha256.Sum256(text)}
	found, ok := known[key]
	if !ok {
		found = at.review.Book.Conduct(at.review.State, passage)
	}
	now[key] = found
	return found, err
}
