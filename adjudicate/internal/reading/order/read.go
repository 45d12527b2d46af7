// Package order reads a wargame's orders, written in ordinary words, as steps for each unit.
//
// A line is read in stages. Manner, conditions, asides and parts of units are lifted out of it, and the bytes that each
// governs are noted. What remains is cut into orders by subject, and into clauses by verb. A clause claims the words
// that it used, and those left over are reported if they could have changed an order. Last, the line's words are
// reckoned against its commands.
package order

import (
	"cmp"
	"slices"
	"strings"

	"arbiter/adjudicate/internal/battlefield"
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

// A reader gathers a round's orders. It leaves the field as it is.
type reader struct {
	*battlefield.Field
	vocabulary *Vocabulary
	names      *roster

	orders     []latestOrder
	lines      []battlefield.Line
	complaints []game.Problem

	// undo holds the orders that the line being read has changed, as they were.
	undo []changedOrder

	// Each line takes over this memory from the last.
	senses []sense
}

// latestOrder is the latest order that a unit has been given, with where it was given.
type latestOrder struct {
	steps  []battlefield.Step
	from   *dispatch
	line   *line
	byName bool
}

type changedOrder struct {
	id    int
	order latestOrder
}

// entry is the line being read, as it is handed on.
func (r *reader) entry() *battlefield.Line { return &r.lines[len(r.lines)-1] }

// change returns a unit's latest order for changing.
func (r *reader) change(u *battlefield.Unit) *latestOrder {
	r.undo = append(r.undo, changedOrder{u.ID, r.orders[u.ID]})
	return &r.orders[u.ID]
}

// A dispatch is one declaration of orders while it is being read.
type dispatch struct {
	game.Declaration
	*reader
	// side and addressee come from the tag, and narrow whom its lines may order.
	side      string
	addressee *battlefield.Unit
	// last are the units of the line before, which a line that names none goes on with.
	last []*battlefield.Unit
	// former are the units of the order before the one being read.
	former []*battlefield.Unit
	// pending are units that were named, and have been told nothing yet.
	pending []*battlefield.Unit
	// heading is a condition that ended a line with a colon, and holds until a blank one.
	heading string
	// split is set if the line before ordered a part of a unit.
	split bool
	// text is the line being read, and gm is set if the GM worded it.
	text string
	gm   bool
}

// Read returns the lines of orders: the players' in post order, then the GM's own.
func Read(
	vocabulary *Vocabulary, on *battlefield.Field, declarations []game.Declaration, rewordings []game.Rewording,
) ([]battlefield.Line, []game.Problem) {
	r := &reader{Field: on, vocabulary: vocabulary, orders: make([]latestOrder, len(on.Units))}
	r.names, r.lines = newRoster(r), slices.Grow(r.lines, len(r.Units))
	r.read(declarations, rewordings)
	return r.lines, r.complaints
}

func (r *reader) read(declarations []game.Declaration, rewordings []game.Rewording) {
	for _, declared := range declarations {
		d := &dispatch{Declaration: declared, reader: r}
		d.address()
		noted := len(r.complaints)
		for text := range strings.Lines(declared.Text) {
			if len(r.complaints)-noted >= mostProblems+len(r.Units) {
				d.complain("too-many-problems")
				break
			}
			entry := game.OrderLine{Text: strings.TrimSpace(text)}
			i := slices.IndexFunc(rewordings, func(w game.Rewording) bool { return w.Source == d.Source && w.Was == entry.Text })
			if i >= 0 {
				entry.Reworded, entry.Struck = rewordings[i].Now, rewordings[i].Now == ""
			}
			d.readLine(entry)
		}
		d.dropPending()
	}
	for _, own := range rewordings {
		if own.Source == "" {
			d := &dispatch{Declaration: game.Declaration{Author: game.Author{GM: true}}, reader: r}
			d.readLine(game.OrderLine{Text: own.Now})
			d.dropPending()
		}
	}
}

// address reads the name in the tag: a side, a unit, or a side's commander.
func (d *dispatch) address() {
	if d.Actor == "" {
		return
	}
	sides := words.IndexOf(d.Sides())
	if found := sides.Find(d.Actor); len(found) == 1 {
		d.side = found[0]
		return
	}
	var actors words.Index[*game.Actor]
	for i := range d.State.Actors {
		actor := &d.State.Actors[i]
		actors.AddAll(actor.Names(), actor)
	}
	if found := actors.Find(d.Actor); len(found) == 1 {
		d.side, d.addressee = found[0].Side, d.Unit(found[0].Name)
		return
	}
	p := d.problem("unknown-side", msg.T("wargame.unknown-side", "side", d.Actor, "known", strings.Join(d.Sides(), ", ")))
	if nearest := sides.Nearest(d.Actor); nearest != "" {
		p.Suggestion = &game.Reading{Kind: d.Kind, Actor: nearest, Text: d.Text}
	}
}

func (d *dispatch) readLine(entry game.OrderLine) {
	entry.Source, entry.Post, entry.Author, entry.Private = d.Source, d.Post, d.Author.Name, d.Private
	if entry.Text == "" {
		d.heading = ""
	}
	l := d.newLine(cmp.Or(entry.Reworded, entry.Text))
	if !l.anyOf(0, len(l.tokens), func(i int) bool { return !l.is(fillerWord, i) && !l.tokens[i].IsNumber() }) {
		return // a heading, or a stray mark
	}
	d.lines = append(d.lines, battlefield.Line{OrderLine: entry})
	previous := d.text
	d.text, d.gm = entry.Text, d.Author.GM || entry.Reworded != ""
	switch {
	case entry.Struck:
		d.last = nil
	case len(l.tokens) > longestLine:
		d.complain("line-too-long", "limit", longestLine)
	default:
		d.readOrRespell(l, previous)
	}
}

func (d *dispatch) readOrders(l *line, previous string) {
	noted := len(d.complaints)
	l.dropManner()
	if d.heading != "" {
		l.hang(d.heading, 0, len(l.tokens))
	}
	d.liftConditions(l)
	d.dropAsides(l)
	l.findDelays()
	d.liftParts(l)
	for from := 0; from < len(l.tokens); {
		from = d.readOrder(l, from, previous)
	}
	completeParts(d.entry().Commands)
	d.split = l.parts != nil
	if i := slices.IndexFunc(l.conditions, func(c *condition) bool { return !c.heeded }); i >= 0 {
		text := battlefield.AboutLine(d.text, "untested-condition", "condition", l.conditions[i].words)
		d.problem("conditional-order", text).Private = d.secret()
	}
	if len(d.complaints) == noted { // any other problem already brings the GM to the line
		d.account(l)
	}
}
