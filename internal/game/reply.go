package game

import (
	"arbiter/internal/dice"
	"arbiter/internal/msg"
)

// Reply is all that a GM's reply to a round is made from.
type Reply struct {
	Lang  msg.Lang `json:"lang"`
	Round int      `json:"round"`
	// Mark is eight letters and digits by which the reply is known in the topic.
	// Text that is not meant to be posted has none.
	Mark    string    `json:"mark,omitempty"`
	Story   Narration `json:"story,omitzero"`
	Verdict Verdict   `json:"verdict"`
	// Held names the actors whose actions wait for the next round. It is
	// printed, so it leaves out private actions.
	Held []string `json:"held,omitempty"`
	// Amendments correct rulings of earlier rounds.
	Amendments []Amendment `json:"amendments,omitempty"`
	// Tags are the campaign's own, so that the reply tells players what to type.
	Tags TagNames `json:"tags,omitempty"`
	// Proof is nil where the campaign has turned the dice line off.
	Proof *Proof `json:"proof,omitempty"`
}

// Narration is the GM's own words, in Markdown.
type Narration struct {
	Opening string `json:"opening,omitempty"`
	// After holds words to follow a ruling, by its source.
	After   map[string]string `json:"after,omitempty"`
	Closing string            `json:"closing,omitempty"`
	// Instead holds words to stand in place of a ruling's stock sentences, by its source.
	Instead map[string]string `json:"instead,omitempty"`
}

// IsZero reports whether the GM has written nothing.
func (n Narration) IsZero() bool {
	return n.Opening == "" && len(n.After)+len(n.Instead) == 0 && n.Closing == ""
}

// Amendment is a correcting entry in the ledger, with its note to the players.
type Amendment struct {
	// Source and Round name the ruling amended, if it is about one.
	Source  string   `json:"source,omitempty"`
	Round   int      `json:"round,omitempty"`
	Note    string   `json:"note"`
	Effects []Effect `json:"effects,omitempty"`
	// Revokes is set if Effects begin with the reverse of the ruling's own.
	Revokes bool `json:"revokes,omitempty"`
	// Withdraws is the mark of an undone reply that players may have read.
	Withdraws string `json:"withdraws,omitempty"`
}

// Proof is what a reply says so that its dice can be checked.
type Proof struct {
	// Round numbers the key, which is empty until approval spends it.
	Round int      `json:"round"`
	Key   dice.Key `json:"key,omitempty"`
	// NextHash commits to the key of round Round+1.
	NextHash string `json:"next_hash"`
	// Earlier holds spent keys that this reply's rolls use after an undo, by round.
	Earlier map[int]dice.Key `json:"earlier,omitempty"`
}

// Commitment is what the GM puts in the opening post, before anything is rolled.
type Commitment struct {
	Round       int    `json:"round"`
	Hash        string `json:"hash"`
	PrivateHash string `json:"private_hash"`
}

// Reveal holds the keys that an episode gives up when it closes.
type Reveal struct {
	// Keys are those, by round, that were promised but shown in no reply.
	Keys    map[int]dice.Key `json:"keys,omitempty"`
	Private dice.Key         `json:"private"`
}
