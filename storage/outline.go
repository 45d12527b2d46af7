package storage

import "strconv"

// Revision names the present contents of an episode and its campaign. It changes with either's settings, sheets, drafts, ledger or log,
// and when posts are taken in.
func (tx *Tx) Revision(e Episode) (string, error) {
	return one(tx, itself[string], nil,
		`SELECT coalesce(group_concat(subject || ':' || count, ' ' ORDER BY subject), '') FROM revisions WHERE subject IN (?, ?)`,
		"c"+strconv.FormatInt(e.Campaign, 10), "e"+strconv.FormatInt(e.ID, 10))
}

// Outline returns the JSON that was saved about an episode's open draft, or nothing unless it was saved on this basis.
func (tx *Tx) Outline(episode int64, basis string) (string, error) {
	return one(tx, itself[string], nil, `SELECT outline FROM outlines WHERE episode = ? AND basis = ?`, episode, basis)
}

// SaveOutline stores an outline, with a name for all that it was worked out from.
func (tx *Tx) SaveOutline(episode int64, basis string, outline any) error {
	return tx.exec(`INSERT OR REPLACE INTO outlines (episode, basis, outline) SELECT id, ?, ? FROM episodes WHERE id = ?`,
		basis, asJSON{outline}, episode)
}
