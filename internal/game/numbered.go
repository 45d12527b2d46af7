package game

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// MostBroughtIn is how many actors one declaration may bring in.
const MostBroughtIn = 30

// CutNumber parts a name such as «Гоблин 2», «Гоблин №2» or «Гоблин2» into what its bearer has in common with others,
// and a number. That is 0 if it has none, as in R2D2 and T-34.
func CutNumber(name string) (common string, number int) {
	before := strings.TrimRight(name, "0123456789")
	common = strings.TrimRight(before, " #№")
	last, _ := utf8.DecodeLastRuneInString(before)
	isApart := common != before || unicode.IsLower(last)
	if n, err := strconv.ParseUint(name[len(before):], 10, 30); common != "" && isApart && err == nil && n > 0 {
		return common, int(n)
	}
	return name, 0
}
