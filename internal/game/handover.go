package game

import (
	"slices"
	"time"
)

// Handover is an actor's passing to another player. One for good changes the sheet's players; a loan lies over them.
type Handover struct {
	// From are the players that the sheet had, and To the account that took over.
	From  []string  `json:"from,omitempty"`
	To    string    `json:"to"`
	Since time.Time `json:"since"`
	// Until is when a loan runs out, or when either kind was taken back.
	Until   time.Time `json:"until,omitzero"`
	ForGood bool      `json:"for_good,omitempty"`
}

// Lasts reports whether it has neither run out nor been taken back.
func (h Handover) Lasts(now time.Time) bool { return h.Until.IsZero() || now.Before(h.Until) }

// PlayersAt returns who played the actor at a time in the past.
// A post of the very second of a change counts as written before it.
func (a Actor) PlayersAt(t time.Time) []string {
	players := a.Players
	var next time.Time // the first change from then on tells who had played until it
	before := func(change time.Time, were []string) {
		if !change.Before(t) && (next.IsZero() || change.Before(next)) {
			players, next = were, change
		}
	}
	for _, h := range a.Handovers {
		if !h.ForGood && t.After(h.Since) && !t.After(h.Until) {
			return []string{h.To}
		}
		before(h.Since, h.From)
		if h.ForGood {
			before(h.Until, []string{h.To})
		}
	}
	return players
}

// AllPlayers lists everyone who plays the actor or ever did by a handover.
func (a Actor) AllPlayers() []string { return a.PlayersSince(time.Time{}) }

// PlayersSince lists everyone who plays the actor, or has at some time since then.
func (a Actor) PlayersSince(then time.Time) []string {
	players := a.Players
	for _, h := range a.Handovers {
		if h.Lasts(then) {
			players = union(players, []string{h.To})
		}
		if !h.Since.Before(then) || h.Lasts(then) && !h.ForGood {
			players = union(players, h.From)
		}
	}
	return players
}

// Handed returns the handover that is in force, or nil.
func (a Actor) Handed(now time.Time) *Handover {
	for i, h := range slices.Backward(a.Handovers) {
		if h.Lasts(now) && (!h.ForGood || slices.Equal(a.Players, []string{h.To})) {
			return &a.Handovers[i]
		}
	}
	return nil
}

// HasHandovers reports whether any actor has ever changed hands.
func (c Cast) HasHandovers() bool {
	return slices.ContainsFunc(c.Actors, func(a Actor) bool { return len(a.Handovers) > 0 })
}

// WithLoans returns the cast with each actor who is on loan played by the borrower.
func (c Cast) WithLoans(now time.Time) Cast {
	if !c.HasHandovers() {
		return c
	}
	c.Actors = slices.Clone(c.Actors)
	for i, a := range c.Actors {
		if h := a.Handed(now); h != nil {
			c.Actors[i].Players = []string{h.To}
		}
	}
	return c
}
