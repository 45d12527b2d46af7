package watch

import (
	"context"
	"slices"

	"arbiter/internal/desk/poll"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// FollowTopics ticks or unticks topics of a section, by the forum's ids. A ticked
// one becomes an episode; an unticked one keeps its episode, which is no longer read.
func (s *Service) FollowTopics(ctx context.Context, section int64, topics []string, follow bool) error {
	return s.Store.Write(ctx, func(tx *storage.Tx) error {
		stored, err := tx.Section(section)
		if err != nil {
			return err
		}
		rows, err := tx.SectionTopics(section)
		if err != nil {
			return err
		}
		for _, id := range topics {
			i := slices.IndexFunc(rows, func(t storage.SectionTopic) bool { return t.ID == id })
			if i < 0 {
				return msg.Err("section.no-topic", "topic", id, "id", section)
			}
			rows[i].Followed = follow
			if err := poll.Follow(tx, stored, rows[i]); err != nil {
				return err
			}
		}
		return nil
	})
}

// FollowNew says whether the topics that appear in a section become episodes unasked.
func (s *Service) FollowNew(ctx context.Context, section int64, follow bool) error {
	return s.Store.Write(ctx, func(tx *storage.Tx) error {
		stored, err := tx.Section(section)
		if err != nil {
			return err
		}
		stored.Settings.SkipNew = !follow
		return tx.SaveSection(&stored)
	})
}

// RemoveSection stops reading a section's list. Its episodes go on as single topics.
func (s *Service) RemoveSection(ctx context.Context, section int64) error {
	return s.Store.Write(ctx, func(tx *storage.Tx) error {
		if _, err := tx.Section(section); err != nil {
			return err
		}
		return tx.RemoveSection(section)
	})
}

// Listing is a section with its campaign and its topics.
type Listing struct {
	storage.Section
	Game   storage.Campaign
	Topics []storage.SectionTopic
}

// Section returns a section by its id.
func (s *Service) Section(ctx context.Context, id int64) (Listing, error) {
	return storage.Get(ctx, s.Store, func(tx *storage.Tx) (Listing, error) {
		section, err := tx.Section(id)
		if err != nil {
			return Listing{}, err
		}
		return listingOf(tx, section)
	})
}

// Sections lists every watched section.
func (s *Service) Sections(ctx context.Context) ([]Listing, error) {
	return storage.Get(ctx, s.Store, func(tx *storage.Tx) (all []Listing, err error) {
		sections, err := tx.Sections()
		for _, section := range sections {
			listing, err := listingOf(tx, section)
			if err != nil {
				return nil, err
			}
			all = append(all, listing)
		}
		return all, err
	})
}

func listingOf(tx *storage.Tx, section storage.Section) (l Listing, err error) {
	l.Section = section
	if l.Game, err = tx.Campaign(section.Campaign); err != nil {
		return l, err
	}
	l.Topics, err = tx.SectionTopics(section.ID)
	return l, err
}
