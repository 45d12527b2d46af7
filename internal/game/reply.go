package game

import (
	"time"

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
	// Compact tells each ruling in a line or two, and folds the working away.
	Compact bool `json:"compact,omitempty"`
	// MapGrid adds a battle's map, as text.
	MapGrid bool `json:"map_grid,omitempty"`
	// Veil is set if NPCs' numbers are the GM's. Veiled puts Wounds in its place.
	Veil   Veil    `json:"veil,omitempty"`
	Wounds []Wound `json:"wounds,omitempty"`
	// Unread are the players' tags that got no ruling.
	Unread []Unread `json:"unread,omitempty"`
	// Waiting are the players' choices and calls of earlier rounds that this one leaves open.
	Waiting []Choice `json:"waiting,omitempty"`
	// Status is nil unless the campaign asks for it.
	Status *Status `json:"status,omitempty"`
}

// Unread tells a player that a tag was not ruled. It holds only what players know.
type Unread struct {
	Post string `json:"post,omitempty"`
	// Who is the character, or failing that the account.
	Who     msg.Text `json:"who"`
	Written string   `json:"written"`
	Why     msg.Text `json:"why"`
	// Likely is the nearest wording that would be read, if there is one.
	Likely  string `json:"likely,omitempty"`
	Private bool   `json:"private,omitempty"`
}

// Status is how things stand after a round, as players know it.
type Status struct {
	Characters []Vitals `json:"characters,omitempty"`
	// Choices are all those open to players, calls included.
	Choices []Choice `json:"choices,omitempty"`
	// Awaited names the accounts that owe a post.
	Awaited []string `json:"awaited,omitempty"`
	// Hours run from approval, which sets Until. Under strict turns Until is known before, and Hours is 0.
	Hours int       `json:"hours,omitempty"`
	Until time.Time `json:"until,omitzero"`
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
