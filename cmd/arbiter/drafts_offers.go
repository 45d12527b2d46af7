package main

import (
	"fmt"
	"strings"
	"unicode"

	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/review"
	"arbiter/internal/msg"
)

// offerLines gives a post's suggested actions, and the words that its rewordings explain, each with its command.
func offerLines(page review.Page, step draft.Step, lang msg.Lang) (lines []string) {
	if step.Post == nil {
		return nil
	}
	for _, s := range page.Suggestions[step.Post.ID] {
		lines = append(lines, "  ? "+msg.T("drafts.suggested", "quote", msg.Excerpt(s.Quote, 160)).In(lang))
		if s.Ruling != nil && !s.Ruling.NoOdds && s.Ruling.Odds != nil {
			var odds []string
			for _, o := range s.Ruling.Odds {
				odds = append(odds, fmt.Sprintf("%s %.1f%%", o.Name.In(lang), o.P*100))
			}
			lines = append(lines, "    "+s.Ruling.Formula+": "+strings.Join(odds, ", "))
		}
		for _, problem := range s.Problems {
			lines = append(lines, "    ! "+problem.Message.In(lang))
		}
		command := fmt.Sprintf("    arbiter drafts edit %d --post %s --actor %s --declare %s",
			page.ID, shellQuoted(step.Post.ID), shellQuoted(s.Actor), shellQuoted(s.Text))
		if s.Private {
			command += " --private"
		}
		lines = append(lines, command)
	}
	for _, action := range step.Actions {
		if alias, ok := page.Lessons[action.Source]; ok {
			lines = append(lines, "  ? "+msg.T("drafts.lesson", "word", alias.Word, "means", alias.Means).In(lang),
				"    arbiter campaign set "+shellQuoted(page.Campaign.Name)+" --alias "+shellQuoted(alias.Word+"="+alias.Means))
		}
	}
	return lines
}

// shellQuoted quotes a text for a POSIX shell. A player wrote it, and the GM will paste it.
func shellQuoted(text string) string {
	isSpecial := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	if text != "" && !strings.ContainsFunc(text, isSpecial) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
