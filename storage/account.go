package storage

// BindAccount gives a name to the forum id that is first seen with it, for good:
// whoever takes the name later does not get its characters. A guest has no id.
func (tx *Tx) BindAccount(board, name, authorID string) error {
	if authorID == "" || foldName(name) == "" {
		return nil
	}
	return tx.exec(`INSERT OR IGNORE INTO accounts (board, folded, name, author_id) VALUES (?, ?, ?, ?)`, board, foldName(name), name, authorID)
}

// AccountNames lists the names that belong to a forum id.
func (tx *Tx) AccountNames(board, authorID string) ([]string, error) {
	return all(tx, itself[string], `SELECT name FROM accounts WHERE board = ? AND author_id = ? ORDER BY folded`, board, authorID)
}

// Poster is an account that has written in a topic.
type Poster struct {
	// Name is the one on its latest post, and Last that post's position.
	Name     string
	AuthorID string
	Posts    int
	Last     int64
}

// Posters lists the accounts of a topic in the order of their latest posts. Guests are left out.
func (tx *Tx) Posters(episode int64) ([]Poster, error) {
	return all(tx, func(p *Poster) []any { return []any{&p.Name, &p.AuthorID, &p.Posts, &p.Last} },
		`SELECT author, author_id, count(*), max(position) AS last FROM posts
		WHERE episode = ? AND author_id != '' AND deleted = 0 GROUP BY author_id ORDER BY last`, episode)
}

// AccountID returns the forum id to which a name belongs, or "".
func (tx *Tx) AccountID(board, name string) (string, error) {
	return one(tx, itself[string], nil, `SELECT author_id FROM accounts WHERE board = ? AND folded = ?`, board, foldName(name))
}

// Account is a name and the forum id that it belongs to.
type Account struct{ Name, AuthorID string }

// Accounts lists the names known on a board.
func (tx *Tx) Accounts(board string) ([]Account, error) {
	return all(tx, func(a *Account) []any { return []any{&a.Name, &a.AuthorID} },
		`SELECT name, author_id FROM accounts WHERE board = ? ORDER BY folded`, board)
}
