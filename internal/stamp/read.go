package stamp

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"arbiter/internal/dice"
	"arbiter/internal/idle"
	"arbiter/internal/msg"
)

// Stamp is one thing read from a text: a Mark, a Key, a Hash or a Roll.
type Stamp interface{ stamp() }

// Key is a revealed key. Value is as written, and may be no key at all.
type Key struct {
	Round int
	Value dice.Key
	// Leads is set for the first entry of a line: in a reply, the key of its own rolls.
	Leads bool
}

// Hash is published before a round, so that its key cannot be changed afterwards.
type Hash struct {
	Round int
	Value string
}

// Roll is a roll as the reader sees it. Its Round is 0 unless the label names
// a key. It has no Faces if what stands before the label does not read as dice,
// and dice with no stamp after them have neither a Label nor a By.
type Roll struct{ dice.Roll }

func (Mark) stamp() {}
func (Key) stamp()  {}
func (Hash) stamp() {}
func (Roll) stamp() {}

// These match text without spaces, since forums break long words where they please.
var (
	markPattern  = regexp.MustCompile(`^Arbiter([0-9A-Za-z]{8})(?:;(\d{1,4})/(\d{1,4}))?$`)
	labelPattern = idle.Regexp(`^[\pL\pN\pM._-]+/[\pL\pN\pM._~-]+$`)
)

var facesPattern = regexp.MustCompile(`(\d+)d(\d+|F): *([−-]?\d+(?: *, *[−-]?\d+)*) *`)

// maxSides is far above any die of Arbiter's, and within what a stream can roll.
const maxSides = 1 << 20

// Read returns the stamps of a plain or Markdown text, in order.
func Read(text string) []Stamp {
	if !strings.Contains(text, "‹") {
		return nil
	}
	text = strings.Map(visible, text)
	var stamps []Stamp
	end := 0
	for _, at := range Pattern.FindAllStringIndex(text, -1) {
		inside := squeeze(text[at[0]+len("‹") : at[1]-len("›")])
		bare, last := readDice(text[end:at[0]])
		label, isLabel := readLabel(inside)
		if !isLabel && last.Faces != nil {
			bare = append(bare, Roll{last})
		}
		stamps = append(stamps, bare...)
		if isLabel {
			label.Sides, label.Faces, label.Fate = last.Sides, last.Faces, last.Fate
			stamps = append(stamps, Roll{label})
		} else if m := markPattern.FindStringSubmatch(inside); m != nil {
			stamps = append(stamps, Mark{ID: m[1], Part: max(number(m[2]), 1), Of: max(number(m[3]), 1)})
		} else {
			stamps = append(stamps, readEntries(inside)...)
		}
		end = at[1]
	}
	return stamps
}

// Marks returns the marks in a post's own text, in order. A forum that
// merges posts can put several in one.
func Marks(text string) []Mark {
	var marks []Mark
	for _, s := range Read(text) {
		if mark, ok := s.(Mark); ok {
			marks = append(marks, mark)
		}
	}
	return marks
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
	if !labelPattern().MatchString(label) {
		return dice.Roll{}, false
	}
	if !named {
		return dice.Roll{Label: label}, true
	}
	round, ok := readName(key, keyWord, privateKeyWord)
	return dice.Roll{Label: label, Round: round, Private: round == Private}, ok
}

// readDice returns the dice that end the prose apart from the others in it.
func readDice(prose string) (others []Stamp, last dice.Roll) {
	for _, at := range facesPattern.FindAllStringSubmatchIndex(prose, -1) {
		roll, shift := dice.Roll{Sides: number(prose[at[4]:at[5]])}, 0
		if prose[at[4]] == 'F' {
			roll, shift = dice.Roll{Sides: 3, Fate: true}, 2
		}
		for face := range strings.SplitSeq(squeeze(prose[at[6]:at[7]]), ",") {
			roll.Faces = append(roll.Faces, number(strings.Replace(face, "−", "-", 1))+shift)
		}
		switch {
		case roll.Sides < 1 || roll.Sides > maxSides || len(roll.Faces) != number(prose[at[2]:at[3]]):
		case at[1] == len(prose):
			last = roll
		default:
			others = append(others, Roll{roll})
		}
	}
	return others, last
}

func readEntries(inside string) []Stamp {
	var stamps []Stamp
	for i, entry := range strings.Split(inside, ";") {
		name, value, valued := strings.Cut(entry, ":")
		if !valued {
			continue
		}
		if round, ok := readName(name, keyWord, privateKeyWord); ok {
			stamps = append(stamps, Key{round, dice.Key(value), i == 0})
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
