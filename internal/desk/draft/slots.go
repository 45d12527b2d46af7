package draft

import "arbiter/storage"

// intake is what a round has read of its topic.
type intake struct {
	// slots are those that have changed, and seen the posts that were taken in; both by the post's row.
	slots map[int64][]storage.Slot
	seen  map[int64]storage.Post
	// fresh holds the sources of the tags that are new, and removed those of the tags that have just gone.
	fresh, removed map[string]bool
	// copies holds what other episodes have of each topic, by its key.
	copies map[string][]storage.EpisodeTopic
}

func newIntake() intake {
	return intake{
		slots: map[int64][]storage.Slot{}, seen: map[int64]storage.Post{},
		fresh: map[string]bool{}, removed: map[string]bool{}, copies: map[string][]storage.EpisodeTopic{},
	}
}

// slotsOf returns a post's slots. taken is false for one that no draft has taken in.
func (r *round) slotsOf(p storage.Post) (slots []storage.Slot, taken bool, err error) {
	if slots, changed := r.slots[p.Row]; changed {
		return slots, true, nil
	}
	return r.tx.Slots(p.Row)
}

// changeSlots rewrites the slots of a post.
func (r *round) changeSlots(postID string, change func(*storage.Slot)) error {
	p, err := r.tx.Post(r.episode.ID, postID)
	if err != nil {
		return err
	}
	slots, _, err := r.slotsOf(p)
	for i := range slots {
		change(&slots[i])
	}
	r.slots[p.Row] = slots
	return err
}

// markAnswered records whether the entries' slots are settled.
func (r *round) markAnswered(entries []storage.Entry, answered func(storage.Entry) bool) error {
	settled, posts := map[string]bool{}, map[string]bool{}
	for _, entry := range entries {
		if !entry.ByGM {
			settled[entry.Source], posts[entry.Post] = answered(entry), true
		}
	}
	for postID := range posts {
		err := r.changeSlots(postID, func(slot *storage.Slot) {
			if isSettled, listed := settled[slot.Source]; listed {
				slot.Answered = isSettled
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}
