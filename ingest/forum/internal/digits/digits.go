// Package digits reads the plain numbers in addresses, ids and dates.
package digits

import (
	"strconv"
	"strings"
)

// Value reads digits that a pattern has already vouched for; none is zero.
func Value(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

func Only(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }
