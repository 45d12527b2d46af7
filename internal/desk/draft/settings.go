package draft

import (
	"context"

	"arbiter/internal/msg"
	"arbiter/storage"
)

// RecomputeIn brings a campaign's open drafts in line with its sheets, rules and settings.
func (s *Service) RecomputeIn(tx *storage.Tx, id int64) error {
	episodes, err := tx.Episodes(id)
	if err != nil {
		return err
	}
	for _, episode := range episodes {
		r, err := s.load(tx, episode.ID)
		if err != nil {
			return err
		}
		if err := r.save(); err != nil {
			return err
		}
	}
	return nil
}

// maxRoundHours is a year.
const maxRoundHours = 366 * 24

// ChangeEpisode changes an episode's settings, and recomputes its open draft.
func (s *Service) ChangeEpisode(ctx context.Context, id int64, change func(*storage.EpisodeSettings) error) error {
	return s.store.Write(ctx, func(tx *storage.Tx) error { return s.ChangeEpisodeIn(tx, id, change) })
}

// ChangeEpisodeIn is ChangeEpisode within the caller's transaction.
func (s *Service) ChangeEpisodeIn(tx *storage.Tx, id int64, change func(*storage.EpisodeSettings) error) error {
	r, err := s.load(tx, id)
	if err != nil {
		return err
	}
	settings := &r.episode.Settings
	if err := change(settings); err != nil {
		return err
	}
	if settings.RoundHours < 0 || settings.RoundHours > maxRoundHours {
		return msg.Err("draft.bad-hours", "limit", maxRoundHours)
	}
	if err := tx.SaveEpisodeSettings(id, *settings); err != nil {
		return err
	}
	return r.save()
}
