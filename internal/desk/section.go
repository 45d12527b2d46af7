package desk

import (
	"context"
	"slices"

	"arbiter/internal/desk/poll"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// FollowTopics ticks or unticks topics of a section, by the forum's ids. A ticked
// one becomes an episode; an unticked one keeps its episode, which is no longer read.
func (d *Desk) FollowTopics(ctx context.Context, section int64, topics []string, follow bool) error {
	return d.Store.Write(ctx, func(tx *storage.Tx) error {
		s, err := tx.Section(section)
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
			if err := poll.Follow(tx, s, rows[i]); err != nil {
				return err
			}
		}
		return nil
	})
}

// FollowNewTopics says whether the topics that appear in a section become episodes unasked.
func (d *Desk) FollowNewTopics(ctx context.Context, section int64, follow bool) error {
	return d.Store.Write(ctx, func(tx *storage.Tx) error {
		s, err := tx.Section(section)
		if err != nil {
			return err
		}
		s.Settings.SkipNew = !follow
		return tx.SaveSection(&s)
	})
}

// RemoveSection stops reading a section's list. Its episodes go on as single topics.
func (d *Desk) RemoveSection(ctx context.Context, section int64) error {
	return d.Store.Write(ctx, func(tx *storage.Tx) error {
		if _, err := tx.Section(section); err != nil {
			return err
		}
		return tx.RemoveSection(section)
	})
}
