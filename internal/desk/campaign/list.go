package campaign

import (
	"cmp"
	"context"
	"slices"

	"arbiter/internal/desk/access"
	"arbiter/internal/desk/episode"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// All lists the campaigns.
func (s *Service) All(ctx context.Context) ([]storage.Campaign, error) {
	return storage.Get(ctx, s.Store, (*storage.Tx).Campaigns)
}

// Get returns a campaign by its id.
func (s *Service) Get(ctx context.Context, id int64) (storage.Campaign, error) {
	return storage.Get(ctx, s.Store, func(tx *storage.Tx) (storage.Campaign, error) { return tx.Campaign(id) })
}

// Named returns a campaign by its name.
func (s *Service) Named(ctx context.Context, name string) (storage.Campaign, error) {
	return storage.Get(ctx, s.Store, func(tx *storage.Tx) (storage.Campaign, error) { return tx.CampaignNamed(name) })
}

// Roles returns who runs a campaign as a whole, or would run a new one.
func (s *Service) Roles(ctx context.Context, c storage.Campaign) (access.Roles, error) {
	return storage.Get(ctx, s.Store, func(tx *storage.Tx) (access.Roles, error) { return access.RolesOf(tx, c, storage.Episode{}) })
}

// Contents is what a campaign holds. Its episodes come latest first.
type Contents struct {
	Rulebook     msg.Text
	Open, Closed []episode.Line
	Sections     []storage.Section
}

// Contents lists the episodes and sections of each campaign, in the campaigns' order.
func (s *Service) Contents(ctx context.Context, campaigns ...storage.Campaign) ([]Contents, error) {
	return storage.Get(ctx, s.Store, func(tx *storage.Tx) (all []Contents, err error) {
		all = make([]Contents, len(campaigns))
		for i, c := range campaigns {
			if all[i], err = s.contentsOf(tx, c); err != nil {
				return nil, err
			}
		}
		return all, nil
	})
}

func (s *Service) contentsOf(tx *storage.Tx, c storage.Campaign) (Contents, error) {
	contents := Contents{Rulebook: msg.Raw(c.Rules.Name)}
	// Rules that no longer load must not hide the way to mend them.
	if book, err := s.Drafts.Rulebook(c.Rules); err == nil {
		contents.Rulebook = cmp.Or(book.Describe().Name, contents.Rulebook)
	}
	episodes, err := tx.Episodes(c.ID)
	if err != nil {
		return contents, err
	}
	for _, e := range slices.Backward(episodes) {
		line, err := episode.LineOf(tx, e)
		switch {
		case err != nil:
			return contents, err
		case line.Open():
			contents.Open = append(contents.Open, line)
		default:
			contents.Closed = append(contents.Closed, line)
		}
	}
	sections, err := tx.Sections()
	contents.Sections = slices.DeleteFunc(sections, func(s storage.Section) bool { return s.Campaign != c.ID })
	return contents, err
}
