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
	f := d.reader
	f.complaints = append(f.complaints, game.Problem{Code: code, Source: d.Source, Post: d.Post, Message: message, Private: d.Private})
	return &f.complaints[len(f.complaints)-1]
}

// complain notes something about the line being read.
func (d *dispatch) complain(code string, args ...any) *game.Problem {
	return d.problem(code, battlefield.AboutLine(d.text, code, args...))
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
	var index words.Index[string]
	for _, u := range d.own() {
		if !u.Hidden {
			for _, name := range u.Names() {
				index.Add(name, name)
			}
		}
	}
	nearest := index.Nearest(written)
	if nearest == "" && to > from+1 {
		nearest = index.Nearest(l.tokens[to-1].Text)
	}
	p := d.complain("unknown-unit", "name", written)
	if nearest != "" && to < len(l.tokens) && d.Source != "" {
		mended := nearest + " — " + l.text[l.tokens[to].Start:]
		p.Suggestion = &game.Reading{Kind: d.Kind, Actor: d.Actor, Text: strings.Replace(d.Text, d.text, mended, 1)}
	}
}

// unknownOrder reports words with no verb, and suggests an order that suits what they name.
func (d *dispatch) unknownOrder(u *battlefield.Unit, l *line, loose []int) {
	p := d.complain("unknown-order", "unit", u.Name)
	if likely := d.likelyOrder(u, l, loose); likely != "" && d.Source != "" && len(d.last) == 1 {
		p.Suggestion = &game.Reading{Kind: d.Kind, Actor: d.Actor, Text: strings.Replace(d.Text, d.text, likely, 1)}
	}
}
