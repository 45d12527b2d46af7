package render

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"

	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// A counter is where a unit is drawn. Those that share a sector shrink; one
// off the map has no scale.
type counter struct {
	point
	scale float64
}

// symbols are the usual military signs, in a frame 44 by 28 about the origin.
var symbols = map[string]string{
	"infantry":  "M-22-14L22 14M-22 14L22-14",
	"armor":     "M-8-7H8a7 7 0 0 1 0 14H-8a7 7 0 0 1 0-14z",
	"artillery": "M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0M-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0",
	"air":       "M0 0L-11-6a6 6 0 0 0 0 12L11-6a6 6 0 0 1 0 12z",
	"engineers": "M-12 6V-5H12V6M0-5V6",
	"recon":     "M-22 14L22-14",
}

// How a line shows what a unit did or was told.
const (
	wentLine    = `stroke-width="4"`
	orderedLine = `stroke-width="2" stroke-dasharray="8 5"`
	firedLine   = `stroke-width="2" stroke-dasharray="1 5" stroke-linecap="round"`
)

func (c *chart) placeCounters() {
	crowd, placed := map[string]int{}, map[string]int{}
	for _, u := range c.Units {
		crowd[u.To]++
	}
	c.counters = make([]counter, len(c.Units))
	for i, u := range c.Units {
		p, ok := c.centre(u.To)
		if !ok {
			continue
		}
		across := int(math.Ceil(math.Sqrt(float64(crowd[u.To]))))
		down := (crowd[u.To] + across - 1) / across
		n, step := placed[u.To], float64(sectorSize-4)/float64(across)
		placed[u.To]++
		p.x += (float64(n%across) - float64(across-1)/2) * step
		p.y += (float64(n/across)-float64(down-1)/2)*step*0.8 - 6
		c.counters[i] = counter{p, min(1, 1.5/float64(across))}
	}
}

func (c *chart) drawOrders() {
	for i, u := range c.Units {
		here := c.counters[i]
		if here.scale == 0 {
			continue
		}
		colour := c.colour(u.Side)
		if from, ok := c.centre(u.From); ok && u.From != u.To {
			from.y -= 6
			c.arrow(from, here.point, 0, 30*here.scale, colour, wentLine)
		}
		for _, s := range u.Steps {
			to, ok := c.centre(s.Sector)
			gap := 16.0
			if target := slices.IndexFunc(c.Units, func(t game.UnitResult) bool { return t.Name == s.Target }); target >= 0 && !ok {
				to, ok, gap = c.counters[target].point, c.counters[target].scale > 0, 30
			} else if slices.ContainsFunc(c.Units, func(t game.UnitResult) bool { return t.To == s.Sector }) {
				to.y, gap = to.y-6, 32
			}
			if !ok || s.Sector == u.To {
				continue
			}
			line := orderedLine
			if s.Move.ID == "bombard" || s.Move.ID == "airstrike" {
				line = firedLine
			}
			c.arrow(here.point, to, 26*here.scale, gap, colour, line)
		}
	}
}

// arrow joins two points, leaving a gap at each end. It keeps to its right, so
// that arrows which meet head on do not hide each other.
func (c *chart) arrow(from, to point, skip, gap float64, colour, line string) {
	length := math.Hypot(to.x-from.x, to.y-from.y)
	if length < skip+gap+12 {
		return
	}
	dx, dy := (to.x-from.x)/length, (to.y-from.y)/length
	at := func(along, aside float64) string {
		return fmt.Sprintf("%.0f %.0f", from.x+dx*along-dy*(aside+5), from.y+dy*along+dx*(aside+5))
	}
	tip := length - gap
	c.draw(`<path d="M%sL%s" fill="none" stroke="%s" %s opacity="0.8"/>`, at(skip, 0), at(tip-9, 0), colour, line)
	c.draw(`<path d="M%sL%sL%sz" fill="%s"/>`, at(tip, 0), at(tip-11, 6), at(tip-11, -6), colour)
}

var nickname = regexp.MustCompile(`["«“„]([^"»”“]+)["»”“]`)

func (c *chart) drawCounter(i int, at counter) {
	u := c.Units[i]
	c.draw(`<g transform="translate(%.0f %.0f) scale(%.2f)" text-anchor="middle"><title>%s</title>`, at.x, at.y, at.scale, xmlText(c.summary(i)))
	c.drawSign(u)
	name, room := u.Name, 15
	if found := nickname.FindStringSubmatch(name); found != nil {
		name = found[1]
	}
	if at.scale < 1 {
		room = 10
	}
	halo := `stroke="` + paper + `" stroke-width="3" paint-order="stroke" stroke-linejoin="round"`
	c.text(0, 28, `font-weight="bold" font-size="11" `+halo, shorten(name, room))
	strength := strconv.Itoa(u.Strength.After)
	if lost := u.Strength.Before - u.Strength.After; lost > 0 {
		strength += ` <tspan font-weight="bold" fill="` + danger + `">` + number(-lost) + "</tspan>"
	}
	c.draw(`<text y="41" %s>%s</text></g>`, halo, strength)
}

// drawSign draws a unit's counter about the origin: hollow if it is hidden,
// crossed out if destroyed, and under a line for each level of trenches.
func (c *chart) drawSign(u game.UnitResult) {
	fill, stroke, edge := c.colour(u.Side), "#ffffff", `stroke="`+ink+`"`
	if u.Hidden {
		fill, stroke, edge = paper, fill, `stroke="`+fill+`" stroke-width="2" stroke-dasharray="4 3"`
	}
	c.draw(`<rect x="-22" y="-14" width="44" height="28" fill="%s" %s/>`, fill, edge)
	if symbol, ok := symbols[u.Type.ID]; ok {
		c.draw(`<path d="%s" fill="none" stroke="%s" stroke-width="2"/>`, symbol, stroke)
	} else {
		c.text(0, 4, `text-anchor="middle" fill="`+stroke+`"`, shorten(u.Type.Name.In(c.lang), 5))
	}
	for level := range min(u.DugIn, 3) {
		c.draw(`<path d="M-25 %dh7v-3h7v3h7v-3h8v3h7v-3h7v3h7" fill="none" stroke="%s" stroke-width="1.5"/>`, -17-5*level, ink)
	}
	if u.Strength.After == 0 {
		c.draw(`<rect x="-22" y="-14" width="44" height="28" fill="%s" opacity="0.6"/><path d="M-20-18L20 18M-20 18L20-18" stroke="%s" stroke-width="4"/>`, paper, danger)
	}
}

func (c *chart) summary(i int) string {
	u := c.Units[i]
	where := msg.Raw(u.To)
	if u.To == "" {
		where = msg.T("battle.off-map")
	}
	return msg.T("battle.map-unit", "unit", u.Name, "type", u.Type.Name, "sector", where, "strength", u.Strength.After, "morale", u.Morale.After).In(c.lang)
}

// drawLegend writes the key below the map, and returns the picture's height.
func (c *chart) drawLegend(top, width int) int {
	x, y := float64(mapMargin), float64(top)
	entry := func(words string, sign func(point)) {
		room := 54 + 7*float64(len([]rune(words)))
		if x > mapMargin && x+room > float64(width) {
			x, y = mapMargin, y+legendRow
		}
		sign(point{x, y - 4})
		c.text(x+40, y, `fill="`+faint+`"`, words)
		x += room
	}
	word := func(key string) string { return msg.T("battle.key-" + key).In(c.lang) }
	small := func(u game.UnitResult) func(point) {
		return func(p point) {
			c.draw(`<g transform="translate(%.0f %.0f) scale(0.55)">`, p.x+17, p.y)
			c.drawSign(u)
			c.draw("</g>")
		}
	}
	sample := func(side string) game.UnitResult { return game.UnitResult{Side: side, Strength: game.Change{After: 1}} }
	for _, side := range c.sides {
		entry(shorten(side, 40), small(sample(side)))
	}
	var types []string
	for _, u := range c.Units {
		if sign := sample(""); !slices.Contains(types, u.Type.ID) {
			types, sign.Type = append(types, u.Type.ID), u.Type
			entry(u.Type.Name.In(c.lang), small(sign))
		}
	}
	if sign := sample(""); slices.ContainsFunc(c.Units, func(u game.UnitResult) bool { return u.Hidden }) {
		sign.Hidden = true
		entry(word("hidden"), small(sign))
	}
	for _, l := range [][2]string{{"went", wentLine}, {"ordered", orderedLine}, {"fired", firedLine}} {
		entry(word(l[0]), func(p point) { c.arrow(point{p.x, p.y - 5}, point{p.x + 35, p.y - 5}, 0, 0, ink, l[1]) })
	}
	for _, found := range []bool{true, false} {
		if slices.ContainsFunc(c.Mines, func(m game.Minefield) bool { return m.Found == found }) {
			entry(word(map[bool]string{true: "mines", false: "hidden-mines"}[found]), func(p point) { c.drawMinefield(point{p.x + 6, p.y}, ink, found) })
		}
	}
	for i, u := range c.Units {
		if c.counters[i].scale == 0 {
			entry(shorten(c.summary(i), 70), small(u))
		}
	}
	return int(y) + legendRow
}
