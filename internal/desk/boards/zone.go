package boards

import (
	"cmp"
	"context"
	"time"

	"arbiter/internal/config"
	"arbiter/storage"
)

// ZoneIn returns the time zone of an episode's board: the one that is set, or else the one that its pages were read in.
func (s *Service) ZoneIn(tx *storage.Tx, e storage.Episode) (*time.Location, error) {
	saved, err := s.SavedIn(tx)
	if saved.settings != nil {
		err = nil // a fault of the secrets' file has no bearing on the zone
	}
	read, _ := config.ParseZone(e.Zone) // UTC before the first read
	return cmp.Or(saved.At(e.URL).Zone, read, time.UTC), err
}

// CampaignZoneIn returns the zone of a campaign's latest episode or, for campaign 0, of the latest of all.
func (s *Service) CampaignZoneIn(tx *storage.Tx, campaign int64) (*time.Location, error) {
	e, err := tx.LatestEpisode(campaign)
	if err != nil {
		return time.UTC, err
	}
	return s.ZoneIn(tx, e)
}

// Zone returns the zone of an episode or, for episode 0, as CampaignZoneIn does.
// It is for wording a time, which is still true in UTC, and so that stands in if the zone cannot be read.
func (s *Service) Zone(ctx context.Context, campaign, episode int64) *time.Location {
	zone, _ := storage.Get(ctx, s.Store, func(tx *storage.Tx) (*time.Location, error) {
		if episode == 0 {
			return s.CampaignZoneIn(tx, campaign)
		}
		e, err := tx.Episode(episode)
		if err != nil {
			return nil, err
		}
		return s.ZoneIn(tx, e)
	})
	return cmp.Or(zone, time.UTC)
}
