package battlefield

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"arbiter/internal/game"
	"arbiter/internal/words"
)

// soundAlikes are the Cyrillic letters that players write for Latin ones which
// they do not resemble.
var soundAlikes = map[rune]rune{'б': 'b', 'г': 'g', 'д': 'd', 'ф': 'f', 'и': 'i', 'л': 'l', 'ж': 'j', 'з': 'z'}

// A Cell is a sector; columns count from 1. The zero cell is off the map.
type Cell struct{ Col, Row int }

var Nowhere Cell

// around lists the eight neighbours, straight ones first.
var around = []Cell{{0, -1}, {0, 1}, {-1, 0}, {1, 0}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}}

func (c Cell) Plus(d Cell) Cell { return Cell{c.Col + d.Col, c.Row + d.Row} }

// Distance counts steps, a diagonal as one.
func (c Cell) Distance(to Cell) int { return max(abs(c.Col-to.Col), abs(c.Row-to.Row)) }

// Near reports whether both cells are on the map and at most reach apart.
func (c Cell) Near(to Cell, reach int) bool {
	return c != Nowhere && to != Nowhere && c.Distance(to) <= reach
}

// spread is the squared straight-line distance, which breaks ties of distance.
func (c Cell) spread(to Cell) int {
	return (c.Col-to.Col)*(c.Col-to.Col) + (c.Row-to.Row)*(c.Row-to.Row)
}

func (c Cell) toward(to Cell) Cell {
	return Cell{c.Col + max(-1, min(1, to.Col-c.Col)), c.Row + max(-1, min(1, to.Row-c.Row))}
}

func abs(n int) int { return max(n, -n) }

// A grid names cells. Without a map of the episode's own, its columns are Latin unless the sheets use a letter
// that only Cyrillic has.
type grid struct {
	Letters []rune
	// Width and Height are 0 for a map that was given no size.
	Width, Height int
	keys          []rune
}

func gridOf(state game.State) grid {
	var ground game.Ground
	if state.Ground != nil {
		ground = *state.Ground
	}
	if ground.Width == 0 {
		ground.Cyrillic = usesCyrillic(state.Cast)
	}
	g := grid{Letters: []rune(ground.Columns()), Width: ground.Width, Height: ground.Height}
	for _, letter := range g.Letters {
		g.keys = append(g.keys, letterKey(letter))
	}
	return g
}

func usesCyrillic(cast game.Cast) bool {
	cyrillic := func(sector string) bool {
		first, _ := utf8.DecodeRuneInString(sector)
		return unicode.Is(unicode.Cyrillic, first) && unicode.Is(unicode.Cyrillic, letterKey(first))
	}
	return slices.ContainsFunc(cast.Actors, func(a game.Actor) bool { return cyrillic(a.Sector) }) ||
		slices.ContainsFunc(cast.Places, func(p game.Place) bool { return slices.ContainsFunc(p.AllSectors(), cyrillic) })
}

func letterKey(letter rune) rune {
	if letter < utf8.RuneSelf {
		return unicode.ToLower(letter)
	}
	key, _ := utf8.DecodeRuneInString(words.Key(string(letter)))
	return key
}

// Cell is Spelt for a sector that is on the map. One beyond the edge of a sized map is nowhere.
func (g grid) Cell(sector string) Cell {
	if c := g.Spelt(sector); g.Width == 0 || g.Holds(c) {
		return c
	}
	return Nowhere
}

// Spelt reads "D-7", "d7" or "Д 7". Anything else is nowhere.
func (g grid) Spelt(sector string) Cell {
	sector = words.Fold(sector)
	letter, size := utf8.DecodeRuneInString(sector)
	digits := strings.TrimLeft(sector[size:], "- ")
	row, err := strconv.Atoi(digits)
	if err != nil || row < 0 || row > game.LastRow {
		return Nowhere
	}
	col := slices.Index(g.keys, letterKey(letter))
	if latin, ok := soundAlikes[letter]; ok && col < 0 {
		col = slices.Index(g.keys, latin)
	}
	if col < 0 {
		return Nowhere
	}
	return Cell{col + 1, row}
}

func (g grid) Name(c Cell) string {
	if c == Nowhere {
		return ""
	}
	return string(g.Letters[c.Col-1]) + "-" + strconv.Itoa(c.Row)
}

func (g grid) Holds(c Cell) bool {
	isSmaller := g.Width > 0 && (c.Col > g.Width || c.Row > g.Height)
	return c.Col >= 1 && c.Col <= len(g.Letters) && c.Row >= 1 && c.Row <= game.LastRow && !isSmaller
}

// straightAwayFrom is the neighbour on the side opposite the threat.
func (c Cell) straightAwayFrom(threat Cell) Cell {
	nearer := c.toward(threat)
	return c.Plus(Cell{c.Col - nearer.Col, c.Row - nearer.Row})
}
