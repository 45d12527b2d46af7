package draft

import (
	"strings"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/post"
	"arbiter/internal/words"
	"arbiter/storage"
)

// IDAccount is the account that a forum id answers to whatever its names: "#" and the id, or a tripcode itself.
func IDAccount(authorID string) string {
	if IsTripcode(authorID) {
		return authorID
	}
	return "#" + authorID
}

// IsTripcode tells an imageboard's tripcode from a member's id.
func IsTripcode(authorID string) bool { return strings.HasPrefix(authorID, "!") }

// AuthorOf says who wrote under a name and a forum id.
func AuthorOf(tx *storage.Tx, c storage.Campaign, e storage.Episode, name, authorID string) (game.Author, error) {
	author := game.Author{Name: name}
	if authorID == "" {
		return author, nil
	}
	if !IsTripcode(authorID) { // anyone can type the name beside one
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
	}
	author.Accounts = append(author.Accounts, IDAccount(authorID))
	roles, err := tx.Roles(c, e)
	author.GM = roles.IsGM(author)
	return author, err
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

// misspeltGMs tells of each GM's name that fits no poster, but would if it were
// spelt a little otherwise. It grants nothing: anyone can register such a name.
func (r *round) misspeltGMs(posters []storage.Poster) (hints []error, err error) {
	loosely := func(name string) string { return strings.Join(words.Split(words.Fold(name)), "") }
	roles, err := r.tx.Roles(r.campaign, r.episode)
	if err != nil {
		return nil, err
	}
	for _, gm := range roles.GMs {
		var hint error
		for _, poster := range posters {
			author, err := r.author(poster.Name, poster.AuthorID)
			if err != nil {
				return nil, err
			}
			if author.Among([]string{gm}) {
				hint = nil
				break
			}
			if name := loosely(poster.Name); !author.GM && !author.Among(roles.Playing) && name != "" && name == loosely(gm) {
				hint = msg.Err("draft.misspelt-gm", "gm", gm, "account", poster.Name, "id", poster.AuthorID, "campaign", r.campaign.Name)
			}
		}
		if hint != nil {
			hints = append(hints, hint)
		}
	}
	return hints, nil
}

// AccountOf is what a sheet or a list of GMs calls a post's author. It is empty for a guest.
func AccountOf(p post.Post) string {
	switch {
	case p.AuthorID == "", IsTripcode(p.AuthorID):
		return p.AuthorID
	case strings.HasPrefix(p.Author, "#"), strings.Contains(p.Author, ","):
		return IDAccount(p.AuthorID) // such a name would be read as an id, or as two names
	}
	return p.Author
}
