package game

import "arbiter/internal/msg"

// Drawing is a battlefield as it stands now, in the form in which the GM edits it. It holds every secret.
type Drawing struct {
	Width    int  `json:"width"`
	Height   int  `json:"height"`
	Cyrillic bool `json:"cyrillic"`

	Patches []Patch      `json:"patches"`
	Places  []DrawnPlace `json:"places"`
	Mines   []DrawnMines `json:"mines"`
	Units   []DrawnUnit  `json:"units"`
}

// Square is a sector by its numbers, which count from 1. The zero square is off the map.
type Square struct {
	Col int `json:"col"`
	Row int `json:"row"`
}

// Patch is a sector of painted terrain.
type Patch struct {
	At        Square `json:"at"`
	Terrain   string `json:"terrain"`
	Destroyed bool   `json:"destroyed,omitempty"`
}

// PatchKey is what the scene's tags call the painted terrain of a sector.
func PatchKey(sector string) string { return KeyMark + sector }

// KeyMark begins the key of anything on an episode's own map, so that no sheet's name is taken for it.
const KeyMark = "@"

// DrawnPlace is a place with a name.
type DrawnPlace struct {
	// Key stays through any change of name.
	Key     string   `json:"key"`
	Name    string   `json:"name"`
	Aliases []string `json:"aliases,omitempty"`
	Terrain string   `json:"terrain,omitempty"`
	Side    string   `json:"side,omitempty"`
	Squares []Square `json:"squares"`
	// A Hidden place is known to all once it is Found.
	Hidden    bool `json:"hidden,omitempty"`
	Found     bool `json:"found,omitempty"`
	Destroyed bool `json:"destroyed,omitempty"`
}

// DrawnMines is a minefield.
type DrawnMines struct {
	At    Square `json:"at"`
	Side  string `json:"side"`
	Found bool   `json:"found,omitempty"`
}

// DrawnUnit is a living unit. Of one that has a sheet, only its square can be changed.
type DrawnUnit struct {
	// ID is empty for a new one.
	ID       string   `json:"id,omitempty"`
	At       Square   `json:"at"`
	Name     string   `json:"name"`
	Type     string   `json:"type"`
	Side     string   `json:"side"`
	Strength int      `json:"strength"`
	Players  []string `json:"players,omitempty"`
	Hidden   bool     `json:"hidden,omitempty"`
}

// Ground returns the drawing's size and letters.
func (d Drawing) Ground() Ground {
	return Ground{Width: d.Width, Height: d.Height, Cyrillic: d.Cyrillic}
}

// Palette is what a map can be drawn with.
type Palette struct {
	Terrain []Paint
	Types   []Named
	Ages    []Age
	// Reserves are the living units that are not in the battle.
	Reserves []DrawnUnit
	// Strength is that of a unit whose sheet gives none.
	Strength int
}

// Paint is a terrain with its colour.
type Paint struct {
	Named
	Colour string
	// Effort is the cost of entering it. Of terrains that share a sector, the least counts.
	Effort float64
}

// Age names the types and terrains of one time or world, by their ids. Those of no age are common.
type Age struct {
	Name           msg.Text
	Types, Terrain []string
}
