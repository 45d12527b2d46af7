package order

import (
	"strings"

	"arbiter/adjudicate/internal/battlefield"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// problem notes something about the declaration. The result is valid until the next one.
func (d *dispatch) problem(code string, message msg.Text) *game.Problem {
	d.complaints = append(d.complaints, game.Problem{Code: code, Source: d.Source, Post: d.Post, Message: message, Private: d.Private})
	return &d.complaints[len(d.complaints)-1]
}

// complain notes something about the line being read.
func (d *dispatch) complain(code string, args ...any) *game.Problem {
	return d.problem(code, battlefield.AboutLine(d.text, code, args...))
}

// complainOf notes something about a unit, privately if it is hidden.
func (d *dispatch) complainOf(u *battlefield.Unit, code string) {
	d.complain(code, "unit", u.Name).Private = d.Private || u.Hidden
}

// withLine returns the tag with other words for the line being read. An order of the GM's own has no tag.
func (d *dispatch) withLine(text string) *game.Reading {
	if d.Source == "" {
		return nil
	}
	return &game.Reading{Kind: d.Kind, Actor: d.Actor, Text: strings.Replace(d.Text, d.text, text, 1)}
}

func (d *dispatch) ambiguous(l *line, group []mention) {
	const listed = 6
	var names []string
	private := d.Private
	for _, m := range group[:min(len(group), listed)] {
		if m.unit != nil {
			names, private = append(names, m.unit.Name), private || m.unit.Hidden
		} else {
			names, private = append(names, m.place.Name), private || m.place.Hidden
		}
	}
	d.complain("ambiguous-name", "name", l.quote(group[0].start, group[0].end), "names", strings.Join(names, ", ")).Private = private
}

func (d *dispatch) unknownUnit(l *line, from, to int) {
	written := l.quote(from, to)
	var names []string
	for _, u := range d.own() {
		if !u.Hidden {
			names = append(names, u.Names()...)
		}
	}
	index := words.IndexOf(names)
	nearest := index.Nearest(written)
	if nearest == "" && to > from+1 {
		nearest = index.Nearest(l.tokens[to-1].Text)
	}
	p := d.complain("unknown-unit", "name", written)
	if nearest != "" && to < len(l.tokens) {
		p.Suggestion = d.withLine(nearest + " — " + l.text[l.tokens[to].Start:])
	}
}

// unknownOrder reports words with no verb, and suggests an order that suits what they name.
func (d *dispatch) unknownOrder(u *battlefield.Unit, l *line, loose []int) {
	p := d.complain("unknown-order", "unit", u.Name)
	if likely := d.likelyOrder(u, l, loose); likely != "" && len(d.last) == 1 {
		p.Suggestion = d.withLine(likely)
	}
}

// likelyOrder words what an order with an unknown verb most likely wants of the
// unit, place or sector that it names, or returns "".
func (d *dispatch) likelyOrder(u *battlefield.Unit, l *line, words []int) string {
	a := d.aims(u, l, clause{words: words, verb: len(l.tokens)}, battlefield.March)
	var aim string
	move := battlefield.March
	switch {
	case len(a.units) > 0 && a.units[0].unit.Side == u.Side:
		move, aim = battlefield.Support, a.units[0].unit.Name
	case len(a.units) > 0:
		move, aim = battlefield.Attack, a.units[0].unit.Name
	case a.sector != battlefield.Nowhere:
		aim = d.Grid.Name(a.sector)
	case a.places != nil:
		aim = a.places[0].place.Name
	default:
		return ""
	}
	lang := msg.EN
	if l.tokens[words[0]].Text[0] > 'z' {
		lang = msg.RU
	}
	return u.Name + " — " + d.Rules.Move(move).Name.In(lang) + ": " + aim
}
