package battlemap

import (
	"cmp"
	"slices"
)

// A label is a place's name on the map.
type label struct {
	box
	words string
}

var labelFont = font{size: 20, colour: ink, anchor: centred}

// placeLabels writes each name once, clear of counters and of other names. Small places choose first, having least choice.
func (d *drawing) placeLabels() {
	var taken []box
	for _, counter := range d.counters {
		taken = append(taken, counter)
	}
	for _, s := range d.crossings() {
		taken = append(taken, box{d.square(s).point, d.sector, d.sector * 0.45})
	}
	for _, m := range d.Mines {
		if s, ok := d.spot(m.Sector); ok {
			taken = append(taken, box{d.square(s).minus(point{y: d.sector * 0.37}), d.sector * 0.7, d.sector * 0.2})
		}
	}
	places := d.places()
	slices.SortStableFunc(places, func(a, b *place) int { return len(a.spots) - len(b.spots) })
	for _, p := range places {
		const longest = 240
		words := labelFont.fitted(p.label(), 2*longest)
		width := labelFont.width(words) + 4
		choices := d.labelChoices(p, width)
		free := slices.IndexFunc(choices, func(b box) bool { return !slices.ContainsFunc(taken, b.overlaps) })
		if free < 0 || width > min(longest, d.bounds().w) {
			d.unlabelled = append(d.unlabelled, p)
			continue
		}
		d.labels, taken = append(d.labels, label{choices[free], words}), append(taken, choices[free])
	}
}

// labelChoices lists where a name may go: at the foot or the head of a sector, from the middle of the place outwards.
func (d *drawing) labelChoices(p *place, width float64) []box {
	const height = 23
	var middle point
	for _, s := range p.spots {
		middle = middle.plus(s.point().times(1 / float64(len(p.spots))))
	}
	spots := slices.SortedStableFunc(slices.Values(p.spots), func(a, b spot) int {
		return cmp.Compare(a.point().minus(middle).length(), b.point().minus(middle).length())
	})
	// A name stays inside its sector unless a counter needs the room.
	all, inside, beside := d.bounds(), (d.sector-height)/2-1, (d.berth(spot{}, 0, 1).h+height)/2+1
	var choices []box
	for _, s := range spots {
		for _, down := range []float64{inside, -inside, beside, -beside} {
			at := d.square(s).plus(point{y: down})
			at.x = min(max(at.x, all.x-(all.w-width)/2), all.x+(all.w-width)/2)
			choices = append(choices, box{at, width, height})
		}
	}
	return choices
}

func (d *drawing) drawLabels() {
	for _, l := range d.labels {
		d.shape(l.outline(), style{fill: "#fffdf6", stroke: gridLine, width: 1})
		d.text(l.point, l.words, labelFont)
	}
}
