package battlemap

import (
	"cmp"
	"math"
	"strconv"
)

const (
	// mostCounters fit in a sector. If there are more, the last counts the rest.
	mostCounters = 4
	// mostListed is how many units a legend names. With more, counters have no numbers.
	mostListed = 80
)

func (d *drawing) isNumbered() bool { return len(d.units) <= mostListed }

func (d *drawing) placeCounters() {
	d.counters, d.signs = map[*unit]box{}, map[string]sign{}
	var taken []sign
	for _, u := range d.units {
		if _, ok := d.signs[u.Type.ID]; !ok {
			d.signs[u.Type.ID] = signFor(u.Type.ID, u.Type.Name.In(d.lang), signs().Unit, taken)
			taken = append(taken, d.signs[u.Type.ID])
		}
	}
	for s, crowd := range d.standing {
		for i, u := range crowd {
			d.counters[u] = d.berth(s, min(i, mostCounters-1), len(crowd))
		}
	}
}

// berth is where the nth counter of a sector goes: alone in the middle, one above another, or in a square of four.
func (d *drawing) berth(s spot, n, crowd int) box {
	centre, width := d.square(s).point, min(d.sector*0.6+14, 76)
	height := width * 0.58
	switch crowd {
	case 1:
		return box{centre, width, height}
	case 2:
		height = min(height, d.sector/2-3)
		return box{centre.plus(point{y: (float64(n) - 0.5) * (height + 2)}), width, height}
	}
	width, height = d.sector/2-3, min(height, d.sector/2-3)
	return box{centre.plus(point{(float64(n%2) - 0.5) * (width + 2), (float64(n/2) - 0.5) * (height + 2)}), width, height}
}

func (d *drawing) drawCounters() {
	for row := d.low.row; row <= d.high.row; row++ {
		for col := d.low.col; col <= d.high.col; col++ {
			crowd := d.standing[spot{col, row}]
			if len(crowd) > mostCounters {
				rest := d.counters[crowd[mostCounters-1]]
				more := "+" + strconv.Itoa(len(crowd)-mostCounters+1)
				d.shape(rest.outline(), style{fill: white, stroke: ink, width: 1.5})
				d.text(rest.point, more, font{size: min(20, rest.w*1.6/float64(len(more))), colour: ink, bold: true, anchor: centred})
				crowd = crowd[:mostCounters-1]
			}
			for _, u := range crowd {
				summary := d.word("battle.map-unit", "unit", u.Name, "type", u.Type.Name, "sector", d.where(u),
					"strength", u.Strength.After, "morale", u.Morale.After)
				d.titled(summary, func() { d.drawCounter(u, d.counters[u]) })
			}
		}
	}
}

// drawCounter draws a unit's sign and number: hollow if it is hidden, pale and struck through if it is
// destroyed, and behind a thicker rampart for each level of trenches.
func (d *drawing) drawCounter(u *unit, b box) {
	colour := d.colour(u.Side)
	paint, lettering := style{fill: colour, stroke: white, width: 1.5}, white
	switch {
	case !u.isAlive():
		paint, lettering = style{fill: mixed(colour, paper, 0.75), stroke: colour, width: 1.5}, ink
	case u.Hidden:
		paint, lettering = style{fill: white, stroke: colour, width: 2.5, dash: []float64{5, 6}}, colour
	}
	if u.DugIn > 0 && u.isAlive() {
		depth := 3 + 2*float64(min(u.DugIn, 3))
		d.shape(box{b.point, b.w + depth, b.h + depth}.outline(), style{stroke: ink, width: depth - 2})
	}
	d.shape(b.outline(), paint)
	sign, number := d.signs[u.Type.ID], font{size: math.Round(min(b.h*0.76, b.w*0.78)), colour: lettering, bold: true, anchor: centred}
	switch {
	case u.number == 0 || !d.isNumbered():
		sign.draw(d, b.point, min(b.w, b.h)*0.75, lettering)
	case b.w < 1.5*b.h:
		d.text(b.point, strconv.Itoa(u.number), number)
	default:
		sign.draw(d, b.minus(point{x: b.w * 0.25}), b.w*0.36, lettering)
		d.text(b.plus(point{x: b.w * 0.23}), strconv.Itoa(u.number), number)
	}
	if !u.isAlive() {
		d.shape(b.cross()[2:], style{stroke: danger, width: 3})
	}
}

// An arrowKind shows what a unit did or was told.
type arrowKind struct {
	key   string
	width float64
	dash  []float64
	// aside keeps arrows that share a way from hiding each other.
	aside float64
}

var (
	wentArrow    = arrowKind{"went", 5, nil, 0}
	orderedArrow = arrowKind{"ordered", 3, []float64{9, 8}, 8}
	firedArrow   = arrowKind{"fired", 4, []float64{0.5, 8}, -8}
)

type arrow struct {
	arrowKind
	from, to box
	colour   string
}

func (d *drawing) arrows() []arrow {
	named := map[string]*unit{}
	for _, u := range d.units {
		named[u.Name] = u
	}
	var arrows []arrow
	for _, u := range d.units {
		here, onMap := d.counters[u]
		if !onMap {
			continue
		}
		colour := d.colour(u.Side)
		if from, ok := d.aim(u.From); ok && u.From != u.To {
			arrows = append(arrows, arrow{wentArrow, from, here, colour})
		}
		// In a great battle, orders and fire would hatch the whole map.
		if !d.isNumbered() || !u.isAlive() {
			continue
		}
		for _, s := range u.Steps {
			to, ok := d.aim(s.Sector)
			ok = ok && s.Sector != u.To && s.Sector != u.From
			fires := s.Move.ID == "bombard" || s.Move.ID == "airstrike"
			// Fire follows its target, whatever sector the order gave.
			if target, shown := d.counters[named[s.Target]]; shown && (fires || s.Sector == "") {
				to, ok = target, true
			}
			switch {
			case !ok || s.Forgone:
			case fires:
				// It ends on the counter, since between two neighbours it could be meant for either.
				arrows = append(arrows, arrow{firedArrow, here, box{to.point, to.w * 0.7, to.h * 0.5}, colour})
			default:
				arrows = append(arrows, arrow{orderedArrow, here, to, colour})
			}
		}
	}
	return arrows
}

// aim returns a sector as the end of an arrow: a point, or the size of a counter if units stand there.
func (d *drawing) aim(sector string) (box, bool) {
	s, ok := d.spot(sector)
	if s = d.nearest(s); d.standing[s] == nil {
		return box{point: d.square(s).point}, ok
	}
	return d.berth(s, 0, 1), ok
}

func (d *drawing) drawOrders() {
	for _, a := range d.arrows() {
		d.drawArrow(a)
	}
}

// drawHits puts the heads of the arrows of fire over the counters.
func (d *drawing) drawHits() {
	for _, a := range d.arrows() {
		if _, head := a.parts(); a.key == firedArrow.key && head != nil {
			d.shape(head, style{fill: a.colour, stroke: white, width: 1.5})
		}
	}
}

// reach is how far a box goes from its centre along a step of length 1.
func (b box) reach(along point) float64 {
	return min(b.w/2/cmp.Or(math.Abs(along.x), 1e-9), b.h/2/cmp.Or(math.Abs(along.y), 1e-9))
}

func (d *drawing) drawArrow(a arrow) {
	shaft, head := a.parts()
	if shaft != nil {
		d.shape(shaft, style{stroke: a.colour, width: a.width, dash: a.dash})
	}
	if head != nil {
		d.shape(head, style{fill: a.colour})
	}
}

// parts returns as much of an arrow as there is room for.
func (a arrow) parts() (shaft, barb path) {
	const head = 14
	length := a.to.minus(a.from.point).length()
	if length == 0 {
		return nil, nil
	}
	along := a.to.minus(a.from.point).times(1 / length)
	tail, tip := a.from.reach(along), length-a.to.reach(along)-1
	if tip-tail < head/2 {
		return nil, nil
	}
	at := func(far, aside float64) point {
		return a.from.plus(along.times(far)).plus(along.turned().times(aside + a.aside))
	}
	if tip-head > tail {
		shaft = line(at(tail, 0), at(tip-head, 0))
	}
	return shaft, polygon(at(tip, 0), at(tip-head, 8), at(tip-head, -8))
}
