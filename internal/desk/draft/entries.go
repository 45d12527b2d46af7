package draft

import (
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

func rulingOf(verdict game.Verdict, source string) *game.Ruling {
	return find(verdict.Rulings, func(ruling game.Ruling) bool { return ruling.Source == source })
}

// list makes a post one of the round's.
func (r *round) list(p storage.Post, author game.Author) {
	now := storage.PostState{Version: p.Version}
	r.addPost(storage.RoundPost{
		ID: p.ID, Position: p.Position, Author: author, AuthorID: p.AuthorID, TooLong: p.TooLong, Accepted: now, Current: now,
		Dice: p.Role == storage.Dice,
	})
}

func (r *round) addPost(p storage.RoundPost) {
	if r.post(p.ID) == nil {
		insert(&r.draft.Work.Posts, &r.index.posts, p, func(p storage.RoundPost) int64 { return p.Position })
	}
}

// add puts an entry after all those of its own post and of earlier ones.
func (r *round) add(entry storage.Entry) {
	insert(&r.draft.Work.Entries, &r.index.entries, entry, func(e storage.Entry) int64 { return e.Position })
}

func insert[T any](list *[]T, index *places, added T, position func(T) int64) {
	at := len(*list)
	for at > 0 && position((*list)[at-1]) > position(added) {
		at, *index = at-1, nil
	}
	*list = slices.Insert(*list, at, added)
}

func (r *round) remove(source string) {
	work := &r.draft.Work
	work.Entries = slices.DeleteFunc(work.Entries, func(e storage.Entry) bool { return e.Source == source })
	work.Notices = slices.DeleteFunc(work.Notices, func(n storage.Notice) bool { return n.Source == source || n.Other == source })
	r.index = index{}
}

func (r *round) notify(notice storage.Notice) {
	r.dismiss(notice.ID())
	r.draft.Work.Notices = append(r.draft.Work.Notices, notice)
}

func (r *round) dismiss(id string) {
	if r.notice(id) != nil {
		r.draft.Work.Notices = slices.DeleteFunc(r.draft.Work.Notices, func(n storage.Notice) bool { return n.ID() == id })
		r.index.notices = nil
	}
}

// isEmpty reports a draft with nothing to answer, tell or keep.
func isEmpty(d storage.Draft) bool {
	w := d.Work
	return len(w.Posts)+len(w.Entries)+len(w.Notices)+len(w.Amendments) == 0 && w.Battle.IsZero() && d.Story.IsZero()
}
