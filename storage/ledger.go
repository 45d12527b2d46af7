package storage

import (
	"time"

	"arbiter/internal/game"
)

// LedgerKind is why effects entered a ledger.
type LedgerKind string

// Kinds of ledger entry.
const (
	Approval   LedgerKind = "approval"
	Undo       LedgerKind = "undo"
	Adjustment LedgerKind = "adjustment" // the GM changed the episode's state directly
)

// LedgerEntry is one addition to an episode's ledger, which only grows.
type LedgerEntry struct {
	Episode int64
	// Draft is 0 for an adjustment.
	Draft   int64
	Kind    LedgerKind
	Effects []game.Effect
	Time    time.Time
	GM      string
}

// Standing is a ledger folded: all of it, and what players may see.
type Standing struct {
	Whole, Public []game.Effect
}

// Append adds an entry to its episode's ledger.
func (tx *Tx) Append(e LedgerEntry) error {
	if e.Time.IsZero() {
		e.Time = tx.Now
	}
	err := tx.exec(`INSERT INTO ledger (episode, draft, kind, effects, time, gm) VALUES (?, nullif(?, 0), ?, ?, ?, ?)`,
		e.Episode, e.Draft, e.Kind, asJSON{e.Effects}, asUnix{&e.Time}, e.GM)
	if err != nil {
		return err
	}
	s, err := tx.Standing(e.Episode)
	if err != nil {
		return err
	}
	return tx.exec(`INSERT OR REPLACE INTO standings (episode, whole, public) VALUES (?, ?, ?)`, e.Episode,
		asJSON{game.Net(append(s.Whole, e.Effects...))}, asJSON{game.Net(append(s.Public, game.Public(e.Effects)...))})
}

// Standing returns an episode's ledger, folded.
func (tx *Tx) Standing(episode int64) (Standing, error) {
	return one(tx, func(s *Standing) []any { return []any{asJSON{&s.Whole}, asJSON{&s.Public}} }, nil,
		`SELECT whole, public FROM standings WHERE episode = ?`, episode)
}

const selectLedger = `SELECT episode, coalesce(draft, 0), kind, effects, time, gm FROM ledger `

func ledgerColumns(e *LedgerEntry) []any {
	return []any{&e.Episode, &e.Draft, &e.Kind, asJSON{&e.Effects}, asUnix{&e.Time}, &e.GM}
}

// Ledger lists an episode's entries, oldest first.
func (tx *Tx) Ledger(episode int64) ([]LedgerEntry, error) {
	return all(tx, ledgerColumns, selectLedger+`WHERE episode = ? ORDER BY id`, episode)
}

// LatestApproval returns the last approval of an episode that has not been undone.
func (tx *Tx) LatestApproval(episode int64) (LedgerEntry, error) {
	return one(tx, ledgerColumns, notFound("storage.no-approval", "id", episode), selectLedger+`WHERE episode = ? AND kind = 'approval'
		AND NOT (SELECT undone FROM drafts WHERE drafts.id = draft) ORDER BY id DESC LIMIT 1`, episode)
}
