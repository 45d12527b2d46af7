package dice

import (
	"maps"
	"math"
	"slices"
)

// Dist is an exact distribution: the values that can come up, lowest first.
// Its functions have no work budget, so callers bound what they pass in.
type Dist []Chance

// Chance is the probability of one value.
type Chance struct {
	Value int
	P     float64
}

// Certain is the distribution of a constant.
func Certain(value int) Dist { return Dist{{value, 1}} }

// Sum is the distribution of count dice added up.
func Sum(count, sides int) Dist {
	die := band{low: 1, p: slices.Repeat([]float64{1 / float64(sides)}, sides)}
	return unlimited().repeat(die, count).dist()
}

// Successes is the distribution of how many of count tries succeed, each with probability p.
func Successes(count int, p float64) Dist {
	return band{p: binomial(nil, max(count, 0), p)}.dist()
}

// Map is the distribution of f's result.
func (d Dist) Map(f func(value int) int) Dist {
	sums := map[int]float64{}
	for _, c := range d {
		sums[f(c.Value)] += c.P
	}
	return sorted(sums)
}

// Combine is the distribution of f's result for two independent values.
func (d Dist) Combine(other Dist, f func(a, b int) int) Dist {
	sums := map[int]float64{}
	for _, a := range d {
		for _, b := range other {
			sums[f(a.Value, b.Value)] += a.P * b.P
		}
	}
	return sorted(sums)
}

// P is the probability that the value passes test.
func (d Dist) P(test func(value int) bool) (p float64) {
	for _, c := range d {
		if test(c.Value) {
			p += c.P
		}
	}
	return min(p, 1)
}

// AtLeast is the probability of least or more.
func (d Dist) AtLeast(least int) float64 { return d.P(func(v int) bool { return v >= least }) }

// Mean is the expected value.
func (d Dist) Mean() (mean float64) {
	for _, c := range d {
		mean += float64(c.Value) * c.P
	}
	return mean
}

func sorted(sums map[int]float64) Dist {
	d := make(Dist, 0, len(sums))
	for _, value := range slices.Sorted(maps.Keys(sums)) {
		if p := sums[value]; p > 0 {
			d = append(d, Chance{value, p})
		}
	}
	return d
}

// binomial returns, in buffer if it fits, the chances of 0 to n successes. It
// works outward from the likeliest count, so that no large n underflows it.
func binomial(buffer []float64, n int, p float64) []float64 {
	chances := slices.Grow(buffer[:0], n+1)[:n+1]
	clear(chances)
	p = math.Max(0, math.Min(p, 1))
	mode := min(int(float64(n+1)*p), n)
	chances[mode] = 1
	sum, ratio := 1.0, p/(1-p)
	for k := mode; k < n && chances[k] > negligible; k++ {
		chances[k+1] = chances[k] * ratio * float64(n-k) / float64(k+1)
		sum += chances[k+1]
	}
	for k := mode; k > 0 && chances[k] > negligible; k-- {
		chances[k-1] = chances[k] / ratio * float64(k) / float64(n-k+1)
		sum += chances[k-1]
	}
	for k := range chances {
		chances[k] /= sum
	}
	return chances
}
