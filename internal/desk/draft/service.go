// Package draft is the life of a round's reply: it gathers declarations, rules
// on them, takes the GM's corrections, and approves, rejects or undoes the result.
package draft

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"
	"time"

	"arbiter/adjudicate"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// Service works on the drafts of one database. Each of its calls is one plan: the rules run outside the write lock.
type Service struct {
	store *storage.Store
	// Awaits is set by the workflow that keeps the pace, which itself rests on drafts.
	Awaits Awaits
	// Selectors is set by the workflow that holds the boards' settings.
	Selectors Selectors
	// Zones is set by the same workflow.
	Zones Zones
	// Refreshed, if set, is called after Refresh.
	Refreshed func(ctx context.Context, episode int64) error
}

// New returns the service for a database.
func New(store *storage.Store) *Service { return &Service{store: store, Zones: inUTC} }

// Seen names a draft and the version of it that the GM was looking at.
type Seen struct {
	ID int64
	// Version, unless it is 0, must still be the draft's.
	Version int
	// Read, if set, is an earlier version, since when the GM has not acknowledged what changed.
	Read *int
	// AtDesk is set if the draft's questions were put to the GM, so that approval can wait for their answers.
	AtDesk bool
	// GM is who acts, for the record.
	GM string
}

// round is an episode and its open draft within one plan. A plan does not read
// its own writes, so the round holds all that it changes and looks at again.
type round struct {
	tx        *storage.Tx
	campaign  storage.Campaign
	episode   storage.Episode
	book      *adjudicate.Rulebook
	standing  storage.Standing
	awaits    Awaits
	selectors Selectors
	zone      *time.Location
	// draft has no id until it is saved.
	draft storage.Draft
	index index
	intake
	replies

	authors *Authors
	// sheetChange is set if the round has changed the campaign's sheets, which its other episodes must follow.
	sheetChange sheetChange
}

// load returns the episode's round, with an empty draft if none is open.
func (s *Service) load(tx *storage.Tx, episode int64) (*round, error) {
	return s.loadBy(tx, episode, nil)
}

// loadBy is load with a rulebook, if given, in place of the campaign's, which may no longer load.
func (s *Service) loadBy(tx *storage.Tx, episode int64, book *adjudicate.Rulebook) (*round, error) {
	r, err := s.loadState(tx, episode, book)
	if err != nil {
		return nil, err
	}
	if r.zone, err = s.Zones(tx, r.episode); err != nil {
		return nil, err
	}
	return r, r.loadDraft()
}

// loadState is loadBy without the draft, which is long to read.
func (s *Service) loadState(tx *storage.Tx, episode int64, book *adjudicate.Rulebook) (*round, error) {
	r := &round{tx: tx, book: book, awaits: s.Awaits, selectors: s.Selectors, intake: newIntake(), replies: newReplies()}
	var err error
	if r.episode, err = tx.Episode(episode); err != nil {
		return nil, err
	}
	if r.campaign, err = tx.Campaign(r.episode.Campaign); err != nil {
		return nil, err
	}
	r.authors = AuthorsIn(tx, r.campaign, r.episode)
	if book == nil {
		if r.book, err = s.RulebookOf(r.campaign); err != nil {
			return nil, err
		}
	}
	r.standing, err = tx.Standing(episode)
	return r, err
}

func (r *round) loadDraft() (err error) {
	if r.draft, err = r.tx.OpenDraft(r.episode.ID); errors.Is(err, storage.ErrNotFound) {
		r.open(storage.Work{}, game.Narration{})
		return nil
	}
	return err
}

// look reads something of an episode's round, and changes nothing.
func look[T any](ctx context.Context, s *Service, episode int64, read func(*round) (T, error)) (T, error) {
	return storage.Get(ctx, s.store, func(tx *storage.Tx) (found T, err error) {
		r, err := s.load(tx, episode)
		if err != nil {
			return found, err
		}
		return read(r)
	})
}

// open starts the episode's next draft.
func (r *round) open(work storage.Work, story game.Narration) {
	r.draft = storage.Draft{Work: work, Story: story, DraftHead: storage.DraftHead{
		Episode: r.episode.ID, Status: storage.DraftOpen, Opened: r.tx.Now, Mark: strings.ToLower(rand.Text()[:8]),
	}}
	r.index = index{}
}

// change runs work on an episode's round, and saves the result.
func (s *Service) change(tx *storage.Tx, episode int64, work func(*round) error) (storage.Draft, error) {
	r, err := s.load(tx, episode)
	if err != nil {
		return storage.Draft{}, err
	}
	if err := r.run(work); err != nil {
		return storage.Draft{}, err
	}
	if r.sheetChange != unchanged {
		err = s.followSheets(tx, r.campaign, r.sheetChange, episode)
	}
	return r.draft, err
}

// plan runs change in a plan of its own.
func (s *Service) plan(ctx context.Context, episode int64, work func(*round) error) (draft storage.Draft, err error) {
	err = s.store.Plan(ctx, func(tx *storage.Tx) error {
		draft, err = s.change(tx, episode, work)
		return err
	})
	return draft, err
}

// whileOpen refuses work on an episode that is closed.
func whileOpen(work func(*round) error) func(*round) error {
	return func(r *round) error {
		if !r.isOpen() {
			return msg.Err("draft.closed", "episode", r.episode.ID)
		}
		return work(r)
	}
}

func (r *round) isOpen() bool { return r.episode.Closed.IsZero() }

// inEpisode is plan for an episode that is still open.
func (s *Service) inEpisode(ctx context.Context, episode int64, work func(*round) error) error {
	_, err := s.plan(ctx, episode, whileOpen(work))
	return err
}

// inDraft is plan for the draft that the GM saw, which must still be open.
func (s *Service) inDraft(ctx context.Context, seen Seen, work func(*round) error) (storage.Draft, error) {
	return s.aboutDraft(ctx, seen.ID, func(r *round) error {
		if r.draft.ID != seen.ID {
			return notOpen(seen.ID)
		}
		if seen.Version != 0 && seen.Version != r.draft.Version {
			return changed(r.draft)
		}
		return work(r)
	})
}

// aboutDraft is plan for the episode of a draft.
func (s *Service) aboutDraft(ctx context.Context, id int64, work func(*round) error) (storage.Draft, error) {
	head, err := s.Head(ctx, id)
	if err != nil {
		return storage.Draft{}, err
	}
	return s.plan(ctx, head.Episode, work)
}

// Head returns a draft without its contents.
func (s *Service) Head(ctx context.Context, id int64) (storage.DraftHead, error) {
	return storage.Get(ctx, s.store, func(tx *storage.Tx) (storage.DraftHead, error) { return tx.DraftHead(id) })
}

// Draft returns a draft by its id.
func (s *Service) Draft(ctx context.Context, id int64) (storage.Draft, error) {
	return storage.Get(ctx, s.store, func(tx *storage.Tx) (storage.Draft, error) { return tx.Draft(id) })
}

func notOpen(id int64) error { return msg.Err("draft.not-open", "id", id) }

func changed(d storage.Draft) error { return msg.Err("draft.changed", "id", d.ID) }
