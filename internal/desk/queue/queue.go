// Package queue tells what waits for a GM, and how each episode stands.
package queue

import (
	"context"
	"slices"
	"sync"

	"arbiter/internal/desk/moderate"
	"arbiter/internal/desk/poll"
	"arbiter/internal/game"
	"arbiter/storage"
)

// Service tells how the games of one database stand.
type Service struct {
	Store      *storage.Store
	Moderation *moderate.Service

	// outlines holds the latest *Outline of each episode, by its id.
	outlines sync.Map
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
	// Draft is the open one, or nil.
	Draft *Outline
	// Unposted are the approved replies that the topic does not show yet.
	Unposted []Unposted
	// Owing names the players whose posts are expected.
	Owing []string
	// ToRoll and ToChoose name the characters who have yet to answer a call for a roll, or a choice.
	ToRoll, ToChoose []string
	Turn             moderate.Turn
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
		w := Waiting{Episode: e, CampaignName: c.Name, GMs: e.Settings.GMs}
		if len(w.GMs) == 0 {
			w.GMs = c.Settings.GMs
		}
		for _, head := range drafts {
			switch {
			case head.Episode != e.ID:
			case head.Status == storage.DraftApproved:
				// Each reply that stands answers one round.
				standing, err := tx.Drafts(e.ID, storage.DraftApproved, storage.DraftPosted)
				if err != nil {
					return nil, err
				}
				w.Unposted = append(w.Unposted, Unposted{head, slices.Index(standing, head) + 1})
			default:
				if w.Draft, err = s.outline(tx, head); err != nil {
					return nil, err
				}
			}
		}
		if w.TopicHealth, err = poll.HealthOf(tx, e); err != nil {
			return nil, err
		}
		if w.ToRoll, w.ToChoose, err = awaited(tx, e.ID, w.Draft); err != nil {
			return nil, err
		}
		if w.Findings, err = s.Moderation.CountIn(tx, e); err != nil {
			return nil, err
		}
		if w.Turn, err = s.Moderation.TurnIn(tx, e); err != nil {
			return nil, err
		}
		if w.Turn.Pace != storage.Free {
			w.Owing = w.Turn.Awaited
		} else if w.Draft != nil {
			w.Owing = w.Draft.owing
		} else if w.Owing, err = silent(tx, e.ID, nil); err != nil {
			return nil, err
		}
		list = append(list, w)
	}
	return list, nil
}
