// Package queue tells what waits for a GM, and how each episode stands.
package queue

import (
	"context"
	"slices"
	"time"

	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/moderate"
	"arbiter/internal/desk/poll"
	"arbiter/internal/game"
	"arbiter/storage"
)

// Service tells how the games of one database stand.
type Service struct {
	Store      *storage.Store
	Moderation *moderate.Service
	Zones      draft.Zones
}

// Queue is all that waits for a GM. Unlike Status, it counts no posts, and so stays quick.
type Queue struct {
	Campaigns int
	// Episodes are the open ones; those with a draft come first, the oldest draft first.
	Episodes []Waiting
	// Failing are the sections that could not be read.
	Failing []storage.Section
}

// Waiting is an open episode's entry in the queue.
type Waiting struct {
	storage.Episode
	poll.TopicHealth
	CampaignName string
	// GMs are the episode's own or, if it has none, the campaign's.
	GMs []string
	Summary
	// Unposted are the approved replies that the topic does not show yet.
	Unposted []Unposted
	// BoardZone is the one that its times are told in.
	BoardZone *time.Location
	Unanswered
	Turn moderate.Turn
	// Findings counts those that await the GM.
	Findings int
}

// Unposted is an approved reply, with the number of its round.
type Unposted struct {
	storage.DraftHead
	Round int
}

// RunBy reports whether one of the accounts is a GM of the episode.
func (w Waiting) RunBy(accounts []string) bool { return game.Author{Accounts: accounts}.Among(w.GMs) }

// Waiting lists the open episodes, with what each needs from the GM.
func (s *Service) Waiting(ctx context.Context) (Queue, error) {
	queue, err := s.read(ctx)
	var summaries []Summary
	for _, w := range queue.Episodes {
		summaries = append(summaries, w.Summary)
	}
	_ = s.save(ctx, summaries...) // it only spares the next reading, and the queue must open on a full disk
	return queue, err
}

func (s *Service) read(ctx context.Context) (Queue, error) {
	return storage.Get(ctx, s.Store, func(tx *storage.Tx) (queue Queue, err error) {
		campaigns, err := tx.Campaigns()
		if err != nil {
			return queue, err
		}
		drafts, err := tx.Drafts(0, storage.DraftOpen, storage.DraftApproved)
		if err != nil {
			return queue, err
		}
		for _, c := range campaigns {
			waiting, err := s.waitingIn(tx, c, drafts)
			if err != nil {
				return queue, err
			}
			queue.Episodes = append(queue.Episodes, waiting...)
		}
		slices.SortStableFunc(queue.Episodes, byOldestDraft)
		sections, err := tx.Sections()
		queue.Campaigns = len(campaigns)
		queue.Failing = slices.DeleteFunc(sections, func(s storage.Section) bool { return s.Error.IsZero() })
		return queue, err
	})
}

func byOldestDraft(a, b Waiting) int {
	switch {
	case a.Draft != nil && b.Draft != nil:
		return a.Draft.Opened.Compare(b.Draft.Opened)
	case a.Draft != nil:
		return -1
	case b.Draft != nil:
		return 1
	}
	return 0
}

func (s *Service) waitingIn(tx *storage.Tx, c storage.Campaign, drafts []storage.DraftHead) (list []Waiting, err error) {
	episodes, err := tx.Episodes(c.ID)
	if err != nil {
		return nil, err
	}
	for _, e := range episodes {
		if !e.Closed.IsZero() {
			continue
		}
		w, err := s.entry(tx, c, e, drafts)
		if err != nil {
			return nil, err
		}
		list = append(list, w)
	}
	return list, nil
}

func (s *Service) entry(tx *storage.Tx, c storage.Campaign, e storage.Episode, drafts []storage.DraftHead) (w Waiting, err error) {
	w = Waiting{Episode: e, CampaignName: c.Name, GMs: e.Settings.GMs}
	if len(w.GMs) == 0 {
		w.GMs = c.Settings.GMs
	}
	if w.Summary, err = s.summary(tx, c, e); err != nil {
		return w, err
	}
	for _, head := range drafts {
		switch {
		case head.Episode != e.ID:
		case head.Status == storage.DraftApproved:
			// Each reply that stands answers one round.
			standing, err := tx.Drafts(e.ID, storage.DraftApproved, storage.DraftPosted)
			if err != nil {
				return w, err
			}
			w.Unposted = append(w.Unposted, Unposted{head, slices.Index(standing, head) + 1})
		default:
			w.Draft.DraftHead = head
		}
	}
	if w.Draft != nil {
		w.Findings, w.Unanswered = w.Draft.Findings, w.Draft.Unanswered
	} else if w.Unanswered, err = unanswered(tx, e.ID, nil); err != nil {
		return w, err
	}
	if w.TopicHealth, err = poll.HealthOf(tx, e); err != nil {
		return w, err
	}
	if w.BoardZone, err = s.Zones(tx, e); err != nil {
		return w, err
	}
	w.Turn, err = s.Moderation.TurnIn(tx, e)
	return w, err
}
