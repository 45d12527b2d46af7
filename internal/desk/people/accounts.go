package people

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"arbiter/internal/desk/draft"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// accounts are those seen on a campaign's boards, and those that its sheets had before any handover.
type accounts struct{ names, ids []string }

func (t *table) accounts() (known accounts, err error) {
	episodes, err := t.tx.Episodes(t.ID)
	read := map[string]bool{}
	for _, e := range episodes {
		if read[e.Board] {
			continue
		}
		read[e.Board] = true
		seen, err := t.tx.Accounts(e.Board)
		if err != nil {
			return known, err
		}
		for _, account := range seen {
			known.names, known.ids = append(known.names, account.Name), append(known.ids, draft.IDAccount(account.AuthorID))
		}
	}
	for _, actor := range t.Sheets.Actors {
		known.names = append(known.names, actor.PlayersAt(time.Unix(0, 0))...)
	}
	return known, err
}

// find returns an account as it is spelt on the board, or "".
func (a accounts) find(written string) string {
	for _, account := range slices.Concat(a.names, a.ids) {
		if strings.EqualFold(account, written) {
			return account
		}
	}
	return ""
}

// longestAccount is in bytes, and far above what any forum allows.
const longestAccount = 300

// meant returns the account that is written. It asks about one that nobody has seen, unless that is in quotation marks.
func (a accounts) meant(written string) (string, error) {
	written = strings.TrimPrefix(strings.Join(strings.Fields(written), " "), "@")
	bare := strings.Trim(written, `«»"“”„ `)
	switch known := cmp.Or(a.find(written), a.find(bare)); {
	case bare == "" || len(bare) > longestAccount || strings.ContainsAny(bare, ",;"):
		return "", msg.Err("people.to-whom")
	case known != "" || bare != written:
		return cmp.Or(known, bare), nil
	}
	if near := words.Nearest(written, a.names); near != "" {
		return "", msg.Err("people.misspelt", "name", written, "near", near)
	}
	return "", msg.Err("people.stranger", "name", written)
}

// wroteSince reports whether an account has written in the campaign's story since a time.
func (t *table) wroteSince(account string, since time.Time) (bool, error) {
	episodes, err := t.tx.Episodes(t.ID)
	for _, e := range episodes {
		postings, err := t.tx.Postings(e.ID, math.MinInt64)
		if err != nil {
			return false, err
		}
		for _, p := range postings {
			author := game.Author{Accounts: []string{p.Author, draft.IDAccount(p.AuthorID)}}
			if p.Written().After(since) && author.Among([]string{account}) {
				return true, nil
			}
		}
	}
	return false, err
}
