package moderate

import (
	"slices"
	"time"

	"arbiter/internal/game"
	"arbiter/storage"
)

// seat is a place in an episode's round.
type seat struct {
	game.Author
	// others are the accounts that have sat here by a handover. Their posts count for the seat.
	others []string
	// since is when a handover seated the player, if one did.
	since time.Time
}

// seating passes the seat of one who has handed their actors over to whoever plays them now.
type seating struct {
	// cast has the loans on it.
	cast         game.Cast
	began, now   time.Time
	knownAccount func(string) (game.Author, bool)
}

func newSeating(c storage.Campaign, e storage.Episode, now time.Time, present party) seating {
	return seating{c.Sheets.WithLoans(now), e.Created, now, present.account}
}

func (s seating) seat(players []game.Author) (seats []seat) {
	isSeated := func(account string) bool {
		has := func(p game.Author) bool { return p.Among([]string{account}) }
		return slices.ContainsFunc(players, has) || slices.ContainsFunc(seats, func(taken seat) bool { return has(taken.Author) })
	}
	for _, player := range players {
		own, keepsAny := s.own(player)
		given := slices.DeleteFunc(slices.Clone(s.cast.Actors), func(a game.Actor) bool { return !s.hasGiven(player, a, keepsAny) })
		if keepsAny || len(given) == 0 {
			own.others = slices.DeleteFunc(own.others, isSeated)
			seats = append(seats, own)
		}
		for _, a := range given {
			if len(a.Players) == 0 || isSeated(a.Players[0]) {
				continue
			}
			heir := seat{Author: s.author(a.Players[0]), since: lastChange(a, s.now)}
			if !keepsAny {
				heir.others = player.Accounts
			}
			seats = append(seats, heir)
		}
	}
	return seats
}

// own returns the player's seat, and whether they play anybody.
func (s seating) own(player game.Author) (own seat, playsAny bool) {
	own.Author = player
	for _, a := range s.cast.Actors {
		if !a.PlayedBy(player) {
			continue
		}
		if since := lastChange(a, s.now); !playsAny || since.Before(own.since) {
			own.since = since
		}
		playsAny = true
		if len(a.Handovers) == 0 {
			continue
		}
		for _, account := range a.AllPlayers() {
			own.others = append(own.others, s.author(account).Accounts...)
		}
	}
	return own, playsAny
}

// hasGiven reports whether the actor has gone from the player to another.
// One who still has other actors passes a seat on only for an actor handed over in the course of the episode.
func (s seating) hasGiven(player game.Author, a game.Actor, keepsAny bool) bool {
	if a.PlayedBy(player) || !player.Among(a.AllPlayers()) || a.Has("dead") {
		return false
	}
	h := a.Handed(s.now)
	return !keepsAny || h != nil && player.Among(h.From) && !h.Since.Before(s.began)
}

func (s seating) author(account string) game.Author {
	if known, ok := s.knownAccount(account); ok {
		return known
	}
	return named(account)
}

func named(account string) game.Author {
	return game.Author{Name: account, Accounts: []string{account}}
}

// lastChange is when the actor last changed hands, or the zero time.
func lastChange(a game.Actor, now time.Time) (last time.Time) {
	for _, h := range a.Handovers {
		last = later(last, h.Since)
		if !h.Lasts(now) {
			last = later(last, h.Until)
		}
	}
	return last
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// Expected takes the accounts that would owe a post, and returns those that do after handovers, and those that are away.
func Expected(c storage.Campaign, e storage.Episode, now time.Time, accounts []string) (owing, away []string) {
	var players []game.Author
	for _, account := range accounts {
		players = append(players, named(account))
	}
	for _, seat := range newSeating(c, e, now, party{}).seat(players) {
		if c.Settings.Away.Has(seat.Author, now) {
			away = append(away, seat.Name)
		} else {
			owing = append(owing, seat.Name)
		}
	}
	return owing, away
}
