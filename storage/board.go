package storage

import "time"

// Board is what the GM has set for a forum at the desk. What is not set is zero.
type Board struct {
	// URL is the board's root.
	URL            string            `json:"url"`
	Timezone       string            `json:"timezone,omitempty"`
	Delay          *time.Duration    `json:"delay,omitempty"`
	Publish        bool              `json:"publish,omitempty"`
	Engine         string            `json:"engine,omitempty"`
	Charset        string            `json:"charset,omitempty"`
	MaxReply       int               `json:"max_reply,omitempty"`
	DiceMultiplier int               `json:"dice_multiplier,omitempty"`
	Selectors      map[string]string `json:"selectors,omitempty"`
	Username       string            `json:"username,omitempty"`
}

// Boards lists the boards that have settings.
func (tx *Tx) Boards() ([]Board, error) {
	return all(tx, fromJSON[Board], `SELECT settings FROM boards ORDER BY url`)
}

// SaveBoard stores a board's settings.
func (tx *Tx) SaveBoard(b Board) error {
	return tx.exec(`INSERT OR REPLACE INTO boards (url, settings) VALUES (?, ?)`, b.URL, asJSON{b})
}
