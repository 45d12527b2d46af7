package reply

import (
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"arbiter/internal/msg"
)

// percent writes a probability. It never rounds a possible result to 0 or an uncertain one to 100.
func percent(p float64, lang msg.Lang) string {
	const noise = 1e-9
	prefix, tenths := "", math.Round(p*1000)
	switch {
	case tenths < 1:
		prefix, tenths = "≤", 1
	case tenths > 999 && p < 1-noise:
		prefix, tenths = "≥", 999
	case tenths >= 10 && tenths <= 990:
		tenths = math.RoundToEven(math.Round(p*1e9)/1e7) * 10 // so that 62.5 and 37.5 add up to 100
	}
	return prefix + msg.Decimal(strconv.FormatFloat(tenths/10, 'f', -1, 64)).In(lang) + "%"
}

func joined(gap string, parts ...string) string { return strings.Join(msg.NonEmpty(parts...), gap) }

// listed joins options, some of which are questions.
func listed(options []string) string {
	return strings.ReplaceAll(strings.Join(options, "; "), "?; ", "? ")
}

// ended gives a sentence its full stop.
func ended(s string) string {
	if last, _ := utf8.DecodeLastRuneInString(s); strings.ContainsRune(".?!…", last) {
		return s
	}
	return s + "."
}

// clipped cuts words down to so many characters, at a space if there is one.
func clipped(words string, most int) string {
	letters := []rune(words)
	if len(letters) <= most {
		return words
	}
	kept := string(letters[:most])
	if at := strings.LastIndexByte(kept, ' '); at > len(kept)/2 {
		kept = kept[:at]
	}
	return strings.TrimRight(kept, ",;:.— ") + "…"
}

// small lowers the first letter for the middle of a sentence, unless it begins an abbreviation.
func small(s string) string {
	letters := []rune(s)
	if len(letters) > 1 && !unicode.IsUpper(letters[1]) {
		letters[0] = unicode.ToLower(letters[0])
	}
	return string(letters)
}

func capital(s string) string {
	for _, first := range s {
		return strings.ToUpper(string(first)) + s[len(string(first)):]
	}
	return s
}
