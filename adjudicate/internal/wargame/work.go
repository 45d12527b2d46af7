package wargame

import (
	"cmp"
	"slices"
)

// work resolves every order to mine, scout or sabotage. Mines that need no
// march are laid early, in time to catch this round's movement.
func (b *fight) work(move string, early bool) {
	for _, u := range b.active {
		task, from := u.doing(move)
		if task == nil || move == mine && early != (u.plan.taskAfter == 0) {
			continue
		}
		at := cmp.Or(task.aim(), from)
		if at == nowhere {
			continue
		}
		need := b.rules.Model.Work - u.kind.Knack[move]
		if move == sabotage && slices.ContainsFunc(b.active, func(e *force) bool { return e.at == at && u.opposes(e) }) {
			need += b.rules.Model.Guarded
		}
		if move != recon {
			u.note("busy", nowhere).intent = true
		}
		switch {
		case u.luck < need:
			u.note("failed-"+move, at, "roll", u.luck, "need", need).secret = true
		case move == mine:
			b.layMines(u, at)
		case move == recon:
			b.scout(u, from, at)
		default:
			b.blowUp(u, task, at)
		}
	}
}

func (b *fight) layMines(u *force, at cell) {
	if !slices.ContainsFunc(b.mines, func(m minefield) bool { return m.at == at && m.side == u.side }) {
		b.mines = append(b.mines, minefield{at: at, side: u.side})
	}
	u.note("mines-laid", at).secret = true
}

// scout reveals what is hidden in a sector and around it.
func (b *fight) scout(u *force, from, at cell) {
	found := false
	for _, e := range b.active {
		if e.hidden && u.opposes(e) && e.at.near(at, 1) {
			e.unseen, found = false, true
		}
	}
	for i := range b.mines {
		if m := &b.mines[i]; m.side != u.side && m.at.near(at, 1) {
			m.found, found = true, true
		}
	}
	for _, p := range b.places {
		if p.hidden && p.side != u.side && p.at.near(at, 1) {
			b.spotted, found = append(b.spotted, p), true
		}
	}
	if !found {
		u.note("scouted-nothing", at).intent = true
		return
	}
	u.note("scouted", at)
	if u.kind.ClearsMines && from.near(at, 1) {
		b.lift(u, at)
	}
}

// blowUp leaves the damage to an event, which the GM can drop.
func (b *fight) blowUp(u *force, task *step, at cell) {
	u.note("charge-set", at).secret = true
	h := happening{place: task.place, spares: u.side}
	h.ID, h.Kind, h.Sector = sabotageEvent+"-"+u.source(), sabotageEvent, b.grid.name(at)
	b.happenings = append(b.happenings, h)
}
