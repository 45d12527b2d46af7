package storage

import (
	"time"

	"arbiter/internal/msg"
)

// SendStage is how far one part of a reply has got.
type SendStage string

// Stages.
const (
	// Unsent is certainly not on the forum.
	Unsent SendStage = ""
	// InFlight is stored before the form leaves, and stays if no clear answer comes.
	InFlight SendStage = "in-flight"
	// Taken was accepted by the forum, and has not been seen in the topic.
	Taken SendStage = "taken"
	// Stopped waits for the GM.
	Stopped SendStage = "stopped"
)

// Sending is how far an approved reply has got. Its zero value is one not yet begun.
type Sending struct {
	// Parts are the posts to send. They never change once one may be on the forum.
	Parts []string `json:"parts,omitempty"`
	// Left is set once any part may have reached the forum.
	Left bool `json:"left,omitempty"`
	// ByHand is set if the GM has taken the reply out of the queue.
	ByHand bool `json:"by_hand,omitempty"`
	Attempt
}

// Attempt is the sending of one part.
type Attempt struct {
	// Part counts from 1.
	Part  int       `json:"part,omitempty"`
	Stage SendStage `json:"stage,omitempty"`
	Sent  time.Time `json:"sent,omitzero"`
	// Topic is the key of the topic that it was sent to.
	Topic string `json:"topic,omitempty"`
	// Unanswered counts the times that it was sent and no clear answer came.
	Unanswered int `json:"unanswered,omitempty"`
	// Ordered is set if the GM has said to send it, whatever the doubts.
	Ordered bool     `json:"ordered,omitempty"`
	Why     msg.Text `json:"why,omitzero"`
}

// Sending returns how far a draft's reply has got.
func (tx *Tx) Sending(draft int64) (Sending, error) {
	return one(tx, fromJSON[Sending], nil, `SELECT sending FROM sendings WHERE draft = ?`, draft)
}

// SaveSending stores how far a draft's reply has got.
func (tx *Tx) SaveSending(draft int64, s Sending) error {
	return tx.exec(`INSERT OR REPLACE INTO sendings (draft, sending) VALUES (?, ?)`, draft, asJSON{s})
}

// Outlet is what Arbiter has learnt about posting to a board.
type Outlet struct {
	// Since is when publishing was first seen to be on; zero while it is off.
	Since time.Time `json:"since,omitzero"`
	// Accounts are those that Arbiter has posted as: names, or "#" and a forum id.
	Accounts []string `json:"accounts,omitempty"`
	// Interval is the pause that it wants between posts, and Next when it will take another.
	Interval time.Duration `json:"interval,omitempty"`
	Next     time.Time     `json:"next,omitzero"`
	// Limit is the longest post that it takes. It holds while the GM's own setting is LimitOver.
	Limit     int `json:"limit,omitempty"`
	LimitOver int `json:"limit_over,omitempty"`
	// Moderated is set if the last post that it accepted did not show at once.
	Moderated bool `json:"moderated,omitempty"`
}

// Outlet returns what is known about posting to a board.
func (tx *Tx) Outlet(board string) (Outlet, error) {
	return one(tx, fromJSON[Outlet], nil, `SELECT outlet FROM outlets WHERE board = ?`, board)
}

// SaveOutlet stores what is known about posting to a board.
func (tx *Tx) SaveOutlet(board string, o Outlet) error {
	return tx.exec(`INSERT OR REPLACE INTO outlets (board, outlet) VALUES (?, ?)`, board, asJSON{o})
}
