package game

import (
	"time"

	"arbiter/internal/msg"
)

// DebtList is what players are told of who owes a post.
type DebtList struct {
	Lang    msg.Lang
	Made    time.Time
	Debtors []Debtor
	Away    []msg.Text
}

// Debtor is a player or the GM, with the topics that wait for them.
type Debtor struct {
	Name   string
	Topics []OwedTopic
}

// OwedTopic is a topic, with words on since when it has waited.
type OwedTopic struct {
	Title, URL string
	When       msg.Text
}
