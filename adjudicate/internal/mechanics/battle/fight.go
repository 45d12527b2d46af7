package battle

import (
	"math"
	"slices"

	"arbiter/adjudicate/internal/battlefield"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// A fight is one playing of a field's round.
type fight struct {
	*battlefield.Field
	// forces has one for each of the field's units; active leaves out those already dead.
	forces   []force
	active   []*force
	vicinity vicinity
	mines    []battlefield.Minefield
	// spotted and wrecked are places that the round reveals and destroys.
	spotted, wrecked []*battlefield.Place
	happenings       []happening
	struck           []tripped
	roll             func(u *battlefield.Unit, purpose string) int
}

// A force is a unit as the round changes it.
type force struct {
	*battlefield.Unit
	at   battlefield.Cell
	left int
	// spirit, skill, trenches, wants and unseen start as the unit's morale, quality, dugIn, shortage and hidden.
	spirit, skill, trenches, wants int
	unseen                         bool
	luck                           int

	// taken counts the waypoints behind it. front is the sector that stopped it,
	// and storming is set if it fights for that sector.
	taken            int
	moving, stopped  bool
	front            battlefield.Cell
	storming         bool
	stance           string
	foes, supporters []*force

	suppressed, disordered, beaten, shaken, driven bool
	// sallied is set once it has made its sortie, and doomed if only the GM's figure destroyed it.
	sallied, doomed bool
	// assaultLoss is the share of its strength that close combat took.
	assaultLoss float64
	// worked is set once it has laid its mines, scouted or set its charge.
	worked bool

	// into is the friend that it has joined, and gained what joining adds to left.
	into   *force
	gained int

	losses []loss
	notes  []note
}

type loss struct {
	cause   string
	by      *force
	base    int
	factors []game.Factor
	amount  int
	capped  bool
}

// A note is an entry of the catalogue about a unit, in a sector. A key with no dot is short for wargame.note-KEY.
type note struct {
	key  string
	at   battlefield.Cell
	args []any
	// intent marks what only the order explains, and secret what only its own side knows.
	intent, secret bool
}

// play resolves the round. roll returns the sum of a unit's 2d6 for a purpose.
func play(f *battlefield.Field, near vicinity, roll func(u *battlefield.Unit, purpose string) int) *fight {
	b := newFight(f)
	b.vicinity, b.roll = near, roll
	for _, u := range b.active {
		// Every unit rolls, so that the dice in a reply give no order away.
		u.luck = roll(u.Unit, "luck")
	}
	b.work(battlefield.Mine, true)
	b.march()
	b.work(battlefield.Mine, false)
	b.fire(battlefield.Bombard)
	b.fire(battlefield.Airstrike)
	b.assault()
	b.work(battlefield.Recon, false)
	b.work(battlefield.Sabotage, false)
	b.testNerve()
	b.takePins()
	b.fallBack()
	b.advance()
	b.settle()
	return b
}

func newFight(f *battlefield.Field) *fight {
	b := &fight{Field: f, forces: make([]force, len(f.Units)), mines: slices.Clone(f.Mines)}
	for i, u := range f.Units {
		b.forces[i] = newForce(u)
		if u.Strength > 0 {
			b.active = append(b.active, &b.forces[i])
		}
	}
	return b
}

func newForce(u *battlefield.Unit) force {
	return force{
		Unit: u, at: u.Start, left: u.Strength, spirit: u.Morale, skill: u.Quality, trenches: u.DugIn,
		wants: u.Shortage, unseen: u.Hidden, stance: battlefield.Hold,
	}
}

func (b *fight) force(u *battlefield.Unit) *force { return &b.forces[u.ID] }

func (u *force) note(key string, at battlefield.Cell, args ...any) *note {
	u.notes = append(u.notes, note{key: key, at: at, args: args})
	return &u.notes[len(u.notes)-1]
}

// opposes reports whether e is a living enemy on the map.
func (u *force) opposes(e *force) bool {
	return e.left > 0 && e.at != battlefield.Nowhere && e.Side != u.Side
}

// exposed reports whether the unit has left its positions.
func (u *force) exposed() bool { return u.storming || u.taken > 0 }

// A blow is a loss that has been worked out and not yet taken, so that all the
// blows of a phase fall at once.
type blow struct {
	loss
	on *force
}

func land(blows []blow) {
	for _, b := range blows {
		b.on.suffer(b.loss)
	}
}

func (u *force) suffer(l loss) {
	product := float64(l.base)
	for _, f := range l.factors {
		product *= f.Times
	}
	// The nudge keeps 10 × 0.15 × 1 from rounding by the luck of binary fractions.
	if product = math.Round(product + 1e-9); product > float64(u.left) {
		l.amount, l.capped = u.left, true
	} else {
		l.amount = int(product)
	}
	if fixed := u.Call.Loss; fixed != nil { // the GM's figure has no working
		u.left = max(u.left-l.amount, u.Strength-*fixed)
		return
	}
	u.left -= l.amount
	u.losses = append(u.losses, l)
}

// factors gathers multipliers. Each is rounded as the reply prints it, so that
// players who multiply them get the same loss; those that change nothing are left out.
type factors []game.Factor

func (fs *factors) add(f game.Factor) {
	f.Times = math.Round(f.Times*1000) / 1000
	if f.Times != 1 {
		*fs = append(*fs, f)
	}
}

func (fs *factors) times(label msg.Text, times float64) {
	fs.add(game.Factor{Label: label, Times: times})
}

func (fs *factors) power(f game.Factor, n int) {
	if n > 0 {
		fs.times(f.Label, math.Pow(f.Times, float64(n)))
	}
}
