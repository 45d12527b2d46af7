package prose

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"arbiter/internal/idle"
)

// A passage is a sentence before its words are read.
type passage struct {
	Sentence
	// told is its narration: the same bytes, with speech and notes blanked.
	told string
	asks bool
}

var (
	// longAsides may run over several lines. They are two, since a search for a fixed opening is many times faster.
	longAsides = []func() *regexp.Regexp{
		idle.Regexp(`(?s)\(\(.*?\)\)`), idle.Regexp(`(?is)\[(ooc|off|offtop|офф|оффтоп)\].*?(\[/\pL+\]|$)`),
	}
	// asideLabel is what may head a note: "OOC:", "P.S.". After a bracket, one word will do.
	asideLabel = idle.Regexp(`^\s*(\pL[\pL. ]{1,18}?)\s*[:.\]—–-]`)
	firstWord  = idle.Regexp(`^\s*(\pL+)`)
)

// longestLabel is in bytes.
const longestLabel = 48

func (v *Vocabulary) cut(text string) (all []passage) {
	plain := []byte(text)
	for _, aside := range longAsides {
		for _, at := range aside().FindAllStringIndex(text, -1) {
			blank(plain[at[0]:at[1]])
		}
	}
	start := 0
	for line := range strings.Lines(string(plain)) {
		written := strings.TrimRightFunc(v.withoutAsides(line), unicode.IsSpace)
		if opening := strings.TrimSpace(written); opening != "" && opening[0] != '>' {
			all = appendSentences(all, text, start, written)
		}
		start += len(line)
	}
	return all
}

// appendSentences cuts up the line that starts at a byte of the text.
func appendSentences(all []passage, text string, start int, line string) []passage {
	told := hushSpeech(line)
	from := 0
	for i := 1; i <= len(line); i++ {
		if i < len(line) && (line[i] != ' ' || !endsSentence(line[:i], line[i+1:])) {
			continue
		}
		written := strings.TrimLeftFunc(line[from:i], unicode.IsSpace)
		from = i - len(written)
		if written != text[start+from:start+i] {
			written = strings.Join(strings.Fields(written), " ")
		}
		s := Sentence{Start: start + from, End: start + i, Written: written}
		all, from = append(all, passage{s, told[from:i], strings.Contains(told[from:i], "?")}), i
	}
	return all
}

// withoutAsides blanks each note in brackets, and cuts the line at any other.
func (v *Vocabulary) withoutAsides(line string) string {
	kept := []byte(line)
	last := '.'
	for i, r := range line {
		rest, afterSpace := line[i:], i == 0 || line[i-1] == ' ' || line[i-1] == '\t'
		switch {
		case kept[i] != line[i]:
		case afterSpace && (strings.HasPrefix(rest, "//") || strings.HasPrefix(rest, "((")):
			return string(kept[:i])
		case afterSpace && isTerminal(last) && r != ' ' && v.opensAside(rest, asideLabel()):
			return string(kept[:i])
		case (r == '(' || r == '[') && (v.opensAside(rest[1:], asideLabel()) || v.opensAside(rest[1:], firstWord())):
			end := strings.IndexAny(rest, ")]")
			if end < 0 || v.isAside(rest[1:end]) { // "[OOC] the rest of the line"
				return string(kept[:i])
			}
			blank(kept[i : i+end+1])
		}
		if r != ' ' {
			last = r
		}
	}
	return string(kept)
}

func (v *Vocabulary) opensAside(text string, label *regexp.Regexp) bool {
	found := label.FindStringSubmatch(text[:min(len(text), longestLabel)])
	return found != nil && v.isAside(found[1])
}

func blank(text []byte) {
	for i := range text {
		text[i] = ' '
	}
}

func isTerminal(r rune) bool { return r == '.' || r == '!' || r == '?' || r == '…' }

// endsSentence reports a full stop between two texts, unless a lower-case remark goes on from it.
func endsSentence(before, after string) bool {
	last, size := utf8.DecodeLastRuneInString(before)
	previous, _ := utf8.DecodeLastRuneInString(before[:len(before)-size])
	if !isTerminal(last) && (!isTerminal(previous) || !strings.ContainsRune(`»"”’')*`, last)) {
		return false
	}
	next, at := nextLetter(after)
	return !unicode.IsLower(next) || at == 0 && last == '.' && previous != '.'
}

// nextLetter looks a few bytes ahead, past spaces and signs.
func nextLetter(text string) (letter rune, at int) {
	for i, r := range text[:min(len(text), 12)] {
		if unicode.IsLetter(r) {
			return r, i
		}
	}
	return 0, -1
}
