package prose

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"arbiter/internal/words"
)

// hushed stands where speech began, and makes a pause of it.
const hushed = '='

var closingQuote = map[rune]string{'«': "»", '"': `"”`, '“': `”"`, '„': `“”"`, '‘': "’", '\'': "'"}

// hushSpeech returns a line with what is said or thought blanked, byte for byte.
func hushSpeech(line string) string {
	told := []byte(line)
	hushQuotations(line, told)
	hushDialogue(line, told)
	return string(told)
}

// isPlain spares most of a text the search of Unicode's tables.
func isPlain(r rune) bool { return 'а' <= r && r <= 'я' || 'a' <= r && r <= 'z' || r == ' ' }

func hush(text []byte) {
	blank(text)
	text[0] = hushed
}

// hushQuotations leaves alone a quoted name, such as корпус «Гром».
func hushQuotations(line string, told []byte) {
	end, last := 0, ' '
	for i, r := range line {
		if i >= end && !isPlain(r) && closingQuote[r] != "" && !unicode.IsLetter(last) {
			end = endOfQuotation(line, i+utf8.RuneLen(r), closingQuote[r])
			if strings.ContainsAny(line[i:end], " .,!?…") {
				hush(told[i:end])
			}
		}
		last = r
	}
}

// endOfQuotation passes over a mark that has a letter after it, which is an apostrophe.
func endOfQuotation(line string, from int, closers string) int {
	for i, r := range line[from:] {
		if !strings.ContainsRune(closers, r) {
			continue
		}
		end := from + i + utf8.RuneLen(r)
		if next, _ := utf8.DecodeRuneInString(line[end:]); !unicode.IsLetter(next) {
			return end
		}
	}
	return len(line)
}

// hushDialogue reads Russian dialogue: a dash after a stop opens speech or closes it.
func hushDialogue(line string, told []byte) {
	opening, _ := utf8.DecodeRuneInString(strings.TrimSpace(line))
	from, last := -1, '\n'
	for i, r := range line {
		if !isPlain(r) && words.IsDash(r) && told[i] == line[i] {
			rest := line[i+utf8.RuneLen(r):]
			next, _ := nextLetter(rest)
			switch {
			case last != '\n' && line[i-1] != ' ' && !strings.HasPrefix(rest, " "): // a hyphen
			case from >= 0 && (isTerminal(last) || last == ','):
				hush(told[from:i])
				from = -1
			case from >= 0:
			case last == '\n', unicode.IsUpper(next) && (last == ':' || isTerminal(last)), last == ',' && words.IsDash(opening):
				from = i
			}
		}
		if r != ' ' && (isPlain(r) || !unicode.IsSpace(r)) {
			last = r
		}
	}
	if from >= 0 {
		hush(told[from:])
	}
}
