package storage

import "time"

// EarlierRules are rules that a campaign played by until others replaced them.
type EarlierRules struct {
	ID       int64
	Rules    Rules
	Replaced time.Time
}

// EarlierRules lists so many of a campaign's, from the one with the id latest backwards.
func (tx *Tx) EarlierRules(campaign, latest int64, limit int) ([]EarlierRules, error) {
	return all(tx, func(r *EarlierRules) []any { return []any{&r.ID, asJSON{&r.Rules}, asUnix{&r.Replaced}} },
		`SELECT id, rules, replaced FROM earlier_rules WHERE campaign = ? AND id <= ? ORDER BY id DESC LIMIT ?`, campaign, latest, limit)
}

// keepRules stores the campaign's present rules as earlier ones, if c is about to replace them.
func (tx *Tx) keepRules(c *Campaign) error {
	return tx.exec(`INSERT INTO earlier_rules (campaign, rules, replaced) SELECT id, rules, ? FROM campaigns WHERE id = ? AND rules != ?`,
		asUnix{&tx.Now}, c.ID, asJSON{&c.Rules})
}
