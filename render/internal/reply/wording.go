package reply

import (
	"math"
	"strconv"
	"strings"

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

func capital(s string) string {
	for _, first := range s {
		return strings.ToUpper(string(first)) + s[len(string(first)):]
	}
	return s
}
