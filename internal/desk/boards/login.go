package boards

import (
	"context"
	"errors"
	"time"

	"arbiter/ingest/forum"
	"arbiter/internal/config"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// ErrNoLogin means that a board has neither a password nor a cookie to try.
var ErrNoLogin = errors.New("no login")

// loginLimit bounds the trial of a login, which takes up to five requests and their pauses.
const loginLimit = time.Minute

// HasLogin reports whether the board has a password or a cookie.
func (b Board) HasLogin() bool { return b.Password+b.Cookie != "" }

// LoginBlock returns why Arbiter does not log in to the board just now, or nil.
func (b Board) LoginBlock() error {
	if b.logins == "" || !b.HasLogin() {
		return nil
	}
	return forum.NewClient(b.Board).KeepLogins(b.logins).LoginBlock(b.URL)
}

// TryLogin logs in by settings that are not saved yet. Its error is ErrNoLogin, or as forum.Client's.
func (s *Service) TryLogin(ctx context.Context, b storage.Board, secret storage.Secret) error {
	saved, err := s.Saved(ctx)
	if err == nil {
		err = checkSecret(*s.Config, b.URL)
	}
	if err != nil {
		return err
	}
	saved = saved.With(b, secret)
	if !saved.At(b.URL).HasLogin() {
		return ErrNoLogin
	}
	episodes, err := storage.Get(ctx, s.Store, func(tx *storage.Tx) ([]storage.Episode, error) { return openOn(tx, b.URL) })
	if err != nil {
		return err
	}
	// A topic tells more than the front page, which some engines serve in another format.
	address := b.URL
	if len(episodes) > 0 {
		address = episodes[len(episodes)-1].URL
	}
	ctx, cancel := context.WithTimeout(ctx, loginLimit)
	defer cancel()
	err = saved.NewClient().TryLogin(ctx, address)
	if errors.Is(err, context.DeadlineExceeded) {
		return msg.Err("forum.unreachable", "url", address, "cause", context.DeadlineExceeded)
	}
	return err
}

// ForgetErrors clears the errors of a board's episodes, which a new login has outdated.
// The next pass finds those that stand.
func (s *Service) ForgetErrors(ctx context.Context, root string) error {
	return s.Store.Write(ctx, func(tx *storage.Tx) error {
		episodes, err := openOn(tx, root)
		for _, e := range episodes {
			err = errors.Join(err, tx.SaveEpisodeError(e.ID, msg.Text{}))
		}
		return err
	})
}

func openOn(tx *storage.Tx, root string) (open []storage.Episode, err error) {
	episodes, err := tx.Episodes(0)
	for _, e := range episodes {
		if e.Closed.IsZero() && config.Covers(root, e.URL) {
			open = append(open, e)
		}
	}
	return open, err
}
