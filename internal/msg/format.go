package msg

import (
	"slices"
	"strconv"
	"strings"
)

// Number writes n with a true minus sign.
func Number(n int) string { return strings.Replace(strconv.Itoa(n), "-", "−", 1) }

// Signed is Number for a modifier, which has its plus too.
func Signed(n int) string {
	if n < 0 {
		return Number(n)
	}
	return "+" + Number(n)
}

// Decimal gives a figure written with a point each language's own separator.
func Decimal(figure string) Text { return Text{RU: strings.Replace(figure, ".", ",", 1), EN: figure} }

// Excerpt puts text on one line, and cuts what follows its first so many characters.
func Excerpt(text string, most int) string {
	runes := []rune(strings.Join(strings.Fields(text), " "))
	if len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return string(runes)
}

// NonEmpty drops the empty strings, in place, so that what is left can be joined.
func NonEmpty(texts ...string) []string {
	return slices.DeleteFunc(texts, func(s string) bool { return s == "" })
}
