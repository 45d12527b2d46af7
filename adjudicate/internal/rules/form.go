package rules

import (
	"strings"

	"arbiter/internal/game"
)

// ValueKey returns the key of a value that a GM calls by name, alone or as in "История: Кайс".
func (b *Book) ValueKey(kind game.ActorKind, written string) string {
	if family, member, ok := strings.Cut(written, ":"); ok {
		if found := b.names.values.FindWhole(family); len(found) == 1 {
			return found[0].ID + ":" + strings.TrimSpace(member)
		}
	}
	sheet := game.Actor{Kind: kind, Values: map[string]int{written: 0}}
	b.useIDs(&sheet)
	return SortedKeys(sheet.Values)[0]
}

// TagKey is ValueKey for a tag.
func (b *Book) TagKey(written string) string {
	if family, member, ok := strings.Cut(written, ":"); ok {
		if found := b.names.tags.FindWhole(family); len(found) == 1 {
			return found[0].ID + ":" + b.ValueKey(game.Character, strings.TrimSpace(member))
		}
	}
	sheet := game.Actor{Tags: []string{written}}
	b.useIDs(&sheet)
	return sheet.Tags[0]
}
