package moderate

import (
	"crypto/sha256"
	"encoding/json"
	"weak"

	"arbiter/adjudicate"
	"arbiter/internal/desk/draft"
	"arbiter/internal/game"
)

// readings holds what was found in a round's posts, so that a correction has only its own post read again.
type readings map[readingKey]reading

// readingKey is all that a post's reading depends on.
type readingKey struct {
	book        weak.Pointer[adjudicate.Rulebook] // so that an idle daemon can let it go
	state, post [sha256.Size]byte
	untagged    bool
}

type reading struct {
	findings []game.Finding
	attempts []game.Suggestion
}

// postReader reads the posts of one round. known is what was found the last time, and now what is found this time.
type postReader struct {
	book       *adjudicate.Rulebook
	state      game.State
	digest     [sha256.Size]byte
	known, now readings
}

func (s *Service) readerOf(review draft.Review) (postReader, error) {
	last, _ := s.read.Load(review.Episode.ID)
	known, _ := last.(readings)
	state, err := json.Marshal(review.State)
	return postReader{review.Book, review.State, sha256.Sum256(state), known, readings{}}, err
}

// read reads a post, unless it is among those known. Only an untagged one is searched for attempts.
func (r postReader) read(passage game.Passage, untagged bool) (reading, error) {
	text, err := json.Marshal(passage)
	key := readingKey{weak.Make(r.book), r.digest, sha256.Sum256(text), untagged}
	found, ok := r.known[key]
	switch {
	case ok:
	case untagged:
		found.findings, found.attempts = r.book.Read(r.state, passage)
	default:
		found.findings = r.book.Conduct(r.state, passage)
	}
	r.now[key] = found
	return found, err
}
