package desk

import (
	"cmp"
	"context"
	"os"
	"reflect"
	"slices"

	"arbiter/ingest/forum"
	"arbiter/internal/config"
	"arbiter/internal/desk/publish"
	"arbiter/storage"
)

// Board is a forum's settings as they apply: the config file's where it sets
// them, and otherwise those that the GM saved at the desk.
type Board = publish.Board

// Read fetches a page with its board's present settings.
func (d *Desk) Read(ctx context.Context, address string) (*forum.Page, error) {
	client, err := d.Forum(ctx, address)
	if err != nil {
		return nil, err
	}
	return client.Read(ctx, address)
}

// Forum returns the client with which to reach an address. It is the same one,
// with its logins and delays, until a board's settings change.
func (d *Desk) Forum(ctx context.Context, address string) (*forum.Client, error) {
	if err := checkSecret(d.Config, address); err != nil {
		return nil, err
	}
	saved, err := d.savedBoards(ctx)
	if err != nil {
		return nil, err
	}
	boards := saved.with(d.Config)
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.client == nil || !slices.EqualFunc(boards, d.boards, sameBoard) {
		folder := loginsBeside(d.Store.Path())
		d.client, d.boards = forum.NewClient(boards...).KeepLogins(folder).KeepPauses(folder), boards
	}
	return d.client, nil
}

// sameBoard compares zones by name, since a loaded one holds a cache of the present offset.
func sameBoard(a, b forum.Board) bool {
	sameZone := (a.Zone == nil) == (b.Zone == nil) && a.Zone.String() == b.Zone.String()
	a.Zone, b.Zone = nil, nil
	return sameZone && reflect.DeepEqual(a, b)
}

// NewForum is Desk.Forum for work without a database.
func NewForum(cfg config.Config, address string) (*forum.Client, error) {
	if err := cmp.Or(checkBoards(cfg), checkSecret(cfg, address)); err != nil {
		return nil, err
	}
	client := forum.NewClient(savedBoards{}.with(cfg)...).KeepLogins(loginsBeside(cfg.Database))
	if _, err := os.Stat(cfg.Database); err == nil { // otherwise reading a page leaves no files
		client.KeepPauses(loginsBeside(cfg.Database))
	}
	return client, nil
}

// loginsBeside names the folder for cookies and pauses. They stay out of the database, and so out of its backups.
func loginsBeside(database string) string { return database + ".cookies" }

// Board returns the settings that apply to an address.
func (d *Desk) Board(ctx context.Context, address string) (Board, error) {
	saved, err := d.savedBoards(ctx)
	return saved.at(address, d.Config), err
}

// SaveBoard stores a board's settings, and its secret unless that is nil.
func (d *Desk) SaveBoard(ctx context.Context, b storage.Board, secret *storage.Secret) error {
	if err := checkSaved(b); err != nil {
		return err
	}
	return d.Store.Write(ctx, func(tx *storage.Tx) error {
		if err := tx.SaveBoard(b); err != nil || secret == nil {
			return err
		}
		return d.Store.SaveSecret(b.URL, *secret)
	})
}

func fileSecret(f config.Forum) (storage.Secret, error) {
	password, passwordErr := cmp.Or(f.PasswordEnv, f.APIKeyEnv).Value()
	cookie, cookieErr := f.CookieEnv.Value()
	return storage.Secret{Password: password, Cookie: cookie}, cmp.Or(passwordErr, cookieErr)
}

type savedBoards struct {
	settings map[string]storage.Board
	secrets  map[string]storage.Secret
	// roots finds the saved board of an address in the way that a config finds its table.
	roots config.Config
}

func (d *Desk) savedBoards(ctx context.Context) (savedBoards, error) {
	boards, err := storage.Get(ctx, d.Store, (*storage.Tx).Boards)
	if err != nil || len(boards) == 0 {
		return savedBoards{}, err
	}
	saved := savedBoards{settings: map[string]storage.Board{}}
	for _, b := range boards {
		saved.settings[b.URL] = b
		saved.roots.Forums = append(saved.roots.Forums, config.Forum{URL: b.URL})
	}
	saved.secrets, err = d.Store.Secrets()
	return saved, err
}

// with lists every board that has settings, here or in the config.
func (s savedBoards) with(cfg config.Config) []forum.Board {
	var boards []forum.Board
	for _, f := range slices.Concat(cfg.Forums, s.roots.Forums) {
		board := s.at(f.URL, cfg).Board
		board.URL = f.URL
		boards = append(boards, board)
	}
	return boards
}

func (s savedBoards) at(address string, cfg config.Config) Board {
	file, _ := cfg.Forum(address)
	root, _ := s.roots.Forum(address)
	desk, secret := s.settings[root.URL], s.secrets[root.URL]
	given, _ := fileSecret(file) // a missing one stops its own board alone, in checkSecret
	b := forum.Board{
		URL: cmp.Or(file.URL, desk.URL), Zone: file.Zone, Delay: cmp.Or(file.Delay, desk.Delay),
		Engine: cmp.Or(file.Engine, desk.Engine), Charset: cmp.Or(file.Charset, desk.Charset),
		Selectors: file.Selectors, DiceMultiplier: cmp.Or(file.DiceMultiplier, desk.DiceMultiplier),
		Username: cmp.Or(file.Username, desk.Username), Publish: *cmp.Or(file.Publish, &desk.Publish),
		Password: cmp.Or(given.Password, secret.Password),
		Cookie:   cmp.Or(given.Cookie, secret.Cookie),
	}
	if b.Selectors == nil {
		b.Selectors = desk.Selectors
	}
	if b.Zone == nil && desk.Timezone != "" {
		b.Zone, _ = config.ParseZone(desk.Timezone) // checked when it was saved
	}
	return Board{Board: b, MaxReply: cmp.Or(file.MaxReply, desk.MaxReply)}
}
