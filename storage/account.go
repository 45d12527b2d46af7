package storage

// BindAccount gives a name to the forum id that is first seen with it, for good:
// whoever takes the name later does not get its characters. A guest has no id.
func (tx *Tx) BindAccount(board, name, authorID string) error {
	if authorID == "" || foldName(name) == "" {
		return nil
	}
	return tx.exec(`INSERT OR IGNORE INTO accounts (board, folded, name, author_id) VALUES (?, ?, ?, ?)`,
		board, foldName(name), name, authorID)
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

// Posters lists the accounts of an episode's story in the order of their latest posts. Guests are left out.
func (tx *Tx) Posters(episode int64) ([]Poster, error) {
	return all(tx, func(p *Poster) []any { return []any{&p.Name, &p.AuthorID, &p.Posts, &p.Last} },
		`SELECT author, author_id, count(*), max(position) AS last FROM posts
		WHERE episode = ? AND author_id != '' AND`+inStory+`GROUP BY author_id ORDER BY last`, episode)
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

// RebindAccounts gives each name to the id that bears it first in a topic whose posts were stored out of order.
// A name stays with an id that is known from elsewhere.
func (tx *Tx) RebindAccounts(board string, episode int64) error {
	bearers, err := all(tx, func(a *Account) []any { return []any{&a.Name, &a.AuthorID} },
		`SELECT author, author_id FROM posts WHERE episode = ? AND author_id != ''
		GROUP BY author, author_id ORDER BY min(position)`, episode)
	seen := map[string]bool{}
	for _, a := range bearers {
		folded := foldName(a.Name)
		if seen[folded] {
			continue
		}
		seen[folded] = true
		err := tx.exec(`UPDATE accounts SET name = ?1, author_id = ?2 WHERE board = ?3 AND folded = ?4 AND author_id != ?2
			AND ?5 = (SELECT max(p.episode) FROM posts p JOIN episodes e ON e.id = p.episode
				WHERE e.board = ?3 AND p.author_id = accounts.author_id HAVING count(DISTINCT p.episode) = 1)`,
			a.Name, a.AuthorID, board, folded, episode)
		if err != nil {
			return err
		}
	}
	return err
}
