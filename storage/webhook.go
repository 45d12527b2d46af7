package storage

// Told is the last that the GM's webhook was told of a subject. It is zero if nothing was.
type Told struct {
	// Mark is that of the draft, and Position that of its last post.
	Mark     string `json:"mark,omitempty"`
	Position int64  `json:"position,omitempty"`
	Failing  bool   `json:"failing,omitempty"`
}

// Told returns what was last told of an episode's drafts or of a board.
func (tx *Tx) Told(subject string) (Told, error) {
	return one(tx, fromJSON[Told], nil, `SELECT told FROM webhook WHERE subject = ?`, subject)
}

// SaveTold records what the webhook now knows.
func (tx *Tx) SaveTold(subject string, told Told) error {
	return tx.exec(`INSERT OR REPLACE INTO webhook (subject, told) VALUES (?, ?)`, subject, asJSON{told})
}
