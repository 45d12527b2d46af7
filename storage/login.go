package storage

import (
	"slices"
	"time"
)

// Login is a GM of the web desk.
type Login struct {
	ID   int64
	Name string
	// Password is a salted hash.
	Password string
	// Accounts are the GM's names on forums.
	Accounts []string
	// Campaigns are the only ones that the GM runs. Nil is no limit, and an empty list is none.
	Campaigns []int64
}

// Runs reports whether a campaign is within the GM's limits.
func (l Login) Runs(campaign int64) bool {
	return l.Campaigns == nil || slices.Contains(l.Campaigns, campaign)
}

const selectLogins = `SELECT id, name, password, accounts, campaigns FROM logins `

func loginColumns(l *Login) []any {
	return []any{&l.ID, &l.Name, &l.Password, asJSON{&l.Accounts}, asJSON{&l.Campaigns}}
}

// Logins lists the GMs, oldest first.
func (tx *Tx) Logins() ([]Login, error) { return all(tx, loginColumns, selectLogins+`ORDER BY id`) }

// Login returns a GM by id.
func (tx *Tx) Login(id int64) (Login, error) {
	return one(tx, loginColumns, notFound("roles.no-login"), selectLogins+`WHERE id = ?`, id)
}

// LoginNamed returns a GM by name, in any letter case.
func (tx *Tx) LoginNamed(name string) (Login, error) {
	return one(tx, loginColumns, notFound("login.unknown", "name", name), selectLogins+`WHERE folded = ?`, foldName(name))
}

// SaveLogin stores a GM, and gives a new one its id.
func (tx *Tx) SaveLogin(l *Login) error {
	return tx.row(`INSERT INTO logins (id, name, password, accounts, campaigns, folded) VALUES (nullif(?, 0), ?, ?, ?, ?, ?)
		ON CONFLICT (id) DO UPDATE SET password = excluded.password, accounts = excluded.accounts, campaigns = excluded.campaigns
		RETURNING id`, append(loginColumns(l), foldName(l.Name))...).Scan(&l.ID)
}

// DeleteLogin removes a GM and their sessions.
func (tx *Tx) DeleteLogin(id int64) error { return tx.exec(`DELETE FROM logins WHERE id = ?`, id) }

// AddSession signs a GM in for a time, and forgets the sessions that have run out.
func (tx *Tx) AddSession(token string, login int64, lasts time.Duration) error {
	if err := tx.exec(`DELETE FROM sessions WHERE expires <= ?`, tx.Now.Unix()); err != nil {
		return err
	}
	return tx.exec(`INSERT INTO sessions (token, login, expires) VALUES (?, ?, ?)`, token, login, tx.Now.Add(lasts).Unix())
}

// SessionLogin returns the GM of a session that has not run out.
func (tx *Tx) SessionLogin(token string) (Login, error) {
	return one(tx, loginColumns, notFound("login.signed-out"),
		selectLogins+`WHERE id = (SELECT login FROM sessions WHERE token = ? AND expires > ?)`, token, tx.Now.Unix())
}

// EndSession signs one browser out.
func (tx *Tx) EndSession(token string) error {
	return tx.exec(`DELETE FROM sessions WHERE token = ?`, token)
}

// EndSessions signs a GM out everywhere.
func (tx *Tx) EndSessions(login int64) error {
	return tx.exec(`DELETE FROM sessions WHERE login = ?`, login)
}
