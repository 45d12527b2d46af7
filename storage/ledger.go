package storage

import (
	"errors"
	"maps"
	"slices"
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

// LedgerEntry is one addition to an episode's ledger, which only grows. Its effects
// are read back with the names that the sheets have now.
type LedgerEntry struct {
	Episode int64
	// Draft is 0 for an adjustment.
	Draft   int64
	Kind    LedgerKind
	Effects []game.Effect
	Time    time.Time
	GM      string
	// Reversed is read as true for an approval that has been undone.
	Reversed bool
}

// Standing is a ledger folded: all of it, and what players may see.
type Standing struct {
	Whole, Public []game.Effect
}

// With returns the standing after more effects.
func (s Standing) With(effects []game.Effect) Standing {
	return Standing{game.Net(slices.Concat(s.Whole, effects)), game.Net(slices.Concat(s.Public, game.Public(effects)))}
}

// account is a standing in the present names, with the sheets that it lies on.
type account struct {
	Standing
	sheets game.Cast
	names  game.Renaming
}

func (tx *Tx) account(episode int64) (a account, err error) {
	var then game.IDs
	_, err = one(tx, func(*account) []any {
		return []any{asJSON{&a.sheets}, asJSON{&a.Whole}, asJSON{&a.Public}, asJSON{&then}}
	}, nil,
		`SELECT coalesce(e.play -> '$.final.whole', c.sheets), coalesce(s.whole, 'null'), coalesce(s.public, 'null'), coalesce(s.ids, '{}')
		FROM episodes e JOIN campaigns c ON c.id = e.campaign LEFT JOIN standings s ON s.episode = e.id WHERE e.id = ?`, episode)
	a.names = then.Until(a.sheets, a.Whole)
	a.Whole, a.Public = a.names.Effects(a.Whole), a.names.Effects(a.Public)
	return a, err
}

// ids are those of the sheets, and of the actors brought in, who outrank a sheet of their name.
func (a account) ids() game.IDs {
	ids := a.sheets.IDs()
	maps.Copy(ids, a.sheets.Joined(a.Whole).IDs())
	return ids
}

// Append adds an entry to its episode's ledger.
func (tx *Tx) Append(e LedgerEntry) error {
	if e.Time.IsZero() {
		e.Time = tx.Now
	}
	if tx.plan != nil && tx.plan.movesLedger {
		return tx.write(func(tx *Tx) error { return tx.Append(e) }) // it must see the plan's earlier writes
	}
	tx.moveLedger()
	a, err := tx.account(e.Episode)
	if err != nil {
		return err
	}
	ids := a.ids()
	a.Standing = a.With(e.Effects)
	maps.Copy(ids, a.sheets.Joined(a.Whole).IDs())
	err = tx.exec(`INSERT INTO ledger (episode, draft, kind, effects, time, gm, ids) VALUES (?, nullif(?, 0), ?, ?, ?, ?, ?)`,
		e.Episode, e.Draft, e.Kind, asJSON{e.Effects}, asUnix{&e.Time}, e.GM, asJSON{ids.In(e.Effects)})
	if err != nil {
		return err
	}
	return tx.saveStanding(e.Episode, a.Standing, ids)
}

func (tx *Tx) saveStanding(episode int64, s Standing, ids game.IDs) error {
	return tx.exec(`INSERT OR REPLACE INTO standings (episode, whole, public, ids) VALUES (?, ?, ?, ?)`,
		episode, asJSON{s.Whole}, asJSON{s.Public}, asJSON{ids.In(slices.Concat(s.Whole, s.Public))})
}

// Standing returns an episode's ledger, folded.
func (tx *Tx) Standing(episode int64) (Standing, error) {
	a, err := tx.account(episode)
	return a.Standing, err
}

// ledgerRow is an entry as it is stored.
type ledgerRow struct {
	LedgerEntry
	id  int64
	ids game.IDs
}

func (tx *Tx) ledgerRows(episode int64, rest string, args ...any) ([]ledgerRow, error) {
	a, err := tx.account(episode)
	if err != nil {
		return nil, err
	}
	rows, err := all(tx, func(r *ledgerRow) []any {
		return []any{&r.id, &r.Episode, &r.Draft, &r.Kind, asJSON{&r.Effects}, asUnix{&r.Time}, &r.GM, asJSON{&r.ids}, &r.Reversed}
	}, `SELECT id, episode, coalesce(draft, 0), kind, effects, time, gm, ids,
		kind = 'approval' AND coalesce((SELECT undone FROM drafts WHERE drafts.id = draft), 0) AS reversed
		FROM ledger WHERE episode = ? `+rest, append([]any{episode}, args...)...)
	for i, row := range rows {
		rows[i].Effects = a.names.From(row.ids).Effects(row.Effects)
	}
	return rows, err
}

// Ledger lists an episode's entries, oldest first.
func (tx *Tx) Ledger(episode int64) (entries []LedgerEntry, err error) {
	rows, err := tx.ledgerRows(episode, `ORDER BY id`)
	for _, row := range rows {
		entries = append(entries, row.LedgerEntry)
	}
	return entries, err
}

// LatestApproval returns the last approval of an episode that has not been undone.
func (tx *Tx) LatestApproval(episode int64) (LedgerEntry, error) { return tx.ApprovalOf(episode, 0) }

// ApprovalOf returns the approval of a draft, or for draft 0 the latest, unless it has been undone.
func (tx *Tx) ApprovalOf(episode, draft int64) (LedgerEntry, error) {
	rows, err := tx.ledgerRows(episode, `AND kind = 'approval' AND NOT reversed AND ? IN (0, draft) ORDER BY id DESC LIMIT 1`, draft)
	if err != nil {
		return LedgerEntry{}, err
	} else if len(rows) == 0 {
		return LedgerEntry{}, notFound("storage.no-approval", "id", episode)
	}
	return rows[0].LedgerEntry, nil
}

// TieLedger gives an episode the campaign that it names, and ties its ledger, and its final state,
// to the sheets there by name. What happened to one who has no sheet reaches no later one.
func (tx *Tx) TieLedger(e Episode) error {
	a, accountErr := tx.account(e.ID)
	rows, ledgerErr := tx.ledgerRows(e.ID, ``)
	c, err := tx.Campaign(e.Campaign)
	if err = errors.Join(accountErr, ledgerErr, err); err != nil {
		return err
	}
	tx.moveLedger()
	a.sheets = c.Sheets
	if final := e.Play.Final; final != nil {
		final.Whole.Cast = final.Whole.Identified(c.Sheets)
		final.Public.Cast = final.Public.Identified(final.Whole.Cast)
		a.sheets = final.Whole.Cast
	}
	if err := tx.exec(`UPDATE episodes SET campaign = ?, play = ? WHERE id = ?`, e.Campaign, asJSON{e.Play}, e.ID); err != nil {
		return err
	}
	ids := a.ids()
	ids.Disown(a.Whole)
	for _, row := range rows {
		err := tx.exec(`UPDATE ledger SET effects = ?, ids = ? WHERE id = ?`, asJSON{row.Effects}, asJSON{ids.In(row.Effects)}, row.id)
		if err != nil {
			return err
		}
	}
	return tx.saveStanding(e.ID, a.Standing, ids)
}
