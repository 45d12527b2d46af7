package draft

import (
	"cmp"
	"slices"

	"arbiter/internal/game"
	"arbiter/storage"
)

// find returns the first element that fits, or nil. The pointer is good until the list grows.
func find[T any](list []T, fits func(T) bool) *T {
	if i := slices.IndexFunc(list, fits); i >= 0 {
		return &list[i]
	}
	return nil
}

func (r *round) post(id string) *storage.RoundPost {
	return find(r.draft.Work.Posts, func(p storage.RoundPost) bool { return p.ID == id })
}

func (r *round) entry(source string) *storage.Entry {
	return find(r.draft.Work.Entries, func(e storage.Entry) bool { return e.Source == source })
}

func (r *round) notice(id string) *storage.Notice {
	return find(r.draft.Work.Notices, func(n storage.Notice) bool { return n.ID() == id })
}

func rulingOf(verdict game.Verdict, source string) *game.Ruling {
	return find(verdict.Rulings, func(ruling game.Ruling) bool { return ruling.Source == source })
}

// list makes a post one of the round's.
func (r *round) list(p storage.Post, author game.Author) {
	now := storage.PostState{Version: p.Version}
	r.addPost(storage.RoundPost{
		ID: p.ID, Position: p.Position, Author: author, AuthorID: p.AuthorID, TooLong: p.TooLong, Accepted: now, Current: now,
	})
}

func (r *round) addPost(p storage.RoundPost) {
	if r.post(p.ID) == nil {
		work := &r.draft.Work
		work.Posts = append(work.Posts, p)
		slices.SortStableFunc(work.Posts, func(a, b storage.RoundPost) int { return cmp.Compare(a.Position, b.Position) })
	}
}

// add puts an entry after all those of its own post and of earlier ones.
func (r *round) add(entry storage.Entry) {
	entries := r.draft.Work.Entries
	at := len(entries)
	for at > 0 && entries[at-1].Position > entry.Position {
		at--
	}
	r.draft.Work.Entries = slices.Insert(entries, at, entry)
}

func (r *round) remove(source string) {
	work := &r.draft.Work
	work.Entries = slices.DeleteFunc(work.Entries, func(e storage.Entry) bool { return e.Source == source })
	work.Notices = slices.DeleteFunc(work.Notices, func(n storage.Notice) bool { return n.Source == source || n.Other == source })
}

func (r *round) notify(notice storage.Notice) {
	r.dismiss(notice.ID())
	r.draft.Work.Notices = append(r.draft.Work.Notices, notice)
}

func (r *round) dismiss(id string) {
	r.draft.Work.Notices = slices.DeleteFunc(r.draft.Work.Notices, func(n storage.Notice) bool { return n.ID() == id })
}

// changeSlots rewrites the stored slots of a post.
func (r *round) changeSlots(postID string, change func(*storage.Slot)) error {
	p, err := r.tx.Post(r.episode.ID, postID)
	if err != nil {
		return err
	}
	slots, _, err := r.tx.Slots(p.Row)
	if err != nil {
		return err
	}
	for i := range slots {
		change(&slots[i])
	}
	return r.tx.SaveSlots(p.Row, slots)
}

// markAnswered records whether the entries' slots are settled.
func (r *round) markAnswered(entries []storage.Entry, answered func(storage.Entry) bool) error {
	for _, entry := range entries {
		if entry.ByGM {
			continue
		}
		err := r.changeSlots(entry.Post, func(slot *storage.Slot) {
			if slot.Source == entry.Source {
				slot.Answered = answered(entry)
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// isEmpty reports a draft with nothing to answer, tell or keep.
func isEmpty(d storage.Draft) bool {
	w := d.Work
	return len(w.Posts)+len(w.Entries)+len(w.Notices)+len(w.Amendments) == 0 && w.Battle.IsZero() && d.Story.IsZero()
}
