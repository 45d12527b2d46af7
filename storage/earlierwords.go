package storage

import "time"

// EarlierWords are narration that has been replaced, or that lost to another GM's.
type EarlierWords struct {
	ID      int64
	Episode int64
	Round   int
	// Field is "opening", "closing", or "after:" or "instead:" and a ruling's source.
	Field string
	Text  string
	Time  time.Time
}

// EarlierWords lists so many of an episode's, the latest first, or for a negative limit all.
func (tx *Tx) EarlierWords(episode int64, limit int) ([]EarlierWords, error) {
	return all(tx, func(w *EarlierWords) []any {
		return []any{&w.ID, &w.Episode, &w.Round, &w.Field, &w.Text, asUnix{&w.Time}}
	},
		`SELECT id, episode, round, field, text, time FROM earlier_words WHERE episode = ? ORDER BY id DESC LIMIT ?`, episode, limit)
}

// AddEarlierWords stores words that are about to be lost.
func (tx *Tx) AddEarlierWords(w EarlierWords) error {
	return tx.exec(`INSERT INTO earlier_words (episode, round, field, text, time) VALUES (?, ?, ?, ?, ?)`,
		w.Episode, w.Round, w.Field, w.Text, asUnix{&w.Time})
}
