// Package phrase cuts a tag's text into pieces, words and numbers, for the readers and the
// mechanics.
package phrase

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"arbiter/internal/idle"
	"arbiter/internal/words"
)

func IsBlank(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }

// Trim drops the spaces around s and the punctuation that ends it.
func Trim(s string) string {
	return strings.TrimRightFunc(strings.TrimLeftFunc(s, IsBlank), func(r rune) bool { return IsBlank(r) || r == '.' || r == ',' })
}

// Pieces parts a tag's text at semicolons and line breaks, and drops list bullets.
func Pieces(text string) []string {
	var pieces []string
	for _, piece := range strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(";；\n\r", r) }) {
		piece = strings.TrimLeftFunc(piece, func(r rune) bool { return IsBlank(r) || r == '•' || r == '·' })
		if first, size := utf8.DecodeRuneInString(piece); words.IsDash(first) || first == '*' {
			if next, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(piece[size:], IsBlank)); unicode.IsLetter(next) {
				piece = piece[size:]
			}
		}
		if piece = Trim(piece); piece != "" {
			pieces = append(pieces, piece)
		}
	}
	return pieces
}

var listElement = idle.Regexp(`(?:\([^()]*\)|[^,>→])+`)

// SplitList parts a list at commas, but not within brackets: "карабин (урон 3, ПТ 1), нож".
func SplitList(text string) []string {
	var list []string
	for _, element := range listElement().FindAllString(text, -1) {
		if element = Trim(element); element != "" {
			list = append(list, element)
		}
	}
	return list
}

var Conjunction = idle.Regexp(`(?i)\s+(?:и|and|&)\s+`)

// AfterKey drops what parts a key from its value: a colon, an equals sign, or
// a dash that is no minus.
func AfterKey(rest string) string {
	rest = Trim(rest)
	first, size := utf8.DecodeRuneInString(rest)
	next, _ := utf8.DecodeRuneInString(rest[size:])
	if strings.ContainsRune(":：=", first) || words.IsDash(first) && first != '−' && !unicode.IsDigit(next) {
		return Trim(rest[size:])
	}
	return rest
}

const (
	sign = `[+＋−\p{Pd}]`
	gaps = `[\s\p{Z}]*`
)

var (
	numberPattern  = idle.Regexp(`^([+-]?) ?(\d{1,9}) ?$`)
	figurePattern  = idle.Regexp(`^(.*?)[\s\p{Z}:=(]*(` + sign + `)` + gaps + `(\d{1,9})` + gaps + `%?\)?$`)
	FigureFirst    = idle.Regexp(`^(` + sign + `)` + gaps + `(\d{1,9})` + gaps + `%?[\s\p{Z}:(]+(\pL.*?)\)?$`)
	trailingNumber = idle.Regexp(`^(.*?\S)([\s\p{Z}:=(×*−\p{Pd}+]+\d{1,9}` + gaps + `%?\)?)$`)
)

// ReadNumber reads an integer with an optional sign and unit: "−2", "17 м", "40%".
func ReadNumber(text string) (int, bool) {
	text = strings.TrimSuffix(strings.TrimPrefix(words.Fold(text), "("), ")")
	figure, isPercent := strings.CutSuffix(text, "%")
	if !isPercent {
		figure = strings.TrimRightFunc(text, unicode.IsLetter)
	}
	m := numberPattern().FindStringSubmatch(figure)
	if m == nil {
		return 0, false
	}
	n, err := strconv.Atoi(m[1] + m[2])
	return n, err == nil
}

// ReadFigure reads "label ±N" or "±N label". The label may be empty.
func ReadFigure(text string) (label string, n int, ok bool) {
	if m := figurePattern().FindStringSubmatch(text); m != nil {
		n, ok = ReadNumber(m[2] + m[3])
		return strings.TrimRightFunc(Trim(m[1]), func(r rune) bool { return words.IsDash(r) || IsBlank(r) }), n, ok
	}
	if m := FigureFirst().FindStringSubmatch(text); m != nil {
		n, ok = ReadNumber(m[1] + m[2])
		return m[3], n, ok
	}
	return "", 0, false
}

// CutNumber parts "Стрельба — 40%" or "Кайс 3" into a name and its number. A
// dash is a minus only when it touches the digits.
func CutNumber(text string) (name string, n int, ok bool) {
	m := trailingNumber().FindStringSubmatch(text)
	if m == nil {
		return text, 0, false
	}
	if n, ok = ReadNumber(strings.TrimLeft(AfterKey(m[2]), "×* ")); !ok {
		return text, 0, false
	}
	return m[1], n, true
}

var countAfter = idle.Regexp(`^(.*?\S)(?:\s*[×*]\s*|\s+[xх]\s*)(\d{1,4})$`)

// CutCount parts "граната ×2" into an item and how many, 1 if it does not say.
func CutCount(text string) (item string, count int) {
	if m := countAfter().FindStringSubmatch(text); m != nil {
		count, _ = ReadNumber(m[2])
		return m[1], count
	}
	return text, 1
}

// WithoutPreposition drops the small words that open text: "под обстрелом".
func WithoutPreposition(text string) string {
	for _, word := range words.Tokens(text) {
		if !word.Is(words.Preposition | words.Article | words.Owning) {
			return text[word.Start:]
		}
	}
	return text
}

// Lookup finds written in an index, with or without a preposition before it.
func Lookup[T comparable](index *words.Index[T], written string) []T {
	if found := index.Find(written); found != nil {
		return found
	}
	return index.Find(WithoutPreposition(written))
}

// Unquote takes off the quotation marks by which a writer insists on a new name.
func Unquote(name string) (bare string, quoted bool) {
	bare = strings.Trim(name, `"«»“”„`)
	return bare, bare != name && bare != ""
}
