package battlemap

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/render/internal/markup"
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

// A lineStyle shows what a unit did or was told.
type lineStyle struct {
	key, stroke string
	aside       float64
}

var (
	wentLine    = lineStyle{"went", `stroke-width="4"`, 0}
	orderedLine = lineStyle{"ordered", `stroke-width="2" stroke-dasharray="8 5"`, 9}
	firedLine   = lineStyle{"fired", `stroke-width="2" stroke-dasharray="1 5" stroke-linecap="round"`, -14}
)

// counterLift leaves room under a counter for its name and strength.
const counterLift = 6

func (c *drawing) placeCounters() {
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
		p.y += (float64(n/across)-float64(down-1)/2)*step*0.8 - counterLift
		c.counters[i] = counter{p, min(1, 1.5/float64(across))}
	}
}

func (c *drawing) drawOrders() {
	for i, u := range c.Units {
		here := c.counters[i]
		if here.scale == 0 {
			continue
		}
		colour := c.colour(u.Side)
		if from, ok := c.aim(u.From); ok && u.From != u.To {
			c.arrow(from, here, colour, wentLine)
		}
		for _, s := range u.Steps {
			to, ok := c.aim(s.Sector)
			if target := slices.IndexFunc(c.Units, func(t game.UnitResult) bool { return t.Name == s.Target }); target >= 0 && !ok {
				to, ok = c.counters[target], c.counters[target].scale > 0
			}
			switch {
			case !ok || s.Sector == u.To || s.Sector == u.From:
			case s.Move.ID == "bombard" || s.Move.ID == "airstrike":
				c.arrow(here, to, colour, firedLine)
			default:
				c.arrow(here, to, colour, orderedLine)
			}
		}
	}
}

// aim returns a sector as the end of an arrow: a point, or a counter if units stand there.
func (c *drawing) aim(sector string) (counter, bool) {
	p, ok := c.centre(sector)
	end := counter{point: point{p.x, p.y - counterLift}}
	if slices.ContainsFunc(c.Units, func(u game.UnitResult) bool { return u.To == sector }) {
		end.scale = 1
	}
	return end, ok
}

// clearance is how far an arrow keeps from the counter on a side of it. Its name is below.
func (c counter) clearance(down float64) float64 { return c.scale * (28 + 22*max(down, 0)) }

// arrow keeps to its right, so that arrows which meet head on, or share a way, do not hide each other.
func (c *drawing) arrow(from, to counter, colour string, line lineStyle) {
	length := math.Hypot(to.x-from.x, to.y-from.y)
	dx, dy := (to.x-from.x)/length, (to.y-from.y)/length
	tail, tip := from.clearance(dy), length-to.clearance(-dy)
	if length == 0 || tip-tail < 12 {
		return
	}
	at := func(along, aside float64) string {
		aside += line.aside
		return fmt.Sprintf("%.0f %.0f", from.x+dx*along-dy*aside, from.y+dy*along+dx*aside)
	}
	c.draw(`<path d="M%sL%s" fill="none" stroke="%s" %s opacity="0.8"/>`, at(tail, 0), at(tip-9, 0), colour, line.stroke)
	c.draw(`<path d="M%sL%sL%sz" fill="%s"/>`, at(tip, 0), at(tip-11, 6), at(tip-11, -6), colour)
}

var nickname = regexp.MustCompile(`["«“„]([^"»”“]+)["»”“]`)

func (c *drawing) drawCounter(i int, at counter) {
	u := c.Units[i]
	c.draw(`<g transform="translate(%.0f %.0f) scale(%.2f)" text-anchor="middle"><title>%s</title>`, at.x, at.y, at.scale, markup.XmlText(c.summary(i)))
	c.drawSign(u)
	name, room := u.Name, 15
	if found := nickname.FindStringSubmatch(name); found != nil {
		name = found[1]
	}
	if at.scale < 1 {
		room = 10
	}
	c.haloed(`y="28" font-weight="bold" font-size="11"`, markup.XmlText(shorten(name, room)))
	strength := strconv.Itoa(u.Strength.After)
	if lost := u.Strength.Before - u.Strength.After; lost > 0 {
		strength += ` <tspan font-weight="bold" fill="` + danger + `">` + msg.Number(-lost) + "</tspan>"
	}
	c.haloed(`y="41"`, strength)
	c.draw("</g>")
}

// drawSign draws a unit's counter about the origin: hollow if it is hidden,
// crossed out if destroyed, and under a line for each level of trenches.
func (c *drawing) drawSign(u game.UnitResult) {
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

func (c *drawing) summary(i int) string {
	u := c.Units[i]
	where := msg.Raw(u.To)
	if u.To == "" {
		where = msg.T("battle.off-map")
	}
	return msg.T("battle.map-unit", "unit", u.Name, "type", u.Type.Name, "sector", where,
		"strength", u.Strength.After, "morale", u.Morale.After).In(c.lang)
}

// drawLegend writes the key below the map, and returns the picture's height.
func (c *drawing) drawLegend(top, width int) int {
	x, y := float64(mapMargin), float64(top)
	entry := func(words string, sign func(point)) {
		room := 62 + 7*float64(len([]rune(words)))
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
	for _, line := range []lineStyle{wentLine, orderedLine, firedLine} {
		entry(word(line.key), func(p point) {
			p.y -= line.aside
			c.arrow(counter{point: p}, counter{point: point{p.x + 35, p.y}}, ink, line)
		})
	}
	mines := func(key string, found bool) {
		if slices.ContainsFunc(c.Mines, func(m game.Minefield) bool { return m.Found == found }) {
			entry(word(key), func(p point) { c.drawMinefield(point{p.x + 6, p.y}, ink, found) })
		}
	}
	mines("mines", true)
	mines("hidden-mines", false)
	for i, u := range c.Units {
		if c.counters[i].scale == 0 {
			entry(shorten(c.summary(i), 70), small(u))
		}
	}
	return int(y) + legendRow
}

// haloed writes markup over its own outline. EPUB's SVG has no paint-order to do it in one.
func (c *drawing) haloed(attributes, markup string) {
	c.draw(`<text %s stroke="%s" stroke-width="3" stroke-linejoin="round">%s</text>`, attributes, paper, markup)
	c.draw(`<text %s>%s</text>`, attributes, markup)
}
