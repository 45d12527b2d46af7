package game

import "arbiter/internal/msg"

// Codes of findings.
const (
	OutOfTurn        = "out-of-turn"
	IncompleteAttack = "incomplete-attack"
	DecidesOutcome   = "decides-outcome"
	ControlsOther    = "controls-other"
)

// Passage is a player's post, put before the rules of conduct.
type Passage struct {
	Author Author
	// Prose is the author's own text outside tags, as plain lines.
	Prose string
	// Marked are the parts of a post with no tags that may hold an attempt.
	Marked []Marked
	// Rulings answer the post's tags, and HasOrders says that it gives orders to units.
	Rulings   []Ruling
	HasOrders bool
	// Earlier are the posts before it. To retell one of them is no breach.
	Earlier []Passage
	// Tactical is set in a scene that the GM marked so.
	Tactical bool
	// Awaited names those who should have posted first.
	Awaited []string
}

// Finding is a likely breach of a rule of conduct: advice for the GM alone.
type Finding struct {
	Code string `json:"code"`
	// Rule is the rule's id, such as M3.
	Rule string `json:"rule"`
	// Quote is the sentence, as the player wrote it.
	Quote string `json:"quote"`
	// About is whom or what the sentence decides for: a name of the cast, or else the player's word.
	About string `json:"about,omitempty"`
	// Message quotes the sentence and names the rule. Request says to the player what to change.
	Message msg.Text `json:"message"`
	Request msg.Text `json:"request"`
}

// Problem is the finding as a draft lists it.
func (f Finding) Problem(post string) Problem {
	return Problem{Code: f.Code, Post: post, Message: f.Message}
}

// Marked is a part of a post that its author has set apart.
type Marked struct {
	Text string
	// Aside is set for a spoiler or hidden text, and not for bold or colour. Private is set for hidden text.
	Aside, Private bool
}

// Suggestion is an action that an untagged post seems to attempt. Nothing comes of it unless the GM declares its Reading.
type Suggestion struct {
	Reading
	Move          Named
	Target, Skill string
	// Quote is the words that it rests on.
	Quote   string
	Private bool
}
