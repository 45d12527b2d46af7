package web

import (
	"cmp"

	"arbiter/adjudicate"
	"arbiter/internal/msg"
)

// mostWarnings is as many as fit in a flash.
const mostWarnings = 3

// warnOfRules adds to the visit's notice what will have no effect in a rulebook file that is being saved.
func (v *visit) warnOfRules(filename, text string) {
	_, warnings, err := adjudicate.Review(cmp.Or(filename, "house-rules.toml"), []byte(text))
	if err != nil || len(warnings) == 0 {
		return
	}
	lines := []msg.Text{v.notice, msg.T("warning.saved")}
	for _, w := range warnings[:min(len(warnings), mostWarnings)] {
		lines = append(lines, w.Located)
	}
	if more := len(warnings) - mostWarnings; more > 0 {
		lines = append(lines, msg.T("warning.more", "n", more))
	}
	v.notice = msg.Join(lines, "\n")
}
