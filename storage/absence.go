package storage

import (
	"time"

	"arbiter/internal/game"
)

// Absence is a time in which a player owes no post.
type Absence struct {
	// Player is the name shown, and Accounts all that the player is known by.
	Player   string    `json:"player"`
	Accounts []string  `json:"accounts"`
	Since    time.Time `json:"since"`
	// Until is the moment of return.
	Until time.Time `json:"until"`
}

// Absences are a campaign's, oldest first.
type Absences []Absence

// Between returns the player's first absence that lasts past one time and has begun by another, or nil.
func (all Absences) Between(player game.Author, from, to time.Time) *Absence {
	for i, a := range all {
		if a.Until.After(from) && !a.Since.After(to) && player.Among(a.Accounts) {
			return &all[i]
		}
	}
	return nil
}

// Has reports whether the player is away.
func (all Absences) Has(player game.Author, now time.Time) bool {
	return all.Between(player, now, now) != nil
}

// Lasting lists those that have not ended.
func (all Absences) Lasting(now time.Time) (lasting Absences) {
	for _, a := range all {
		if a.Until.After(now) {
			lasting = append(lasting, a)
		}
	}
	return lasting
}

// CountFrom returns the start of a debt, moved on to the player's return if that came later.
func (all Absences) CountFrom(player game.Author, since, now time.Time) time.Time {
	for _, a := range all {
		if a.Until.After(since) && !a.Until.After(now) && player.Among(a.Accounts) {
			since = a.Until
		}
	}
	return since
}
