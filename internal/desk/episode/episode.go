// Package episode tells how an episode stands and what has happened in it, and closes it.
package episode

import (
	"context"

	"arbiter/adjudicate"
	"arbiter/internal/desk/archive"
	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/poll"
	"arbiter/internal/game"
	"arbiter/storage"
)

// Service works on the episodes of one database.
type Service struct {
	Store    *storage.Store
	Drafts   *draft.Service
	Archives *archive.Service
}

// Line is an episode with how it stands. It holds the seed, so it is never for players.
type Line struct {
	storage.Episode
	poll.TopicHealth
	// Draft is the open draft, if it has an id.
	Draft storage.DraftHead
}

// Open reports whether the episode is still played.
func (l Line) Open() bool { return l.Closed.IsZero() }

// LineOf returns an episode's line in the status report.
func LineOf(tx *storage.Tx, e storage.Episode) (line Line, err error) {
	line.Episode = e
	if !line.Open() {
		return line, nil
	}
	if line.TopicHealth, err = poll.HealthOf(tx, e); err != nil {
		return line, err
	}
	drafts, err := tx.Drafts(e.ID, storage.DraftOpen)
	if len(drafts) > 0 {
		line.Draft = drafts[0]
	}
	return line, err
}

// Overview is an episode with its campaign, its rules, and its state as approval has left it.
type Overview struct {
	Line
	Game  storage.Campaign
	Book  *adjudicate.Rulebook
	State game.State
}

// Overview returns an episode by its id.
func (s *Service) Overview(ctx context.Context, id int64) (Overview, error) {
	return storage.Get(ctx, s.Store, func(tx *storage.Tx) (o Overview, err error) {
		e, err := tx.Episode(id)
		if err != nil {
			return o, err
		}
		if o.Line, err = LineOf(tx, e); err != nil {
			return o, err
		}
		if o.Game, err = tx.Campaign(e.Campaign); err != nil {
			return o, err
		}
		if o.Book, err = s.Drafts.RulebookOf(o.Game); err != nil {
			return o, err
		}
		o.State, err = s.Drafts.StateIn(tx, id, draft.Whole)
		return o, err
	})
}
