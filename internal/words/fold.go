// Package words compares what players type with what the game calls things,
// allowing for case, look-alike letters, punctuation and inflection.
package words

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Fold returns s in one spelling: lower case, е for ё, single spaces, no
// invisible characters and no @ before a name. Any dash becomes -, any
// apostrophe ', any quotation mark " and any multiplication sign *.
//
// A word that mixes alphabets is put into the one it was meant in, and a lone
// look-alike before a number (С-7, х3) into Latin. Other words keep their
// alphabet, so Latin "cop" and Cyrillic "сор" are equal only by Key.
func Fold(s string) string {
	if isFolded(s) {
		return s
	}
	if strings.ContainsFunc(s, mayCompose) {
		s = norm.NFC.String(s)
	}
	runes := make([]rune, 0, 160)
	mixable := false
	for _, r := range s {
		r = foldRune(r)
		atStart := len(runes) == 0 || runes[len(runes)-1] == ' '
		if r == dropped || atStart && (r == ' ' || r == '@') {
			continue
		}
		runes, mixable = append(runes, r), mixable || isLatin(r) || !isCyrillic(r) && unicode.IsDigit(r)
	}
	if n := len(runes); n > 0 && runes[n-1] == ' ' {
		runes = runes[:n-1]
	}
	if mixable {
		unmix(runes)
	}
	folded := make([]byte, 0, 320)
	for _, r := range runes {
		folded = utf8.AppendRune(folded, r)
	}
	return string(folded)
}

// Key is Fold with every look-alike letter in Latin: a map key under which
// whatever looks the same is the same. It is not for showing or stemming.
func Key(s string) string { return strings.Map(toLatin, Fold(s)) }

// Split returns the folded words of s: runs of letters and digits, with the
// apostrophes inside them. A hyphen parts words.
func Split(s string) []string {
	fields := strings.FieldsFunc(Fold(s), func(r rune) bool { return !inWord(r) && r != '\'' })
	found := fields[:0]
	for _, field := range fields {
		if word := strings.Trim(field, "'"); word != "" {
			found = append(found, word)
		}
	}
	return found
}

// isFolded spots the commonest input, one lower-case word in one alphabet.
func isFolded(s string) bool {
	var latin, cyrillic bool
	for _, r := range s {
		switch {
		case 'а' <= r && r <= 'я':
			cyrillic = true
		case 'a' <= r && r <= 'z':
			latin = true
		default:
			return false
		}
	}
	return !latin || !cyrillic
}

// mayCompose spares plain Russian and English text the cost of normalising.
// Dashes, quotation marks and the minus compose with nothing.
func mayCompose(r rune) bool {
	return r >= '\u0300' && (r < 'Ѐ' || r > 'џ') && (r < '‐' || r > '…') && r != '−'
}

const dropped = -1

func foldRune(r rune) rune {
	switch {
	case 'а' <= r && r <= 'я', 'a' <= r && r <= 'z', ' ' <= r && r <= '@':
		return r
	case 'А' <= r && r <= 'Я', 'A' <= r && r <= 'Z':
		return r + ('a' - 'A') // the same distance in both alphabets
	case '！' <= r && r <= '～': // full-width forms of ASCII
		r -= '！' - '!'
	}
	switch r = unicode.ToLower(r); r {
	case 'ё', 'ѐ':
		return 'е'
	case 'ë':
		return 'e'
	case '’', '‘', '‚', '‛', 'ʼ', 'ʹ', 'ʻ', '`', '´', '′':
		return '\''
	case '«', '»', '“', '”', '„', '‟', '‹', '›', '″':
		return '"'
	case '×', '✕', '✖', '⨯', '∗', '⋅', '·', '∙':
		return '*'
	case '−', '⁃', '˗', '➖':
		return '-'
	case '\u2800', '\u3164': // blanks that Unicode does not class as spaces
		return ' '
	}
	switch {
	case unicode.IsSpace(r):
		return ' '
	case unicode.Is(unicode.Pd, r):
		return '-'
	case unicode.In(r, unicode.Cf, unicode.Cc, unicode.Mn):
		return dropped
	}
	return r
}

// IsDash reports whether r is a hyphen, a dash of any length or a minus.
func IsDash(r rune) bool { return r == '−' || unicode.Is(unicode.Pd, r) }

func inWord(r rune) bool { return isLetter(r) || unicode.IsDigit(r) }

func isLetter(r rune) bool { return 'а' <= r && r <= 'я' || unicode.IsLetter(r) }
