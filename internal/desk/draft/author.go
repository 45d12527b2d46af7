package draft

import (
	"strings"

	"arbiter/internal/game"
	"arbiter/storage"
)

// AuthorOf says who wrote under a name and a forum id. Besides its names, an
// account answers to "#" and its id, and a tripcode to itself.
func AuthorOf(tx *storage.Tx, c storage.Campaign, e storage.Episode, name, authorID string) (game.Author, error) {
	author := game.Author{Name: name}
	if authorID == "" {
		return author, nil
	}
	if strings.HasPrefix(authorID, "!") {
		// Anyone can type the name beside a tripcode.
		author.Accounts = []string{authorID}
	} else {
		names, err := tx.AccountNames(e.Board, authorID)
		if err != nil {
			return author, err
		}
		for _, name := range names {
			// A name must not pass for another account's id.
			if !strings.HasPrefix(name, "#") {
				author.Accounts = append(author.Accounts, name)
			}
		}
		author.Accounts = append(author.Accounts, "#"+authorID)
	}
	author.GM = author.Among(c.Settings.GMs) || author.Among(e.Settings.GMs)
	return author, nil
}

func (r *round) author(name, authorID string) (author game.Author, err error) {
	author, known := r.authors[authorID]
	if !known {
		author, err = AuthorOf(r.tx, r.campaign, r.episode, name, authorID)
		r.authors[authorID] = author
	}
	author.Name = name
	return author, err
}
