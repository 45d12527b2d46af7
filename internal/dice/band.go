package dice

import (
	"math"
	"slices"
)

// negligible is the chance below which a value is left out. The product of two
// such chances is still a normal float, and subnormal ones are very slow.
const negligible = 1e-150

// band is a dense distribution, or part of one: p[i] is the chance of low+i.
type band struct {
	low int
	p   []float64
}

func point(value int) band { return band{value, []float64{1}} }

// add adds other, moved up by shift and scaled, growing b to hold it.
func (b *band) add(other band, shift int, scale float64) {
	if len(other.p) == 0 {
		return
	}
	low := other.low + shift
	if len(b.p) == 0 {
		b.low = low
	}
	if low < b.low {
		b.p = slices.Insert(b.p, 0, make([]float64, b.low-low)...)
		b.low = low
	}
	if short := low - b.low + len(other.p) - len(b.p); short > 0 {
		b.p = append(b.p, make([]float64, short)...)
	}
	addScaled(b.p[low-b.low:], other.p, scale)
}

func addScaled(to, from []float64, scale float64) {
	to = to[:len(from)]
	for i, p := range from {
		to[i] += p * scale
	}
}

// trim cuts off each end for as long as what is cut adds up to less than mass.
func (b band) trim(mass float64) band {
	for cut := 0.0; len(b.p) > 0 && cut+b.p[0] < mass; b.low, b.p = b.low+1, b.p[1:] {
		cut += b.p[0]
	}
	for cut := 0.0; len(b.p) > 0 && cut+b.p[len(b.p)-1] < mass; b.p = b.p[:len(b.p)-1] {
		cut += b.p[len(b.p)-1]
	}
	return b
}

func (b band) mass() (sum float64) {
	for _, p := range b.p {
		sum += p
	}
	return sum
}

func (b band) dist() Dist {
	d := make(Dist, 0, len(b.p))
	for i, p := range b.p {
		if p > 0 {
			d = append(d, Chance{b.low + i, p})
		}
	}
	return d
}

func (d Dist) span() int { return d[len(d)-1].Value - d[0].Value + 1 }

func (d Dist) band() band {
	b := band{d[0].Value, make([]float64, d.span())}
	for _, c := range d {
		b.p[c.Value-b.low] = c.P
	}
	return b
}

// budget counts work in multiplications, so that whether odds are available
// never depends on the machine. Once it is overdrawn, results mean nothing.
type budget struct{ left float64 }

func unlimited() *budget { return &budget{math.Inf(1)} }

// afford charges for the product of factors before that work is done.
func (w *budget) afford(factors ...int) bool {
	cost := 1.0
	for _, factor := range factors {
		cost *= float64(factor)
	}
	w.left -= cost
	return !w.overdrawn()
}

func (w *budget) overdrawn() bool { return w.left < 0 }

// convolve is the distribution of a sum.
func (w *budget) convolve(a, b band) band {
	if len(a.p) > len(b.p) {
		a, b = b, a
	}
	if len(a.p) == 0 || !w.afford(len(a.p)+cellCost, len(b.p)) {
		return band{}
	}
	sum := band{a.low + b.low, make([]float64, len(a.p)+len(b.p)-1)}
	for i, p := range a.p {
		if p > negligible {
			addScaled(sum.p[i:], b.p, p)
		}
	}
	return sum.trim(negligible)
}

// repeat is the distribution of the sum of count independent copies of b.
func (w *budget) repeat(b band, count int) band {
	if count <= 0 {
		return point(0)
	}
	half := w.repeat(b, count/2)
	sum := w.convolve(half, half)
	if count%2 == 1 {
		sum = w.convolve(sum, b)
	}
	return sum
}
