// Package battlemap draws a battle as SVG.
package battlemap

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/render/internal/markup"
)

// The map paints its own paper, so that it reads the same on a light page and a dark one.
const (
	paper    = "#f4efe2"
	ink      = "#26221c"
	faint    = "#6b6455"
	gridLine = "#cfc6ae"
	danger   = "#b3261e"
)

// sideColours differ for the colour-blind too, and each carries white.
var sideColours = []string{"#1b5fae", "#b8470b", "#00735c", "#8a3b8f", "#6b5b00", "#444c56"}

// Sizes, in the picture's units.
const (
	sectorSize = 112
	mapMargin  = 28
	legendRow  = 22
)

// A spot is a sector's column, from 0, and row.
type spot struct{ col, row int }

// drawing draws one battle.
type drawing struct {
	*game.Battle
	lang      msg.Lang
	out       strings.Builder
	columns   []rune
	sides     []string
	low, high spot
	// counters holds where each unit is drawn, by its place in Units.
	counters []counter
}

// Map draws a battle as SVG that needs no script, style sheet or id. It shows
// all that it is given: for players, give it what SeenBy returns.
func Map(b *game.Battle, lang msg.Lang) string {
	c := &drawing{Battle: b, lang: lang, columns: []rune(b.Columns), sides: b.Sides()}
	c.frame()
	c.placeCounters()
	width := max((c.high.col-c.low.col+1)*sectorSize+2*mapMargin, 560)
	bottom := (c.high.row-c.low.row+1)*sectorSize + 2*mapMargin

	c.drawGround()
	c.drawMines()
	c.drawOrders()
	for i, at := range c.counters {
		if at.scale > 0 {
			c.drawCounter(i, at)
		}
	}
	height := c.drawLegend(bottom, width)
	title := markup.XmlText(msg.T("battle.map").In(lang))
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %[1]d %[2]d" width="%[1]d" height="%[2]d" role="img" aria-label="%[3]s" font-family="sans-serif" font-size="12" fill="%[4]s">`+
		"\n<title>%[3]s</title>\n"+`<rect width="%[1]d" height="%[2]d" rx="6" fill="%[5]s"/>`+"\n%[6]s</svg>\n",
		width, height, title, ink, paper, c.out.String())
}

func (c *drawing) draw(format string, args ...any) { fmt.Fprintf(&c.out, format+"\n", args...) }

// text writes words at a point; attributes must not come from users.
func (c *drawing) text(x, y float64, attributes, words string) {
	c.draw(`<text x="%.0f" y="%.0f" %s>%s</text>`, x, y, attributes, markup.XmlText(words))
}

func (c *drawing) spot(sector string) (spot, bool) {
	letter, digits, _ := strings.Cut(sector, "-")
	first, _ := utf8.DecodeRuneInString(letter)
	row, err := strconv.Atoi(digits)
	col := slices.Index(c.columns, first)
	return spot{col, row}, err == nil && col >= 0
}

// frame fits the map to all that stands on it, and to the goals just beyond.
func (c *drawing) frame() {
	var sectors, goals []string
	for _, u := range c.Units {
		sectors = append(sectors, u.From, u.To)
		for _, s := range u.Steps {
			goals = append(goals, s.Sector)
		}
	}
	for _, l := range c.Landmarks {
		sectors = append(sectors, l.Sector)
	}
	for _, m := range c.Mines {
		sectors = append(sectors, m.Sector)
	}
	first := true
	for i, sector := range append(sectors, goals...) {
		s, ok := c.spot(sector)
		if !ok {
			continue
		}
		if first {
			c.low, c.high, first = s, s, false
		}
		nearby := s.col >= c.low.col-2 && s.col <= c.high.col+2 && s.row >= c.low.row-2 && s.row <= c.high.row+2
		if i < len(sectors) || nearby {
			c.low = spot{min(c.low.col, s.col), min(c.low.row, s.row)}
			c.high = spot{max(c.high.col, s.col), max(c.high.row, s.row)}
		}
	}
	if first {
		c.low.row, c.high.row = 1, 1
	}
}

// A point is a position in the picture.
type point struct{ x, y float64 }

func (c *drawing) corner(s spot) point {
	return point{float64(mapMargin + (s.col-c.low.col)*sectorSize), float64(mapMargin + (s.row-c.low.row)*sectorSize)}
}

// centre returns the middle of a sector, or of the nearest one in the frame.
func (c *drawing) centre(sector string) (point, bool) {
	s, ok := c.spot(sector)
	p := c.corner(spot{min(max(s.col, c.low.col), c.high.col), min(max(s.row, c.low.row), c.high.row)})
	return point{p.x + sectorSize/2, p.y + sectorSize/2}, ok
}

func (c *drawing) colour(side string) string {
	if i := slices.Index(c.sides, side); i >= 0 {
		return sideColours[i%len(sideColours)]
	}
	return ink
}

func (c *drawing) drawGround() {
	names := map[spot][]string{}
	var named []spot
	for _, l := range c.Landmarks {
		s, ok := c.spot(l.Sector)
		if !ok {
			continue
		}
		if p := c.corner(s); names[s] == nil {
			named = append(named, s)
			c.draw(`<rect x="%.0f" y="%.0f" width="%d" height="%[3]d" fill="%s" fill-opacity="0.3"/>`, p.x, p.y, sectorSize, markup.XmlText(cmp.Or(l.Colour, gridLine)))
		}
		name := l.Name
		if l.Destroyed {
			name = "✕ " + name
		} else if l.Hidden {
			name = "(" + name + ")"
		}
		names[s] = append(names[s], name)
	}
	end := c.corner(spot{c.high.col + 1, c.high.row + 1})
	var rules strings.Builder
	for col := c.low.col; col <= c.high.col+1; col++ {
		x := c.corner(spot{col, c.low.row}).x
		fmt.Fprintf(&rules, "M%.0f %dV%.0f", x, mapMargin, end.y)
		if col <= c.high.col && col < len(c.columns) {
			c.text(x+sectorSize/2, mapMargin-9, `text-anchor="middle" font-weight="bold" font-size="14"`, string(c.columns[col]))
		}
	}
	for row := c.low.row; row <= c.high.row+1; row++ {
		y := c.corner(spot{c.low.col, row}).y
		fmt.Fprintf(&rules, "M%d %.0fH%.0f", mapMargin, y, end.x)
		if row <= c.high.row {
			c.text(mapMargin/2, y+sectorSize/2+5, `text-anchor="middle" font-weight="bold" font-size="14"`, strconv.Itoa(row))
		}
	}
	c.draw(`<path d="%s" fill="none" stroke="%s"/>`, rules.String(), gridLine)
	for _, s := range named {
		p := c.corner(s)
		c.text(p.x+5, p.y+14, `font-size="11" font-style="italic"`, shorten(strings.Join(names[s], ", "), 16))
	}
}

func shorten(words string, most int) string {
	if letters := []rune(words); len(letters) > most {
		return string(letters[:most-1]) + "…"
	}
	return words
}

func (c *drawing) drawMines() {
	laid := map[string]float64{}
	for _, m := range c.Mines {
		if p, ok := c.centre(m.Sector); ok {
			c.drawMinefield(point{p.x - sectorSize/2 + 10 + 38*laid[m.Sector], p.y + sectorSize/2 - 9}, c.colour(m.Side), m.Found)
			laid[m.Sector]++
		}
	}
}

// drawMinefield draws three mines, hollow while they are undiscovered.
func (c *drawing) drawMinefield(p point, colour string, found bool) {
	fill := paper
	if found {
		fill = colour
	}
	for i := range 3 {
		c.draw(`<path d="M%.0f %.0fm-4 0l4-5l4 5l-4 5z" fill="%s" stroke="%s" stroke-width="1.5"/>`, p.x+float64(11*i), p.y, fill, colour)
	}
}
