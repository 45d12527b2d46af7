package draft

import (
	"context"
	"slices"

	"arbiter/internal/desk/roster"
	"arbiter/internal/game"
	"arbiter/storage"
)

// View says whether a state is shown whole, or only as players know it.
type View bool

// Views.
const (
	Whole View = false
	// Public leaves out private effects, and actors and places that are hidden.
	Public View = true
)

// State returns an episode as approval has left it: the sheets with its ledger on top.
func (s *Service) State(ctx context.Context, episode int64, view View) (game.State, error) {
	return storage.Get(ctx, s.store, func(tx *storage.Tx) (game.State, error) { return s.StateIn(tx, episode, view) })
}

// StateIn is State within the caller's transaction.
func (s *Service) StateIn(tx *storage.Tx, episode int64, view View) (game.State, error) {
	r, err := s.load(tx, episode)
	if err != nil {
		return game.State{}, err
	}
	return r.state(view)
}

func (r *round) state(view View) (game.State, error) {
	if final := r.episode.Play.Final; final != nil {
		if view == Public {
			return final.Public, nil
		}
		return final.Whole, nil
	}
	standing, err := r.tx.Standing(r.episode.ID)
	state := game.State{Cast: r.book.Prepare(r.campaign.Sheets.Clone())}
	if view == Whole {
		state.Apply(standing.Whole...)
		return state, err
	}
	whole := state.Clone()
	whole.Apply(standing.Whole...)
	state.Apply(standing.Public...)
	state.Actors = slices.DeleteFunc(state.Actors, func(a game.Actor) bool {
		truth := whole.Actor(a.Name)
		return truth != nil && truth.Has(game.Hidden)
	})
	state.Places = slices.DeleteFunc(state.Places, func(p game.Place) bool {
		secret := slices.Contains(p.Tags, game.Hidden) || slices.Contains(p.Tags, "mines") && !slices.Contains(p.Tags, "found")
		return secret && !whole.Scene.Has("found:"+p.Name)
	})
	state.Choices = slices.DeleteFunc(state.Choices, func(c game.Choice) bool { return c.Private || c.ForGM })
	return state, err
}

// Adjust changes an episode's state at once and with no word in a reply: scene
// factors, a corrected sheet. change gets the state as it stands.
func (s *Service) Adjust(ctx context.Context, episode int64, gm string, change func(game.State) ([]game.Effect, error)) error {
	_, err := s.inEpisode(ctx, episode, func(r *round) error { return r.adjust(gm, change) })
	return err
}

func (r *round) adjust(gm string, change func(game.State) ([]game.Effect, error)) error {
	state, err := r.state(Whole)
	if err != nil {
		return err
	}
	effects, err := change(state.Clone())
	if err != nil {
		return err
	}
	effects, err = r.admit(&state, effects)
	if err != nil || len(effects) == 0 {
		return err
	}
	return r.tx.Append(storage.LedgerEntry{Episode: r.episode.ID, Kind: storage.Adjustment, Effects: effects, GM: gm})
}

// SetCast adjusts an episode so that the given actors are as the cast says.
// Those it leaves out stay. New items and places join the campaign's sheets.
func (s *Service) SetCast(ctx context.Context, episode int64, gm string, cast game.Cast) error {
	_, err := s.inEpisode(ctx, episode, func(r *round) error {
		roster.Join(&r.campaign.Sheets, game.Cast{Items: cast.Items, Places: cast.Places})
		if err := r.tx.SaveCampaign(&r.campaign); err != nil {
			return err
		}
		return r.adjust(gm, func(state game.State) (effects []game.Effect, _ error) {
			for _, actor := range r.book.Prepare(cast.Clone()).Actors {
				if now := state.Actor(actor.Name); now != nil {
					effects = append(effects, Labelled(Difference(*now, actor), r.book.ActorForm(*now), r.book.ActorForm(actor))...)
				} else {
					effects = append(effects, game.Effect{Kind: game.JoinEffect, Actor: actor.Name, Delta: 1, Joiner: &actor})
				}
			}
			return effects, nil
		})
	})
	return err
}
