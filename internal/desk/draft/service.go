// Package draft is the life of a round's reply: it gathers declarations, rules
// on them, takes the GM's corrections, and approves, rejects or undoes the result.
package draft

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"

	"arbiter/adjudicate"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// Service works on the drafts of one database. Each of its calls is one transaction.
type Service struct {
	store *storage.Store
	books bookshelf
}

// New returns the service for a database.
func New(store *storage.Store) *Service { return &Service{store: store} }

// Seen names a draft and the version of it that the GM was looking at.
type Seen struct {
	ID int64
	// Version, unless it is 0, must still be the draft's.
	Version int
	// GM is who acts, for the record.
	GM string
}

// round is an episode and its open draft within one transaction.
type round struct {
	tx       *storage.Tx
	campaign storage.Campaign
	episode  storage.Episode
	book     *adjudicate.Rulebook
	// draft has no id until it is saved.
	draft storage.Draft

	authors map[string]game.Author
	// fresh holds the sources that this transaction found.
	fresh map[string]bool
}

// load returns the episode's round, with an empty draft if none is open.
func (s *Service) load(tx *storage.Tx, episode int64) (*round, error) {
	r := &round{tx: tx, authors: map[string]game.Author{}, fresh: map[string]bool{}}
	var err error
	if r.episode, err = tx.Episode(episode); err != nil {
		return nil, err
	}
	if r.campaign, err = tx.Campaign(r.episode.Campaign); err != nil {
		return nil, err
	}
	if r.book, err = s.Rulebook(r.campaign.Rules); err != nil {
		return nil, err
	}
	if r.draft, err = tx.OpenDraft(episode); errors.Is(err, storage.ErrNotFound) {
		r.open(storage.Work{}, game.Narration{})
	} else if err != nil {
		return nil, err
	}
	return r, nil
}

// open starts the episode's next draft.
func (r *round) open(work storage.Work, story game.Narration) {
	r.draft = storage.Draft{Work: work, Story: story, DraftHead: storage.DraftHead{
		Episode: r.episode.ID, Status: storage.DraftOpen, Opened: r.tx.Now, Mark: strings.ToLower(rand.Text()[:8]),
	}}

}

// changeRound runs work on the round of an episode that is still open, and saves the result.
func (s *Service) changeRound(tx *storage.Tx, episode int64, work func(*round) error) (storage.Draft, error) {
	r, err := s.load(tx, episode)
	if err != nil {
		return storage.Draft{}, err
	}
	if !r.episode.Closed.IsZero() {
		return storage.Draft{}, msg.Err("draft.closed", "episode", episode)
	}
	if err := work(r); err != nil {
		return storage.Draft{}, err
	}
	err = r.save()
	return r.draft, err
}

// inEpisode runs changeRound in a transaction of its own.
func (s *Service) inEpisode(ctx context.Context, episode int64, work func(*round) error) (draft storage.Draft, err error) {
	err = s.store.Write(ctx, func(tx *storage.Tx) error {
		draft, err = s.changeRound(tx, episode, work)
		return err
	})
	return draft, err
}

// inDraft is inEpisode for the draft that the GM saw, which must still be open.
func (s *Service) inDraft(ctx context.Context, seen Seen, work func(*round) error) (storage.Draft, error) {
	draft, err := s.Draft(ctx, seen.ID)
	if err != nil {
		return draft, err
	}
	if draft.Status != storage.DraftOpen {
		return draft, notOpen(draft.ID)
	}
	return s.inEpisode(ctx, draft.Episode, func(r *round) error {
		if r.draft.ID != seen.ID {
			return notOpen(seen.ID)
		}
		if seen.Version != 0 && seen.Version != r.draft.Version {
			return changed(r.draft)
		}
		return work(r)
	})
}

// Draft returns a draft by its id.
func (s *Service) Draft(ctx context.Context, id int64) (storage.Draft, error) {
	return storage.Get(ctx, s.store, func(tx *storage.Tx) (storage.Draft, error) { return tx.Draft(id) })
}

func notOpen(id int64) error { return msg.Err("draft.not-open", "id", id) }

func changed(d storage.Draft) error { return msg.Err("draft.changed", "id", d.ID) }
