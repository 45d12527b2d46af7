package storage

import (
	"slices"
	"strings"

	"arbiter/internal/game"
)

// Roles say who runs an episode.
type Roles struct {
	// GMs are forum accounts: the campaign's, the episode's and those of the desk's logins, less the Playing.
	GMs []string
	// Playing are the accounts that only play here, each under all its names, with the others of the same login.
	Playing []string
	// Logins are those that may see the episode at the desk.
	Logins []Login
}

// IsGM reports whether a post's author is a GM of the episode.
func (r Roles) IsGM(author game.Author) bool { return author.Among(r.GMs) && !author.Among(r.Playing) }

// HasPlayer reports whether somebody but a GM plays an actor.
func (r Roles) HasPlayer(a game.Actor) bool {
	isPlayer := func(account string) bool { return !r.IsGM(game.Author{Accounts: []string{account}}) }
	return a.Kind != game.NPC && slices.ContainsFunc(a.Players, isPlayer)
}

// Roles returns an episode's roles. For the zero episode they are those of the campaign as a whole.
func (tx *Tx) Roles(c Campaign, e Episode) (Roles, error) {
	logins, err := tx.Logins()
	if err != nil {
		return Roles{}, err
	}
	var r Roles
	if r.Playing, err = tx.otherNames(e.Board, e.Settings.Playing); err != nil {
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
func (tx *Tx) otherNames(board string, accounts []string) ([]string, error) {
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

// EpisodesWithPlayingGMs lists the episodes in which a GM plays, with those in the bin.
func (tx *Tx) EpisodesWithPlayingGMs() ([]Episode, error) {
	return all(tx, episodeColumns, selectEpisodes+`WHERE settings ->> '$.playing' IS NOT NULL ORDER BY id`)
}

// EpisodesEverAt lists the episodes, in the bin too, that have or had a topic at an address. A dice topic counts only if asked for.
func (tx *Tx) EpisodesEverAt(url string, withDice bool) ([]int64, error) {
	return all(tx, itself[int64], `SELECT episode FROM addresses WHERE url = ? AND (? OR role != 'dice')`, url, withDice)
}

// EpisodeCampaigns maps the id of every episode, in the bin too, to that of its campaign.
func (tx *Tx) EpisodeCampaigns() (map[int64]int64, error) {
	campaigns := map[int64]int64{}
	err := each(tx, func(ids *[2]int64) []any { return []any{&ids[0], &ids[1]} }, func(ids [2]int64) error {
		campaigns[ids[0]] = ids[1]
		return nil
	}, `SELECT id, campaign FROM episodes`)
	return campaigns, err
}
