package storage

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"arbiter/internal/msg"
)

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

// Secret is how Arbiter logs in to a board. Secrets are kept in a file beside
// the database, so that no backup holds them.
type Secret struct {
	Password string `json:"password,omitempty"`
	Cookie   string `json:"cookie,omitempty"`
	// Webhook and Chat are set only in the one entry that is no board's.
	Webhook string `json:"webhook,omitempty"`
	Chat    string `json:"chat,omitempty"`
}

func (s *Store) secretsPath() string { return s.path + ".secrets" }

// Secrets returns the boards' secrets by Board.URL.
func (s *Store) Secrets() (map[string]Secret, error) {
	secrets := map[string]Secret{}
	s.secretsFile.Lock()
	data, err := os.ReadFile(s.secretsPath())
	s.secretsFile.Unlock()
	if errors.Is(err, fs.ErrNotExist) {
		return secrets, nil
	}
	// The decoder's own error could quote a secret.
	if err != nil || json.Unmarshal(data, &secrets) != nil || secrets == nil {
		return nil, msg.Err("desk.secrets-unreadable", "path", s.secretsPath())
	}
	return secrets, nil
}

// SaveSecret stores a board's secret; a zero one removes it. Call it within
// Write, whose lock keeps two processes from saving at once.
func (s *Store) SaveSecret(board string, secret Secret) error {
	secrets, err := s.Secrets()
	if err != nil {
		return err
	}
	if secrets[board] = secret; secret == (Secret{}) {
		delete(secrets, board)
	}
	partial, err := os.CreateTemp(filepath.Dir(s.path), filepath.Base(s.secretsPath())+".*.partial")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(partial.Name()) }() // gone already after the rename
	if err := errors.Join(json.NewEncoder(partial).Encode(secrets), partial.Sync(), partial.Close()); err != nil {
		return err
	}
	s.secretsFile.Lock()
	defer s.secretsFile.Unlock()
	return os.Rename(partial.Name(), s.secretsPath())
}
