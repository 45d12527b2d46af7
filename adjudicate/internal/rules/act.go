// Package rules is the kit that mechanics are written on. It does once what every game needs: it
// applies the GM's corrections, rolls, keeps choices and records effects. A mechanic is handed an
// Act for each declaration and fills in its ruling.
package rules

import (
	"slices"

	"arbiter/adjudicate/internal/reading/action"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// Act is one declaration while it is being ruled.
type Act struct {
	game.Declaration
	// System holds the mechanics, and Book is its rulebook.
	System System
	Book   *rulebook.Book
	// State is the game as the declarations before left it. Change it only by
	// the act's methods; pointers to its actors then show the change at once.
	State *game.State
	// Ruling is what the mechanic fills in: Formula, Total, Against, Damage and the like.
	Ruling *game.Ruling
	Move   *rulebook.Move
	// Actor is nil for a move made for nobody, and Target when "цель:" names no actor.
	Actor, Target *game.Actor

	// Cast finds actors, items and values by name.
	Cast action.Cast
	action.Clauses
	// Counted lists the keys of standing modifiers that the mechanic has counted itself.
	Counted []string

	// OddsOnly is set for [шанс] and for a cancelled ruling. Nothing is rolled,
	// and whatever the act changes is thrown away.
	OddsOnly bool

	round *round
	// member is set for one of the rulings of a declaration for a group.
	member   step
	cup      *dice.Cup
	ranked   []wish
	problems []game.Problem
	// nobody is the refusal to give if the move turns out to need an actor.
	nobody                      error
	decided, modified, endsTurn bool
	// free is set for an act that is not the actor's own doing, and so takes no turn and is no retry.
	free bool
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
func (a *Act) Prompt(key string, args ...any) { a.Remind(a.Line(key, args...)) }

// Remind is Prompt for any text.
func (a *Act) Remind(text msg.Text) { a.Ruling.Prompts = append(a.Ruling.Prompts, text) }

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

// Refuse returns the error that refuses the act. The key is the problem's code, and names the Line
// that gives the reason. The line "KEY-prompt", if there is one, is added for the GM alone.
func (a *Act) Refuse(key string, args ...any) error {
	var prompt msg.Text
	if a.hasLine(key + "-prompt") {
		prompt = a.Line(key+"-prompt", args...)
	}
	return a.RefusePrompting(key, a.Line(key, args...), prompt, nil)
}

// RefusePrompting is RefuseWith with words for the GM alone after the text.
func (a *Act) RefusePrompting(code string, text, prompt msg.Text, suggestion *game.Reading) error {
	return action.Refusal{Problem: a.Words().Problem(code, text, suggestion).Prompting(prompt)}
}

// RefuseWith is Refuse with any text, and a reading for the GM to accept, if there is one.
func (a *Act) RefuseWith(code string, text msg.Text, suggestion *game.Reading) error {
	return a.Words().Refuse(code, text, suggestion)
}

// Doubt reports a problem with an act that is ruled all the same.
func (a *Act) Doubt(code string, text msg.Text, suggestion *game.Reading) {
	a.problems = append(a.problems, a.Words().Problem(code, text, suggestion))
}

// DoubtWeapon is for a mechanic that has picked a weapon since no clause names
// one. It tells the GM, once, if the tag's description seems to speak of another.
func (a *Act) DoubtWeapon(counted msg.Text) {
	doubted := slices.ContainsFunc(a.problems, func(p game.Problem) bool { return p.Code == action.UnknownWeapon })
	if doubted || a.Has("weapon") {
		return
	}
	if doubt, ok := a.Words().OtherWeapon(counted); ok {
		a.problems = append(a.problems, doubt)
	}
}

// Words returns the tag's words, for a mechanic that reads more of them or suggests others.
func (a *Act) Words() action.Words {
	return action.Words{
		Declaration: a.Declaration, Cast: a.Cast,
		Actor: a.Actor, Nobody: a.nobody, ActorName: a.Ruling.Actor,
		Move: a.Move, Said: a.Ruling.Said, Aim: a.member.target, Present: a.round.Present,
	}
}
