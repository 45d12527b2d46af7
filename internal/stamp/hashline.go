package stamp

import (
	"regexp"
	"strings"

	"arbiter/internal/msg"
)

var enclosed = regexp.MustCompile(`^\s*‹[^‹›]*›\s*$`)

// IsHashLine reports whether a text is the line that announces an episode's hashes, and nothing else.
func IsHashLine(text string) bool {
	text = strings.Join(strings.Fields(text), " ")
	for _, lang := range []msg.Lang{msg.RU, msg.EN} {
		if rest, ok := strings.CutPrefix(text, msg.T("reply.commitment").In(lang)); ok {
			return enclosed.MatchString(rest)
		}
	}
	return false
}
