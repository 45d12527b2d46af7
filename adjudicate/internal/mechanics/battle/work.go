package battle

import (
	"cmp"
	"slices"

	"arbiter/adjudicate/internal/battlefield"
)

// work resolves every order to mine, scout or sabotage. Mines that need no
// march are laid early, in time to catch this round's movement.
func (b *fight) work(move string, early bool) {
	for _, u := range b.active {
		task, from := u.doing(move)
		if task == nil || move == battlefield.Mine && early != (u.Plan.TaskAfter == 0) {
			continue
		}
		at := cmp.Or(task.Aim(), from)
		if at == battlefield.Nowhere {
			continue
		}
		need := b.Rules.Model.Work - u.Arm.Knack[move]
		if move == battlefield.Sabotage && b.anyAround(at, func(e *force) bool { return e.at == at && u.opposes(e) }) {
			need += b.Rules.Model.Guarded
		}
		if move != battlefield.Recon {
			u.note("busy", battlefield.Nowhere).intent = true
		}
		u.worked = u.luck >= need
		switch {
		case !u.worked:
			u.note("failed-"+move, at, "roll", u.luck, "need", need).secret = true
		case move == battlefield.Mine:
			b.layMines(u, at)
		case move == battlefield.Recon:
			b.scout(u, from, at)
		default:
			b.blowUp(u, task, at)
		}
	}
}

func (b *fight) layMines(u *force, at battlefield.Cell) {
	if !slices.ContainsFunc(b.mines, func(m battlefield.Minefield) bool { return m.At == at && m.Side == u.Side }) {
		b.mines = append(b.mines, battlefield.Minefield{At: at, Side: u.Side})
	}
	u.note("mines-laid", at).secret = true
}

// scout reveals what is hidden in a sector and around it.
func (b *fight) scout(u *force, from, at battlefield.Cell) {
	found := false
	for e := range b.around(at) {
		if e.Hidden && u.opposes(e) && e.at.Near(at, 1) {
			e.unseen, found = false, true
		}
	}
	for i := range b.mines {
		if m := &b.mines[i]; m.Side != u.Side && m.At.Near(at, 1) {
			m.Found, found = true, true
		}
	}
	for _, p := range b.Places {
		if p.Hidden && p.Side != u.Side && touches(p, at) {
			b.spotted, found = append(b.spotted, p), true
		}
	}
	if !found {
		u.note("scouted-nothing", at).intent = true
		return
	}
	u.note("scouted", at)
	if u.Arm.ClearsMines && from.Near(at, 1) {
		b.lift(u, at)
	}
}

// touches reports whether any sector of a place is this one or beside it.
func touches(p *battlefield.Place, at battlefield.Cell) bool { return p.Nearest(at).Near(at, 1) }

// blowUp leaves the damage to an event, which the GM can drop.
func (b *fight) blowUp(u *force, task *battlefield.Step, at battlefield.Cell) {
	u.note("charge-set", at).secret = true
	h := happening{place: task.Place, spares: u.Side}
	h.ID, h.Kind, h.Sector = sabotageEvent+"-"+u.Source(), sabotageEvent, b.Grid.Name(at)
	b.happenings = append(b.happenings, h)
}
