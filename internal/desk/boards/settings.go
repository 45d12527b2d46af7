package boards

import (
	"cmp"
	"context"
	"slices"

	"arbiter/internal/config"
	"arbiter/internal/desk/locks"
	"arbiter/storage"
)

// Settings keeps apart what the GM saved for a board and what the config file says. It holds no secret.
type Settings struct {
	Saved                  storage.Board
	File                   config.Forum
	HasPassword, HasCookie bool
}

// Settings returns the settings of the board that a root is on.
func (s *Service) Settings(ctx context.Context, root string) (Settings, error) {
	saved, secret, err := s.savedAt(ctx, root)
	file, _ := s.Config.Forum(saved.URL)
	return Settings{Saved: saved, File: file, HasPassword: secret.Password != "", HasCookie: secret.Cookie != ""}, err
}

func (s *Service) savedAt(ctx context.Context, root string) (storage.Board, storage.Secret, error) {
	root, err := CheckAddress(root)
	if err != nil {
		return storage.Board{}, storage.Secret{}, err
	}
	saved, err := s.Saved(ctx)
	if known, ok := saved.roots.Forum(root); ok {
		return saved.settings[known.URL], saved.secrets[known.URL], err
	}
	return storage.Board{URL: root}, storage.Secret{}, err
}

// Change changes what is saved for the board that a root is on, one caller at a time.
func (s *Service) Change(ctx context.Context, root string, change func(*storage.Board, *storage.Secret) error) error {
	unlock, err := locks.Board(ctx, s.Store.Path(), "saved settings", nil)
	if err != nil {
		return err
	}
	defer unlock()
	board, secret, err := s.savedAt(ctx, root)
	if err == nil {
		err = change(&board, &secret)
	}
	if err != nil {
		return err
	}
	return s.Save(ctx, board, &secret)
}

// Roots lists the boards that are watched or have settings, each once.
func (s *Service) Roots(ctx context.Context) ([]string, error) {
	saved, err := s.Saved(ctx)
	if err != nil {
		return nil, err
	}
	listed := saved.roots
	add := func(root string) {
		if _, covered := listed.Forum(root); !covered {
			listed.Forums = append(listed.Forums, config.Forum{URL: root})
		}
	}
	for _, f := range s.Config.Forums {
		add(f.URL)
	}
	err = s.Store.Read(ctx, func(tx *storage.Tx) error {
		episodes, err := tx.Episodes(0)
		if err != nil {
			return err
		}
		for _, e := range episodes {
			add(cmp.Or(e.Board, LikelyRoot(e.URL)))
		}
		sections, err := tx.Sections()
		for _, section := range sections {
			add(LikelyRoot(section.URL))
		}
		return err
	})
	roots := make([]string, len(listed.Forums))
	for i, f := range listed.Forums {
		roots[i] = f.URL
	}
	slices.Sort(roots)
	return roots, err
}
