package wargame

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"arbiter/internal/game"
	"arbiter/internal/words"
)

const (
	latinColumns    = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	cyrillicColumns = "АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЭЮЯ"
	lastRow         = 99
)

// soundAlikes are the Cyrillic letters that players write for Latin ones which
// they do not resemble.
var soundAlikes = map[rune]rune{'б': 'b', 'г': 'g', 'д': 'd', 'ф': 'f', 'и': 'i', 'л': 'l', 'ж': 'j', 'з': 'z'}

// A cell is a sector; columns count from 1. The zero cell is off the map.
type cell struct{ col, row int }

var nowhere cell

// around lists the eight neighbours, straight ones first.
var around = []cell{{0, -1}, {0, 1}, {-1, 0}, {1, 0}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}}

func (c cell) plus(d cell) cell { return cell{c.col + d.col, c.row + d.row} }

// distance counts steps, a diagonal as one.
func (c cell) distance(to cell) int { return max(abs(c.col-to.col), abs(c.row-to.row)) }

// near reports whether both cells are on the map and at most reach apart.
func (c cell) near(to cell, reach int) bool {
	return c != nowhere && to != nowhere && c.distance(to) <= reach
}

// spread is the squared straight-line distance, which breaks ties of distance.
func (c cell) spread(to cell) int {
	return (c.col-to.col)*(c.col-to.col) + (c.row-to.row)*(c.row-to.row)
}

func (c cell) toward(to cell) cell {
	return cell{c.col + max(-1, min(1, to.col-c.col)), c.row + max(-1, min(1, to.row-c.row))}
}

func abs(n int) int { return max(n, -n) }

// A grid names cells. Its columns are Latin unless the sheets use a letter
// that only Cyrillic has.
type grid struct {
	letters []rune
	keys    []rune
}

func gridOf(cast game.Cast) grid {
	cyrillic := func(sector string) bool {
		first, _ := utf8.DecodeRuneInString(sector)
		return unicode.Is(unicode.Cyrillic, first) && unicode.Is(unicode.Cyrillic, letterKey(first))
	}
	columns := latinColumns
	if slices.ContainsFunc(cast.Actors, func(a game.Actor) bool { return cyrillic(a.Sector) }) ||
		slices.ContainsFunc(cast.Places, func(p game.Place) bool { return cyrillic(p.Sector) }) {
		columns = cyrillicColumns
	}
	g := grid{letters: []rune(columns)}
	for _, letter := range g.letters {
		g.keys = append(g.keys, letterKey(letter))
	}
	return g
}

func letterKey(letter rune) rune {
	if letter < utf8.RuneSelf {
		return unicode.ToLower(letter)
	}
	key, _ := utf8.DecodeRuneInString(words.Key(string(letter)))
	return key
}

// cell reads "D-7", "d7" or "Д 7". Anything else is nowhere.
func (g grid) cell(sector string) cell {
	sector = words.Fold(sector)
	letter, size := utf8.DecodeRuneInString(sector)
	digits := strings.TrimLeft(sector[size:], "- ")
	row, err := strconv.Atoi(digits)
	if err != nil || row < 0 || row > lastRow {
		return nowhere
	}
	col := slices.Index(g.keys, letterKey(letter))
	if latin, ok := soundAlikes[letter]; ok && col < 0 {
		col = slices.Index(g.keys, latin)
	}
	if col < 0 {
		return nowhere
	}
	return cell{col + 1, row}
}

func (g grid) name(c cell) string {
	if c == nowhere {
		return ""
	}
	return string(g.letters[c.col-1]) + "-" + strconv.Itoa(c.row)
}

func (g grid) holds(c cell) bool {
	return c.col >= 1 && c.col <= len(g.letters) && c.row >= 1 && c.row <= lastRow
}
