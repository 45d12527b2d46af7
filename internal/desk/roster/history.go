package roster

import (
	"cmp"
	"slices"
	"strings"

	"arbiter/internal/game"
	"arbiter/storage"
)

// Change is a ledger's entry, with only the effects on one sheet.
type Change struct {
	storage.LedgerEntry
	EpisodeTitle string
}

// History lists what happened to an actor or a place, the latest first: in one
// episode of a campaign, or for episode 0 in all.
func (s Sort) History(tx *storage.Tx, campaign, episode int64, sheet game.Actor) (history []Change, err error) {
	if s == Item || s == Template || sheet.Name == "" {
		return nil, nil
	}
	episodes, err := tx.Episodes(campaign)
	for _, e := range episodes {
		if e.ID != cmp.Or(episode, e.ID) {
			continue
		}
		name := sheet.Name
		if final := e.Play.Final; final != nil { // a closed episode keeps the names that it ended with
			if name = s.ByID(final.Whole.Cast, sheet.ID).Name; name == "" {
				continue
			}
		}
		entries, err := tx.Ledger(e.ID)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			entry.Effects = slices.DeleteFunc(entry.Effects, func(effect game.Effect) bool { return !s.concerns(effect, name) })
			if len(entry.Effects) > 0 {
				history = append(history, Change{entry, e.Name()})
			}
		}
	}
	slices.SortStableFunc(history, func(a, b Change) int { return a.Time.Compare(b.Time) })
	slices.Reverse(history)
	return history, err
}

// concerns knows a place by the scene's tags about it, such as "found:bridge".
func (s Sort) concerns(effect game.Effect, name string) bool {
	if s == Place {
		return effect.Actor == "" && strings.HasSuffix(effect.Key, ":"+name)
	}
	return effect.Actor == name && !effect.Quiet
}
