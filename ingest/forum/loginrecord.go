package forum

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"

	"arbiter/internal/msg"
)

// Engines lock an account, or ask for a CAPTCHA, after three failures.
const (
	refusalPause   = 24 * time.Hour
	mostFailures   = 2
	failureWindow  = 20 * time.Minute
	mostDoublings  = 4
	mostLogins     = 10
	loginWindow    = time.Hour
	longestSession = 14 * 24 * time.Hour
)

// loginRecord is how logging in to one account has gone.
type loginRecord struct {
	// Password is enough of a hash of the secrets to notice a change, and too little to confirm a guess.
	Password string      `json:"password_hint"`
	Attempts []time.Time `json:"attempts"`
	// Failures counts the latest attempts that did not work.
	Failures int `json:"failures"`
	// Refusal is set if the board turned down the last one.
	Refusal msg.Text     `json:"refusal"`
	Entered time.Time    `json:"entered"`
	Cookies []keptCookie `json:"cookies"`
}

// allows refuses an attempt that could lock the account.
func (r *loginRecord) allows(now time.Time, root string) error {
	waitFor := func(nthLatest int, window time.Duration) time.Duration {
		if len(r.Attempts) < nthLatest {
			return 0
		}
		return r.Attempts[len(r.Attempts)-nthLatest].Add(window).Sub(now)
	}
	if wait := waitFor(1, refusalPause); wait > 0 && !r.Refusal.IsZero() {
		return &msg.Error{Key: "forum.login_refused", Text: r.Refusal}
	}
	wait := waitFor(mostLogins, loginWindow)
	if r.Failures >= mostFailures {
		wait = max(wait, waitFor(1, failureWindow<<min(r.Failures-mostFailures, mostDoublings)))
	}
	if wait > 0 {
		return msg.Err("forum.login_paused", "url", root, "minutes", int(math.Ceil(wait.Minutes())))
	}
	return nil
}

func (r *loginRecord) attempt(now time.Time) {
	r.Attempts = append(r.Attempts[max(0, len(r.Attempts)-mostLogins):], now)
	r.Failures, r.Refusal = r.Failures+1, msg.Text{}
}

func (r *loginRecord) entered(now time.Time, cookies []keptCookie) {
	r.Failures, r.Entered, r.Cookies = 0, now, cookies
}

// login guards a session's record. Only the holder touches record and adopted.
type login struct {
	turn chan struct{}
	// logins rises whenever the session gets a member's cookies.
	logins atomic.Int64
	// path is empty if the record lasts only as long as the client.
	path   string
	record loginRecord
	// adopted is the time of the login whose cookies the session has.
	adopted time.Time
}

func (l *login) count() int64 { return l.logins.Load() }

// hold waits until no other goroutine or process is logging in to the account.
func (l *login) hold(ctx context.Context) (release func(), err error) {
	select {
	case l.turn <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if l.path == "" {
		return func() { <-l.turn }, nil
	}
	lock := flock.New(l.path + ".lock")
	if err = os.MkdirAll(filepath.Dir(l.path), 0o700); err == nil {
		_, err = lock.TryLockContext(ctx, 100*time.Millisecond)
	}
	if err != nil {
		<-l.turn
		return nil, l.unwritable(err)
	}
	return func() {
		_ = lock.Unlock() // the system frees it with the process at the latest
		<-l.turn
	}, nil
}

func (l *login) save() error {
	if l.path == "" {
		return nil
	}
	file, err := os.OpenFile(l.path+".partial", os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err == nil {
		err = errors.Join(json.NewEncoder(file).Encode(l.record), file.Sync(), file.Close())
	}
	if err == nil {
		err = os.Rename(file.Name(), l.path)
	}
	if err != nil {
		return l.unwritable(err)
	}
	return nil
}

func (l *login) unwritable(cause error) error {
	return msg.Err("forum.login_unrecorded", "path", filepath.Dir(l.path), "cause", cause)
}

func (s *session) keepIn(folder string) {
	account := sha256.Sum256([]byte(site(s.root) + folderOf(s.root) + "\n" + s.board.Username))
	s.login.path = filepath.Join(folder, fmt.Sprintf("%x.json", account[:8]))
	s.resume()
}

// resume takes in what other runs have recorded, and the cookies of a later login.
func (s *session) resume() {
	l := &s.login
	var saved loginRecord
	if data, err := os.ReadFile(l.path); err == nil && json.Unmarshal(data, &saved) == nil {
		l.record = saved
	}
	hash := sha256.Sum256([]byte(s.board.Username + "\n" + s.board.Password + "\n" + s.board.Cookie))
	if hint := fmt.Sprintf("%x", hash[:2]); hint != l.record.Password {
		l.record = loginRecord{Password: hint, Attempts: slices.Clone(l.record.Attempts), Failures: min(l.record.Failures, mostFailures)}
	}
	if entered := l.record.Entered; entered.After(l.adopted) && time.Since(entered) < longestSession {
		s.jar.restore(l.record.Cookies)
		l.adopted = entered
		l.logins.Add(1)
	}
}
