package draft

import (
	"maps"
	"slices"

	"arbiter/internal/game"
	"arbiter/storage"
)

// answers sorts a verdict by the entries that it answers.
type answers struct {
	// members lists the sources under which each entry is answered, if it is for a group.
	members  map[string][]string
	rulings  map[string]*game.Ruling
	problems map[string][]game.Problem
	// rest holds the rulings and problems of no entry.
	rest game.Verdict
}

func answersOf(d storage.Draft) answers {
	entries, verdict := d.Work.Entries, d.Reply.Verdict
	a := answers{members: map[string][]string{}, problems: map[string][]game.Problem{}}
	a.rulings = make(map[string]*game.Ruling, len(entries))
	for i := range entries {
		a.rulings[entries[i].Source] = nil
	}
	for i, ruling := range verdict.Rulings {
		if !a.note(ruling.Source) {
			a.rest.Rulings = append(a.rest.Rulings, ruling)
		} else if a.rulings[ruling.Source] == nil {
			a.rulings[ruling.Source] = &verdict.Rulings[i]
		}
	}
	for _, problem := range verdict.Problems {
		if a.note(problem.Source) {
			a.problems[problem.Source] = append(a.problems[problem.Source], problem)
		} else {
			a.rest.Problems = append(a.rest.Problems, problem)
		}
	}
	return a
}

// note reports whether a source is an entry's, and lists it if it is a member's.
func (a answers) note(source string) bool {
	declared := game.DeclarationOf(source)
	_, listed := a.rulings[declared]
	if listed && source != declared && !slices.Contains(a.members[declared], source) {
		a.members[declared] = append(a.members[declared], source)
	}
	return listed
}

// of returns an entry's action, or one for each member of its group, under the member's source.
func (a answers) of(entry storage.Entry) (actions []Action) {
	sources := slices.Clone(a.members[entry.Source])
	// One who is refused, and then cancelled, has no answer, but must stay in sight to be restored.
	for _, source := range slices.Sorted(maps.Keys(entry.Correction.Members)) {
		isLive := !entry.Held && !entry.Gone && a.rulings[entry.Source] == nil
		if isLive && entry.Correction.Members[source].Cancelled && !slices.Contains(sources, source) {
			sources = append(sources, source)
		}
	}
	if sources == nil {
		return []Action{{Entry: entry, Ruling: a.rulings[entry.Source], Problems: a.problems[entry.Source]}}
	}
	for _, source := range sources {
		member := entry
		member.Source, member.Correction = source, entry.Correction.For(source)
		actions = append(actions, Action{Entry: member, Ruling: a.rulings[source], Problems: a.problems[source]})
	}
	actions[0].Problems = slices.Concat(a.problems[entry.Source], actions[0].Problems)
	return actions
}

// to returns the first of an entry's actions, which has a ruling if any has.
func (a answers) to(entry storage.Entry) Action { return a.of(entry)[0] }
