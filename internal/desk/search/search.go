// Package search finds stored posts by their words. It reads hidden text too, so it is for GMs.
package search

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/roster"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// DefaultLimit is how many posts a search returns unless told otherwise.
const DefaultLimit = 50

// Request is what a GM asks for.
type Request struct {
	Words string
	// Episode and Character, if set, narrow it. Character may also be an account.
	Episode   int64
	Character string
	Limit     int
}

// Hit is a post that was found.
type Hit struct {
	Post         storage.Post
	EpisodeTitle string
	Snippet      []Piece
}

// Find returns the posts that hold all the words, in any of their forms, the latest first.
func Find(ctx context.Context, store *storage.Store, request Request) ([]Hit, error) {
	terms := parse(request.Words)
	query := storage.Query{Limit: cmp.Or(request.Limit, DefaultLimit)}
	var loose []term
	for _, t := range terms {
		query.Terms = append(query.Terms, t.spellings()...)
		if t.isLoose() {
			loose = append(loose, t)
		}
	}
	query.Keep = func(p storage.Post) (bool, error) { return loose == nil || holdsAll(p.Body.PlainText(), loose), nil }
	return storage.Get(ctx, store, func(tx *storage.Tx) (hits []Hit, err error) {
		if query.Writers, err = request.writers(tx); err != nil {
			return nil, err
		}
		posts, err := tx.Search(query)
		if err != nil {
			return nil, err
		}
		for _, p := range posts {
			episode, err := tx.Episode(p.Episode)
			if err != nil {
				return nil, err
			}
			hits = append(hits, Hit{Post: p, EpisodeTitle: episode.Title, Snippet: snippet(p.Body.PlainText(), terms)})
		}
		return hits, nil
	})
}

func (r Request) writers(tx *storage.Tx) (writers []storage.Writers, err error) {
	if r.Episode != 0 {
		if _, err := tx.Episode(r.Episode); err != nil || r.Character == "" {
			return []storage.Writers{{Episode: r.Episode}}, err
		}
	}
	if r.Character == "" {
		return nil, nil
	}
	campaigns, err := tx.Campaigns()
	if err != nil {
		return nil, err
	}
	for _, campaign := range campaigns {
		episodes, err := tx.Episodes(campaign.ID)
		if err != nil {
			return nil, err
		}
		accounts := accountsOf(campaign.Sheets, r.Character)
		for _, e := range episodes {
			ids, err := accountIDs(tx, e.Board, accounts)
			if err != nil {
				return nil, err
			}
			if ids != nil && e.ID == cmp.Or(r.Episode, e.ID) {
				writers = append(writers, storage.Writers{Episode: e.ID, AuthorIDs: ids})
			}
		}
	}
	if writers == nil {
		return nil, msg.Err("search.no-character", "name", r.Character)
	}
	return writers, nil
}

// accountsOf returns the accounts that play a character, or failing that the name itself.
func accountsOf(cast game.Cast, name string) (accounts []string) {
	for _, found := range roster.Names(game.Cast{Actors: cast.Actors}).Find(name) {
		accounts = append(accounts, cast.Actor(found).Players...)
	}
	if accounts == nil {
		return []string{name}
	}
	return accounts
}

func accountIDs(tx *storage.Tx, board string, accounts []string) (ids []string, err error) {
	for _, account := range accounts {
		id, given := strings.CutPrefix(account, "#")
		if !given && !draft.IsTripcode(account) {
			if id, err = tx.AccountID(board, account); err != nil {
				return nil, err
			}
		}
		if id != "" {
			ids = append(ids, id)
		}
	}
	return ids, nil
}

// Service searches the posts of one database.
type Service struct{ Store *storage.Store }

// Find returns the posts that answer a request.
func (s *Service) Find(ctx context.Context, request Request) ([]Hit, error) {
	return Find(ctx, s.Store, request)
}

// Filters are what a search can be narrowed to.
type Filters struct {
	Campaigns  []Group
	Characters []string
}

// Group is a campaign's episodes.
type Group struct {
	Name     string
	Episodes []storage.Episode
}

// Filters lists the episodes, and the characters that somebody plays.
func (s *Service) Filters(ctx context.Context) (Filters, error) {
	return storage.Get(ctx, s.Store, func(tx *storage.Tx) (f Filters, err error) {
		campaigns, err := tx.Campaigns()
		for _, c := range campaigns {
			episodes, err := tx.Episodes(c.ID)
			if err != nil {
				return f, err
			}
			f.Campaigns = append(f.Campaigns, Group{c.Name, episodes})
			for _, actor := range c.Sheets.Actors {
				if len(actor.Players) > 0 && !slices.Contains(f.Characters, actor.Name) {
					f.Characters = append(f.Characters, actor.Name)
				}
			}
		}
		return f, err
	})
}
