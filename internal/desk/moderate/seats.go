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
	cast       game.Cast
	began, now time.Time
	present    party
}

func newSeating(c storage.Campaign, e storage.Episode, now time.Time, present party) seating {
	return seating{c.Sheets.WithLoans(now), e.Created, now, present}
}

func (s seating) seat(players []game.Author) (seats []seat, err error) {
	isSeated := func(account string) bool {
		has := func(p game.Author) bool { return p.Among([]string{account}) }
		return slices.ContainsFunc(players, has) || slices.ContainsFunc(seats, func(taken seat) bool { return has(taken.Author) })
	}
	for _, player := range players {
		own, keepsAny := s.own(player)
		given, err := s.given(player, keepsAny)
		if err != nil {
			return nil, err
		}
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
	return seats, nil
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

// given lists the actors with which a player's seat passes on: those handed away in the course of the episode.
// One who has no actor, and handed none away, has the seat for an actor since returned, or given up earlier.
// If they have written here, it is only for one that they had at the time.
func (s seating) given(player game.Author, keepsAny bool) ([]game.Actor, error) {
	var handed, former []game.Actor
	handsAway := func(h game.Handover) bool { return h.Lasts(s.now) && player.Among(h.From) && !h.Since.Before(s.began) }
	for _, a := range s.cast.Actors {
		switch {
		case a.PlayedBy(player) || a.Has("dead"):
		case slices.ContainsFunc(a.Handovers, handsAway):
			handed = append(handed, a)
		case player.Among(a.AllPlayers()):
			former = append(former, a)
		}
	}
	if keepsAny || handed != nil || former == nil {
		return handed, nil
	}
	written, err := s.present.timesOf(player)
	return slices.DeleteFunc(former, func(a game.Actor) bool {
		return written != nil && !slices.ContainsFunc(written, func(t time.Time) bool { return player.Among(a.PlayersAt(t)) })
	}), err
}

func (s seating) author(account string) game.Author {
	if known, ok := s.present.account(account); ok {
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
