package markup

import (
	"regexp"
	"strings"
	"unicode"

	"arbiter/internal/idle"
	"arbiter/internal/stamp"
)

// joiner is the word joiner: it takes no room, and parts a code from itself.
// It must not stand between two letters, where SMF shows it as a bad character.
const joiner = "\u2060"

var (
	MarkdownMarks = strings.NewReplacer(
		`\`, `\\`, "*", `\*`, "_", `\_`, "`", "\\`", "[", `\[`, "]", `\]`, "<", `\<`, "~", `\~`, "|", `\|`, "#", `\#`)
	entityStart = regexp.MustCompile(`&[A-Za-z0-9]+;`)
	blockStart  = regexp.MustCompile(`^(?:[>=:]|[-+](?:\D|$)|\d+[.)](?: |$))`)
)

// Escape returns one line of Markdown that reads as the given words, and in
// which no stamp can be forged.
func Escape(words string) string { return MarkdownLine(stamp.Defuse(strings.Map(Printable, words))) }

// EscapeFor is Escape for a forum. One that takes Markdown gets no later chance to have its smilies defused.
func EscapeFor(d Dialect, words string) string {
	if d.markdown {
		words = defuseCodes(words)
	}
	return Escape(words)
}

// MarkdownLine returns one line that reads as the given words.
func MarkdownLine(text string) string {
	return guardLine(markdownText(strings.Join(strings.Fields(text), " ")))
}

func markdownText(text string) string {
	text = MarkdownMarks.Replace(strings.Map(Printable, text))
	if strings.Contains(text, "&") {
		text = entityStart.ReplaceAllString(text, `\$0`)
	}
	return text
}

// guardLine keeps a line's first sign from opening a list, a quote or a heading.
func guardLine(line string) string {
	if line == "" || line[0] > '>' || !blockStart.MatchString(line) {
		return line
	}
	mark := strings.IndexFunc(line, func(r rune) bool { return r < '0' || r > '9' })
	return line[:mark] + `\` + line[mark:]
}

// Printable drops controls, and the marks that could turn the dice after them
// right to left.
func Printable(r rune) rune {
	if unicode.IsControl(r) && !unicode.IsSpace(r) || unicode.Is(unicode.Bidi_Control, r) {
		return -1
	}
	return r
}

// forumCodes matches what some forum would turn into a picture, a sign or a
// call to a member. It also matches addresses, which are to be left whole.
var forumCodes = idle.Regexp(`https?://[^\s\[\]<>"]+` +
	`|[:;]['^o-]?[()\[\]|/\\?*@$!<>DPpOoXxSs]|:[-+\w]+:|[8B%]-?\)|\B=[()|D]|\^_?\^|\b[oO]\.[oO]\b|<3` +
	`|\((?i:c|r|tm|y|n)\)|\?\?\?|@[\pL\pN_"']|&#|&\w+;|^/me\b`)

// defuseCodes keeps smilies, mentions and character references from coming alive.
func defuseCodes(text string) string {
	var out strings.Builder
	for {
		at := forumCodes().FindStringIndex(text)
		if at == nil {
			return out.String() + text
		}
		cut, gap := at[0]+1, joiner
		if code := text[at[0]:at[1]]; strings.HasPrefix(code, "http") && !strings.Contains(code, "&#") {
			cut, gap = at[1], ""
		}
		out.WriteString(text[:cut] + gap)
		text = text[cut:]
	}
}
