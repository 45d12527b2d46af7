// Package desk knows the order of Arbiter's work: forum, posts, draft, GM, forum.
// The command line, the web pages and the schedule are thin callers of it.
package desk

import (
	"log/slog"
	"sync"

	"arbiter/ingest/forum"
	"arbiter/internal/config"
	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/moderate"
	"arbiter/storage"
)

// Desk is one database, with the settings and the forum client that go with it.
// It is safe for concurrent use.
type Desk struct {
	Store      *storage.Store
	Drafts     *draft.Service
	Moderation *moderate.Service
	Config     config.Config
	// Log takes what happens unattended. New sets one that discards it.
	Log *slog.Logger

	pokes    chan struct{}
	troubles troubles
	// outlines holds the latest *Outline of each episode, by its id.
	outlines sync.Map
	// progress holds a Progress for each episode whose first read was seen.
	progress sync.Map

	mu     sync.Mutex
	boards []forum.Board
	client *forum.Client
}

// New returns the desk for an open database.
func New(store *storage.Store, cfg config.Config) (*Desk, error) {
	if err := checkBoards(cfg); err != nil {
		return nil, err
	}
	drafts := draft.New(store)
	return &Desk{Store: store, Drafts: drafts, Moderation: moderate.New(store, drafts), Config: cfg, Log: slog.New(slog.DiscardHandler), pokes: make(chan struct{}, 1)}, nil
}
