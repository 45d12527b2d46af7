package dice

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"arbiter/internal/msg"
)

const end rune = -1

// scanner reads an expression sign by sign, as players type it.
type scanner struct {
	text string
	at   int
	// err is the first fault. After it the scanner reports the end of the text.
	err error
}

// plain folds case, typographic signs and the Russian letters of the notation.
func plain(r rune) rune {
	if 'а' <= r && r <= 'я' || 'a' <= r && r <= 'z' {
		return latin(r)
	}
	switch r = unicode.ToLower(r); {
	case strings.ContainsRune("−–—‐‑‒―－", r):
		return '-'
	case strings.ContainsRune("×✕✖·⋅∙∗", r):
		return '*'
	case unicode.IsSpace(r) || unicode.Is(unicode.Cf, r):
		return ' '
	}
	return latin(r)
}

func latin(r rune) rune {
	switch r {
	case '÷':
		return '/'
	case '＋':
		return '+'
	case 'д':
		return 'd'
	case 'к':
		return 'k'
	case 'х':
		return 'x'
	case 'е':
		return 'e'
	case 'о':
		return 'o'
	case 'ф':
		return 'f'
	}
	return r
}

// here returns the sign at the cursor, folded, and its length.
func (s *scanner) here() (rune, int) {
	if s.at == len(s.text) || s.err != nil {
		return end, 0
	}
	if b := s.text[s.at]; ' ' <= b && b < 'A' || 'a' <= b && b <= 'z' { // most signs need no folding
		return rune(b), 1
	}
	r, size := utf8.DecodeRuneInString(s.text[s.at:])
	return plain(r), size
}

// peek skips spaces and returns the next sign.
func (s *scanner) peek() rune {
	for {
		r, size := s.here()
		if r != ' ' {
			return r
		}
		s.at += size
	}
}

// take passes over sign if it comes next, after any spaces.
func (s *scanner) take(sign rune) bool { return s.peek() == sign && s.takeHere(sign) }

// takeHere passes over sign if it is at the cursor.
func (s *scanner) takeHere(sign rune) bool {
	r, size := s.here()
	if r == sign {
		s.at += size
	}
	return r == sign
}

// number reads a whole number if one comes next.
func (s *scanner) number() (n int, ok bool) {
	if !isDigit(s.peek()) {
		return 0, false
	}
	start := s.at
	var value int64
	for ; s.at < len(s.text) && isDigit(rune(s.text[s.at])); s.at++ {
		if value = value*10 + int64(s.text[s.at]-'0'); value > maxNumber {
			s.failAt(start, "dice.too-large", "limit", maxNumber)
			return 0, true
		}
	}
	return int(value), true
}

// word returns the word that comes next, as written, without passing over it.
func (s *scanner) word() string {
	if next := s.peek(); next == end || !unicode.IsLetter(next) {
		return ""
	}
	rest := s.text[s.at:]
	for i, r := range rest {
		if !unicode.IsLetter(r) && !unicode.IsMark(r) && !isDigit(r) && !strings.ContainsRune("_'’", r) {
			return rest[:i]
		}
	}
	return rest
}

// takeWord passes over the next letters if they are one of words.
func (s *scanner) takeWord(words ...string) bool {
	next := s.word()
	if next == "" {
		return false
	}
	if i := strings.IndexFunc(next, isDigit); i >= 0 {
		next = next[:i]
	}
	for _, word := range words {
		if strings.EqualFold(next, word) {
			s.at += len(next)
			return true
		}
	}
	return false
}

// fail records a fault at the next sign.
func (s *scanner) fail(key string, args ...any) {
	s.peek()
	s.failAt(s.at, key, args...)
}

func (s *scanner) failAt(at int, key string, args ...any) {
	if s.err != nil {
		return
	}
	where := "dice.at"
	if at == len(s.text) {
		where = "dice.at-end"
	}
	s.err = msg.Err(where, "text", s.text, "position", utf8.RuneCountInString(s.text[:at])+1,
		"rest", s.text[at:], "cause", msg.Err(key, args...))
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }
