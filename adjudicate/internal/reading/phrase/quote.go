package phrase

import (
	"strings"

	"arbiter/internal/msg"
)

// Hint adds to a message what was probably meant, if anything.
func Hint(text msg.Text, near string) msg.Text {
	if near == "" {
		return text
	}
	return msg.T("rules.hint", "text", text, "near", near)
}

// Listed joins the first few names of a list.
func Listed(names []string) string {
	const most = 12
	if len(names) == 0 {
		return "—"
	}
	if len(names) > most {
		return strings.Join(names[:most], ", ") + "…"
	}
	return strings.Join(names, ", ")
}

// Short cuts a player's words to a length that a message can quote.
func Short(s string) string {
	const most = 80
	if runes := []rune(s); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return s
}
