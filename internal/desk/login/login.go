// Package login keeps the GMs of the web desk: their passwords and their sessions.
package login

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"math"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"arbiter/internal/desk/access"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// SessionLasts is how long a GM stays signed in.
const SessionLasts = 30 * 24 * time.Hour

const maxName = 60

// Service works on the logins of one database.
type Service struct {
	store    *storage.Store
	attempts throttle
}

// New returns the service for a database.
func New(store *storage.Store) *Service { return &Service{store: store} }

// All lists the GMs, oldest first.
func (s *Service) All(ctx context.Context) ([]storage.Login, error) {
	return storage.Get(ctx, s.store, (*storage.Tx).Logins)
}

// Edit changes what a GM may do: their forum accounts, or their campaigns.
type Edit func(*storage.Login)

// Add makes a new GM.
func (s *Service) Add(ctx context.Context, name, password string, edits ...Edit) (storage.Login, error) {
	return s.put(ctx, name, password, func(_ *storage.Tx, l *storage.Login) error {
		if l.ID != 0 {
			return msg.Err("login.taken", "name", l.Name)
		}
		for _, edit := range edits {
			edit(l)
		}
		return nil
	})
}

// AddFirst makes a GM only if there is none.
func (s *Service) AddFirst(ctx context.Context, name, password string) (storage.Login, error) {
	return s.put(ctx, name, password, func(tx *storage.Tx, _ *storage.Login) error {
		logins, err := tx.Logins()
		if len(logins) > 0 {
			return msg.Err("login.not-first")
		}
		return err
	})
}

// SetPassword gives a GM, new or known, a password, and signs them out everywhere.
func (s *Service) SetPassword(ctx context.Context, name, password string) (storage.Login, error) {
	return s.put(ctx, name, password, func(tx *storage.Tx, l *storage.Login) error { return tx.EndSessions(l.ID) })
}

func (s *Service) put(
	ctx context.Context, name, password string, first func(*storage.Tx, *storage.Login) error,
) (l storage.Login, err error) {
	name = strings.TrimSpace(name)
	if name == "" || utf8.RuneCountInString(name) > maxName || !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl) {
		return l, msg.Err("login.name-length", "max", maxName)
	}
	hash, err := hashPassword(password)
	if err != nil {
		return l, err
	}
	err = s.store.Write(ctx, func(tx *storage.Tx) error {
		if l, err = tx.LoginNamed(name); err != nil && !errors.Is(err, storage.ErrNotFound) {
			return err
		}
		if err := first(tx, &l); err != nil {
			return err
		}
		l.Name, l.Password = cmp.Or(l.Name, name), hash
		isNew := l.ID == 0
		if err := tx.SaveLogin(&l); err != nil || !isNew || l.Campaigns == nil {
			return err
		}
		return access.CheckDesk(tx) // the demo's first login may be a limited one
	})
	return l, err
}

// Change edits a GM, unless that leaves the desk or an episode without one.
func (s *Service) Change(ctx context.Context, id int64, edit Edit) error {
	return s.store.Write(ctx, func(tx *storage.Tx) error {
		l, err := tx.Login(id)
		if err != nil {
			return err
		}
		edit(&l)
		if err := tx.SaveLogin(&l); err != nil {
			return err
		}
		return access.CheckDesk(tx)
	})
}

// Remove takes a GM away, but never the last.
func (s *Service) Remove(ctx context.Context, id int64) error {
	return s.store.Write(ctx, func(tx *storage.Tx) error {
		if err := tx.DeleteLogin(id); err != nil {
			return err
		}
		left, err := tx.Logins()
		if err == nil && len(left) == 0 {
			return msg.Err("login.last")
		}
		return cmp.Or(err, access.CheckDesk(tx))
	})
}

// Check returns the GM with this name and password. Attempts are throttled by
// the name and by the network address that they come from.
func (s *Service) Check(ctx context.Context, address, name, password string) (storage.Login, error) {
	key := hashToken(strings.ToLower(strings.TrimSpace(name)))
	if wait := s.attempts.try(address, key, s.store.Now()); wait > 0 {
		return storage.Login{}, msg.Err("login.throttled", "n", int(math.Ceil(wait.Seconds())))
	}
	l, err := storage.Get(ctx, s.store, func(tx *storage.Tx) (storage.Login, error) { return tx.LoginNamed(name) })
	if err != nil && !errors.Is(err, storage.ErrNotFound) {
		return storage.Login{}, err
	}
	if !passwordFits(cmp.Or(l.Password, decoy), password) {
		return storage.Login{}, msg.Err("login.wrong")
	}
	s.attempts.refund(address, key)
	return l, nil
}

// Begin starts a session, and returns its token.
func (s *Service) Begin(ctx context.Context, l storage.Login) (string, error) {
	token := rand.Text()
	return token, s.store.Write(ctx, func(tx *storage.Tx) error { return tx.AddSession(hashToken(token), l.ID, SessionLasts) })
}

// Session returns the GM whose token this is, or storage.ErrNotFound.
func (s *Service) Session(ctx context.Context, token string) (storage.Login, error) {
	return storage.Get(ctx, s.store, func(tx *storage.Tx) (storage.Login, error) { return tx.SessionLogin(hashToken(token)) })
}

// End ends a session.
func (s *Service) End(ctx context.Context, token string) error {
	return s.store.Write(ctx, func(tx *storage.Tx) error { return tx.EndSession(hashToken(token)) })
}
