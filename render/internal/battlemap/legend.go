package battlemap

import (
	"math"
	"slices"
	"strconv"

	"arbiter/internal/game"
	"arbiter/internal/msg"
)

const (
	legendRow = 36
	// sampleRoom is for the sign that an entry explains.
	sampleRoom = 60
	// mostPlacesListed bounds the names that found no room on the map.
	mostPlacesListed = 30
)

var (
	nameFont = font{size: 23, colour: ink}
	keyFont  = font{size: 21, colour: faint}
)

// An entry is one item of the legend. It draws itself from the middle of its left edge.
type entry struct {
	width float64
	draw  func(at point)
	at    point
}

// placeLegend flows the units, the key and the remaining places down from top, and returns where they end.
func (d *drawing) placeLegend(top float64) float64 {
	for _, paragraph := range append(d.roster(), d.key(), d.placeList()) {
		x := math.Inf(1)
		for _, e := range paragraph {
			if x+e.width > d.width-margin+1 {
				x, top = margin, top+legendRow
			}
			e.at = point{x, top - legendRow/2}
			d.legend, x = append(d.legend, e), x+e.width
		}
		if len(paragraph) > 0 {
			top += legendRow / 4
		}
	}
	return top - legendRow/4
}

func sampleAt(at point) box { return box{at.plus(point{x: 25}), 50, 29} }

// explained is a sample with its meaning.
func (d *drawing) explained(words string, f font, sample func(box)) entry {
	words = f.fitted(words, usualWidth-2*margin-2*sampleRoom)
	return entry{width: sampleRoom + f.width(words) + margin, draw: func(at point) {
		sample(sampleAt(at))
		d.text(at.plus(point{x: sampleRoom}), words, f)
	}}
}

func (d *drawing) plain(words string, f font) entry {
	words = f.fitted(words, usualWidth-3*margin)
	return entry{width: f.width(words) + margin, draw: func(at point) { d.text(at, words, f) }}
}

// roster has a paragraph for each side. Too many units to name are only counted.
func (d *drawing) roster() (paragraphs [][]entry) {
	for _, units := range d.bySide() {
		side := units[0].Side
		heading := font{size: 24, colour: d.colour(side), bold: true}
		if !d.isNumbered() {
			paragraphs = append(paragraphs, []entry{d.plain(d.word("picture.side-count", "side", side, "n", len(units)), heading)})
			continue
		}
		title := d.plain(side, heading)
		title.width = d.width - 2*margin
		paragraph := []entry{title}
		for _, u := range units {
			paragraph = append(paragraph, d.rosterLine(u))
		}
		paragraphs = append(paragraphs, paragraph)
	}
	return paragraphs
}

// rosterLine has a unit's counter, name, sector, strength, and what it lost in the round.
func (d *drawing) rosterLine(u *unit) entry {
	const figureRoom = 76
	width := (d.width - 2*margin) / math.Floor(d.width/usualWidth)
	return entry{width: width, draw: func(at point) {
		figure := font{size: nameFont.size, colour: ink, bold: true, anchor: rightmost}
		sector := font{size: nameFont.size, colour: faint, anchor: rightmost}
		strength := strconv.Itoa(u.Strength.After)
		sectorEnd := width - figureRoom - max(figureRoom, figure.width(strength)+margin)
		d.drawCounter(u, sampleAt(at))
		d.text(at.plus(point{x: sampleRoom}), nameFont.fitted(u.Name, sectorEnd-sector.width(d.where(u))-sampleRoom-margin/2), nameFont)
		d.text(at.plus(point{x: sectorEnd}), d.where(u), sector)
		d.text(at.plus(point{x: width - figureRoom}), strength, figure)
		if lost := u.Lost(); lost > 0 {
			loss := font{size: nameFont.size, colour: danger}
			loss.size = math.Floor(loss.size * min(1, (figureRoom-8)/loss.width(msg.Number(-lost))))
			d.text(at.plus(point{x: width - figureRoom + 8}), msg.Number(-lost), loss)
		}
	}}
}

// key explains the signs that this map uses, and no others.
func (d *drawing) key() (entries []entry) {
	var explained []string
	add := func(words string, sample func(box)) {
		if !slices.Contains(explained, words) {
			explained, entries = append(explained, words), append(entries, d.explained(words, keyFont, sample))
		}
	}
	counter := func(like game.UnitResult) func(box) {
		return func(b box) { d.drawCounter(&unit{UnitResult: like}, box{b.point, b.w - 8, b.h - 3}) }
	}
	alive := game.Change{After: 1}
	for _, u := range d.units {
		add(u.Type.Name.In(d.lang), counter(game.UnitResult{Type: u.Type, Strength: alive}))
	}
	for _, u := range d.units {
		switch {
		case !u.isAlive():
			add(d.word("picture.key-destroyed"), counter(game.UnitResult{}))
		case u.Hidden:
			add(d.word("battle.key-hidden"), counter(game.UnitResult{Hidden: true, Strength: alive}))
		case u.DugIn > 0:
			add(d.word("picture.key-dug-in"), counter(game.UnitResult{DugIn: 1, Strength: alive}))
		}
	}
	for _, a := range d.arrows() {
		add(d.word("battle.key-"+a.key), func(b box) {
			a.from, a.to = box{point: b.minus(point{x: b.w / 2})}, box{point: b.plus(point{x: b.w / 2})}
			a.colour, a.aside = ink, 0
			d.drawArrow(a)
		})
	}
	for _, t := range d.terrains {
		add(t.name, func(b box) { d.drawSample(t, box{b.point, 33, 33}) })
	}
	for _, m := range d.Mines {
		key := "battle.key-hidden-mines"
		if m.Found {
			key = "battle.key-mines"
		}
		add(d.word(key), func(b box) { d.drawMinefield(b.point, smallestSector, ink, m.Found) })
	}
	return entries
}

func (d *drawing) placeList() (entries []entry) {
	for i, p := range d.unlabelled {
		if i == mostPlacesListed {
			return append(entries, d.plain(d.word("picture.more-places", "n", len(d.unlabelled)-i), keyFont))
		}
		entries = append(entries, d.plain(p.Sector+": "+p.label(), font{size: keyFont.size, colour: ink}))
	}
	return entries
}
