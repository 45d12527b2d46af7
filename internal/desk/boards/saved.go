package boards

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"arbiter/ingest/forum"
	"arbiter/internal/config"
	"arbiter/internal/desk/proxy"
	"arbiter/storage"
)

// FileSecret returns the secrets that the config names for a board, from the environment.
func FileSecret(f config.Forum) (storage.Secret, error) {
	password, passwordErr := cmp.Or(f.PasswordEnv, f.APIKeyEnv).Value()
	cookie, cookieErr := f.CookieEnv.Value()
	return storage.Secret{Password: password, Cookie: cookie}, cmp.Or(passwordErr, cookieErr)
}

// Saved is the settings of every board at one moment.
type Saved struct {
	file     config.Config
	settings map[string]storage.Board
	secrets  map[string]storage.Secret
	// roots finds the saved board of an address in the way that a config finds its table.
	roots  config.Config
	logins string
	proxy  proxy.Setting
}

// Configured is the settings of the config file alone, for work without a database.
func Configured(cfg config.Config) Saved {
	return Saved{file: cfg, proxy: proxy.Setting{File: cfg.Proxy}}
}

// Saved returns the present settings.
func (s *Service) Saved(ctx context.Context) (Saved, error) {
	return storage.Get(ctx, s.Store, s.SavedIn)
}

// SavedIn is Saved within the caller's transaction.
func (s *Service) SavedIn(tx *storage.Tx) (Saved, error) {
	saved := Saved{file: *s.Config, logins: loginsBeside(s.Store.Path()), proxy: s.Proxy()}
	boards, err := tx.Boards()
	if err != nil || len(boards) == 0 {
		return saved, err
	}
	saved.settings = map[string]storage.Board{}
	for _, b := range boards {
		saved.settings[b.URL] = b
		saved.roots.Forums = append(saved.roots.Forums, config.Forum{URL: b.URL})
	}
	saved.secrets, err = s.Store.Secrets()
	return saved, err
}

// With returns the settings as they would be if a board's were saved.
func (s Saved) With(b storage.Board, secret storage.Secret) Saved {
	settings, secrets := map[string]storage.Board{}, map[string]storage.Secret{}
	maps.Copy(settings, s.settings)
	maps.Copy(secrets, s.secrets)
	settings[b.URL], secrets[b.URL] = b, secret
	others := slices.DeleteFunc(slices.Clone(s.roots.Forums), func(f config.Forum) bool { return SameRoot(f.URL, b.URL) })
	s.settings, s.secrets, s.roots.Forums = settings, secrets, append(others, config.Forum{URL: b.URL})
	return s
}

// NewClient returns a client that reads by these settings.
func (s Saved) NewClient() *forum.Client {
	return forum.NewClient(s.All()...).Through(s.proxy.For).KeepLogins(s.logins).KeepPauses(s.logins)
}

// All lists every board that has settings, at the desk or in the config.
func (s Saved) All() []forum.Board {
	var boards []forum.Board
	for _, f := range slices.Concat(s.file.Forums, s.roots.Forums) {
		board := s.At(f.URL).Board
		board.URL = f.URL
		boards = append(boards, board)
	}
	return boards
}

// At returns the settings that apply to an address.
func (s Saved) At(address string) Board {
	file, _ := s.file.Forum(address)
	root, _ := s.roots.Forum(address)
	desk, secret := s.settings[root.URL], s.secrets[root.URL]
	given, _ := FileSecret(file) // a missing one stops its own board alone, in checkSecret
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
	return Board{Board: b, MaxReply: cmp.Or(file.MaxReply, desk.MaxReply), logins: s.logins}
}
