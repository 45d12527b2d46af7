// Package render turns rulings into a GM's reply in Markdown, Markdown into a
// forum's BBCode or into HTML, a post into HTML, and an episode into a book.
package render

import (
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/render/internal/battlemap"
	"arbiter/render/internal/reply"
)

// Markdown writes the public reply. It holds nothing private, and nothing meant
// for the GM: see PrivateMessages and Notes.
func Markdown(r game.Reply, d Dialect) string { return reply.Markdown(r, d) }

// Ruling writes one ruling alone as Markdown, with its effects. Of a public
// ruling it shows what the reply would; a private one is shown whole.
func Ruling(r game.Ruling, lang msg.Lang) string { return reply.Ruling(r, lang) }

// PrivateMessage is what the GM sends to the player of an actor.
type PrivateMessage = reply.PrivateMessage

// PrivateMessages writes a message for each actor who has private rulings.
func PrivateMessages(r game.Reply, d Dialect) []PrivateMessage { return reply.PrivateMessages(r, d) }

// Commitment is the line for an episode's opening post, as plain text.
func Commitment(c game.Commitment, lang msg.Lang) string { return reply.Commitment(c, lang) }

// Reveal is the line that gives up an episode's last keys, as plain text.
func Reveal(r game.Reveal, lang msg.Lang) string { return reply.Reveal(r, lang) }

// Notes writes what the GM alone should read of a round, as plain text. It may be empty.
func Notes(verdict game.Verdict, lang msg.Lang) string { return reply.Notes(verdict, lang) }

// ResultNotes writes for the GM alone, as plain text, what happened to every unit.
func ResultNotes(b *game.Battle, lang msg.Lang) string { return reply.ResultNotes(b, lang) }

// ForecastNotes writes a forecast for the GM alone, as plain text.
func ForecastNotes(forecast game.Forecast, lang msg.Lang) string {
	return reply.ForecastNotes(forecast, lang)
}

// LossText explains a loss term by term, as plain text.
func LossText(loss game.Loss) msg.Text { return reply.LossText(loss) }

// Map draws a battle as SVG. It shows all that it is given: for players, give it what SeenBy returns.
func Map(b *game.Battle, lang msg.Lang) string { return battlemap.Map(b, lang) }

// MapPNG is Map as a picture for a forum, of less than 128 KB.
func MapPNG(b *game.Battle, lang msg.Lang) ([]byte, error) { return battlemap.PNG(b, lang) }
