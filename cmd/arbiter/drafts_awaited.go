package main

import (
	"arbiter/internal/desk/review"
	"arbiter/internal/msg"
)

// awaitedLines lists the rolls and the choices that players will still owe after the draft, each with its id.
func awaitedLines(page review.Page, lang msg.Lang) (lines []string) {
	for _, c := range page.After().Choices {
		owes := msg.T("npcs.owes-choice", "actor", c.Actor, "what", c.Prompt)
		if c.IsCall() {
			owes = msg.T("npcs.owes-roll", "actor", c.Actor, "what", c.Prompt)
		}
		if !c.ForGM {
			lines = append(lines, "? "+c.ID+"  "+owes.In(lang))
		}
	}
	return lines
}
