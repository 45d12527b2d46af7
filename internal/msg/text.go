// Package msg holds everything a person reads, in Russian and English at once,
// so that stored rulings and errors can be shown in either language later.
package msg

import "strings"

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
}

// Raw wraps words that are not translated, such as a player's own.
func Raw(s string) Text { return Text{RU: s, EN: s} }

// In returns the text in lang, or in the other language if lang has none.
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
	ru, en := make([]string, len(texts)), make([]string, len(texts))
	for i, t := range texts {
		ru[i], en[i] = t.In(RU), t.In(EN)
	}
	return Text{RU: strings.Join(ru, sep), EN: strings.Join(en, sep)}
}
