// Package bin removes campaigns and episodes, and restores them whole.
package bin

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"arbiter/internal/desk/draft"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// Service works on the bin of one database.
type Service struct {
	Store  *storage.Store
	Drafts *draft.Service
}

// List returns what is in the bin, the latest first.
func (s *Service) List(ctx context.Context) ([]storage.Binned, error) {
	return storage.Get(ctx, s.Store, (*storage.Tx).Bin)
}

// RemoveEpisode puts an episode in the bin. Its topic is no longer read or posted in, and its address is free.
func (s *Service) RemoveEpisode(ctx context.Context, id int64) (removed storage.Episode, err error) {
	err = s.Store.Write(ctx, func(tx *storage.Tx) error {
		if removed, err = tx.Episode(id); err != nil {
			return err
		}
		return tx.RemoveEpisode(id)
	})
	return removed, err
}

// RemoveCampaign puts a campaign in the bin with its episodes, and frees its name and their addresses.
func (s *Service) RemoveCampaign(ctx context.Context, id int64) error {
	return s.Store.Write(ctx, func(tx *storage.Tx) error { return tx.RemoveCampaign(id) })
}

// RestoreEpisode takes an episode out of the bin, onto its campaign's sheets as they are now.
func (s *Service) RestoreEpisode(ctx context.Context, id int64) error {
	if err := s.Store.Write(ctx, func(tx *storage.Tx) error { return tx.RestoreEpisode(id) }); err != nil {
		return err
	}
	return s.Drafts.Settle(ctx, id)
}

// RestoreCampaign takes a campaign out of the bin, under a new name if one is given.
func (s *Service) RestoreCampaign(ctx context.Context, id int64, name string) error {
	return s.Store.Write(ctx, func(tx *storage.Tx) error {
		binned, err := find(tx, func(b storage.Binned) bool { return b.Campaign == id })
		if err != nil {
			return err
		}
		return tx.RestoreCampaign(id, cmp.Or(strings.TrimSpace(name), binned.CampaignName))
	})
}

// CampaignNamed returns the campaign of this name that was removed last.
func (s *Service) CampaignNamed(ctx context.Context, name string) (storage.Binned, error) {
	return storage.Get(ctx, s.Store, func(tx *storage.Tx) (storage.Binned, error) {
		return find(tx, func(b storage.Binned) bool { return strings.EqualFold(b.CampaignName, strings.TrimSpace(name)) })
	})
}

func find(tx *storage.Tx, isMeant func(storage.Binned) bool) (storage.Binned, error) {
	all, err := tx.Bin()
	i := slices.IndexFunc(all, func(b storage.Binned) bool { return b.Episode == 0 && isMeant(b) })
	if i < 0 {
		return storage.Binned{}, cmp.Or(err, msg.Err("bin.no-campaign", "cause", storage.ErrNotFound))
	}
	return all[i], nil
}
