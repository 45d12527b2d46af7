package rules

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// Act is one declaration while it is being ruled.
type Act struct {
	game.Declaration
	Book *Book
	// State is the game as the declarations before left it. Change it only by
	// the act's methods; pointers to its actors then show the change at once.
	State *game.State
	// Ruling is what the mechanic fills in: Formula, Total, Against, Damage and the like.
	Ruling *game.Ruling
	Move   *Move
	// Actor is nil for a move made for nobody, and Target when "цель:" names no actor.
	Actor, Target *game.Actor

	// Given, Stats, Modifiers and Rest are the tag's clauses, each in the order written.
	Given     []Given
	Stats     []Stat
	Modifiers []Modifier
	Rest      []string
	// Counted lists the keys of standing modifiers that the mechanic has counted itself.
	Counted []string

	// OddsOnly is set for [шанс] and for a cancelled ruling. Nothing is rolled,
	// and whatever the act changes is thrown away.
	OddsOnly bool

	round    *round
	cup      *dice.Cup
	ranked   []wish
	problems []game.Problem
	// nobody is the refusal to give if the move turns out to need an actor.
	nobody                      error
	decided, modified, endsTurn bool
}

// Line returns the move's text of this key, or else the book's, with {actor},
// {target} and the given placeholders filled in.
func (a *Act) Line(key string, args ...any) msg.Text {
	args = slices.Concat(args, []any{"actor", a.Ruling.Actor, "target", a.Ruling.Target})
	if a.Move != nil {
		if text, ok := a.Move.Texts[key]; ok {
			return text.Fill(args...)
		}
	}
	return a.Book.Text(key, args...)
}

// Say adds a Line to the result that players read.
func (a *Act) Say(key string, args ...any) { a.Tell(a.Line(key, args...)) }

// Tell adds any text to the result, with {actor} and {target} filled in.
func (a *Act) Tell(text msg.Text) {
	if !text.IsZero() {
		a.Ruling.Result = append(a.Ruling.Result, a.fill(text))
	}
}

func (a *Act) fill(text msg.Text) msg.Text {
	return text.Fill("actor", a.Ruling.Actor, "target", a.Ruling.Target)
}

// Prompt adds a Line for the GM alone.
func (a *Act) Prompt(key string, args ...any) {
	a.Ruling.Prompts = append(a.Ruling.Prompts, a.Line(key, args...))
}

// Flag marks the ruling, once.
func (a *Act) Flag(flag string) {
	if !slices.Contains(a.Ruling.Flags, flag) {
		a.Ruling.Flags = append(a.Ruling.Flags, flag)
	}
}

// Claim flags something that has no term of its own, if only a player's word backs it.
func (a *Act) Claim() {
	if !a.Author.GM {
		a.Flag(game.Claimed)
	}
}

// refusal is a problem on its way out of a mechanic.
type refusal struct{ game.Problem }

func (r refusal) Error() string { return r.Message.In(msg.EN) }

// Refuse returns the error that refuses the act. The key is the problem's
// code, and names the Line that gives the reason.
func (a *Act) Refuse(key string, args ...any) error {
	return a.RefuseWith(key, a.Line(key, args...), nil)
}

// RefuseWith is Refuse with any text, and a reading for the GM to accept, if there is one.
func (a *Act) RefuseWith(code string, text msg.Text, suggestion *game.Reading) error {
	return refusal{a.problem(code, text, suggestion)}
}

// Doubt reports a problem with an act that is ruled all the same.
func (a *Act) Doubt(code string, text msg.Text, suggestion *game.Reading) {
	a.problems = append(a.problems, a.problem(code, text, suggestion))
}

func (a *Act) problem(code string, text msg.Text, suggestion *game.Reading) game.Problem {
	return game.Problem{Code: code, Source: a.Source, Post: a.Post, Message: text, Suggestion: suggestion, Private: a.Private}
}

// Reword returns the tag with its last written replaced, or nil if there is nothing to put in its place.
func (a *Act) Reword(written, replacement string) *game.Reading {
	at := strings.LastIndex(a.Text, written)
	if replacement == "" || at < 0 {
		return nil
	}
	reading := a.Reading
	reading.Text = a.Text[:at] + replacement + a.Text[at+len(written):]
	return &reading
}

// Without returns the tag without one of its clauses.
func (a *Act) Without(piece string) *game.Reading {
	pieces := a.split(a.Text)
	at := slices.Index(pieces, piece)
	if at < 0 || len(pieces) == 1 {
		return nil
	}
	reading := a.Reading
	reading.Text = strings.Join(slices.Delete(pieces, at, at+1), "; ")
	return &reading
}

// Hint adds to a message what was probably meant, if anything.
func Hint(text msg.Text, near string) msg.Text {
	if near == "" {
		return text
	}
	return msg.T("rules.hint", "text", text, "near", near)
}

// Lang is the language that the tag is written in, for suggestions.
func (a *Act) Lang() msg.Lang {
	if i := strings.IndexFunc(a.Text, unicode.IsLetter); i >= 0 && a.Text[i] < unicode.MaxASCII {
		return msg.EN
	}
	return msg.RU
}

// SortedKeys lists a map's keys in order, so that a ruling comes out the same each time.
func SortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
