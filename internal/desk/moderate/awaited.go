package moderate

import (
	"errors"
	"time"

	"arbiter/internal/game"
	"arbiter/storage"
)

// awaitedAfter names those who owe a post once the open draft is approved.
func (s *Service) awaitedAfter(tx *storage.Tx, c storage.Campaign, e storage.Episode, after game.State) ([]string, time.Time, error) {
	pacing := e.Settings.Pacing
	if pacing.Pace == storage.Free && !pacing.Tactical {
		return nil, time.Time{}, nil
	}
	if pacing.Pace == storage.Turns { // they go round whenever the GM answers
		turn, err := s.turnOf(tx, c, e)
		return turn.Awaited, turn.Deadline, err
	}
	present, partyErr := partyOf(tx, c, e)
	log, err := tx.ModerationLog(e.ID)
	q := &queue{log: log, away: c.Settings.Away, now: tx.Now}
	seatsErr := q.sit(c, e, present, after)
	for i := range q.players {
		q.done[i] = q.isAway(i)
	}
	return q.allBut(q.done), time.Time{}, errors.Join(partyErr, seatsErr, err)
}
