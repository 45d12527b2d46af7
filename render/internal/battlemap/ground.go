package battlemap

import (
	"slices"

	"arbiter/internal/game"
)

var (
	straightSteps = []spot{{0, -1}, {0, 1}, {-1, 0}, {1, 0}}
	slantSteps    = []spot{{-1, -1}, {1, 1}, {1, -1}, {-1, 1}}
	// Bridges and fords are part of both a river and a road.
	rivers = []string{stream, bridge, ford}
	roads  = []string{way, bridge, ford}
)

// riverColour is for the water under a bridge, on a map that has no river.
const riverColour = "#4f9be0"

func (t *terrain) isArea() bool { return t.As != stream && t.As != way && !t.isCrossing() }

func (t *terrain) isCrossing() bool { return t.As == bridge || t.As == ford }

func (t *terrain) tint() string { return mixed(paper, t.colour, 0.42) }

func (t *terrain) shade() string { return mixed(t.colour, ink, 0.3) }

// drawGround draws in layers, so that rivers run through woods, and bridges lie on rivers.
func (d *drawing) drawGround() {
	for _, t := range d.terrains {
		if t.isArea() {
			var squares path
			for _, s := range t.spots {
				squares = append(squares, d.square(s).outline()...)
			}
			d.shape(squares, style{fill: t.tint()})
		}
	}
	d.drawGrid()
	for _, t := range d.terrains {
		if t.isArea() {
			for _, s := range t.spots {
				d.drawArea(t, s)
			}
		}
	}
	d.drawRivers()
	for _, t := range d.terrains {
		if t.As == way {
			d.drawRoad(d.course(append(d.crossings(), t.spots...), d.roadLinks), t.colour, d.sector)
		}
	}
	for _, t := range d.terrains {
		if t.isCrossing() {
			for _, s := range t.spots {
				d.drawCrossing(t, d.square(s), d.flow(s).turned())
			}
		}
	}
	for _, l := range d.Landmarks {
		d.markLandmark(l)
	}
}

// drawArea puts signs in opposite corners, where counters hide them least. A second terrain takes the other two.
func (d *drawing) drawArea(t *terrain, s spot) {
	corner := point{-0.27, -0.31}
	areas := slices.DeleteFunc(slices.Clone(d.ground[s]), func(t *terrain) bool { return !t.isArea() })
	switch slices.Index(areas, t) {
	case 0:
	case 1:
		corner.x = -corner.x
	default:
		return
	}
	for _, side := range []float64{d.sector, -d.sector} {
		t.draw(d, d.square(s).plus(corner.times(side)), d.sector*0.3, t.shade())
	}
}

func (d *drawing) markLandmark(l game.Landmark) {
	s, ok := d.spot(l.Sector)
	if !ok {
		return
	}
	square := d.square(s)
	if l.Name != "" && l.Terrain == "" {
		d.shape(circle(square.point, d.sector*0.1), style{fill: white, stroke: ink, width: 3})
	}
	if l.Hidden {
		d.shape(box{square.point, square.w - 6, square.h - 6}.outline(), style{stroke: ink, width: 2, dash: []float64{5, 7}})
	}
	if l.Destroyed {
		d.shape(box{square.point, square.w * 0.4, square.h * 0.4}.cross(), style{stroke: danger, width: 5})
	}
}

func (d *drawing) crossings() (spots []spot) {
	for _, t := range d.terrains {
		if t.isCrossing() {
			spots = append(spots, t.spots...)
		}
	}
	return spots
}

// neighbours lists the steps to sectors of these kinds. A slanting one counts where no two straight ones lead there.
func (d *drawing) neighbours(s spot, kinds []string) []spot {
	var steps []spot
	for _, step := range slices.Concat(straightSteps, slantSteps) {
		isSlant := step.col != 0 && step.row != 0
		goesRound := isSlant && (d.has(s.plus(spot{col: step.col}), kinds...) || d.has(s.plus(spot{row: step.row}), kinds...))
		if d.has(s.plus(step), kinds...) && !goesRound {
			steps = append(steps, step)
		}
	}
	return steps
}

// runOn takes a course that ends in a sector on to its mouth, or off the edge of the map, straight ahead if it can.
func (d *drawing) runOn(s spot, steps []spot, mouth string) []spot {
	if len(steps) != 1 {
		return steps
	}
	back := steps[0]
	ahead := slices.Concat([]spot{{-back.col, 0}, {0, -back.row}}, straightSteps)
	ahead = slices.DeleteFunc(ahead, func(step spot) bool { return step == spot{} || step == back })
	for _, step := range ahead {
		if d.has(s.plus(step), mouth) {
			return append(steps, step)
		}
	}
	for _, step := range ahead {
		leadsOn := step.col*back.col+step.row*back.row < 0
		if leadsOn && !d.holds(s.plus(step)) {
			return append(steps, step)
		}
	}
	return steps
}

func (d *drawing) riverLinks(s spot) []spot {
	steps := d.runOn(s, d.neighbours(s, rivers), water)
	if len(steps) > 0 {
		return steps
	}
	road := d.neighbours(s, []string{way})
	if d.has(s.plus(spot{col: 1}), water) || d.has(s.plus(spot{col: -1}), water) || len(road) > 0 && road[0].col == 0 {
		return straightSteps[2:]
	}
	return straightSteps[:2]
}

func (d *drawing) roadLinks(s spot) []spot {
	steps := d.neighbours(s, roads)
	if !d.has(s, way) { // a crossing only meets the roads that come to it
		return slices.DeleteFunc(steps, func(step spot) bool { return !d.has(s.plus(step), way) })
	}
	if len(steps) == 0 {
		return straightSteps[2:]
	}
	return d.runOn(s, steps, settlement)
}

// course joins sectors to their neighbours. It bends smoothly, except under a bridge, which stands in the centre.
func (d *drawing) course(spots []spot, links func(spot) []spot) path {
	var p path
	for _, s := range spots {
		centre, steps := d.square(s).point, links(s)
		edge := func(step spot) point { return centre.plus(step.point().times(d.sector / 2)) }
		if len(steps) == 2 && !d.has(s, bridge, ford) {
			p = append(p, segment{op: 'M', to: edge(steps[0])}, segment{'Q', centre, edge(steps[1])})
			continue
		}
		for _, step := range steps {
			p = append(p, line(centre, edge(step))...)
		}
	}
	return p
}

func (d *drawing) drawRivers() {
	spots, colour := d.crossings(), riverColour
	for _, t := range d.terrains {
		if t.As == stream {
			spots, colour = append(spots, t.spots...), t.colour
		}
	}
	// Where a river is two sectors wide, there is no island between them.
	var wide path
	for _, s := range spots {
		if d.has(s.plus(spot{1, 0}), rivers...) && d.has(s.plus(spot{0, 1}), rivers...) && d.has(s.plus(spot{1, 1}), rivers...) {
			wide = append(wide, box{d.square(s).plus(point{0.5, 0.5}.times(d.sector)), d.sector, d.sector}.outline()...)
		}
	}
	d.drawRiver(append(d.course(spots, d.riverLinks), wide...), colour, d.sector)
	d.shape(wide, style{fill: mixed(colour, white, 0.2)})
}

func (d *drawing) drawRiver(course path, colour string, sector float64) {
	d.shape(course, style{stroke: mixed(colour, white, 0.2), width: sector * 0.36})
}

func (d *drawing) drawRoad(course path, colour string, sector float64) {
	d.shape(course, style{stroke: mixed(colour, ink, 0.45), width: sector * 0.17})
	d.shape(course, style{stroke: mixed(colour, white, 0.55), width: sector * 0.09})
}

// flow is the way that the river runs under a crossing, as a step of length 1.
func (d *drawing) flow(s spot) point {
	steps := d.riverLinks(s)
	// Of a wide river's links, those to the next span of the bridge lie across the stream.
	along := slices.DeleteFunc(slices.Clone(steps), func(step spot) bool { return d.has(s.plus(step), bridge, ford) })
	if len(along) > 0 {
		steps = along
	}
	flow := steps[0].point()
	if len(steps) > 1 {
		flow = flow.minus(steps[1].point())
	}
	return flow.times(1 / flow.length())
}

// drawCrossing draws a deck between flared parapets, or a ford's stepping stones.
func (d *drawing) drawCrossing(t *terrain, square box, across point) {
	at := func(along, aside float64) point {
		return square.plus(across.times(along * square.w)).plus(across.turned().times(aside * square.w))
	}
	if t.As == ford {
		for _, along := range []float64{-0.3, -0.1, 0.1, 0.3} {
			d.shape(circle(at(along, 0), square.w*0.08), style{fill: white, stroke: ink, width: 2})
		}
		return
	}
	d.shape(polygon(at(-0.5, -0.2), at(0.5, -0.2), at(0.5, 0.2), at(-0.5, 0.2)), style{fill: mixed(t.colour, white, 0.35)})
	for _, side := range []float64{-1, 1} {
		parapet := line(at(-0.47, 0.36*side), at(-0.35, 0.2*side), at(0.35, 0.2*side), at(0.47, 0.36*side))
		d.shape(parapet, style{stroke: ink, width: square.w * 0.06})
	}
}

// drawSample draws a terrain for the legend.
func (d *drawing) drawSample(t *terrain, square box) {
	across := line(square.minus(point{x: square.w / 2}), square.plus(point{x: square.w / 2}))
	switch {
	case t.As == stream:
		d.drawRiver(across, t.colour, square.w)
	case t.As == way:
		d.drawRoad(across, t.colour, square.w*1.6)
	case t.isCrossing():
		d.drawRiver(line(square.minus(point{y: square.h / 3}), square.plus(point{y: square.h / 3})), riverColour, square.w)
		d.drawCrossing(t, square, point{x: 1})
	default:
		d.shape(square.outline(), style{fill: t.tint()})
		t.draw(d, square.point, square.w*0.7, t.shade())
	}
}

func (d *drawing) drawMines() {
	laid := map[spot]float64{}
	for _, m := range d.Mines {
		if s, ok := d.spot(m.Sector); ok {
			// Along the top, clear of a counter; a second side's along the bottom.
			at := d.square(s).plus(point{y: d.sector * 0.37 * (min(laid[s], 1)*2 - 1)})
			d.drawMinefield(at, d.sector, d.colour(m.Side), m.Found)
			laid[s]++
		}
	}
}

// drawMinefield draws three mines, hollow while they are undiscovered.
func (d *drawing) drawMinefield(at point, sector float64, colour string, found bool) {
	paint := style{fill: white, stroke: colour, width: 2.5}
	if found {
		paint.fill = colour
	}
	mine := polygon(point{-1, 0}, point{0, -1}, point{1, 0}, point{0, 1})
	for _, x := range []float64{-0.27, 0, 0.27} {
		d.shape(mine.placed(at.plus(point{x: x * sector}), sector*0.1), paint)
	}
}
