package order

import (
	"slices"
	"strings"

	"arbiter/adjudicate/internal/battlefield"
)

// readOrder reads what one subject is told from a token on, and returns where the next subject begins.
func (d *dispatch) readOrder(l *line, from int, previous string) int {
	who := d.subjectsOrGuess(l, from)
	if !who.continues && d.pending != nil {
		text := d.text
		d.text = previous
		d.dropPending()
		d.text = text
	}
	d.former, d.last, d.pending = d.last, who.units, nil
	if who.units == nil { // it has been reported, and the next unit's order may still be read
		next := l.nextPause(max(from, who.end))
		for ; next < len(l.tokens); next = l.nextPause(next) {
			name := l.past(articleWord, l.past(joinWord, next))
			if d.ownAt(l, name) != nil && l.anyOf(from, next, l.commands) && d.startsOrder(l, next, nil) {
				break
			}
		}
		return next
	}
	l.claim(who.start, who.end)
	l.claim(who.inside.start, who.inside.end)
	end := d.nextSubject(l, who)
	if who.end == len(l.tokens) {
		d.pending = who.units // its orders may follow on the next line
		return end
	}
	sayings := l.parse(from, who.end, end, who.inside)
	if len(who.units) == 1 && len(sayings) == 1 && d.joinsNobody(l, sayings[0]) {
		who.units = append(slices.Clip(who.units), d.detachmentsOf(who.units[0])...)
		d.last = who.units
	}
	for _, u := range who.units {
		for _, said := range sayings {
			d.command(u, l, who, said)
		}
	}
	if len(who.units) > 0 && len(sayings) > 0 {
		d.commandCompanions(l, who.units[0], who.end, end, sayings[0])
		if steps := d.orders[who.units[0].ID].steps; steps != nil && !slices.ContainsFunc(sayings, (*saying).waits) {
			l.spans = append(l.spans, span{who.end, end, who.units[0], steps})
		}
	}
	return end
}

// joinsNobody reports whether a unit is told to join and not with whom, which means its own parts: «стрелкам соединиться».
func (d *dispatch) joinsNobody(l *line, said *saying) bool {
	return slices.ContainsFunc(said.clauses, func(c clause) bool {
		return c.move == battlefield.Join && !slices.ContainsFunc(c.words, func(i int) bool { return d.ownAt(l, i) != nil })
	})
}

func (d *dispatch) detachmentsOf(u *battlefield.Unit) []*battlefield.Unit {
	return slices.DeleteFunc(d.own(), func(o *battlefield.Unit) bool { return !isPartOf(o, u) })
}

func isPartOf(part, whole *battlefield.Unit) bool {
	number, ok := strings.CutPrefix(part.Name, whole.Name+"-")
	return ok && !inflects(number) && part.TypeID == whole.TypeID
}

// command gives a unit one of the things that were said to it.
func (d *dispatch) command(u *battlefield.Unit, l *line, who subject, said *saying) {
	latest := d.change(u)
	var before []battlefield.Step
	if latest.from == d && (who.continues || latest.line == l && latest.byName || said.condition != nil) {
		before = slices.DeleteFunc(slices.Clone(latest.steps), func(s battlefield.Step) bool { return s.Move == battlefield.Hold })
	}
	switch {
	case said.condition != nil:
		d.commandLater(u, l, said, before)
	case said.part != nil:
		d.add(battlefield.Command{Unit: u, Steps: orHolding(d.steps(u, l, *said, nil)), Part: said.part})
	default:
		if !who.continues && latest.from == d && latest.byName && latest.line != l && latest.steps != nil {
			d.complainOf(u, "second-order")
		}
		d.give(u, d.steps(u, l, *said, before))
	}
	latest.from, latest.line, latest.byName = d, l, !who.everyone || latest.from == d && latest.byName
}

// commandLater adds a command that waits. Where the words give none, the condition stays unheeded and is reported.
func (d *dispatch) commandLater(u *battlefield.Unit, l *line, said *saying, now []battlefield.Step) {
	noted := len(d.complaints)
	steps := d.steps(u, l, *said, nil)
	if len(steps) == 0 {
		d.complaints = d.complaints[:noted]
		return
	}
	// Charges that are to be fired later are not fired now: "wire the bridge, and blow it if they cross".
	if n := slices.Index(now, steps[0]); n >= 0 && steps[0].Move == battlefield.Sabotage {
		d.give(u, slices.Delete(slices.Clone(now), n, n+1))
		now = now[:n]
	}
	// A task is done from where the unit was sent: "go to the bridge, and blow it on my signal".
	if len(now) > 0 && said.part == nil && travels(now[len(now)-1].Move) && !travels(steps[0].Move) && !battlefield.Storms(steps[0].Move) {
		steps = append(now, steps...)
	}
	said.condition.heeded = true
	d.add(battlefield.Command{Unit: u, Steps: steps, Condition: said.condition.words, Part: said.part})
}

func stays(move string) bool { return move == battlefield.Defend || move == battlefield.Hold }

func goes(move string) bool { return move == battlefield.March || move == battlefield.Retreat }

// travels reports whether a move only says where a unit is to be.
func travels(move string) bool { return stays(move) || goes(move) }

// formerSteps returns what this tag told the first unit of the order before, or nil.
func (d *dispatch) formerSteps() []battlefield.Step {
	if len(d.former) == 0 || d.orders[d.former[0].ID].from != d {
		return nil
	}
	return d.orders[d.former[0].ID].steps
}

// commandCompanions orders the units that go along with a leader or support it, unless they have orders of their own.
func (d *dispatch) commandCompanions(l *line, leader *battlefield.Unit, from, to int, said *saying) {
	led := d.orders[leader.ID].steps
	if said.condition != nil || said.part != nil || len(led) == 0 || led[0].Move == battlefield.Hold {
		return
	}
	for _, u := range d.partners(l, from, to) {
		if d.orders[u.ID].from == nil && led[0].Target != u {
			d.give(u, d.steps(u, l, *said, nil))
		}
	}
	for _, h := range l.helpers {
		if h.from < l.tokens[to-1].End || to == len(l.tokens) {
			if d.orders[h.unit.ID].from == nil && led[0].Target != h.unit {
				d.give(h.unit, []battlefield.Step{{Move: battlefield.Support, Target: leader}})
			}
		}
	}
}

func (d *dispatch) dropPending() {
	for _, u := range d.pending {
		d.complainOf(u, "unknown-order")
	}
	d.pending = nil
}

// give replaces whatever the unit was told before.
func (d *dispatch) give(u *battlefield.Unit, steps []battlefield.Step) {
	latest := d.change(u)
	latest.steps, latest.byName, latest.from = orHolding(steps), latest.byName && latest.from == d, d
	d.add(battlefield.Command{Unit: u, Steps: latest.steps})
}

// add puts a command in the line, in place of one that it makes pointless.
func (d *dispatch) add(c battlefield.Command) {
	entry := d.entry()
	entry.Commands = slices.DeleteFunc(entry.Commands, func(old battlefield.Command) bool {
		bothNow := old.Condition == "" && c.Condition == ""
		sameLater := old.Condition != "" && c.Condition != "" && slices.Equal(old.Steps, c.Steps)
		return old.Unit == c.Unit && old.Part == c.Part && (bothNow || sameLater)
	})
	entry.Commands = append(entry.Commands, c)
}

func orHolding(steps []battlefield.Step) []battlefield.Step {
	if len(steps) == 0 {
		return []battlefield.Step{{Move: battlefield.Hold}}
	}
	return steps
}
