package draft

import (
	"slices"

	"arbiter/storage"
)

// replies holds what a round has changed about the episode's other drafts, which its plan does not read back.
type replies struct {
	decided map[int64]storage.Draft
	// parts are by draft, and hold only those that have changed.
	parts map[int64][]storage.ReplyPost
}

func newReplies() replies {
	return replies{decided: map[int64]storage.Draft{}, parts: map[int64][]storage.ReplyPost{}}
}

func (r *round) setStatus(d *storage.Draft, status storage.Status) error {
	d.Status = status
	d.Version++
	err := r.tx.SaveDraft(d)
	r.decided[d.ID] = *d
	return err
}

func (r *round) reply(id int64) (storage.Draft, error) {
	if d, changed := r.decided[id]; changed {
		return d, nil
	}
	return r.tx.Draft(id)
}

func (r *round) markedReply(mark string) (storage.Draft, error) {
	for _, d := range r.decided {
		if d.Mark == mark {
			return d, nil
		}
	}
	return r.tx.MarkedDraft(r.episode.ID, mark)
}

func (r *round) partsFound(draft int64) ([]storage.ReplyPost, error) {
	if parts, changed := r.parts[draft]; changed {
		return parts, nil
	}
	return r.tx.ReplyPosts(draft)
}

// partCount is how many parts of a reply had been found, and how many are now.
type partCount struct{ before, now int }

// addPart records that a post holds a part of a reply. The first post found for a part stays.
func (r *round) addPart(draft int64, part int, p storage.Post) (partCount, error) {
	parts, err := r.partsFound(draft)
	if err != nil || slices.ContainsFunc(parts, func(found storage.ReplyPost) bool { return found.Part == part }) {
		return partCount{len(parts), len(parts)}, err
	}
	r.parts[draft] = append(parts, storage.ReplyPost{Draft: draft, Part: part, Post: p.ID})
	return partCount{len(parts), len(parts) + 1}, r.tx.SaveReplyPost(draft, part, p.Row)
}

func (r *round) dropParts(draft int64, p storage.Post) error {
	parts, err := r.partsFound(draft)
	if err != nil {
		return err
	}
	r.parts[draft] = slices.DeleteFunc(parts, func(found storage.ReplyPost) bool { return found.Post == p.ID })
	return r.tx.DropReplyPost(draft, p.Row)
}

func (r *round) isReply(p storage.Post) (bool, error) {
	for _, parts := range r.parts {
		if slices.ContainsFunc(parts, func(found storage.ReplyPost) bool { return found.Post == p.ID }) {
			return true, nil
		}
	}
	drafts, err := r.tx.RepliesIn(p.Row)
	return slices.ContainsFunc(drafts, func(id int64) bool {
		_, changed := r.parts[id]
		return !changed
	}), err
}
