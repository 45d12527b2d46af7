package backup

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"arbiter/internal/desk/login"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// A backup that is offered for restoring waits, checked and upgraded, in a tray: a folder beside the database, named by a token.
const (
	preparedFile = "prepared.db"
	warningFile  = "warning.json"
	trayLasts    = 6 * time.Hour
)

var tokenForm = regexp.MustCompile(`^[A-Z2-7]{26}$`)

func (s *Service) inTray(token, file string) string {
	return filepath.Join(s.Store.Path()+".trays", token, file)
}

func (s *Service) newTray() (token string, err error) {
	s.clearTrays()
	token = rand.Text()
	if err := os.MkdirAll(s.inTray(token, ""), 0o700); err != nil {
		return "", msg.Err("storage.backup-failed", "path", s.inTray(token, ""), "cause", err)
	}
	return token, nil
}

// clearTrays removes what a kill, or a GM who thought better of it, left behind.
func (s *Service) clearTrays() {
	trays, _ := os.ReadDir(s.inTray("", "")) // there may be none
	for _, tray := range trays {
		if info, err := tray.Info(); err == nil && time.Since(info.ModTime()) > trayLasts {
			s.Discard(tray.Name())
		}
	}
}

// Discard forgets an offer.
func (s *Service) Discard(token string) {
	if tokenForm.MatchString(token) {
		_ = os.RemoveAll(s.inTray(token, "")) // clearTrays tries again
	}
}

// OfferKept checks a kept copy, and returns the token by which to restore it.
func (s *Service) OfferKept(ctx context.Context, name string) (token string, err error) {
	kept, err := s.Named(name)
	if err != nil {
		return "", err
	}
	if token, err = s.newTray(); err != nil {
		return "", err
	}
	if err = s.prepare(ctx, kept.Path, name, token); err != nil {
		s.Discard(token)
	}
	return token, err
}

// OfferUpload is OfferKept for a file of any size, which goes straight to the disk.
func (s *Service) OfferUpload(ctx context.Context, name string, upload io.Reader) (token string, err error) {
	if token, err = s.newTray(); err != nil {
		return "", err
	}
	path := s.inTray(token, "upload")
	if err = receive(path, upload); err != nil {
		err = msg.Err("backups.not-received", "name", name, "cause", err)
	} else {
		err = errors.Join(s.prepare(ctx, path, name, token), os.Remove(path))
	}
	if err != nil {
		s.Discard(token)
	}
	return token, err
}

// prepare fills a tray with the copy, and with what the GM must be told of its damage.
func (s *Service) prepare(ctx context.Context, path, name, token string) error {
	warning, err := s.Store.Prepare(ctx, path, name, s.inTray(token, preparedFile))
	if err != nil {
		return err
	}
	// A salvaged copy may pass the check, and still lack what could not be read.
	if warning.IsZero() && strings.HasSuffix(name, salvagedEnding) {
		warning = msg.T("backups.partial")
	}
	data, err := json.Marshal(warning)
	if err != nil {
		return err
	}
	return os.WriteFile(s.inTray(token, warningFile), data, 0o600)
}

func receive(path string, upload io.Reader) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, upload)
	return errors.Join(err, file.Close())
}

// Contents is what a GM needs to know a backup by.
type Contents struct {
	Campaigns []storage.Campaign
	Logins    []storage.Login
	// AsOf is the latest time that it records, since an upload has no date of its own. Approved is its last approval's, if any.
	AsOf, Approved time.Time
	// Plays is set if the GM who asks plays in one of its episodes, and so could not take the restore back.
	Plays bool
	// Warning is set for a copy that was damaged, or was read from a damaged database.
	Warning msg.Text
}

// Offered tells a GM, or with no name a first visitor, what an offer holds.
func (s *Service) Offered(ctx context.Context, token string, gm storage.Login) (c Contents, err error) {
	err = s.withOffer(ctx, token, func(offer *storage.Store) error {
		warning, err := os.ReadFile(s.inTray(token, warningFile))
		if err != nil || json.Unmarshal(warning, &c.Warning) != nil {
			return msg.Err("backups.offer-gone")
		}
		logins := login.New(offer)
		if c.Campaigns, err = storage.Get(ctx, offer, (*storage.Tx).Campaigns); err != nil {
			return err
		}
		if err := offer.Read(ctx, c.date); err != nil {
			return err
		}
		if c.Logins, err = logins.All(ctx); err != nil || gm.Name == "" {
			return err
		}
		may, err := logins.Rights(ctx, gm)
		c.Plays = err == nil && may.Everything() != nil
		return err
	})
	return c, err
}

func (c *Contents) date(tx *storage.Tx) error {
	episodes, errEpisodes := tx.Episodes(0)
	drafts, errDrafts := tx.Drafts(0)
	times, approvals := []time.Time{{}}, []time.Time{{}}
	for _, campaign := range c.Campaigns {
		times = append(times, campaign.Created)
	}
	for _, e := range episodes {
		times = append(times, e.Checked)
	}
	for _, d := range drafts {
		if times = append(times, d.Opened, d.Decided); d.Stands() {
			approvals = append(approvals, d.Decided)
		}
	}
	c.AsOf, c.Approved = slices.MaxFunc(times, time.Time.Compare), slices.MaxFunc(approvals, time.Time.Compare)
	return errors.Join(errEpisodes, errDrafts)
}

func (s *Service) withOffer(ctx context.Context, token string, work func(*storage.Store) error) error {
	path := s.inTray(token, preparedFile)
	if _, err := os.Stat(path); err != nil || !tokenForm.MatchString(token) {
		return msg.Err("backups.offer-gone")
	}
	offer, err := storage.Open(ctx, path)
	if err != nil {
		return err
	}
	return errors.Join(work(offer), offer.Close())
}

// Accept puts an offer in the database's place. Nothing else in this process may be using that.
// The GM who restores, if there is one, keeps their password and stays signed in, and so can take it back.
func (s *Service) Accept(ctx context.Context, token, gm string) error {
	err := s.withOffer(ctx, token, func(offer *storage.Store) error {
		if gm == "" {
			return nil
		}
		return s.Store.CarryLogin(ctx, gm, offer)
	})
	if err == nil {
		err = s.Store.ReplaceWith(ctx, s.inTray(token, preparedFile))
	}
	if err == nil {
		s.Discard(token)
		s.Log.Info("backup restored", "by", gm)
	}
	return err
}
