// Package drawing checks a battlefield that a GM has drawn, merges it with what changed meanwhile, and makes a map of it.
package drawing

import (
	"slices"
	"strings"

	"arbiter/internal/game"
)

// Map returns the ground and the places of a checked drawing, and the tags that the scene must have for the rest.
func Map(d game.Drawing) (m game.Map, tags []string) {
	m = game.Map{Ground: d.Ground(), Units: map[string]string{}}
	m.Terrain = map[string][]string{}
	tagIf := func(holds bool, tag string) {
		if holds && !slices.Contains(tags, tag) {
			tags = append(tags, tag)
		}
	}
	for _, patch := range d.Patches {
		sector := m.Sector(patch.At)
		m.Terrain[patch.Terrain] = append(m.Terrain[patch.Terrain], sector)
		tagIf(patch.Destroyed, game.DestroyedPrefix+game.PatchKey(sector))
	}
	for _, p := range d.Places {
		m.Places = append(m.Places, place(p, m.Ground))
		tagIf(p.Hidden && (p.Found || p.Destroyed), game.FoundPrefix+p.Key)
		tagIf(p.Destroyed, game.DestroyedPrefix+p.Key)
	}
	for _, mines := range d.Mines {
		where := m.Sector(mines.At) + ":" + mines.Side
		tagIf(!mines.Found, game.MinesPrefix+where)
		tagIf(mines.Found, game.FoundMinesPrefix+where)
	}
	return m, tags
}

func place(drawn game.DrawnPlace, ground game.Ground) game.Place {
	p := game.Place{Key: drawn.Key, Name: drawn.Name, Aliases: drawn.Aliases}
	if drawn.Terrain != "" {
		p.Tags = append(p.Tags, drawn.Terrain)
	}
	if drawn.Side != "" {
		p.Tags = append(p.Tags, game.SidePrefix+drawn.Side)
	}
	if drawn.Hidden {
		p.Tags = append(p.Tags, game.Hidden)
	}
	var sectors []string
	for _, at := range drawn.Squares {
		sectors = append(sectors, ground.Sector(at))
	}
	return p.Covering(sectors)
}

// IsMapTag reports whether a tag of the scene is of the sort that Map returns.
func IsMapTag(tag string) bool {
	prefixes := []string{game.MinesPrefix, game.FoundMinesPrefix, game.FoundPrefix + game.KeyMark, game.DestroyedPrefix + game.KeyMark}
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(tag, prefix) })
}

// Sheet returns that of a new unit, which is in no battle until a map puts it there.
func Sheet(u game.DrawnUnit) game.Actor {
	sheet := game.Actor{
		ID: u.ID, Name: u.Name, Kind: game.Unit, Side: u.Side, Players: u.Players, Reserve: true,
		Tags: []string{u.Type}, Values: map[string]int{"strength": u.Strength},
	}
	if u.Hidden {
		sheet.Tags = append(sheet.Tags, game.Hidden)
	}
	return sheet
}

// Among returns those of some units that are known, by id or else by name, as they are known but on their own squares.
func Among(units, known []game.DrawnUnit) (found []game.DrawnUnit) {
	for _, u := range units {
		i := slices.IndexFunc(known, func(k game.DrawnUnit) bool { return k.ID == u.ID })
		if i < 0 {
			i = slices.IndexFunc(known, func(k game.DrawnUnit) bool { return k.Name == u.Name })
		}
		if i >= 0 {
			found = append(found, known[i])
			found[len(found)-1].At = u.At
		}
	}
	return found
}

// AfterRounds returns an earlier drawing's ground with all that play decides as it is now.
func AfterRounds(earlier, now game.Drawing) game.Drawing {
	d := earlier
	d.Cyrillic, d.Units, d.Mines, d.Patches, d.Places = now.Cyrillic, now.Units, now.Mines, slices.Clone(d.Patches), slices.Clone(d.Places)
	patches, places := byKey(now.Patches, patchKey), byKey(now.Places, placeKey)
	for i, p := range d.Patches {
		if same := patches[p.At]; same.Terrain == p.Terrain {
			d.Patches[i] = same
		}
	}
	for i, p := range d.Places {
		if same, ok := places[p.Key]; ok {
			d.Places[i].Found, d.Places[i].Destroyed = same.Found, same.Destroyed
		}
	}
	return d
}
