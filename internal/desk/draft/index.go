package draft

import (
	"arbiter/internal/game"
	"arbiter/storage"
)

// index finds the draft's posts, entries and notices in a time that does not grow with the round.
// It follows additions to the end of a list, and any reordering; after another change it must be emptied.
type index struct{ posts, entries, notices places }

// places holds where in a list each key is.
type places map[string]int

func lookUpIn[T any](at *places, list []T, key string, keyOf func(*T) string) *T {
	i, known := (*at)[key]
	if len(*at) > len(list) || known && keyOf(&list[i]) != key || *at == nil {
		*at = places{}
	}
	for i := len(*at); i < len(list); i++ {
		(*at)[keyOf(&list[i])] = i
	}
	if i, known := (*at)[key]; known {
		return &list[i]
	}
	return nil
}

// The pointers that these return are good until their list grows.

func (r *round) post(id string) *storage.RoundPost {
	return lookUpIn(&r.index.posts, r.draft.Work.Posts, id, func(p *storage.RoundPost) string { return p.ID })
}

// entry finds a declaration by its source, or by that of one of its rulings.
func (r *round) entry(source string) *storage.Entry {
	return lookUpIn(&r.index.entries, r.draft.Work.Entries, game.DeclarationOf(source), func(e *storage.Entry) string { return e.Source })
}

func (r *round) notice(id string) *storage.Notice {
	return lookUpIn(&r.index.notices, r.draft.Work.Notices, id, (*storage.Notice).ID)
}
