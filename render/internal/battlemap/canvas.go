package battlemap

import (
	"math"
	"strings"
	"unicode"

	"arbiter/render/internal/markup"
)

// A canvas is all that the drawing asks of SVG and of PNG.
type canvas interface {
	shape(p path, s style)
	// text writes one line, whose capitals are centred on at.y.
	text(at point, words string, f font)
	// titled makes one thing of what draw draws, with a tooltip where the format has them.
	titled(title string, draw func())
}

// A point is a position in the picture, or a step across it.
type point struct{ x, y float64 }

func (p point) plus(q point) point        { return point{p.x + q.x, p.y + q.y} }
func (p point) minus(q point) point       { return point{p.x - q.x, p.y - q.y} }
func (p point) times(scale float64) point { return point{p.x * scale, p.y * scale} }
func (p point) length() float64           { return math.Hypot(p.x, p.y) }

// turned is the same step after a quarter turn to the right.
func (p point) turned() point { return point{-p.y, p.x} }

// A box is a rectangle about its centre.
type box struct {
	point
	w, h float64
}

func (b box) overlaps(other box) bool {
	return math.Abs(b.x-other.x) < (b.w+other.w)/2 && math.Abs(b.y-other.y) < (b.h+other.h)/2
}

func (b box) outline() path {
	left, right, top, bottom := b.x-b.w/2, b.x+b.w/2, b.y-b.h/2, b.y+b.h/2
	return polygon(point{left, top}, point{right, top}, point{right, bottom}, point{left, bottom})
}

func (b box) cross() path {
	down, up := point{b.w / 2, b.h / 2}, point{b.w / 2, -b.h / 2}
	return append(line(b.minus(down), b.plus(down)), line(b.minus(up), b.plus(up))...)
}

// A segment is a step of the pen, lettered as in SVG: M moves, L draws a line, Q a curve that leans to via, and Z closes.
type segment struct {
	op      byte
	via, to point
}

type path []segment

func line(points ...point) path {
	p := make(path, len(points))
	for i, to := range points {
		p[i] = segment{op: 'L', to: to}
	}
	p[0].op = 'M'
	return p
}

func polygon(points ...point) path { return append(line(points...), segment{op: 'Z'}) }

func circle(centre point, radius float64) path {
	const arcs = 8
	at := func(arc, distance float64) point {
		sin, cos := math.Sincos(2 * math.Pi * arc / arcs)
		return centre.plus(point{cos, sin}.times(distance))
	}
	p := line(at(0, radius))
	for arc := range arcs {
		p = append(p, segment{'Q', at(float64(arc)+0.5, radius/math.Cos(math.Pi/arcs)), at(float64(arc+1), radius)})
	}
	return append(p, segment{op: 'Z'})
}

// placed returns a copy of a path about the origin, enlarged and moved.
func (p path) placed(at point, scale float64) path {
	moved := make(path, len(p))
	for i, s := range p {
		moved[i] = segment{s.op, at.plus(s.via.times(scale)), at.plus(s.to.times(scale))}
	}
	return moved
}

// A style has colours as #rrggbb; an empty one is not painted. Lines have round ends.
type style struct {
	fill, stroke string
	width        float64
	dash         []float64
}

type font struct {
	size   float64
	colour string
	bold   bool
	// anchor is the share of the text that lies left of its point.
	anchor float64
}

const (
	centred   = 0.5
	rightmost = 1
)

func (f font) baseline(at point) float64 { return at.y + 0.36*f.size }

// width is a generous estimate, since the reader's browser chooses the font of an SVG.
func (f font) width(words string) float64 {
	ems := 0.0
	for _, r := range words {
		switch {
		case strings.ContainsRune(" .,:;!()-ijltfr", r):
			ems += 0.35
		case strings.ContainsRune("ЖШЩЮЫФМWM—…@%№", r), r > '\u2e00':
			ems += 1
		case strings.ContainsRune("жшщюыфмwm", r), unicode.IsUpper(r):
			ems += 0.78
		default:
			ems += 0.58
		}
	}
	if f.bold {
		ems *= 1.07
	}
	return ems * f.size
}

// fitted returns words as one line that is no wider than room. It keeps their end, by which like names often differ.
func (f font) fitted(words string, room float64) string {
	const endKept = 6
	words = strings.Join(strings.Fields(strings.Map(markup.Printable, words)), " ")
	if f.width(words) <= room {
		return words
	}
	letters := []rune(words)
	end := "…" + string(letters[max(len(letters)-endKept, 0):])
	used := f.width(end)
	for i, r := range words {
		if used += f.width(string(r)); used > room {
			return strings.TrimSpace(words[:i]) + end
		}
	}
	return words
}
