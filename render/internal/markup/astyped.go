package markup

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"arbiter/internal/idle"
)

var (
	// falseBlock ends with the sign that would make a list, a quote, a heading or a link's
	// definition of "- Стой!", "1945. Год", "+ 2", ">10", "===" or "[Кайс]: Стой!".
	falseBlock = idle.Regexp(`^(?:\s|>\s|\*\s)*(?:(>)>?[\d=.]|[ >]*(?:([-+])(?:\s|$)|\d+([.)])(?:\s|$)|(=)=*\s*$|\[[^\[\]]+\](:)))`)
	// sign matches what Markdown may read within a line. Escapes and addresses are matched so as to be passed over.
	sign = idle.Regexp(`\\[[:punct:]]|<https?://[^\s<>]+>|` + addressTail + `|[-^*<>@;]_+[-^*<>@;]|\*+|_+|~+|` + "`+" + `|[(<\\]`)
	// linkTarget is what may follow "[text]" in a link. Other words in round brackets would be lost.
	linkTarget = regexp.MustCompile(`^<?(?:https?:|upload:|/)`)
	htmlName   = regexp.MustCompile(`^[A-Za-z/!?]`)
)

// asTyped escapes the signs in a line of a story that Markdown would take for markup, and a writer would not.
func asTyped(line string) string {
	var out strings.Builder
	bold := false
	end := 0
	for {
		at := sign().FindStringIndex(line[end:])
		if at == nil {
			return guardBlock(out.String() + line[end:])
		}
		start := end + at[0]
		out.WriteString(line[end:start])
		end += at[1]
		before, signs, after := line[:start], line[start:end], line[end:]
		endsBold := signs == "**" && bold // even within a word: "**Кайс**у"
		switch {
		case !endsBold && isText(before, signs, after):
			for _, c := range signs {
				out.WriteString(`\` + string(c))
			}
			continue
		case signs == "**":
			bold = !bold
		case signs[0] == '`':
			if code, _, closed := strings.Cut(after, signs); closed {
				end += len(code + signs)
			}
		}
		out.WriteString(line[start:end])
	}
}

// guardBlock escapes the sign that falseBlock finds.
func guardBlock(line string) string {
	at := falseBlock().FindStringSubmatchIndex(line)
	for i := 2; i < len(at); i += 2 {
		if at[i] >= 0 {
			return line[:at[i]] + `\` + line[at[i]:]
		}
	}
	return line
}

// isText judges a match of sign by what stands around it.
func isText(before, signs, after string) bool {
	left, _ := utf8.DecodeLastRuneInString(before)
	right, _ := utf8.DecodeRuneInString(after)
	inWord := isWordPart(left) && isWordPart(right)
	inSum := (isWordPart(left) || left == ')' || left == '%') && (isWordPart(right) || right == '(')
	quoted := strings.ContainsRune(`[(«"`, left) && strings.ContainsRune(`])»"`, right)
	switch {
	case signs == "(":
		return left == ']' && !linkTarget.MatchString(after)
	case signs == "<":
		return htmlName.MatchString(after)
	case signs == `\`:
		return after == ""
	case signs == "*":
		return inSum || quoted
	case signs[0] == '~':
		return signs != "~~" || inWord
	case signs[0] == '_':
		return quoted // within a word it is text already
	case strings.Trim(signs, "*`") == "":
		return inWord || quoted
	}
	isFace := signs[1] == '_' && signs[0] != '\\' // ^_^
	return isFace
}

func isWordPart(r rune) bool { return unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mn) }
