package desk

import (
	"cmp"
	"context"
	"slices"

	"arbiter/internal/config"
	"arbiter/storage"
)

// BoardSettings keeps apart what the GM saved for a board and what the config file says. It holds no secret.
type BoardSettings struct {
	Saved                  storage.Board
	File                   config.Forum
	HasPassword, HasCookie bool
}

// BoardSettings returns the settings of the board that a root is on.
func (d *Desk) BoardSettings(ctx context.Context, root string) (BoardSettings, error) {
	saved, secret, err := d.savedAt(ctx, root)
	file, _ := d.Config.Forum(saved.URL)
	return BoardSettings{Saved: saved, File: file, HasPassword: secret.Password != "", HasCookie: secret.Cookie != ""}, err
}

func (d *Desk) savedAt(ctx context.Context, root string) (storage.Board, storage.Secret, error) {
	root, err := checkAddress(root)
	if err != nil {
		return storage.Board{}, storage.Secret{}, err
	}
	saved, err := d.savedBoards(ctx)
	if known, ok := saved.roots.Forum(root); ok {
		return saved.settings[known.URL], saved.secrets[known.URL], err
	}
	return storage.Board{URL: root}, storage.Secret{}, err
}

// ChangeBoard changes what is saved for the board that a root is on, one caller at a time.
func (d *Desk) ChangeBoard(ctx context.Context, root string, change func(*storage.Board, *storage.Secret) error) error {
	unlock, err := d.lockBoard(ctx, "saved settings", nil)
	if err != nil {
		return err
	}
	defer unlock()
	board, secret, err := d.savedAt(ctx, root)
	if err == nil {
		err = change(&board, &secret)
	}
	if err != nil {
		return err
	}
	return d.SaveBoard(ctx, board, &secret)
}

// BoardRoots lists the boards that are watched or have settings, each once.
func (d *Desk) BoardRoots(ctx context.Context) ([]string, error) {
	saved, err := d.savedBoards(ctx)
	if err != nil {
		return nil, err
	}
	listed := saved.roots
	add := func(root string) {
		if _, covered := listed.Forum(root); !covered {
			listed.Forums = append(listed.Forums, config.Forum{URL: root})
		}
	}
	for _, f := range d.Config.Forums {
		add(f.URL)
	}
	err = d.Store.Read(ctx, func(tx *storage.Tx) error {
		episodes, err := tx.Episodes(0)
		if err != nil {
			return err
		}
		for _, e := range episodes {
			add(cmp.Or(e.Board, likelyRoot(e.URL)))
		}
		sections, err := tx.Sections()
		for _, s := range sections {
			add(likelyRoot(s.URL))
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
