package words

import (
	"strings"
	"unicode"
)

// The letters that look alike in at least one case, position by position.
var (
	latinTwins    = []rune("abcehkmoptxy")
	cyrillicTwins = []rune("авсенкмортху")

	cyrillicOf, latinOf = twinTables()
)

func twinTables() (cyrillic [26]rune, latin [32]rune) {
	for i, l := range latinTwins {
		cyrillic[l-'a'], latin[cyrillicTwins[i]-'а'] = cyrillicTwins[i], l
	}
	return cyrillic, latin
}

func isLatin(r rune) bool { return 'a' <= r && r <= 'z' }

func isCyrillic(r rune) bool { return 'а' <= r && r <= 'я' }

// IsRussian reports whether text has a Cyrillic letter.
func IsRussian(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return isCyrillic(r) || r > unicode.MaxASCII && unicode.Is(unicode.Cyrillic, r) })
}

func toLatin(r rune) rune {
	if isCyrillic(r) && latinOf[r-'а'] != 0 {
		return latinOf[r-'а']
	}
	return r
}

func toCyrillic(r rune) rune {
	if isLatin(r) && cyrillicOf[r-'a'] != 0 {
		return cyrillicOf[r-'a']
	}
	return r
}

// unmix puts each word of lower-case text into one alphabet.
func unmix(text []rune) {
	for start := 0; start < len(text); start++ {
		end := start
		for end < len(text) && isLetter(text[end]) {
			end++
		}
		if end-start == 1 && labelsNumber(text, start) {
			text[start] = toLatin(text[start])
		} else {
			unmixWord(text[start:end])
		}
		start = end
	}
}

// labelsNumber reports whether the letter at i opens a code such as C-7 or x3.
func labelsNumber(text []rune, i int) bool {
	if i > 0 && unicode.IsDigit(text[i-1]) {
		return false
	}
	rest := text[i+1:]
	if len(rest) > 0 && rest[0] == '-' {
		rest = rest[1:]
	}
	return len(rest) > 0 && unicode.IsDigit(rest[0])
}

// unmixWord trusts the letters that have no twin, and failing those the majority.
func unmixWord(word []rune) {
	var latin, cyrillic int
	var surelyLatin, surelyCyrillic bool
	for _, r := range word {
		switch {
		case isLatin(r):
			latin++
			surelyLatin = surelyLatin || toCyrillic(r) == r
		case isCyrillic(r):
			cyrillic++
			surelyCyrillic = surelyCyrillic || toLatin(r) == r
		}
	}
	if latin == 0 || cyrillic == 0 || surelyLatin && surelyCyrillic {
		return
	}
	convert := toCyrillic
	if surelyLatin || !surelyCyrillic && latin > cyrillic {
		convert = toLatin
	}
	for i, r := range word {
		word[i] = convert(r)
	}
}
