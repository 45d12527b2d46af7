package reply

import (
	"strings"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/render/internal/markup"
)

// Notes writes what the GM alone should read, as plain text: how orders were read,
// the problems, the prompts, the choices still open and those on offer. It is empty if there are none.
func Notes(verdict game.Verdict, lang msg.Lang) string {
	var problems, prompts, choices, offers []msg.Text
	for _, problem := range verdict.Problems {
		problems = append(problems, problemNote(problem))
	}
	answered := answeredIn(verdict)
	for _, r := range verdict.Rulings {
		for _, prompt := range r.Prompts {
			prompts = append(prompts, noteOn(prompt, r.Source, r.Who().In(lang)))
		}
		for _, c := range r.Choices {
			if c.Pending && !answered[c.ID] && !c.IsCall() {
				choices = append(choices, choiceNote(c))
			} else if c.Optional && c.ForGM && len(c.Chosen) == 0 {
				offers = append(offers, choiceNote(c))
			}
		}
	}
	return joined("\n",
		battleNotes(verdict.Battle, lang),
		noteSection("reply.notes-problems", problems, lang),
		noteSection("reply.notes-prompts", prompts, lang),
		noteSection("reply.notes-choices", choices, lang),
		noteSection("reply.notes-offers", offers, lang),
	)
}

func problemNote(problem game.Problem) msg.Text {
	note := noteOn(problem.Message, problem.Source)
	if s := problem.Suggestion; s != nil {
		reading := joined(": ", s.Actor, s.Text)
		note = msg.Join([]msg.Text{note, msg.T("reply.notes-suggestion", "reading", reading)}, "\n")
	}
	return note
}

func choiceNote(c game.Choice) msg.Text {
	who := msg.Raw(c.Actor)
	if c.ForGM {
		who = msg.T("reply.notes-gm")
	}
	lines := []msg.Text{noteOn(msg.T("reply.notes-choice", "prompt", c.Prompt, "who", who, "picks", c.Left()), c.ID)}
	for _, option := range c.Options {
		lines = append(lines, noteOn(option.Name, option.ID))
	}
	return msg.Join(lines, "\n")
}

func noteOn(text msg.Text, subjects ...string) msg.Text {
	if subject := joined(", ", subjects...); subject != "" {
		return msg.Join([]msg.Text{msg.Raw(subject), text}, ": ")
	}
	return text
}

func noteSection(title string, notes []msg.Text, lang msg.Lang) string {
	if len(notes) == 0 {
		return ""
	}
	var out strings.Builder
	out.WriteString(msg.T(title).In(lang) + "\n")
	for _, note := range notes {
		// A player's control characters must not reach the GM's terminal.
		text := strings.ReplaceAll(strings.Map(markup.Printable, note.In(lang)), "\r", "")
		out.WriteString("  • " + strings.ReplaceAll(text, "\n", "\n      ") + "\n")
	}
	return out.String()
}
