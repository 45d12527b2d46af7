package game

import (
	"cmp"
	"slices"
	"strconv"
)

// The letters of a map's columns.
const (
	LatinColumns    = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	CyrillicColumns = "АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЭЮЯ"
)

// LastRow is the height of the largest map.
const LastRow = 99

// What a battle keeps in the scene. A mine tag goes on with "D-7:Side", the others with a place's SceneKey.
const (
	BattleRoundKey   = "battle-round"
	MinesPrefix      = "mines:"
	FoundMinesPrefix = "mines-found:"
	DestroyedPrefix  = "destroyed:"
	FoundPrefix      = "found:"
)

// Tags of a place, beside its terrain and Hidden.
const (
	MinesTag   = "mines"
	FoundTag   = "found"
	SidePrefix = "side:"
)

// Ground is what everybody knows of a map. One with no size is as the campaign's sheets have it.
type Ground struct {
	Width    int  `json:"width,omitempty"`
	Height   int  `json:"height,omitempty"`
	Cyrillic bool `json:"cyrillic,omitempty"`
	// Terrain lists the sectors that are painted with each.
	Terrain map[string][]string `json:"terrain,omitempty"`
}

// Columns returns the letters that its columns are named by.
func (g Ground) Columns() string {
	if g.Cyrillic {
		return CyrillicColumns
	}
	return LatinColumns
}

// Holds reports whether a square is on the map.
func (g Ground) Holds(at Square) bool {
	return at.Col >= 1 && at.Col <= min(g.Width, len([]rune(g.Columns()))) && at.Row >= 1 && at.Row <= g.Height
}

// Sector names a square, or returns nothing for one that no letter names.
func (g Ground) Sector(at Square) string {
	letters := []rune(g.Columns())
	if at.Col < 1 || at.Col > len(letters) {
		return ""
	}
	return string(letters[at.Col-1]) + "-" + strconv.Itoa(at.Row)
}

// Map is an episode's own battlefield, which lies between the sheets and the ledger.
// Minefields are tags of the scene, whether the GM or a unit laid them.
type Map struct {
	Ground
	Places []Place `json:"places,omitempty"`
	// Units holds, by id, the sector where each unit begins. One with no sector fights from off the map.
	Units map[string]string `json:"units,omitempty"`
	// Withdrawn are the ids of units that joined the battle in play, and that the GM has taken off.
	Withdrawn []string `json:"withdrawn,omitempty"`
}

// InEpisode returns the state that a map, if there is one, and a folded ledger make of the sheets. It may change them.
func (c Cast) InEpisode(m *Map, ledger []Effect) State {
	state := State{Cast: c}
	if m == nil {
		state.Apply(ledger...)
		return state
	}
	state.Ground = &m.Ground
	state.Places = slices.Concat(m.Places, without(c.Places, func(p Place) bool {
		isNamesake := slices.ContainsFunc(m.Places, func(own Place) bool { return own.Name == p.Name })
		return isNamesake || len(p.AllSectors()) > 0
	}))
	for i := range state.Actors {
		if unit := &state.Actors[i]; unit.Kind == Unit {
			sector, deployed := m.Units[unit.ID]
			unit.Sector, unit.Reserve = sector, !deployed
		}
	}
	for _, e := range joins(ledger) {
		// One who joined has a sheet, too, once the episode has been closed and reopened.
		if unit := state.Actor(e.Actor); e.Delta > 0 && unit != nil && unit.ID == e.Joiner.ID {
			unit.Sector, unit.Reserve = e.Joiner.Sector, false
		}
	}
	state.Apply(ledger...)
	for _, id := range m.Withdrawn {
		if unit := state.ActorByID(id); unit != nil {
			unit.Reserve = true
		}
	}
	return state
}

// MovedTo returns the map with the ids that its units' names have in another cast.
func (m *Map) MovedTo(from, to Cast) *Map {
	if m == nil {
		return nil
	}
	idThere := func(id string) string {
		if unit := from.ActorByID(id); unit != nil && to.Actor(unit.Name) != nil {
			return to.Actor(unit.Name).ID
		}
		return id
	}
	moved := &Map{Ground: m.Ground, Places: m.Places, Units: map[string]string{}}
	for id, sector := range m.Units {
		moved.Units[idThere(id)] = sector
	}
	for _, id := range m.Withdrawn {
		moved.Withdrawn = append(moved.Withdrawn, idThere(id))
	}
	return moved
}

// InBattle reports whether the actor is a unit that takes part in the episode's battle, should there be one.
func (a Actor) InBattle() bool { return a.Kind == Unit && (!a.Reserve || a.Sector != "") }

// HasBattle reports whether there is a battle to show: the episode has a map, or orders have been given in it.
func (s State) HasBattle() bool { return s.Ground != nil || s.HasFought() }

// HasFought reports whether a round of a battle has been approved.
func (s State) HasFought() bool { return s.Scene.Values[BattleRoundKey] > 0 }

// Present lists the actors, less the units that have no battle to fight here.
func (s State) Present() []Actor {
	return without(s.Actors, func(a Actor) bool { return a.Kind == Unit && (!s.HasBattle() || !a.InBattle()) })
}

// SceneKey is what the scene's tags call the place.
func (p Place) SceneKey() string { return cmp.Or(p.Key, p.Name) }

// Minefields divides a place of mines into its sectors, since each is found and lifted by itself.
func (p Place) Minefields() []Place {
	sectors := p.AllSectors()
	if len(sectors) < 2 {
		return []Place{p}
	}
	fields := make([]Place, len(sectors))
	for i, sector := range sectors {
		fields[i] = p
		fields[i].Sector, fields[i].Sectors, fields[i].Key = sector, nil, sector+":"+p.Name
	}
	return fields
}

// KnownPlaces returns as much of the places as players know of.
func (s State) KnownPlaces() (known []Place) {
	for _, p := range s.Places {
		isMined := slices.Contains(p.Tags, MinesTag)
		isSecret := slices.Contains(p.Tags, Hidden) || isMined && !slices.Contains(p.Tags, FoundTag)
		if !isSecret || s.Scene.Has(FoundPrefix+p.SceneKey()) {
			known = append(known, p)
			continue
		}
		for _, field := range p.Minefields() {
			if isMined && s.Scene.Has(FoundPrefix+field.SceneKey()) {
				known = append(known, field)
			}
		}
	}
	return known
}
