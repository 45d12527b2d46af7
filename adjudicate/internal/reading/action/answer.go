package action

import (
	"slices"
	"strings"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/internal/game"
)

// Answer is a [выбор] tag as it has been read.
type Answer struct {
	// Wishes are the options that the writer wants, best first.
	Wishes []string
	// Only is the id of the one choice that the tag answers, as in "p12.1/harm: …", or else empty.
	Only string
}

// ReadAnswer reads a tag that answers pending choices. Its error is a Refusal.
func ReadAnswer(tag Words) (Answer, error) {
	text, only := tag.Text, ""
	if key, rest, ok := strings.Cut(text, ":"); ok {
		if slices.ContainsFunc(tag.State.Choices, func(c game.Choice) bool { return c.ID == phrase.Trim(key) }) {
			text, only = rest, phrase.Trim(key)
		} else if tag.Book.Names.Clauses.FindWhole(key) != nil {
			text = rest
		}
	}
	pieces := phrase.SplitList(strings.Join(phrase.Pieces(text), ","))
	if len(pieces) > maxClauses {
		return Answer{}, tag.tooManyClauses()
	}
	wishes := tag.wishList()
	for _, piece := range pieces {
		wishes.add(piece)
	}
	return Answer{Wishes: wishes.ranked, Only: only}, nil
}
