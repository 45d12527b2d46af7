package draft

import (
	"context"

	"arbiter/internal/msg"
	"arbiter/storage"
)

// Recompute brings an episode's open draft in line with all that is stored.
func (s *Service) Recompute(ctx context.Context, episode int64) error {
	_, err := s.plan(ctx, episode, together(nil))
	return err
}

// maxRoundHours is a year.
const maxRoundHours = 366 * 24

// ChangeEpisode changes an episode's settings, and recomputes its open draft.
func (s *Service) ChangeEpisode(ctx context.Context, id int64, change func(*storage.EpisodeSettings) error) error {
	if _, err := s.plan(ctx, id, ChangeSettings(change)); err != nil {
		return err
	}
	if err := s.FollowGMs(ctx, id); err != nil {
		return err
	}
	return s.Refresh(ctx, id)
}

// ChangeSettings is ChangeEpisode as an edit.
func ChangeSettings(change func(*storage.EpisodeSettings) error) Edit {
	return func(r *round) error {
		was, settings := r.episode.Settings, &r.episode.Settings
		if err := change(settings); err != nil {
			return err
		}
		if settings.RoundHours < 0 || settings.RoundHours > maxRoundHours {
			return msg.Err("draft.bad-hours", "limit", maxRoundHours)
		}
		if err := r.changeRoles(was); err != nil {
			return err
		}
		return r.tx.SaveEpisodeSettings(r.episode.ID, *settings)
	}
}
