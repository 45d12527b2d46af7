package moderate

import (
	"time"

	"arbiter/internal/game"
	"arbiter/storage"
)

// awaitedAfter names those who owe a post once the open draft is approved. Nothing in it depends on the present time.
func (s *Service) awaitedAfter(tx *storage.Tx, c storage.Campaign, e storage.Episode, after game.State) ([]string, time.Time, error) {
	pacing := e.Settings.Pacing
	if pacing.Pace == storage.Free && !pacing.Tactical {
		return nil, time.Time{}, nil
	}
	if pacing.Pace == storage.Turns { // they go round whenever the GM answers
		turn, err := s.TurnIn(tx, e)
		return turn.Awaited, turn.Deadline, err
	}
	q, err := s.queueOf(tx, c, e)
	if pacing.Order == nil {
		q.players = party{posters: q.players}.playing(after)
	}
	return names(q.players), time.Time{}, err
}
