package dice

import "slices"

// tail is the chance, for each die, at which explosions are no longer followed.
// It is spent at most three times on each of maxDice dice, within 1e-12 in all.
const tail = 1e-12 / (4 * maxDice)

// face is one way for a die to land, after its rerolls.
type face struct {
	score int
	p     float64
}

// faces splits a die, lowest face first, into the faces that explode and those
// under and over them. With no explosions, all are under.
func (p *pool) faces() (under, exploding, over []face) {
	rerolled := 0
	for f := 1; f <= p.sides; f++ {
		if p.reroll.picks(p.value(f)) {
			rerolled++
		}
	}
	sides, passed := float64(p.sides), false
	for f := 1; f <= p.sides; f++ {
		value, chance := p.value(f), 0.0
		if p.rerollOnce {
			chance = float64(rerolled) / sides / sides
			if !p.reroll.picks(value) {
				chance += 1 / sides
			}
		} else if !p.reroll.picks(value) {
			chance = 1 / (sides - float64(rerolled))
		}
		group := &under
		if p.explode.picks(value) {
			group, passed = &exploding, true
		} else if passed {
			group = &over
		}
		*group = withFace(*group, face{p.score(value), chance})
	}
	return under, exploding, over
}

// withFace adds the next face up. Neighbours that score alike need not be told apart.
func withFace(faces []face, f face) []face {
	if last := len(faces) - 1; last >= 0 && faces[last].score == f.score {
		faces[last].p += f.p
	} else if f.p > 0 {
		faces = append(faces, f)
	}
	return faces
}

func scores(faces []face) (b band) {
	for _, f := range faces {
		b.add(point(f.score), 0, f.p)
	}
	return b
}

func (w *budget) pool(p *pool) band {
	if p.count == 0 || !w.afford(p.sides, stepCost) {
		return point(0)
	}
	under, exploding, over := p.faces()
	if len(exploding) == 0 {
		from, to := p.window(p.count)
		return w.kept(slices.Concat(under, over), p.count, from, to)
	}
	switch {
	case p.compound && (len(p.cuts) > 0 || p.success.set()):
		return w.compounded(p)
	case len(p.cuts) > 0:
		return w.explodedAndCut(p, under, exploding, over)
	}
	return w.repeat(w.chain(under, exploding, over), p.count).trim(tail)
}

// chain is one die: any number of exploding faces, then one that ends it.
func (w *budget) chain(under, exploding, over []face) (die band) {
	again := scores(exploding)
	for chain := scores(slices.Concat(under, over)); chain.mass() > tail*(1-again.mass()); chain = w.convolve(chain, again) {
		die.add(chain, 0, 1)
	}
	return die
}

// compounded takes each sum that a chain can come to as a face of one large die.
func (w *budget) compounded(p *pool) band {
	uncounted := *p
	uncounted.success = condition{}
	die := w.chain(uncounted.faces())
	var faces []face
	for i, chance := range die.p {
		faces = withFace(faces, face{p.score(die.low + i), chance})
	}
	if faces == nil {
		return band{}
	}
	from, to := p.window(p.count)
	return w.kept(faces, p.count, from, to)
}

// explodedAndCut sums over how many dice explode and how many of the rest fall
// under the exploding faces. Given those, the three groups are independent and
// stand in order, so each has its own part of the window.
func (w *budget) explodedAndCut(p *pool, under, exploding, over []face) (sum band) {
	again, low := scores(exploding).mass(), scores(under).mass()
	split := binomial(nil, p.count, low/(low+scores(over).mass()))
	for extra, chance := range w.explosions(p.count, again) {
		from, to := p.window(p.count + extra)
		for lows, share := range split {
			if !w.afford(stepCost) {
				return band{}
			}
			if chance*share < negligible {
				continue
			}
			part := w.convolve(w.kept(under, lows, from, to), w.kept(exploding, extra, from-lows, to-lows))
			part = w.convolve(part, w.kept(over, p.count-lows, from-lows-extra, to-lows-extra))
			sum.add(part, 0, chance*share)
		}
	}
	return sum
}

// explosions lists the chances of 0, 1, 2... explosions among count dice.
func (w *budget) explosions(count int, again float64) []float64 {
	var one band
	for left := 1.0; left > tail && w.afford(stepCost); left *= again {
		one.p = append(one.p, left*(1-again))
	}
	all := w.repeat(one, count).trim(tail)
	return append(make([]float64, all.low), all.p...)
}

// kept is the total score of the dice ranked [from, to), lowest first, among
// count dice that all land on faces.
func (w *budget) kept(faces []face, count, from, to int) band {
	from, to = max(from, 0), min(to, count)
	if from >= to {
		return point(0)
	}
	if !w.afford(len(faces), stepCost) {
		return band{}
	}
	if to-from == count {
		var die band
		all := scores(faces)
		die.add(all, 0, 1/all.mass())
		return w.repeat(die, count)
	}
	if count-from < to { // the window is nearer the top
		faces = slices.Clone(faces)
		slices.Reverse(faces)
		from, to = count-to, count-from
	}
	return w.deal(faces, count, from, to)
}

// deal hands the dice out to one face after another. placed[n] is the score so
// far when n dice have a face; once the window is full, the rest do not matter.
func (w *budget) deal(faces []face, count, from, to int) band {
	least, most := faces[0].score, faces[0].score
	remaining := make([]float64, len(faces)+1)
	for i, f := range slices.Backward(faces) {
		least, most, remaining[i] = min(least, f.score), max(most, f.score), remaining[i+1]+f.p
	}
	inside := func(n int) int { return min(max(n, from), to) - from }
	width := (to-from)*(most-least) + 1
	if !w.afford(width, cellCost) {
		return band{}
	}
	done := band{(to - from) * least, make([]float64, width)}
	placed := make([]band, to)
	placed[0] = point(0)
	var chances []float64
	for i, f := range faces {
		for n, row := range slices.Backward(placed) {
			if row = row.trim(negligible); len(row.p) == 0 {
				continue
			}
			if !w.afford(to-n+cellCost, len(row.p)+stepCost) || !w.afford(count-n, cellCost) {
				return band{}
			}
			chances = binomial(chances, count-n, f.p/remaining[i])
			done.add(row, (inside(to)-inside(n))*f.score, band{p: chances[to-n:]}.mass())
			for more := 1; n+more < to; more++ {
				if chances[more] > negligible {
					placed[n+more].add(row, (inside(n+more)-inside(n))*f.score, chances[more])
				}
			}
			for j := range row.p {
				row.p[j] *= chances[0]
			}
			placed[n] = row
		}
	}
	return done
}
