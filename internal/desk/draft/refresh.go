package draft

import (
	"context"
	"errors"

	"arbiter/storage"
)

// maxPosts bounds a round, so that ruling a long topic from its start stays
// quick. Later posts wait for the next draft.
const maxPosts = 1000

// Refresh brings an episode's open draft up to date with its stored posts,
// opening one if there is something to answer.
func (s *Service) Refresh(ctx context.Context, episode int64) error {
	_, err := s.plan(ctx, episode, (*round).gather)
	if err != nil || s.Refreshed == nil {
		return err
	}
	return s.Refreshed(ctx, episode)
}

var errRoundFull = errors.New("the round is full")

// gather takes in the posts that are new, edited or deleted since it last ran.
func (r *round) gather() error {
	if !r.episode.Play.Begun && r.isOpen() {
		if err := r.beginOnceRead(); err != nil || !r.episode.Play.Begun {
			return err
		}
	}
	if err := r.tx.ClearDirtyBefore(r.episode.ID, r.episode.Play.From); err != nil {
		return err
	}
	err := r.tx.EachDirtyPost(r.episode.ID, r.episode.Play.From, func(p storage.Post) error {
		if _, seen := r.seen[p.Row]; seen {
			return nil
		}
		if listed := r.draft.Work.Posts; len(listed) >= maxPosts && p.Position > listed[len(listed)-1].Position {
			return errRoundFull
		}
		return r.take(p)
	})
	if err != nil && !errors.Is(err, errRoundFull) {
		return err
	}
	return r.offerReposts()
}
