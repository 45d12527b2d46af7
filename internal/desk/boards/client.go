// Package boards holds each forum's settings, from the config file and from the desk, and the
// client that reads by them.
package boards

import (
	"cmp"
	"context"
	"os"
	"reflect"
	"slices"
	"sync"

	"arbiter/ingest/forum"
	"arbiter/internal/config"
	"arbiter/internal/desk/proxy"
	"arbiter/storage"
)

// Service holds the boards' settings for one database.
type Service struct {
	Store  *storage.Store
	Config *config.Config

	mu sync.Mutex
	// client was made for these boards.
	boards []forum.Board
	client *forum.Client
}

// Board is a forum's settings as they apply: the config file's where it sets
// them, and otherwise those that the GM saved at the desk.
type Board struct {
	forum.Board
	// MaxReply is the longest post that it takes, or 0 for the engine's usual.
	MaxReply int
	// logins is the folder that records how logging in has gone.
	logins string
}

// Proxy returns the setting by which the boards are reached.
func (s *Service) Proxy() proxy.Setting { return proxy.Setting{File: s.Config.Proxy, Store: s.Store} }

// Examine tries an address with its board's present settings.
func (s *Service) Examine(ctx context.Context, address string) (forum.Exam, error) {
	client, err := s.Client(ctx, address)
	if err != nil {
		return forum.Exam{}, err
	}
	return client.Examine(ctx, address), nil
}

// Read fetches a page with its board's present settings.
func (s *Service) Read(ctx context.Context, address string) (*forum.Page, error) {
	client, err := s.Client(ctx, address)
	if err != nil {
		return nil, err
	}
	return client.Read(ctx, address)
}

// MovedTo is as forum.Client's.
func (s *Service) MovedTo(ctx context.Context, address string) string {
	client, err := s.Client(ctx, address)
	if err != nil {
		return ""
	}
	return client.MovedTo(ctx, address)
}

// Client returns the client with which to reach an address. It is the same one,
// with its logins and delays, until a board's settings change.
func (s *Service) Client(ctx context.Context, address string) (*forum.Client, error) {
	if err := checkSecret(*s.Config, address); err != nil {
		return nil, err
	}
	saved, err := s.Saved(ctx)
	if err != nil {
		return nil, err
	}
	boards := saved.All()
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.client == nil || !slices.EqualFunc(boards, s.boards, sameBoard) {
		s.client, s.boards = saved.NewClient(), boards
	}
	return s.client, nil
}

// sameBoard compares zones by name, since a loaded one holds a cache of the present offset.
func sameBoard(a, b forum.Board) bool {
	sameZone := (a.Zone == nil) == (b.Zone == nil) && a.Zone.String() == b.Zone.String()
	a.Zone, b.Zone = nil, nil
	return sameZone && reflect.DeepEqual(a, b)
}

// NewClient is Service.Client for work without a database.
func NewClient(cfg config.Config, address string) (*forum.Client, error) {
	if err := cmp.Or(CheckConfig(cfg), checkSecret(cfg, address)); err != nil {
		return nil, err
	}
	saved := Configured(cfg)
	client := forum.NewClient(saved.All()...).Through(saved.proxy.For).KeepLogins(loginsBeside(cfg.Database))
	if _, err := os.Stat(cfg.Database); err == nil { // otherwise reading a page leaves no files
		client.KeepPauses(loginsBeside(cfg.Database))
	}
	return client, nil
}

// loginsBeside names the folder for cookies and pauses. They stay out of the database, and so out of its backups.
func loginsBeside(database string) string { return database + ".cookies" }

// At returns the settings that apply to an address.
func (s *Service) At(ctx context.Context, address string) (Board, error) {
	saved, err := s.Saved(ctx)
	return saved.At(address), err
}

// Save stores a board's settings, and its secret unless that is nil.
func (s *Service) Save(ctx context.Context, b storage.Board, secret *storage.Secret) error {
	if err := CheckSaved(b); err != nil {
		return err
	}
	return s.Store.Write(ctx, func(tx *storage.Tx) error {
		if err := tx.SaveBoard(b); err != nil || secret == nil {
			return err
		}
		return s.Store.SaveSecret(b.URL, *secret)
	})
}
