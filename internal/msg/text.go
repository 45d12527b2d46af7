// Package msg holds everything a person reads, in Russian and English at once,
// so that stored rulings and errors can be shown in either language later.
package msg

import (
	"slices"
	"strings"
)

// Lang is a language that Arbiter speaks.
type Lang string

// The languages.
const (
	RU Lang = "ru"
	EN Lang = "en"
)

// Valid reports whether Arbiter speaks the language.
func (l Lang) Valid() bool { return l == RU || l == EN }

// Text is plain text, never markup, in both languages.
type Text struct {
	RU string `json:"ru,omitempty" toml:"ru"`
	EN string `json:"en,omitempty" toml:"en"`
	// AtDesk is set where the desk words it otherwise. It travels with the text, which is
	// often stored, or put into another, long before its reader is known.
	AtDesk wording `json:"at_desk,omitzero" toml:"-"`
}

// wording is an alias, so that the packages that export Text need no name for it.
type wording = struct {
	RU string `json:"ru,omitempty"`
	EN string `json:"en,omitempty"`
}

// FrontEnd is where a person reads a message, which decides the remedy that they can follow.
type FrontEnd int

// The front ends. Logs and replies are worded for the terminal.
const (
	Terminal FrontEnd = iota
	Desk
)

// Words returns a text as this front end words it.
func (front FrontEnd) Words(t Text) Text {
	if front == Desk && t.differs() {
		return Text{RU: t.AtDesk.RU, EN: t.AtDesk.EN}
	}
	return Text{RU: t.RU, EN: t.EN}
}

func (t Text) differs() bool { return t.AtDesk != wording{} }

// forBoth makes one text of the terminal's and the desk's.
func forBoth(terminal, desk Text) Text {
	if desk != terminal {
		terminal.AtDesk = wording{desk.RU, desk.EN}
	}
	return terminal
}

// Raw wraps words that are not translated, such as a player's own.
func Raw(s string) Text { return Text{RU: s, EN: s} }

// Either is Raw for a thing that each front end has its own name for.
func Either(terminal, desk string) Text { return forBoth(Raw(terminal), Raw(desk)) }

// In returns the terminal's words in lang, or in the other language if lang has none.
func (t Text) In(lang Lang) string {
	if t.RU == "" || lang == EN && t.EN != "" {
		return t.EN
	}
	return t.RU
}

// IsZero reports whether the text is empty in both languages.
func (t Text) IsZero() bool { return t == Text{} }

// Join puts sep between the texts, language by language.
func Join(texts []Text, sep string) Text {
	if slices.ContainsFunc(texts, Text.differs) {
		return forBoth(join(texts, sep, Terminal), join(texts, sep, Desk))
	}
	return join(texts, sep, Terminal)
}

func join(texts []Text, sep string, front FrontEnd) Text {
	ru, en := make([]string, len(texts)), make([]string, len(texts))
	for i, t := range texts {
		ru[i], en[i] = front.Words(t).In(RU), front.Words(t).In(EN)
	}
	return Text{RU: strings.Join(ru, sep), EN: strings.Join(en, sep)}
}
