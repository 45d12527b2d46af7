package member

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"

	"arbiter/ingest/forum/internal/fetch"
	"arbiter/ingest/forum/internal/weburl"
	"arbiter/internal/msg"
	"arbiter/internal/wholefile"
)

// Engines lock an account, or ask for a CAPTCHA, after three failures.
const (
	refusalPause   = 24 * time.Hour
	MostFailures   = 2
	FailureWindow  = 20 * time.Minute
	mostDoublings  = 4
	MostLogins     = 10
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
	// Streak counts the same, and is never lowered for a new password.
	Streak int `json:"streak"`
	// Refusal is set if the board turned down the last one.
	Refusal msg.Text           `json:"refusal"`
	Entered time.Time          `json:"entered"`
	Cookies []fetch.KeptCookie `json:"cookies"`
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
	wait := waitFor(MostLogins, loginWindow)
	if r.Failures >= MostFailures {
		wait = max(wait, waitFor(1, FailureWindow<<min(r.Failures-MostFailures, mostDoublings)))
	}
	if wait > 0 {
		return msg.Err("forum.login_paused", "url", root, "minutes", int(math.Ceil(wait.Minutes())))
	}
	return nil
}

func (r *loginRecord) attempt(now time.Time) {
	r.Attempts = append(r.Attempts[max(0, len(r.Attempts)-MostLogins):], now)
	r.Failures, r.Streak, r.Refusal = r.Failures+1, r.Streak+1, msg.Text{}
}

func (r *loginRecord) entered(now time.Time, cookies []fetch.KeptCookie) {
	r.Failures, r.Streak, r.Entered, r.Cookies = 0, 0, now, cookies
}

// Account is a session that may log in. Only the holder of turn touches record and adopted.
type Account struct {
	*fetch.Session
	turn chan struct{}
	// logins rises whenever the session gets a member's cookies.
	logins atomic.Int64
	// path is empty if the record lasts only as long as the client.
	path   string
	record loginRecord
	// adopted is the time of the login whose cookies the session has.
	adopted time.Time
}

// NewAccount wraps a session. It stays a guest's unless the board's settings hold a name and a password.
func NewAccount(s *fetch.Session) *Account { return &Account{Session: s, turn: make(chan struct{}, 1)} }

// HasLoggedIn reports whether the session has had a member's cookies, lapsed or not.
func (a *Account) HasLoggedIn() bool { return a.logins.Load() > 0 }

// Blocked returns why the account, whose last login failed, may not try again yet, or nil.
func (a *Account) Blocked() error {
	record := a.recorded(loginRecord{})
	if record.Failures == 0 {
		return nil
	}
	return record.allows(time.Now(), a.Root.String())
}

// Forgive lets the GM try a refused password again, and gives them the third attempt, which Arbiter never makes unasked.
func (a *Account) Forgive(ctx context.Context) error {
	release, err := a.hold(ctx)
	if err != nil {
		return err
	}
	defer release()
	a.resume()
	a.record.Refusal = msg.Text{}
	if a.record.Streak <= MostFailures {
		a.record.Failures = min(a.record.Failures, MostFailures-1)
	}
	return a.save()
}

// hold waits until no other goroutine or process is logging in to the account.
func (a *Account) hold(ctx context.Context) (release func(), err error) {
	select {
	case a.turn <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if a.path == "" {
		return func() { <-a.turn }, nil
	}
	lock := flock.New(a.path + ".lock")
	if err = os.MkdirAll(filepath.Dir(a.path), 0o700); err == nil {
		_, err = lock.TryLockContext(ctx, 100*time.Millisecond)
	}
	if err != nil {
		<-a.turn
		return nil, a.unwritable(err)
	}
	return func() {
		_ = lock.Unlock() // the system frees it with the process at the latest
		<-a.turn
	}, nil
}

func (a *Account) save() error {
	if a.path == "" {
		return nil
	}
	err := wholefile.Write(a.path, 0o600, func(out io.Writer) error { return json.NewEncoder(out).Encode(a.record) })
	if err != nil {
		return a.unwritable(err)
	}
	return nil
}

func (a *Account) unwritable(cause error) error {
	return msg.Err("forum.login_unrecorded", "path", filepath.Dir(a.path), "cause", cause)
}

// KeepIn shares the account's record with other runs, through a file in the folder.
func (a *Account) KeepIn(folder string) {
	name := sha256.Sum256([]byte(weburl.Site(a.Root) + weburl.Folder(a.Root) + "\n" + a.Board.Username))
	a.path = filepath.Join(folder, fmt.Sprintf("%x.json", name[:8]))
	a.resume()
}

// recorded returns the record that runs share, or else own, as it applies to the present secrets.
func (a *Account) recorded(own loginRecord) loginRecord {
	var record loginRecord
	if data, err := os.ReadFile(a.path); err != nil || json.Unmarshal(data, &record) != nil {
		record = own
	}
	hash := sha256.Sum256([]byte(a.Board.Username + "\n" + a.Board.Password + "\n" + a.Board.Cookie))
	if hint := fmt.Sprintf("%x", hash[:2]); hint != record.Password {
		return loginRecord{
			Password: hint, Attempts: slices.Clone(record.Attempts), Failures: min(record.Failures, MostFailures), Streak: record.Streak,
		}
	}
	return record
}

// resume takes in what other runs have recorded, and the cookies of a later login.
func (a *Account) resume() {
	a.record = a.recorded(a.record)
	if entered := a.record.Entered; entered.After(a.adopted) && time.Since(entered) < longestSession {
		a.Jar.Restore(a.record.Cookies)
		a.adopted = entered
		a.logins.Add(1)
	}
}
