package pools

import (
	"slices"

	"arbiter/adjudicate/internal/rules"
	"arbiter/internal/msg"
)

// check notes the mistakes that a house rule can make in the [pools] table.
func (s *Section) check(b *rules.Book) {
	tags, moves := rules.IDs(b.Tags), rules.IDs(b.Moves)
	expect := func(ids, known []string, path ...string) {
		for _, id := range ids {
			b.Expect(id, known, append([]string{"pools"}, path...)...)
		}
	}
	if len(s.Archetypes) == 0 {
		b.Mistake(msg.T("rulebook.missing", "key", "archetype"), "pools")
	}
	for _, archetype := range s.Archetypes {
		expect(rules.SortedKeys(archetype.Values), rules.IDs(b.Values), "archetype", archetype.ID, "values")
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
}
