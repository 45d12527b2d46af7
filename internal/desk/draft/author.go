package draft

import (
	"slices"
	"strings"
	"sync"

	"arbiter/internal/desk/access"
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

// Authors tells who writes in an episode. It reads the roles, and each account's names, once and when first asked.
type Authors struct {
	Roles func() (access.Roles, error)

	tx      *storage.Tx
	episode int64
	board   string
	byID    map[string]game.Author
}

// AuthorsIn returns an episode's authors, which are good for as long as the transaction.
func AuthorsIn(tx *storage.Tx, c storage.Campaign, e storage.Episode) *Authors {
	roles := sync.OnceValues(func() (access.Roles, error) { return access.RolesOf(tx, c, e) })
	return &Authors{Roles: roles, tx: tx, episode: e.ID, board: e.Board, byID: map[string]game.Author{}}
}

// Of says who wrote under a name and a forum id.
func (a *Authors) Of(name, authorID string) (author game.Author, err error) {
	author, known := a.byID[authorID]
	if !known && authorID != "" {
		if author, err = a.read(authorID); err != nil {
			return author, err
		}
		a.byID[authorID] = author
	}
	author.Name = name
	return author, nil
}

func (a *Authors) read(authorID string) (author game.Author, err error) {
	if !IsTripcode(authorID) { // anyone can type the name beside one
		if author.Accounts, err = a.tx.AccountNames(a.board, authorID); err != nil {
			return author, err
		}
	}
	passesForID := func(name string) bool { return strings.HasPrefix(name, "#") }
	author.Accounts = slices.Clip(append(slices.DeleteFunc(author.Accounts, passesForID), IDAccount(authorID)))
	roles, err := a.Roles()
	author.GM = roles.IsGM(author)
	return author, err
}

// Posters lists those who have written in the story, in the order of their latest posts.
func (a *Authors) Posters() ([]game.Author, error) {
	posters, err := a.tx.Posters(a.episode)
	authors := make([]game.Author, len(posters))
	for i := 0; i < len(posters) && err == nil; i++ {
		authors[i], err = a.Of(posters[i].Name, posters[i].AuthorID)
	}
	return authors, err
}

// Players is Posters without the GMs.
func (a *Authors) Players() ([]game.Author, error) {
	posters, err := a.Posters()
	return slices.DeleteFunc(posters, func(poster game.Author) bool { return poster.GM }), err
}

// misspeltGMs tells of each GM's name that fits no poster, but would if it were
// spelt a little otherwise. It grants nothing: anyone can register such a name.
func (r *round) misspeltGMs(posters []storage.Poster) (hints []error, err error) {
	loosely := func(name string) string { return strings.Join(words.Split(words.Fold(name)), "") }
	roles, err := r.authors.Roles()
	if err != nil {
		return nil, err
	}
	for _, gm := range roles.GMs {
		var hint error
		for _, poster := range posters {
			author, err := r.authors.Of(poster.Name, poster.AuthorID)
			if err != nil {
				return nil, err
			}
			if author.Among([]string{gm}) {
				hint = nil
				break
			}
			hasRole, name := author.GM || author.Among(roles.Playing), loosely(poster.Name)
			if !hasRole && name != "" && name == loosely(gm) {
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
