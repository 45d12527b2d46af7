package storage

import (
	"encoding/hex"
	"errors"
	"strconv"
	"strings"

	"arbiter/internal/words"
)

// Stem makes the post's entry in the search index. Saving does it if need be;
// calling it first keeps the work out of the transaction.
func (p *Post) Stem() { p.stems = words.Stems(p.Body.PlainText()) }

// index puts saved posts in the search index, in place of their earlier versions.
func (tx *Tx) index(posts []*Post) error {
	insert, err := tx.sql.PrepareContext(tx.ctx, `INSERT OR REPLACE INTO post_words (rowid, stems, scope) VALUES (?, ?, ?)`)
	if err != nil {
		return err
	}
	defer func() { _ = insert.Close() }() // as the end of the transaction would
	for _, p := range posts {
		if p.stems == "" {
			p.Stem()
		}
		if _, err := insert.ExecContext(tx.ctx, p.Row, p.stems, episodeToken(p.Episode)+" "+authorToken(p.AuthorID)); err != nil {
			return err
		}
	}
	return nil
}

func episodeToken(id int64) string { return "e" + strconv.FormatInt(id, 10) }

func authorToken(id string) string { return "a" + hex.EncodeToString([]byte(id)) }

// Query finds the posts that meet every one of its terms.
type Query struct {
	// Terms holds, for each, the phrases of stems that meet it.
	Terms [][]string
	// Writers, unless empty, limits it to any of them.
	Writers []Writers
	// Keep, if set, has the last word on each post. One that it refuses does not count towards Limit.
	Keep  func(Post) (bool, error)
	Limit int
}

// Writers are the accounts with these ids, or with none everybody, in an episode.
type Writers struct {
	Episode   int64
	AuthorIDs []string
}

// Search returns the posts found, the latest stored first. Deleted ones are left out.
func (tx *Tx) Search(q Query) (found []Post, err error) {
	if len(q.Terms) == 0 || q.Limit == 0 {
		return nil, nil
	}
	visit := func(p Post) error {
		if q.Keep != nil {
			if keep, err := q.Keep(p); !keep || err != nil {
				return err
			}
		}
		if found = append(found, p); len(found) == q.Limit {
			return errEnough
		}
		return nil
	}
	err = each(tx, postColumns, visit, `SELECT `+postFields+` FROM post_words w CROSS JOIN posts p ON p.id = w.rowid
		CROSS JOIN post_versions v ON v.post = p.id AND v.version = p.version
		WHERE post_words MATCH ? AND p.deleted = 0 AND p.role != 'aside'
		AND p.episode NOT IN (`+removedEpisodes+`) ORDER BY w.rowid DESC`, q.match())
	if errors.Is(err, errEnough) {
		return found, nil
	}
	return found, err
}

var errEnough = errors.New("enough posts")

func (q Query) match() string {
	var required []string
	for _, phrases := range q.Terms {
		required = append(required, "stems:"+anyOf(phrases, quoted))
	}
	if len(q.Writers) > 0 {
		required = append(required, "scope:"+anyOf(q.Writers, func(w Writers) string {
			if len(w.AuthorIDs) == 0 {
				return episodeToken(w.Episode)
			}
			return "(" + episodeToken(w.Episode) + " AND " + anyOf(w.AuthorIDs, authorToken) + ")"
		}))
	}
	return strings.Join(required, " AND ")
}

func anyOf[T any](list []T, write func(T) string) string {
	written := make([]string, len(list))
	for i, element := range list {
		written[i] = write(element)
	}
	return "(" + strings.Join(written, " OR ") + ")"
}

// quoted keeps a phrase from being read as query syntax.
func quoted(phrase string) string { return `"` + strings.ReplaceAll(phrase, `"`, `""`) + `"` }
