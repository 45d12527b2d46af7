package campaign

import (
	"context"

	"arbiter/adjudicate"
	"arbiter/internal/desk/episode"
	"arbiter/internal/desk/roster"
	"arbiter/internal/game"
)

// These change an episode's cast and scene at once, through its ledger, and with no word in a reply.

// PutActor changes the actor named was in one episode, or with no such one brings an actor in.
func (s *Service) PutActor(ctx context.Context, episode int64, gm, was string, read SheetReader) error {
	return s.Drafts.Restate(ctx, episode, gm, func(state *game.State) error {
		sheet, err := read(state.Cast)
		if err != nil {
			return err
		}
		return roster.Actor.Put(&state.Cast, was, sheet)
	})
}

// RemoveActor takes an actor out of one episode, unless check finds fault with its cast.
func (s *Service) RemoveActor(ctx context.Context, episode int64, gm, name string, check func(game.Cast) error) error {
	return s.Drafts.Restate(ctx, episode, gm, func(state *game.State) error {
		err := check(state.Cast)
		roster.Actor.Remove(&state.Cast, name)
		return err
	})
}

// SetScene changes an episode's scene to what read makes of the present one and its form.
func (s *Service) SetScene(
	ctx context.Context, e episode.Overview, gm string, read func(game.Actor, adjudicate.Form) (game.Actor, error),
) error {
	return s.Drafts.Restate(ctx, e.ID, gm, func(state *game.State) (err error) {
		state.Scene, err = read(state.Scene, e.Book.SceneForm(*state))
		return err
	})
}
