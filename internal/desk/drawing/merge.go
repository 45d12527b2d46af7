package drawing

import (
	"cmp"
	"fmt"
	"slices"

	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// Merge returns what stands now with the changes that lead from was to mine. Where both have changed the
// same thing in different ways, mine is taken, and the thing is named among the clashes.
func Merge(was, mine, now game.Drawing) (merged game.Drawing, clashes []msg.Text) {
	ground := mine.Ground()
	grounds, clashed := merge([]game.Ground{was.Ground()}, []game.Ground{ground}, []game.Ground{now.Ground()},
		func(game.Ground) bool { return true }, printed)
	if clashed != nil {
		clashes = append(clashes, msg.T("map.size"))
	}
	merged = game.Drawing{Width: grounds[0].Width, Height: grounds[0].Height, Cyrillic: grounds[0].Cyrillic}

	var patches []game.Patch
	merged.Patches, patches = merge(was.Patches, mine.Patches, now.Patches, patchKey, printed)
	for _, p := range patches {
		clashes = append(clashes, msg.Raw(ground.Sector(p.At)))
	}
	var mines []game.DrawnMines
	merged.Mines, mines = merge(was.Mines, mine.Mines, now.Mines, minesKey, printed)
	for _, m := range mines {
		clashes = append(clashes, msg.T("map.mines-in", "sector", ground.Sector(m.At)))
	}
	var places []game.DrawnPlace
	merged.Places, places = merge(was.Places, mine.Places, now.Places, placeKey, printed)
	for _, p := range places {
		clashes = append(clashes, msg.Raw(p.Name))
	}
	mine.Units = withIDs(mine.Units, now.Units)
	var units []game.DrawnUnit
	merged.Units, units = merge(was.Units, mine.Units, now.Units, unitKey, func(u game.DrawnUnit) string { return printed(u.At) })
	for _, u := range units {
		clashes = append(clashes, msg.Raw(u.Name))
	}
	return merged, clashes
}

// withIDs knows the new units that are there already, as when a save went through and its answer was lost.
func withIDs(units, known []game.DrawnUnit) []game.DrawnUnit {
	units = slices.Clone(units)
	for i, u := range units {
		isIt := func(k game.DrawnUnit) bool { return k.Name == u.Name && k.Side == u.Side && k.At == u.At }
		if j := slices.IndexFunc(known, isIt); u.ID == "" && j >= 0 {
			units[i] = known[j]
		}
	}
	return units
}

// Same reports whether two drawings show the same, in whatever order.
func Same(a, b game.Drawing) bool {
	return printed(a.Ground()) == printed(b.Ground()) &&
		sameSet(a.Patches, b.Patches) && sameSet(a.Places, b.Places) && sameSet(a.Mines, b.Mines) && sameSet(a.Units, b.Units)
}

func sameSet[T any](a, b []T) bool {
	known := byKey(a, printed)
	return len(a) == len(b) && !slices.ContainsFunc(b, func(thing T) bool { _, ok := known[printed(thing)]; return !ok })
}

func patchKey(p game.Patch) game.Square          { return p.At }
func placeKey(p game.DrawnPlace) string          { return p.Key }
func unitKey(u game.DrawnUnit) string            { return cmp.Or(u.ID, "new "+u.Name) }
func minesKey(m game.DrawnMines) game.DrawnMines { return game.DrawnMines{At: m.At, Side: m.Side} }

// printed is for comparing things that hold lists. An empty list and none print alike.
func printed[T any](thing T) string { return fmt.Sprintf("%+v", thing) }

func byKey[T any, K comparable](things []T, key func(T) K) map[K]T {
	index := make(map[K]T, len(things))
	for _, thing := range things {
		index[key(thing)] = thing
	}
	return index
}

// merge is Merge for one list, whose things are known by key and compared by look.
func merge[T any, K comparable](was, mine, now []T, key func(T) K, look func(T) string) (merged, clashes []T) {
	old, my, theirs := byKey(was, key), byKey(mine, key), byKey(now, key)
	lookIn := func(things map[K]T, k K) string {
		if thing, ok := things[k]; ok {
			return look(thing)
		}
		return ""
	}
	done := map[K]bool{}
	for _, thing := range slices.Concat(now, mine) {
		k := key(thing)
		if done[k] {
			continue
		}
		done[k] = true
		before, byMe, byThem := lookIn(old, k), lookIn(my, k), lookIn(theirs, k)
		source := theirs
		if byMe != before && byMe != byThem {
			source = my
			if byThem != before {
				clashes = append(clashes, thing)
			}
		}
		if kept, ok := source[k]; ok {
			merged = append(merged, kept)
		}
	}
	return merged, clashes
}
