package words

import (
	"strconv"
	"strings"
)

var plainSigns = strings.NewReplacer("−", "-", "–", "-", "—", "-", " ", "", "\u00a0", "")

// Number reads a whole number as people type it: with any minus, with spaces, or as a percentage.
func Number(typed string) (int, bool) {
	n, err := strconv.ParseInt(strings.TrimSuffix(plainSigns.Replace(typed), "%"), 10, 32)
	return int(n), err == nil
}

// Accounts reads forum accounts as people type them: several to a line with semicolons, and with stray spaces.
func Accounts(typed []string) (accounts []string) {
	for account := range strings.SplitSeq(strings.Join(typed, ";"), ";") {
		if account = strings.TrimSpace(account); account != "" {
			accounts = append(accounts, account)
		}
	}
	return accounts
}
