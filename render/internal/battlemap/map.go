// Package battlemap shows a battle's map: one drawing that is written as SVG or PNG, and a grid of text.
package battlemap

import (
	"cmp"
	"math"
	"strconv"

	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// Sizes are in the picture's units. A phone shows usualWidth at half size, so no lettering is much under 20.
const (
	usualWidth     = 780
	smallestSector = 60
	largestSector  = 120
	margin         = 16
	// rulerRoom is for the letters and numbers of the sectors.
	rulerRoom    = 36
	bannerHeight = 48
)

// drawing lays one battle out, and draws it on any canvas.
type drawing struct {
	*field
	canvas
	width, height float64
	// sector is the side of one, and origin the top left corner of the first.
	sector  float64
	origin  point
	colours map[string]string
	// signs are by type of unit.
	signs    map[string]sign
	counters map[*unit]box
	labels   []label
	// unlabelled are the places whose names found no room on the map.
	unlabelled []*place
	legend     []entry
}

func newDrawing(b *game.Battle, lang msg.Lang) *drawing {
	d := &drawing{field: newField(b, lang), colours: b.Legend.ColoursWith(b.Sides())}
	across, down := float64(d.high.col-d.low.col+1), float64(d.high.row-d.low.row+1)
	d.sector = min(max(math.Floor((usualWidth-rulerRoom-margin)/across), smallestSector), largestSector)
	d.width = max(usualWidth, rulerRoom+across*d.sector+margin)
	d.origin = point{math.Round((d.width - across*d.sector + rulerRoom - margin) / 2), rulerRoom}
	if d.warning() != "" {
		d.origin.y += bannerHeight
	}
	d.placeCounters()
	d.placeLabels()
	d.height = d.placeLegend(d.origin.y+down*d.sector+margin) + margin
	return d
}

func (d *drawing) draw(c canvas) {
	d.canvas = c
	sheet := box{point{d.width / 2, d.height / 2}, d.width, d.height}
	d.shape(box{sheet.point, sheet.w + 2, sheet.h + 2}.outline(), style{fill: paper})
	d.drawGround()
	d.drawRulers()
	d.drawMines()
	d.drawOrders()
	d.drawLabels()
	d.drawCounters()
	d.drawHits()
	for _, e := range d.legend {
		e.draw(e.at)
	}
	if warning := d.warning(); warning != "" {
		banner := box{point{d.width / 2, bannerHeight / 2}, d.width, bannerHeight}
		d.shape(banner.outline(), style{fill: danger})
		d.shape(sheet.outline(), style{stroke: danger, width: 10})
		d.text(banner.point, warning, bannerFont)
	}
}

var bannerFont = font{size: 25, colour: white, bold: true, anchor: centred}

// warning says whose secrets the map holds. One that all may see has none.
func (d *drawing) warning() string {
	switch {
	case !d.Legend.Seen:
		return d.word("picture.for-gm")
	case d.Legend.Viewer == game.Everyone:
		return ""
	}
	room := d.width - 2*margin - bannerFont.width(d.word("picture.for-side", "side", ""))
	return d.word("picture.for-side", "side", bannerFont.fitted(d.Legend.Viewer, room))
}

// square is where a sector is drawn.
func (d *drawing) square(s spot) box {
	centre := s.point().minus(d.low.point()).plus(point{0.5, 0.5})
	return box{d.origin.plus(centre.times(d.sector)), d.sector, d.sector}
}

// bounds is where all the sectors are drawn.
func (d *drawing) bounds() box {
	first, last := d.square(d.low), d.square(d.high)
	return box{first.plus(last.point).times(0.5), last.x - first.x + d.sector, last.y - first.y + d.sector}
}

func (d *drawing) colour(side string) string { return mixed(cmp.Or(d.colours[side], ink), ink, 0) }

func (d *drawing) drawGrid() {
	all := d.bounds()
	var rules path
	for col := d.low.col; col < d.high.col; col++ {
		x := d.square(spot{col: col}).x + d.sector/2
		rules = append(rules, line(point{x, all.y - all.h/2}, point{x, all.y + all.h/2})...)
	}
	for row := d.low.row; row < d.high.row; row++ {
		y := d.square(spot{row: row}).y + d.sector/2
		rules = append(rules, line(point{all.x - all.w/2, y}, point{all.x + all.w/2, y})...)
	}
	d.shape(rules, style{stroke: gridLine, width: 1.5})
}

// drawRulers frames the map, which also trims the rivers and roads that run off it.
func (d *drawing) drawRulers() {
	all, ruler := d.bounds(), font{size: 23, colour: ink, bold: true, anchor: centred}
	const trim = 24
	d.shape(box{all.point, all.w + trim, all.h + trim}.outline(), style{stroke: paper, width: trim})
	d.shape(all.outline(), style{stroke: faint, width: 2})
	for col := d.low.col; col <= d.high.col; col++ {
		d.text(point{d.square(spot{col: col}).x, d.origin.y - 17}, d.letter(col), ruler)
	}
	for row := d.low.row; row <= d.high.row; row++ {
		d.text(point{d.origin.x - 17, d.square(spot{row: row}).y}, strconv.Itoa(row), ruler)
	}
}
