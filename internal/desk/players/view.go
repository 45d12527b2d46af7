// Package players is all that the shared pages may know of a campaign. What it
// returns holds no seed, nothing private or unapproved, and no figure of an NPC.
package players

import (
	"context"
	"slices"

	"arbiter/adjudicate"
	"arbiter/internal/desk/access"
	"arbiter/internal/desk/draft"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
	"arbiter/storage"
)

// Service opens the shared pages of one database.
type Service struct {
	Store  *storage.Store
	Drafts *draft.Service
}

// Episode is one that players may look at.
type Episode struct {
	ID    int64
	Title string
}

// View is one episode of a shared campaign, as its players know it.
type View struct {
	Campaign string
	Language msg.Lang
	TagNames game.TagNames
	Book     *adjudicate.Rulebook
	// Episodes are the open ones, the latest first. With none, the table is empty.
	Episodes []Episode
	Episode  int64
	// State has the sheets of those whom players play, and of the others only names.
	State game.State
	// Played are the former, without units, which the Field shows.
	Played []game.Actor
	// Field is nil where there is no battle.
	Field *game.Battle
}

// Open returns the table that a link's secret opens, at the episode asked for or else at the latest.
func (s *Service) Open(ctx context.Context, secret string, episode int64) (View, error) {
	return storage.Get(ctx, s.Store, func(tx *storage.Tx) (t View, err error) {
		c, err := tx.SharedCampaign(secret)
		if err != nil {
			return t, err
		}
		t = View{Campaign: c.Name, Language: c.Settings.Language, TagNames: c.Settings.TagNames}
		if t.Book, err = s.Drafts.RulebookOf(c); err != nil {
			return t, msg.Err("players.no-rules") // its own words would quote the GM's file
		}
		episodes, err := tx.Episodes(c.ID)
		var chosen storage.Episode
		for _, e := range slices.Backward(episodes) {
			if !e.Closed.IsZero() || e.Settings.Unlisted {
				continue
			}
			t.Episodes = append(t.Episodes, Episode{e.ID, e.Name()})
			if chosen.ID == 0 || e.ID == episode {
				chosen = e
			}
		}
		t.Episode = chosen.ID
		if err != nil || chosen.ID == 0 {
			return t, err
		}
		roles, err := access.RolesOf(tx, c, chosen)
		if err != nil {
			return t, err
		}
		state, err := s.Drafts.StateIn(tx, chosen.ID, draft.Public)
		if state.HasBattle() {
			t.Field = t.Book.Field(state).SeenBy(game.Everyone)
		}
		t.seat(state, roles)
		return t, err
	})
}

// seat copies from a public state what players know, so that not even odds can give the rest away.
func (t *View) seat(state game.State, roles access.Roles) {
	t.State = game.State{Scene: state.Scene, Ground: state.Ground, Cast: game.Cast{Places: state.Places}}
	var carried words.Index[bool]
	for _, actor := range state.Actors {
		if actor.Kind == game.Unit && !actor.InBattle() {
			continue
		}
		known := game.Actor{Name: actor.Name, Aliases: actor.Aliases, Kind: actor.Kind}
		if actor.Kind == game.Unit {
			known.Side, known.Sector, known.Tags, known.Players = actor.Side, actor.Sector, actor.Tags, actor.Players
		} else if roles.HasPlayer(actor) {
			known, t.Played = actor, append(t.Played, actor)
		}
		for _, item := range known.Items {
			carried.Add(item, true)
		}
		t.State.Actors = append(t.State.Actors, known)
	}
	for _, item := range state.Items {
		if slices.ContainsFunc(item.Names(), func(name string) bool { return carried.FindWhole(name) != nil }) {
			t.State.Items = append(t.State.Items, item)
		}
	}
	for _, choice := range state.Choices {
		if (game.Cast{Actors: t.Played}).Actor(choice.Actor) != nil {
			t.State.Choices = append(t.State.Choices, choice)
		}
	}
	t.State.Cast = t.Book.Prepare(t.State.Cast)
}

// Accounts lists those who play somebody at the table.
func (t View) Accounts() (accounts []string) {
	for _, actor := range t.State.Actors {
		accounts = append(accounts, actor.Players...)
	}
	slices.Sort(accounts)
	return slices.Compact(accounts)
}
