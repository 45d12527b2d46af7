package wargame

import (
	"cmp"
	"slices"
	"strings"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

const (
	// longestLine is in words. A longer line is prose that a player left inside the tag.
	longestLine = 120
	// mostProblems ends the reading of a tag that plainly holds something other than orders.
	mostProblems = 50
)

// An order is what a unit acts on, with where it was given.
type order struct {
	steps []step
	from  *dispatch
	// line and index find it among the field's lines.
	line, index int
	byName      bool
}

// A dispatch is one declaration of orders while it is being read.
type dispatch struct {
	game.Declaration
	field *field
	// side and addressee come from the tag, and narrow whom its lines may order.
	side      string
	addressee *unit
	// last are the units of the line before, which a line that names none goes on with.
	last []*unit
	// former are the units of the order before the one being read.
	former []*unit
	// pending are units that were named, and have been told nothing yet.
	pending []*unit
	// text is the line being read, and gm is set if the GM worded it.
	text string
	gm   bool
}

// read gives the units their orders: the players' in post order, then the GM's own.
func (f *field) read(declarations []game.Declaration, rewordings []game.Rewording) {
	f.names, f.lines = f.newRoster(), slices.Grow(f.lines, len(f.units))
	for _, declared := range declarations {
		d := &dispatch{Declaration: declared, field: f}
		d.address()
		noted := len(f.problems)
		for text := range strings.Lines(declared.Text) {
			if len(f.problems)-noted >= mostProblems+len(f.units) {
				d.complain("too-many-problems")
				break
			}
			entry := game.OrderLine{Text: strings.TrimSpace(text)}
			if i := slices.IndexFunc(rewordings, func(r game.Rewording) bool { return r.Source == d.Source && r.Was == entry.Text }); i >= 0 {
				entry.Reworded, entry.Struck = rewordings[i].Now, rewordings[i].Now == ""
			}
			d.readLine(entry)
		}
		d.dropPending()
	}
	for _, r := range rewordings {
		if r.Source == "" {
			d := &dispatch{Declaration: game.Declaration{Author: game.Author{GM: true}}, field: f}
			d.readLine(game.OrderLine{Text: r.Now})
			d.dropPending()
		}
	}
}

// address reads the name in the tag: a side, a unit, or a side's commander.
func (d *dispatch) address() {
	if d.Actor == "" {
		return
	}
	var sides words.Index[string]
	for _, side := range d.field.sides() {
		sides.Add(side, side)
	}
	if found := sides.Find(d.Actor); len(found) == 1 {
		d.side = found[0]
		return
	}
	var actors words.Index[*game.Actor]
	for i := range d.field.state.Actors {
		actor := &d.field.state.Actors[i]
		for _, name := range actor.Names() {
			actors.Add(name, actor)
		}
	}
	if found := actors.Find(d.Actor); len(found) == 1 {
		d.side, d.addressee = found[0].Side, d.field.unit(found[0].Name)
		return
	}
	p := d.problem("unknown-side", msg.T("wargame.unknown-side", "side", d.Actor, "known", strings.Join(d.field.sides(), ", ")))
	if nearest := sides.Nearest(d.Actor); nearest != "" {
		p.Suggestion = &game.Reading{Kind: d.Kind, Actor: nearest, Text: d.Text}
	}
}

func (f *field) sides() []string {
	var sides []string
	for _, u := range f.units {
		if !slices.Contains(sides, u.side) {
			sides = append(sides, u.side)
		}
	}
	return sides
}

func (d *dispatch) readLine(entry game.OrderLine) {
	f := d.field
	entry.Source, entry.Post, entry.Author, entry.Private = d.Source, d.Post, d.Author.Name, d.Private
	l := f.newLine(cmp.Or(entry.Reworded, entry.Text))
	if !l.anyOf(0, len(l.tokens), func(i int) bool { return !l.is(fillerWord, i) && !l.tokens[i].isNumber() }) {
		return // a heading, or a stray mark
	}
	f.lines = append(f.lines, entry)
	previous := d.text
	d.text, d.gm = entry.Text, d.Author.GM || entry.Reworded != ""
	switch {
	case entry.Struck:
		d.last = nil
	case len(l.tokens) > longestLine:
		d.complain("line-too-long", "limit", longestLine)
	default:
		for from := 0; from < len(l.tokens); {
			from = d.readOrder(l, from, previous)
		}
	}
}

// readOrder reads one order from a token on, and returns where the next begins.
func (d *dispatch) readOrder(l *line, from int, previous string) int {
	who := d.subjects(l, from)
	if !who.continues && d.pending != nil {
		text := d.text
		d.text = previous
		d.dropPending()
		d.text = text
	}
	d.former, d.last, d.pending = d.last, who.units, nil
	if who.units == nil {
		return len(l.tokens)
	}
	end := d.nextSubject(l, who)
	if who.end == len(l.tokens) {
		d.pending = who.units // its orders may follow on the next line
		return end
	}
	said := l.parse(who.end, end, who.inside)
	for _, u := range who.units {
		var steps []step
		if who.continues && u.order.from == d {
			steps = slices.DeleteFunc(slices.Clone(u.order.steps), func(s step) bool { return s.move == hold })
		}
		if !who.continues && u.order.from == d && u.order.byName {
			d.complain("second-order", "unit", u.Name).Private = d.Private || u.hidden
		}
		d.give(u, d.steps(u, l, said, steps))
		u.order.byName = !who.everyone
	}
	for _, u := range d.partners(l, who.end, end) {
		if len(who.units) == 0 || u.order.from != nil {
			continue // an order of its own comes first
		}
		if main := who.units[0].order.steps[0]; main.move != hold && main.target != u {
			d.give(u, d.steps(u, l, said, nil))
		}
	}
	return end
}

func (d *dispatch) dropPending() {
	for _, u := range d.pending {
		d.complain("unknown-order", "unit", u.Name).Private = d.Private || u.hidden
	}
	d.pending = nil
}

// give replaces whatever the unit was told before. With no steps, it holds.
func (d *dispatch) give(u *unit, steps []step) {
	f := d.field
	if len(steps) == 0 {
		steps = []step{{move: hold}}
	}
	if u.order.from != nil {
		f.lines[u.order.line].Orders[u.order.index].Replaced = true
	}
	entry := &f.lines[len(f.lines)-1]
	u.order = order{steps: steps, from: d, line: len(f.lines) - 1, index: len(entry.Orders)}
	entry.Orders = append(entry.Orders, game.Order{Unit: u.Name, Steps: f.tell(u)})
}

// tell returns a unit's order as the draft shows it.
func (f *field) tell(u *unit) []game.Step {
	var told []game.Step
	for _, s := range u.order.steps {
		t := game.Step{Move: f.rules.move(s.move), Sector: f.grid.name(s.sector)}
		t.Secret = u.order.from.Private || s.move == mine || s.move == sabotage
		if s.target != nil {
			t.Target, t.Secret = s.target.Name, t.Secret || s.target.hidden
		}
		if s.place != nil {
			t.Place, t.Secret = s.place.Name, t.Secret || s.place.hidden
		}
		told = append(told, t)
	}
	return told
}
