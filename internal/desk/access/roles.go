package access

import (
	"slices"
	"strings"

	"arbiter/internal/game"
	"arbiter/storage"
)

// Roles say who runs an episode.
type Roles struct {
	// GMs are forum accounts: the campaign's, the episode's and those of the desk's logins, less the Playing.
	GMs []string
	// Playing are the accounts that only play here, each under all its names, with the others of the same login.
	Playing []string
	// Logins are those that may see the episode at the desk.
	Logins []storage.Login
}

// IsGM reports whether a post's author is a GM of the episode.
func (r Roles) IsGM(author game.Author) bool { return author.Among(r.GMs) && !author.Among(r.Playing) }

// HasPlayer reports whether somebody but a GM plays an actor.
func (r Roles) HasPlayer(a game.Actor) bool {
	isPlayer := func(account string) bool { return !r.IsGM(game.Author{Accounts: []string{account}}) }
	return a.Kind != game.NPC && slices.ContainsFunc(a.Players, isPlayer)
}

// RolesOf returns an episode's roles. For the zero episode they are those of the campaign as a whole.
func RolesOf(tx *storage.Tx, c storage.Campaign, e storage.Episode) (Roles, error) {
	logins, err := tx.Logins()
	if err != nil {
		return Roles{}, err
	}
	return rolesAmong(tx, logins, c, e)
}

// Played is an episode in which a GM plays.
type Played struct {
	storage.Episode
	// Playing and Logins are as in its Roles.
	Playing []string
	Logins  []storage.Login
}

// PlayedEpisodes lists the episodes in which a GM plays, with those in the bin. It is given the desk's logins.
func PlayedEpisodes(tx *storage.Tx, logins []storage.Login) (played []Played, err error) {
	episodes, err := tx.EpisodesWithPlayingGMs()
	for _, e := range episodes {
		roles, err := rolesAmong(tx, logins, storage.Campaign{ID: e.Campaign}, e)
		if err != nil {
			return nil, err
		}
		played = append(played, Played{e, roles.Playing, roles.Logins})
	}
	return played, err
}

func rolesAmong(tx *storage.Tx, logins []storage.Login, c storage.Campaign, e storage.Episode) (r Roles, err error) {
	if r.Playing, err = otherNames(tx, e.Board, e.Settings.Playing); err != nil {
		return r, err
	}
	marked := game.Author{Accounts: r.Playing}
	gms := slices.Concat(c.Settings.GMs, e.Settings.GMs)
	for _, l := range logins {
		switch {
		// A login's name can bar it, but makes nobody a GM: anyone can register such a name.
		case marked.Among(l.Accounts), marked.Among([]string{l.Name}):
			r.Playing = append(append(r.Playing, l.Name), l.Accounts...)
		case l.Runs(c.ID):
			r.Logins, gms = append(r.Logins, l), append(gms, l.Accounts...)
		}
	}
	for _, gm := range gms {
		if account := (game.Author{Accounts: []string{gm}}); !account.Among(r.Playing) && !account.Among(r.GMs) {
			r.GMs = append(r.GMs, gm)
		}
	}
	return r, nil
}

// otherNames adds to accounts their ids and the other names that they have had on a board.
func otherNames(tx *storage.Tx, board string, accounts []string) ([]string, error) {
	known := slices.Clone(accounts)
	for _, account := range accounts {
		id, isID := strings.CutPrefix(account, "#")
		if !isID {
			var err error
			if id, err = tx.AccountID(board, account); err != nil {
				return nil, err
			}
		}
		if id == "" {
			continue
		}
		names, err := tx.AccountNames(board, id)
		if err != nil {
			return nil, err
		}
		known = append(append(known, names...), "#"+id)
	}
	return known, nil
}
