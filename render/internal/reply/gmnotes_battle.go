package reply

import (
	"fmt"
	"strings"

	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// battleNotes writes for the GM alone, as plain text: who is awaited, how each
// line of orders was read, and the events with the numbers that change them.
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
	for i, e := range b.Events {
		text := e.Text
		if e.Dropped {
			text = msg.T("battle.dropped", "text", text)
		}
		events = append(events, noteOn(text, fmt.Sprint(i+1)))
	}
	return joined("\n",
		noteSection("battle.notes-awaited", awaited, lang),
		noteSection("battle.notes-readings", readings, lang),
		noteSection("battle.notes-events", events, lang),
	)
}

func readingNote(l game.OrderLine) msg.Text {
	lines := []msg.Text{msg.Raw(l.Text)}
	if l.Standing {
		lines[0] = msg.T("fight.line-standing", "text", l.Text)
	}
	if l.Private {
		lines[0] = msg.T("battle.in-secret", "text", lines[0])
	}
	if l.Reworded != "" {
		lines = append(lines, msg.T("battle.reworded", "text", l.Reworded))
	}
	for _, order := range l.Orders {
		lines = append(lines, orderNote(order))
	}
	for _, split := range l.Splits {
		lines = append(lines, splitNote(split))
	}
	if l.Struck {
		lines = append(lines, msg.T("battle.struck"))
	} else if len(l.Orders) == 0 {
		lines = append(lines, msg.T("battle.no-order"))
	}
	return msg.Join(lines, "\n")
}

func orderNote(order game.Order) msg.Text {
	unit, steps := msg.Raw(order.Unit), game.StepsText(order.Steps)
	if order.Waiting && order.Part != "" {
		unit = msg.T("fight.order-part", "unit", order.Unit, "part", order.Part)
	}
	switch {
	case order.Condition != "" && !order.Met:
		steps = msg.T("fight.order-waits", "order", steps, "condition", order.Condition)
	case order.Waiting:
		steps = msg.T("fight.order-unsplit", "order", steps)
	case order.Met:
		steps = msg.T("fight.order-met", "order", steps, "condition", order.Condition)
	}
	if drops := order.DropsText(); !drops.IsZero() {
		steps = msg.Join([]msg.Text{steps, drops}, ". ")
	}
	if order.Replaced {
		return msg.T("battle.replaced", "unit", unit, "order", steps)
	}
	return msg.T("battle.read-as", "unit", unit, "order", steps)
}

func splitNote(split game.Split) msg.Text {
	var parts []string
	for _, part := range split.Parts {
		parts = append(parts, fmt.Sprintf("%s (%d)", part.Name, part.Strength))
	}
	key := "fight.split-offered"
	if split.Made {
		key = "fight.split-done"
	}
	return msg.T(key, "parts", strings.Join(parts, ", "), "unit", split.Unit, "rest", split.Rest)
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
