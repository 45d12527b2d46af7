// Package desk knows the order of Arbiter's work: forum, posts, draft, GM, forum.
// The command line, the web pages and the schedule are thin callers of it.
package desk

import (
	"context"
	"log/slog"
	"sync"

	"arbiter/ingest/forum"
	"arbiter/internal/config"
	"arbiter/storage"
)

// Desk is one database, with the settings and the forum client that go with it.
// It is safe for concurrent use.
type Desk struct {
	Store  *storage.Store
	Config config.Config
	// Log takes what happens unattended. Open sets one that discards it.
	Log *slog.Logger

	pokes chan struct{}

	mu     sync.Mutex
	boards []forum.Board
	client *forum.Client
}

// Open opens the database that the config names.
func Open(ctx context.Context, cfg config.Config) (*Desk, error) {
	if err := checkBoards(cfg); err != nil {
		return nil, err
	}
	store, err := storage.Open(ctx, cfg.Database)
	if err != nil {
		return nil, err
	}
	return &Desk{Store: store, Config: cfg, Log: slog.New(slog.DiscardHandler), pokes: make(chan struct{}, 1)}, nil
}

// Close closes the database.
func (d *Desk) Close() error { return d.Store.Close() }
