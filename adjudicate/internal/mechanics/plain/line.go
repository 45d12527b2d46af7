package plain

import (
	"slices"
	"strings"
	"unicode"

	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/idle"
	"arbiter/internal/msg"
)

// line is a text with the formulas, and the clauses in words, that stand in its braces.
type line struct {
	msg.Text
	formulas []*formula
	clauses  []namedClause
}

type namedClause struct {
	written string
	rulebook.Clause
}

var placeholders = idle.Regexp(`\{([^{}|]*)[^{}]*\}`)

// isOneName tells a misspelt placeholder from a faulty formula.
func isOneName(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && r != '_' && r != ' ' })
}

// line notes whatever in braces would reach the players as it is.
func (l *loader) line(text msg.Text, at stage, path ...string) line {
	known, loaded := []string{actor, target, total, margin}, line{Text: text}
	for _, m := range placeholders().FindAllStringSubmatch(text.RU+"\n"+text.EN, -1) {
		if slices.Contains(known, m[1]) {
			continue
		}
		isWords := func(c rulebook.Clause) bool {
			return (c.Kind == rulebook.Word || c.Kind == rulebook.Text) && calls(c.Entry, m[1]) && l.def.Takes(&c)
		}
		if i := slices.IndexFunc(l.book.Clauses, isWords); i >= 0 {
			loaded.clauses = append(loaded.clauses, namedClause{m[1], l.book.Clauses[i]})
			continue
		}
		f, err := l.compile(m[1], at, 1.0)
		if err != nil && isOneName(m[1]) {
			err = msg.Err("rulebook.placeholder", "name", m[1], "known", strings.Join(known, ", "))
		}
		l.note(err, path...)
		if err != nil {
			break
		}
		loaded.formulas = append(loaded.formulas, f)
	}
	return loaded
}

func (s *scope) fill(l line) msg.Text {
	args := []any{actor, s.Ruling.Actor, target, s.Ruling.Target, total, s.numbers[total], margin, s.numbers[margin]}
	for _, f := range l.formulas {
		args = append(args, f.text, f.number(s))
	}
	for _, c := range l.clauses {
		args = append(args, c.written, c.wording(s.names[clauseKey+c.ID]))
	}
	return l.Fill(args...)
}

// wording is the clause's own words, or its option's name. Left out, a word is its first option.
func (c namedClause) wording(given string) msg.Text {
	if option := rulebook.Find(c.Options, given); option != nil {
		return option.Label()
	} else if c.Options != nil {
		return c.Options[0].Label()
	}
	return msg.Raw(given)
}

func (l line) shows(figure string) bool {
	return strings.Contains(l.RU+l.EN, "{"+figure+"}") || slices.ContainsFunc(l.formulas, func(f *formula) bool { return f.reads[figure] })
}

// say adds a line to the result. One with a figure that rests on another's sheet is marked so.
func (s *scope) say(l line) {
	s.read = ""
	text := s.fill(l)
	of := s.read
	if of == "" && (l.shows(margin) || l.shows(against) || l.shows(opposed) || l.shows(total) && s.names[totalOf] != "") {
		of = s.names[marginOf]
	}
	if of != "" {
		s.Ruling.TellOf(of, text)
	} else {
		s.Tell(text)
	}
}
