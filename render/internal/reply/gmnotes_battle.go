package reply

import (
	"fmt"
	"strings"

	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// battleNotes writes for the GM alone, as plain text: who is awaited, how each
// line of orders was read, and the events with the ids that change them.
func battleNotes(b *game.Battle, lang msg.Lang) string {
	if b == nil {
		return ""
	}
	var awaited, readings, events []msg.Text
	for _, player := range b.Awaited {
		awaited = append(awaited, msg.Raw(player))
	}
	for i, l := range b.Lines {
		readings = append(readings, noteOn(readingNote(l), fmt.Sprint(i+1)))
	}
	for _, e := range b.Events {
		text := e.Text
		if e.Dropped {
			text = msg.T("battle.dropped", "text", text)
		}
		events = append(events, noteOn(text, e.ID))
	}
	return strings.Join(msg.NonEmpty(
		noteSection("battle.notes-awaited", awaited, lang),
		noteSection("battle.notes-readings", readings, lang),
		noteSection("battle.notes-events", events, lang),
	), "\n")
}

func readingNote(l game.OrderLine) msg.Text {
	lines := []msg.Text{msg.Raw(l.Text)}
	if l.Private {
		lines[0] = msg.T("battle.in-secret", "text", l.Text)
	}
	if l.Reworded != "" {
		lines = append(lines, msg.T("battle.reworded", "text", l.Reworded))
	}
	for _, order := range l.Orders {
		key := "battle.read-as"
		if order.Replaced {
			key = "battle.replaced"
		}
		lines = append(lines, msg.T(key, "unit", order.Unit, "order", game.StepsText(order.Steps)))
	}
	if l.Struck {
		lines = append(lines, msg.T("battle.struck"))
	} else if len(l.Orders) == 0 {
		lines = append(lines, msg.T("battle.no-order"))
	}
	return msg.Join(lines, "\n")
}

// ResultNotes writes for the GM alone, as plain text, what happened to every
// unit, hidden ones included, with each loss term by term.
func ResultNotes(b *game.Battle, lang msg.Lang) string {
	dealt := lossesDealt(b)
	var notes []msg.Text
	for _, u := range b.Units {
		name := u.Name
		if u.Hidden {
			name = msg.T("battle.hidden-unit", "unit", name).In(lang)
		}
		lines := []msg.Text{noteOn(unitReport(u, dealt[u.Name], lang), name)}
		for _, loss := range u.Losses {
			lines = append(lines, LossText(loss))
		}
		notes = append(notes, msg.Join(lines, "\n"))
	}
	return noteSection("battle.notes-results", notes, lang)
}

// ForecastNotes writes a forecast for the GM alone, as plain text.
func ForecastNotes(forecast game.Forecast, lang msg.Lang) string {
	var notes []msg.Text
	for _, u := range forecast.Units {
		var parts []msg.Text
		key := "battle.to-hold"
		if u.Sector != "" {
			if u.Takes {
				key = "battle.to-take"
			}
			parts = append(parts, msg.T(key, "sector", u.Sector, "chance", percent(u.Chance, lang)))
		}
		if u.LossLow == u.LossHigh {
			parts = append(parts, msg.T("battle.loses", "loss", u.LossLow))
		} else {
			parts = append(parts, msg.T("battle.loses", "loss", msg.Number(u.LossLow)+"–"+msg.Number(u.LossHigh)))
		}
		if u.Destroyed > 0 {
			parts = append(parts, msg.T("battle.to-perish", "chance", percent(u.Destroyed, lang)))
		}
		notes = append(notes, noteOn(msg.Join(parts, "; "), u.Name, u.Side))
	}
	return noteSection("battle.forecast", notes, lang) + msg.T("battle.forecast-basis", "runs", forecast.Runs).In(lang) + "\n"
}
