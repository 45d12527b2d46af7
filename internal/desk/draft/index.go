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

func (r *round) entry(source string) *storage.Entry {
	return lookUpIn(&r.index.entries, r.draft.Work.Entries, source, func(e *storage.Entry) string { return e.Source })
}

func (r *round) notice(id string) *storage.Notice {
	return lookUpIn(&r.index.notices, r.draft.Work.Notices, id, (*storage.Notice).ID)
}

// answers sorts a verdict by the entries that it answers.
type answers struct {
	rulings  map[string]*game.Ruling
	problems map[string][]game.Problem
	// rest holds the rulings and problems of no entry.
	rest game.Verdict
}

func answersOf(d storage.Draft) answers { return sortOut(d.Work.Entries, d.Reply.Verdict) }

func sortOut(entries []storage.Entry, verdict game.Verdict) answers {
	a := answers{rulings: make(map[string]*game.Ruling, len(entries)), problems: map[string][]game.Problem{}}
	for i := range entries {
		a.rulings[entries[i].Source] = nil
	}
	for i, ruling := range verdict.Rulings {
		if first, listed := a.rulings[ruling.Source]; !listed {
			a.rest.Rulings = append(a.rest.Rulings, ruling)
		} else if first == nil {
			a.rulings[ruling.Source] = &verdict.Rulings[i]
		}
	}
	for _, problem := range verdict.Problems {
		if _, listed := a.rulings[problem.Source]; listed {
			a.problems[problem.Source] = append(a.problems[problem.Source], problem)
		} else {
			a.rest.Problems = append(a.rest.Problems, problem)
		}
	}
	return a
}

func (a answers) to(entry storage.Entry) Action {
	return Action{Entry: entry, Ruling: a.rulings[entry.Source], Problems: a.problems[entry.Source]}
}
