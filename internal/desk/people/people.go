// Package people keeps a campaign's players: who is away, who plays whose character, and who owes a post.
package people

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"arbiter/internal/desk/boards"
	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/moderate"
	"arbiter/internal/desk/roster"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
	"arbiter/storage"
)

// Service works on the players of one database.
type Service struct {
	Store      *storage.Store
	Drafts     *draft.Service
	Moderation *moderate.Service
	Boards     *boards.Service
}

// table is a campaign within one transaction.
type table struct {
	storage.Campaign
	tx   *storage.Tx
	zone *time.Location
}

func (s *Service) open(tx *storage.Tx, campaign int64) (*table, error) {
	c, campaignErr := tx.Campaign(campaign)
	zone, err := s.Boards.CampaignZoneIn(tx, campaign)
	return &table{c, tx, zone}, errors.Join(campaignErr, err)
}

// change stores what work makes of a campaign, and brings its open drafts in line.
func (s *Service) change(ctx context.Context, campaign int64, work func(*table) error) error {
	return s.Store.Plan(ctx, func(tx *storage.Tx) error {
		t, err := s.open(tx, campaign)
		if err != nil {
			return err
		}
		if err := work(t); err != nil {
			return err
		}
		return s.Drafts.SaveCampaignIn(tx, &t.Campaign)
	})
}

// Overview is how a campaign's players stand. Its times are in the board's zone.
type Overview struct {
	Now time.Time
	// Players are the accounts on its sheets and in its open episodes.
	Players []string
	Away    storage.Absences
	Handed  []Handed
}

// Handed is an actor in another player's hands.
type Handed struct {
	Actor game.Actor
	game.Handover
}

// Text says who has the actor, and for how long.
func (h Handed) Text() msg.Text {
	key := "people.lent"
	if h.ForGood {
		key = "people.given"
	}
	text := msg.T(key, "actor", h.Actor.Name, "to", h.To, "day", msg.LastDay(h.Until))
	if len(h.From) == 0 {
		return text
	}
	return msg.T("people.instead-of", "what", text, "from", strings.Join(h.From, ", "))
}

// Overview tells who is away, and which actors are handed over.
func (s *Service) Overview(ctx context.Context, campaign int64) (Overview, error) {
	return storage.Get(ctx, s.Store, func(tx *storage.Tx) (o Overview, err error) {
		t, err := s.open(tx, campaign)
		if err != nil {
			return o, err
		}
		o.Now, o.Away = tx.Now.In(t.zone), t.away()
		for _, actor := range t.Sheets.Actors {
			if h := t.handed(actor); h != nil {
				o.Handed = append(o.Handed, *h)
			}
		}
		players, err := t.players()
		o.Players = namesOf(players)
		return o, err
	})
}

func (t *table) handed(actor game.Actor) *Handed {
	h := actor.Handed(t.tx.Now)
	if h == nil {
		return nil
	}
	handed := &Handed{actor, *h}
	handed.Since, handed.Until = h.Since.In(t.zone), h.Until.In(t.zone)
	return handed
}

func (t *table) away() storage.Absences {
	away := t.Settings.Away.Lasting(t.tx.Now)
	for i, a := range away {
		away[i].Since, away[i].Until = a.Since.In(t.zone), a.Until.In(t.zone)
	}
	return away
}

// players lists those who write in an open episode, and then those who are only on a sheet.
func (t *table) players() (players []game.Author, err error) {
	add := func(player game.Author) {
		if !slices.ContainsFunc(players, func(known game.Author) bool { return known.Among([]string{player.Name}) }) {
			players = append(players, player)
		}
	}
	episodes, err := t.tx.Episodes(t.ID)
	for _, e := range slices.DeleteFunc(episodes, isClosed) {
		posters, err := draft.AuthorsIn(t.tx, t.Campaign, e).Players()
		if err != nil {
			return nil, err
		}
		for _, poster := range posters {
			add(poster)
		}
	}
	for _, actor := range t.Sheets.WithLoans(t.tx.Now).Actors {
		for _, account := range actor.AllPlayers() {
			add(game.Author{Name: account, Accounts: []string{account}})
		}
	}
	slices.SortFunc(players, func(a, b game.Author) int { return strings.Compare(words.Fold(a.Name), words.Fold(b.Name)) })
	return players, err
}

func isClosed(e storage.Episode) bool { return !e.Closed.IsZero() }

func namesOf(players []game.Author) (names []string) {
	for _, player := range players {
		names = append(names, player.Name)
	}
	return names
}

// player takes an account, or the name of a character that has one player.
func (t *table) player(written string) (game.Author, error) {
	written = strings.TrimPrefix(strings.TrimSpace(written), "@")
	players, err := t.players()
	if err != nil {
		return game.Author{}, err
	}
	accounts := []string{written}
	if actor, err := t.actor(written); err == nil && len(actor.Players) == 1 {
		accounts = append(accounts, actor.Players[0])
	}
	for _, account := range accounts {
		for _, player := range players {
			if player.Among([]string{account}) || player.Name == account {
				return player, nil
			}
		}
	}
	return game.Author{}, msg.Err("people.no-player", "name", written, "names", strings.Join(namesOf(players), ", "))
}

// actor finds a sheet by its id, its name or a part of its name.
func (t *table) actor(written string) (*game.Actor, error) {
	if actor := cmp.Or(t.Sheets.ActorByID(written), t.Sheets.Actor(written)); actor != nil {
		return actor, nil
	}
	switch found := roster.Names(game.Cast{Actors: t.Sheets.Actors}).Find(written); len(found) {
	case 0:
		return nil, msg.Err("people.no-actor", "name", written, "cause", storage.ErrNotFound)
	case 1:
		return t.Sheets.Actor(found[0]), nil
	default:
		return nil, msg.Err("moderate.ambiguous", "name", written, "names", strings.Join(found, ", "))
	}
}

// endOf returns the midnight that ends a day, in the board's zone.
func (t *table) endOf(written string) (time.Time, error) {
	for _, layout := range []string{time.DateOnly, "2.1.2006"} {
		day, err := time.ParseInLocation(layout, strings.TrimSpace(written), t.zone)
		if err != nil {
			continue
		}
		end := day.AddDate(0, 0, 1)
		if !end.After(t.tx.Now) {
			return end, msg.Err("people.past-day", "day", msg.Day(day), "now", msg.Moment(t.tx.Now.In(t.zone)))
		}
		if end.Year() > 9000 { // a later time cannot be stored in every zone
			break
		}
		return end.UTC(), nil
	}
	return time.Time{}, msg.Err("people.bad-day", "day", written, "example", msg.Day(t.tx.Now.In(t.zone).AddDate(0, 0, 7)))
}
