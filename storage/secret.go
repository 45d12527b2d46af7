package storage

import (
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"

	"arbiter/internal/msg"
	"arbiter/internal/wholefile"
)

// Secret is how Arbiter logs in to a board. Secrets are kept in a file beside
// the database, so that no backup holds them.
type Secret struct {
	Password string `json:"password,omitempty"`
	Cookie   string `json:"cookie,omitempty"`
	// Webhook, Chat and Kind are set only in the webhook's entry.
	Webhook string `json:"webhook,omitempty"`
	Chat    string `json:"chat,omitempty"`
	Kind    string `json:"kind,omitempty"`
	// Proxy is an address with its login, in the proxy's entry.
	Proxy string `json:"proxy,omitempty"`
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
	secrets[board] = secret
	if secret == (Secret{}) {
		delete(secrets, board)
	}
	s.secretsFile.Lock()
	defer s.secretsFile.Unlock()
	return wholefile.Write(s.secretsPath(), 0o600, func(out io.Writer) error { return json.NewEncoder(out).Encode(secrets) })
}
