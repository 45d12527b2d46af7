package queue

import (
	"context"
	"time"

	"arbiter/internal/desk/moderate"
	"arbiter/internal/desk/poll"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// EpisodeStatus is how an episode stands.
type EpisodeStatus struct {
	storage.Episode
	storage.PostCounts
	poll.TopicHealth
	CampaignName string
	Turn         moderate.Turn
	BoardZone    *time.Location
}

// Advice says what the GM should know or do about the topic, besides its error.
func (s EpisodeStatus) Advice() msg.Text {
	switch {
	case !s.Closed.IsZero():
		return msg.T("status.closed")
	case s.Paused:
		return msg.T("status.paused")
	case s.Moved:
		return msg.T("status.moved", "id", s.ID)
	case s.Locked:
		return msg.T("status.locked", "id", s.ID)
	case s.LoadingHistory:
		return msg.T("poll.history")
	case !s.ReadWhole:
		return msg.T("status.unread")
	}
	return msg.Text{}
}

// Status tells how every episode stands, oldest first.
func (s *Service) Status(ctx context.Context) ([]EpisodeStatus, error) {
	return storage.Get(ctx, s.Store, func(tx *storage.Tx) ([]EpisodeStatus, error) {
		campaigns, err := tx.Campaigns()
		if err != nil {
			return nil, err
		}
		names := map[int64]string{}
		for _, c := range campaigns {
			names[c.ID] = c.Name
		}
		episodes, err := tx.Episodes(0)
		if err != nil {
			return nil, err
		}
		statuses := make([]EpisodeStatus, len(episodes))
		for i, e := range episodes {
			status := EpisodeStatus{Episode: e, CampaignName: names[e.Campaign]}
			if status.PostCounts, err = tx.PostCounts(e.ID); err != nil {
				return nil, err
			}
			if status.TopicHealth, err = poll.HealthOf(tx, e); err != nil {
				return nil, err
			}
			if status.Turn, err = s.Moderation.TurnIn(tx, e); err != nil {
				return nil, err
			}
			if status.BoardZone, err = s.Zones(tx, e); err != nil {
				return nil, err
			}
			statuses[i] = status
		}
		return statuses, nil
	})
}
