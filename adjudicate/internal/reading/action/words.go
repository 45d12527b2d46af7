package action

import (
	"slices"
	"strings"
	"unicode"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// Words are the words of a tag, with all that they may name.
type Words struct {
	game.Declaration
	Cast

	// Actor is who acts. If it is nil, Nobody is the refusal to give to a move that needs one.
	Actor  *game.Actor
	Nobody error
	// ActorName is how the ruling names whoever acts.
	ActorName string
	// Aim names the one of several targets that is read as the target. Left out, it is the first.
	Aim string
	// Present tells who takes part in the episode. Left out, everyone does.
	Present func(game.Actor) bool
	// Move and Said, the tag's description, are empty until they have been read.
	Move *rulebook.Move
	Said string
}

// Refusal is the error that stops a tag from being ruled.
type Refusal struct{ game.Problem }

func (r Refusal) Error() string { return r.Message.In(msg.EN) }

// Refuse returns the Refusal of the tag, with a reading for the GM to accept if there is one.
func (w Words) Refuse(code string, text msg.Text, suggestion *game.Reading) error {
	return Refusal{w.Problem(code, text, suggestion)}
}

// Problem reports something that is wrong with the tag.
func (w Words) Problem(code string, text msg.Text, suggestion *game.Reading) game.Problem {
	return game.Problem{Code: code, Source: w.Source, Post: w.Post, Message: text, Suggestion: suggestion, Private: w.Private}
}

func (w Words) tooManyClauses() error {
	return w.Refuse("too-many-clauses", msg.T("rules.too-many-clauses", "most", maxClauses), nil)
}

// Reword returns the tag with its last written replaced, or nil if there is nothing to put in its place.
func (w Words) Reword(written, replacement string) *game.Reading {
	at := strings.LastIndex(w.Text, written)
	if replacement == "" || at < 0 {
		return nil
	}
	reading := w.Reading
	reading.Text = w.Text[:at] + replacement + w.Text[at+len(written):]
	return &reading
}

// Without returns the tag without one of its clauses.
func (w Words) Without(clause string) *game.Reading {
	pieces := phrase.Pieces(w.Text)
	at := slices.Index(pieces, clause)
	if at < 0 {
		at = slices.IndexFunc(pieces, func(piece string) bool { return strings.Contains(piece, clause) })
	}
	if at < 0 || len(pieces) == 1 && pieces[0] == clause {
		return nil
	}
	before, after, _ := strings.Cut(pieces[at], clause)
	if before = strings.TrimRight(before, " ,+—–"); strings.HasSuffix(before, "(") && strings.HasPrefix(after, ")") {
		before, after = strings.TrimRight(before, " ("), after[1:]
	}
	pieces[at] = strings.Trim(before+after, " ,:")
	reading := w.Reading
	reading.Text = strings.Join(msg.NonEmpty(pieces...), "; ")
	return &reading
}

// Lang is the language that the tag is written in, for suggestions.
func (w Words) Lang() msg.Lang {
	if i := strings.IndexFunc(w.Text, unicode.IsLetter); i >= 0 && w.Text[i] < unicode.MaxASCII {
		return msg.EN
	}
	return msg.RU
}
