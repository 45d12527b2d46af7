package conduct

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"arbiter/internal/words"
)

// A sentence is as the player wrote it, and told is its narration: the same
// text with a dash for each letter of speech or of an aside.
type sentence struct {
	written, told string
}

const hushed = '—'

var (
	bracketedAside = regexp.MustCompile(`(?is)\(\(.*?\)\)|\[(ooc|off|offtop|офф|оффтоп)\].*?(\[/\pL+\]|$)`)
	lineComment    = regexp.MustCompile(`(^|\s)(//|\(\().*`)
	// asideLabel finds what may head an aside: "OOC:", "(офф", "P.S.".
	asideLabel = regexp.MustCompile(`(?:^|[.!?…]\s+|[(\[])\s*(\pL[\pL. ]{1,18}?)\s*[:.\]—–-]|[(\[]\s*(\pL+)`)
)

// sentences cuts prose up. isAside tells the labels of out-of-character notes.
func sentences(prose string, isAside func(label string) bool) []sentence {
	var all []sentence
	for line := range strings.Lines(bracketedAside.ReplaceAllString(prose, " ")) {
		line = withoutAsides(lineComment.ReplaceAllString(line, ""), isAside)
		written := []rune(strings.TrimSpace(line))
		if len(written) == 0 || written[0] == '>' {
			continue
		}
		told := slices.Clone(written)
		hushQuotations(told)
		hushDialogue(written, told)
		from := 0
		for i := range written {
			if i == len(written)-1 || endsSentence(written, i) {
				all = append(all, sentence{strings.TrimSpace(string(written[from : i+1])), string(told[from : i+1])})
				from = i + 1
			}
		}
	}
	return all
}

// withoutAsides drops a labelled note, to its closing bracket or the end of the line.
func withoutAsides(line string, isAside func(string) bool) string {
	var kept strings.Builder
	at := 0
	for _, m := range asideLabel.FindAllStringSubmatchIndex(line, -1) {
		from, to := max(m[2], m[4]), max(m[3], m[5])
		if from < at || !isAside(line[from:to]) {
			continue
		}
		kept.WriteString(line[at:from])
		end := strings.IndexAny(line[to:], ")]")
		if end <= 0 || !strings.ContainsAny(line[m[0]:from], "([") {
			return kept.String()
		}
		at = to + end
	}
	return kept.String() + line[at:]
}

func isTerminal(r rune) bool { return strings.ContainsRune(".!?…", r) }

// endsSentence reports a full stop at i, unless a lower-case remark goes on from it.
func endsSentence(text []rune, i int) bool {
	if text[i+1] != ' ' || !isTerminal(text[i]) && (i == 0 || !isTerminal(text[i-1]) || !strings.ContainsRune(`»"”’')*`, text[i])) {
		return false
	}
	rest := text[i+1 : min(len(text), i+8)]
	next := slices.IndexFunc(rest, unicode.IsLetter)
	return next < 0 || !unicode.IsLower(rest[next]) || next == 1 && text[i] == '.' && i > 0 && text[i-1] != '.'
}

var closingQuote = map[rune]string{'«': "»", '"': `"”`, '“': `”"`, '„': `“”"`, '‘': "’", '\'': "'"}

// hushQuotations leaves alone a quoted name, such as корпус «Гром».
func hushQuotations(text []rune) {
	for i := 0; i < len(text); i++ {
		closers, opens := closingQuote[text[i]]
		if !opens || i > 0 && unicode.IsLetter(text[i-1]) {
			continue
		}
		end := i + 1
		for end < len(text) && (!strings.ContainsRune(closers, text[end]) || end+1 < len(text) && unicode.IsLetter(text[end+1])) {
			end++
		}
		inside := string(text[i+1 : end])
		if strings.Contains(inside, " ") || strings.ContainsAny(inside, ".,!?…") {
			hush(text[i:min(end+1, len(text))])
		}
		i = end
	}
}

// hushDialogue reads Russian dialogue: a dash after a stop opens speech or closes it.
func hushDialogue(written, told []rune) {
	speaking, last := false, '\n'
	for i, r := range written {
		standsApart := last == '\n' || i > 0 && written[i-1] == ' ' || i+1 < len(written) && written[i+1] == ' '
		if standsApart && words.IsDash(r) && told[i] == r {
			rest := written[i:min(len(written), i+4)]
			next := slices.IndexFunc(rest, unicode.IsLetter)
			capital := next >= 0 && unicode.IsUpper(rest[next])
			switch {
			case speaking:
				speaking = !isTerminal(last) && last != ','
			case last == '\n', capital && (last == ':' || isTerminal(last)), last == ',' && words.IsDash(written[0]):
				speaking = true
			}
		}
		if speaking {
			told[i] = hushed
		}
		if r != ' ' {
			last = r
		}
	}
}

func hush(text []rune) {
	for i := range text {
		text[i] = hushed
	}
}
