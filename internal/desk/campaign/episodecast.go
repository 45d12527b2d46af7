package campaign

import (
	"context"

	"arbiter/adjudicate"
	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/episode"
	"arbiter/internal/desk/roster"
	"arbiter/internal/game"
)

// These change an episode's cast and scene at once, through its ledger, and with no word in a reply.

// PutActor changes the actor named was in one episode, or with no such one brings an actor in.
func (s *Service) PutActor(ctx context.Context, e episode.Overview, gm, was string, read SheetReader) error {
	var joiner *game.Actor
	err := s.Drafts.Adjust(ctx, e.ID, gm, func(state game.State) ([]game.Effect, error) {
		old := roster.Actor.Find(state.Cast, was)
		sheet, err := read(state.Cast)
		if err != nil {
			return nil, err
		}
		if err := roster.Actor.Put(&state.Cast, old.Name, sheet); err != nil {
			return nil, err
		}
		sheet = e.Book.Prepare(game.Cast{Actors: []game.Actor{sheet}}).Actors[0]
		if old.Name != "" {
			return draft.Labelled(draft.Difference(old, sheet), e.Book.ActorForm(old), e.Book.ActorForm(sheet)), nil
		}
		joiner = &sheet
		return []game.Effect{{Kind: game.JoinEffect, Actor: sheet.Name, Delta: 1, Joiner: joiner}}, nil
	})
	if err != nil || joiner == nil {
		return err
	}
	// Whoever had the name before has left effects in the ledger, which are evened out.
	return s.Drafts.SetCast(ctx, e.ID, gm, game.Cast{Actors: []game.Actor{*joiner}})
}

// RemoveActor takes an actor out of one episode, unless check finds fault with its cast.
func (s *Service) RemoveActor(ctx context.Context, episode int64, gm, name string, check func(game.Cast) error) error {
	return s.Drafts.Adjust(ctx, episode, gm, func(state game.State) ([]game.Effect, error) {
		was := roster.Actor.Find(state.Cast, name)
		return []game.Effect{{Kind: game.JoinEffect, Actor: was.Name, Delta: -1, Joiner: &was}}, check(state.Cast)
	})
}

// SetScene changes an episode's scene to what read makes of the present one and its form.
func (s *Service) SetScene(
	ctx context.Context, e episode.Overview, gm string, read func(game.Actor, adjudicate.Form) (game.Actor, error),
) error {
	return s.Drafts.Adjust(ctx, e.ID, gm, func(state game.State) (_ []game.Effect, err error) {
		was, form := state.Scene, e.Book.SceneForm(state)
		if state.Scene, err = read(was, form); err != nil {
			return nil, err
		}
		return draft.Labelled(draft.Difference(was, state.Scene), form, e.Book.SceneForm(state)), nil
	})
}

// Adjust applies effects that the GM has spelt out.
func (s *Service) Adjust(ctx context.Context, episode int64, gm string, effects []game.Effect) error {
	return s.Drafts.Adjust(ctx, episode, gm, func(game.State) ([]game.Effect, error) { return effects, nil })
}
