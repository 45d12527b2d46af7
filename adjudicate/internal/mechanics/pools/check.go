package pools

import (
	"cmp"
	"slices"

	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/msg"
)

// check notes the mistakes that a house rule can make in the [pools] table.
func (s *Section) check(b *rulebook.Book) {
	tags, moves := rulebook.IDs(b.Tags), rulebook.IDs(b.Moves)
	expect := func(ids, known []string, path ...string) {
		for _, id := range ids {
			b.Expect(id, known, append([]string{"pools"}, path...)...)
		}
	}
	if len(s.Archetypes) == 0 {
		b.Mistake(msg.T("rulebook.missing", "key", "archetype"), "pools")
	}
	for _, archetype := range s.Archetypes {
		expect(rulebook.SortedKeys(archetype.Values), rulebook.IDs(b.Values), "archetype", archetype.ID, "values")
		expect(archetype.Perks, tags, "archetype", archetype.ID, "perks")
	}
	for _, drain := range s.Drains {
		expect([]string{drain.ID}, tags, "drain", drain.ID)
		if drain.Every < 1 {
			b.Mistake(msg.T("rulebook.missing", "key", "every"), "pools", "drain", drain.ID)
		}
	}
	for _, bar := range s.Bars {
		expect([]string{bar.ID}, tags, "bar", bar.ID)
		expect(slices.Concat(bar.Moves, bar.Except), moves, "bar", bar.ID)
	}
	expect(s.Schools, tags, "schools")
	expect(s.Brief, tags, "brief")
	expect(s.Passive, moves, "passive")
	for _, move := range b.Moves {
		checkMove(b, move)
	}
	for _, id := range rulebook.SortedKeys(clauseKinds) {
		if clause := rulebook.Find(b.Clauses, id); clause == nil {
			b.Mistake(msg.T("rulebook.missing", "key", "clause."+id), "mechanic")
		} else {
			b.Expect(string(clause.Kind), []string{string(clauseKinds[id])}, "clause", id, "kind")
		}
	}
}

// clauseKinds are the clauses whose contents the rules rely on.
var clauseKinds = map[string]rulebook.ClauseKind{
	"difficulty": rulebook.Number, "distance": rulebook.Number, "points": rulebook.Number, cover: rulebook.Number,
	"item": rulebook.OneItem, "weapon": rulebook.OneItem, "components": rulebook.Items,
	"also": rulebook.Actors, "power-kind": rulebook.Word,
}

// checkMove notes what a move's rule cannot do without.
func checkMove(b *rulebook.Book, move rulebook.Move) {
	rule := cmp.Or(move.Like, move.ID)
	if slices.Contains([]string{"repair", "upgrade", "drop", "hand-over"}, rule) && !slices.Contains(move.Needs, "item") {
		b.Mistake(msg.T("rulebook.missing", "key", `needs = ["item"]`), "move", move.ID)
	}
	if slices.Contains([]string{"repair", "upgrade", "craft", "quick-craft"}, rule) && len(move.Outcomes) == 0 {
		b.Mistake(msg.T("rulebook.missing", "key", "outcomes"), "move", move.ID)
	}
}
