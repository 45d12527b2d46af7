package game

import "arbiter/internal/msg"

// A call for a roll waits among the pending choices. It has no options: the actor's next action of its Move answers it.
const (
	callKind = "call"
	callText = "text"
)

// NewCall returns the GM's call on an actor for an action, given as the words of its tag.
func NewCall(actor, move, text string) Choice {
	return Choice{Kind: callKind, Actor: actor, Move: move, Prompt: msg.Raw(text), Names: map[string]string{callText: text}}
}

// IsCall reports whether the choice is a call for a roll.
func (c Choice) IsCall() bool { return c.Kind == callKind && len(c.Options) == 0 }

// Called returns the tag that answers a call.
func (c Choice) Called() Reading {
	return Reading{Kind: ActionTag, Actor: c.Actor, Text: c.Names[callText]}
}
