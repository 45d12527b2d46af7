package moderate

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"sync"
	"time"

	"arbiter/internal/desk/access"
	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/roster"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
	"arbiter/storage"
)

// party lists the players of an episode.
type party struct {
	cast game.Cast
	// posters have written in the topic. absent are only named on a sheet.
	posters, absent []game.Author
	roles           access.Roles
	// postings reads the whole story, once and when first asked.
	postings func() ([]storage.Posting, error)
}

func partyOf(tx *storage.Tx, c storage.Campaign, e storage.Episode) (party, error) {
	authors := draft.AuthorsIn(tx, c, e)
	roles, rolesErr := authors.Roles()
	posters, err := authors.Players()
	t := party{cast: c.Sheets.WithLoans(tx.Now), posters: posters, roles: roles}
	t.postings = sync.OnceValues(func() ([]storage.Posting, error) { return tx.Postings(e.ID, math.MinInt64) })
	if err = errors.Join(rolesErr, err); err != nil {
		return t, err
	}
	slices.SortFunc(t.posters, func(a, b game.Author) int { return strings.Compare(a.Name, b.Name) })
	for _, actor := range c.Sheets.Actors {
		for _, account := range actor.AllPlayers() {
			author := named(account)
			id, err := tx.AccountID(e.Board, account) // known from a deleted post, or from another topic
			if err != nil {
				return t, err
			}
			if id != "" {
				author.Accounts = append(author.Accounts, draft.IDAccount(id))
			}
			if _, known := t.account(account); !known && !roles.IsGM(author) {
				t.absent = append(t.absent, author)
			}
		}
	}
	return t, nil
}

// accountOf is the name under which the log knows a player: the forum id, where there is one.
func accountOf(player game.Author) string {
	if len(player.Accounts) == 0 {
		return ""
	}
	return player.Accounts[len(player.Accounts)-1]
}

func (t party) all() []game.Author { return slices.Concat(t.posters, t.absent) }

func (t party) account(name string) (game.Author, bool) {
	for _, player := range t.all() {
		if player.Among([]string{name}) {
			return player, true
		}
	}
	return game.Author{}, false
}

// timesOf lists when a player has written in the story.
func (t party) timesOf(player game.Author) (times []time.Time, err error) {
	postings, err := t.postings()
	for _, p := range postings {
		if player.Among([]string{draft.IDAccount(p.AuthorID)}) {
			times = append(times, p.Written())
		}
	}
	return times, err
}

// find takes an account, or the name of a character that has one player.
func (t party) find(written string) (game.Author, error) {
	written = strings.TrimPrefix(strings.TrimSpace(written), "@")
	if player, ok := t.account(written); ok {
		return player, nil
	}
	if found := roster.Names(game.Cast{Actors: t.cast.Actors}).Find(written); len(found) == 1 {
		if players := t.cast.Actor(found[0]).Players; len(players) == 1 {
			if player, ok := t.account(players[0]); ok {
				return player, nil
			}
		}
	}
	known := names(t.all())
	if near := words.Nearest(written, known); near != "" {
		known = []string{near}
	}
	return game.Author{}, msg.Err("moderate.no-player", "name", written, "names", strings.Join(known, ", "))
}

// isPlaying reports whether the player has a living character. In a game with no sheets, everyone plays.
func isPlaying(player game.Author, state game.State) bool {
	actors := state.Present()
	return !slices.ContainsFunc(actors, func(a game.Actor) bool { return len(a.Players) > 0 }) ||
		slices.ContainsFunc(actors, func(a game.Actor) bool { return a.PlayedBy(player) && !a.Has("dead") })
}

func names(players []game.Author) []string {
	var all []string
	for _, player := range players {
		all = append(all, player.Name)
	}
	return all
}

// Players lists the names that the other calls take for a player: first those who have posted.
func (s *Service) Players(ctx context.Context, c storage.Campaign, e storage.Episode) ([]string, error) {
	return storage.Get(ctx, s.store, func(tx *storage.Tx) ([]string, error) {
		t, err := partyOf(tx, c, e)
		return names(t.all()), err
	})
}
