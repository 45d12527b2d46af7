package pass

import (
	"context"
	"slices"
	"time"

	"arbiter/internal/desk/boards"
	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/poll"
	"arbiter/storage"
)

// turn is an episode's place in a pass.
type turn struct {
	storage.Episode
	// poll is unset for a first topic that its section's list shows to be quiet.
	poll     bool
	oldPages int
	// mayLeap is set if a first draft needs only the topic's end.
	mayLeap bool
	// read is set once its topics have been polled.
	read *reading
}

// rereadPause is the least time between two rereadings of one topic's old pages.
const rereadPause = 15 * time.Minute

// plan lists the board's episodes. First reads come last, being long.
func (p *pass) plan(tx *storage.Tx) ([]turn, error) {
	episodes, err := tx.Episodes(0)
	if err != nil {
		return nil, err
	}
	var known, unread []turn
	stalest, reread := -1, tx.Now.Add(-rereadPause)
	for _, e := range episodes {
		if boards.Host(e.URL) != p.host || slices.ContainsFunc(p.done, func(s Result) bool { return s.Episode == e.ID }) {
			continue
		}
		if inPlay, err := draft.InPlay(tx, e); err != nil {
			return nil, err
		} else if !inPlay {
			continue
		}
		health, err := poll.HealthOf(tx, e)
		switch {
		case err != nil:
			return nil, err
		case health.Paused:
		case health.LoadingHistory:
			known = append(known, turn{Episode: e, poll: true})
		case !e.ReadWhole:
			late, err := draft.BeginsLate(tx, e)
			if err != nil {
				return nil, err
			}
			unread = append(unread, turn{Episode: e, poll: true, mayLeap: len(e.More) == 0 && late})
		default:
			if p.OldPages > 0 && health.Reread.Before(reread) {
				stalest, reread = len(known), health.Reread
			}
			known = append(known, turn{Episode: e, poll: p.Full || !health.Quiet})
		}
	}
	if stalest >= 0 {
		known[stalest].poll, known[stalest].oldPages = true, p.OldPages
	}
	return append(known, unread...), nil
}

// Hosts lists the boards that have an episode in play or a section.
func (s *Service) Hosts(ctx context.Context) ([]string, error) {
	var hosts []string
	err := s.Store.Read(ctx, func(tx *storage.Tx) error {
		episodes, err := tx.Episodes(0)
		if err != nil {
			return err
		}
		for _, e := range episodes {
			if inPlay, err := draft.InPlay(tx, e); err != nil {
				return err
			} else if inPlay {
				hosts = append(hosts, boards.Host(e.URL))
			}
		}
		sections, err := tx.Sections()
		for _, section := range sections {
			hosts = append(hosts, boards.Host(section.URL))
		}
		return err
	})
	slices.Sort(hosts)
	return slices.Compact(hosts), err
}
