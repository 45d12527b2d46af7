package game

import (
	"strconv"
	"strings"
)

// MostBroughtIn is how many actors one declaration may bring in.
const MostBroughtIn = 30

// CutNumber parts a name such as «Гоблин 2» into what its bearer has in common with others, and a number. That is 0 if it has none.
func CutNumber(name string) (common string, number int) {
	at := strings.LastIndexByte(name, ' ')
	if n, err := strconv.ParseUint(name[at+1:], 10, 30); at > 0 && err == nil && n > 0 {
		return name[:at], int(n)
	}
	return name, 0
}
