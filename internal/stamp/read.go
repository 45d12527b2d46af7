package stamp

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"arbiter/internal/dice"
	"arbiter/internal/msg"
)

// Stamp is one thing read from a text: a Mark, a Key, a Hash or a Roll.
type Stamp interface{ stamp() }

// Key is a revealed key. Value is as written, and may be no key at all.
type Key struct {
	Round int
	Value dice.Key
}

// Hash is a promise of a key.
type Hash struct {
	Round int
	Value string
}

// Roll is a roll as the reader sees it. Its Round is 0 unless the label names
// a key. It has no Faces if what stands before the label does not read as dice.
type Roll struct{ dice.Roll }

func (Mark) stamp() {}
func (Key) stamp()  {}
func (Hash) stamp() {}
func (Roll) stamp() {}

// These match text without spaces, since forums break long words where they please.
var (
	markPattern  = regexp.MustCompile(`^Arbiter([0-9A-Za-z]{8})(?:;(\d{1,4})/(\d{1,4}))?$`)
	labelPattern = regexp.MustCompile(`^[\pL\pN\pM._-]+/[\pL\pN\pM._~-]+$`)
)

var facesPattern = regexp.MustCompile(`(?:^|\D)(\d{1,4})d(\d{1,5}):\s*(\d{1,5}(?:\s*,\s*\d{1,5})*)\s*$`)

// Read returns the stamps of a plain or Markdown text, in order.
func Read(text string) []Stamp {
	text = strings.Map(visible, text)
	var stamps []Stamp
	end := 0
	for _, at := range Pattern.FindAllStringIndex(text, -1) {
		inside := squeeze(text[at[0]+len("‹") : at[1]-len("›")])
		if m := markPattern.FindStringSubmatch(inside); m != nil {
			stamps = append(stamps, Mark{ID: m[1], Part: max(number(m[2]), 1), Of: max(number(m[3]), 1)})
		} else if roll, ok := readLabel(inside); ok {
			roll.Sides, roll.Faces = readFaces(text[end:at[0]])
			stamps = append(stamps, Roll{roll})
		} else {
			stamps = append(stamps, readEntries(inside)...)
		}
		end = at[1]
	}
	return stamps
}

// visible drops Markdown's emphasis and escapes, and what forums hide in long words.
func visible(r rune) rune {
	switch {
	case r == '*' || r == '\\' || unicode.Is(unicode.Cf, r):
		return -1
	case unicode.IsSpace(r):
		return ' '
	}
	return r
}

func readLabel(inside string) (dice.Roll, bool) {
	for by, words := range rollerWords {
		if rest, ok := cutWords(inside, words); ok && rest == "" {
			return dice.Roll{By: by}, true
		}
	}
	label, key, named := strings.Cut(inside, ";")
	if !labelPattern.MatchString(label) {
		return dice.Roll{}, false
	}
	if !named {
		return dice.Roll{Label: label}, true
	}
	round, ok := readName(key, keyWord, privateKeyWord)
	return dice.Roll{Label: label, Round: round, Private: round == Private}, ok
}

func readFaces(before string) (sides int, faces []int) {
	// Only the end can match, and a reply's prose is long.
	colon := strings.LastIndexByte(before, ':')
	m := facesPattern.FindStringSubmatch(before[max(colon-len(" 1000d10000"), 0):])
	if m == nil {
		return 0, nil
	}
	for face := range strings.SplitSeq(squeeze(m[3]), ",") {
		faces = append(faces, number(face))
	}
	if sides = number(m[2]); sides == 0 || len(faces) != number(m[1]) {
		return 0, nil
	}
	return sides, faces
}

func readEntries(inside string) []Stamp {
	var stamps []Stamp
	for entry := range strings.SplitSeq(inside, ";") {
		name, value, valued := strings.Cut(entry, ":")
		if !valued {
			continue
		}
		if round, ok := readName(name, keyWord, privateKeyWord); ok {
			stamps = append(stamps, Key{round, dice.Key(value)})
		} else if round, ok := readName(name, hashWord, privateHashWord); ok {
			stamps = append(stamps, Hash{round, value})
		}
	}
	return stamps
}

func readName(name string, numbered, private msg.Text) (round int, ok bool) {
	if rest, ok := cutWords(name, private); ok {
		return Private, rest == ""
	}
	rest, ok := cutWords(name, numbered)
	return number(rest), ok && number(rest) > 0
}

func cutWords(s string, words msg.Text) (rest string, ok bool) {
	if rest, ok := strings.CutPrefix(s, squeeze(words.RU)); ok {
		return rest, true
	}
	return strings.CutPrefix(s, squeeze(words.EN))
}

func squeeze(s string) string { return strings.ReplaceAll(s, " ", "") }

func number(digits string) int {
	n, err := strconv.Atoi(digits)
	if err != nil {
		return 0
	}
	return n
}
