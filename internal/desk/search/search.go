// Package search finds stored posts by their words. It reads hidden text too, so it is for GMs.
package search

import (
	"cmp"
	"context"
	"slices"

	"arbiter/internal/msg"
	"arbiter/storage"
)

// DefaultLimit is how many posts a search returns unless told otherwise.
const DefaultLimit = 50

// Request is what a GM asks for.
type Request struct {
	Words string
	// Episode and Character, if set, narrow it. Character may also be a mask or an account.
	Episode   int64
	Character string
	Limit     int
	// Sees, if set, leaves out the episodes that it refuses.
	Sees func(episode int64) bool
}

func (r Request) covers(episode int64) bool {
	return episode == cmp.Or(r.Episode, episode) && (r.Sees == nil || r.Sees(episode))
}

// Hit is a post that was found.
type Hit struct {
	Post storage.Post
	// EpisodeTitle is followed by that of the post's topic, and Topic is its address, if that is not the episode's first.
	EpisodeTitle, Topic string
	Snippet             []Piece
}

// Service searches the posts of one database.
type Service struct{ Store *storage.Store }

// Find returns the posts that hold all the words, in any of their forms, the latest first.
func (s *Service) Find(ctx context.Context, request Request) ([]Hit, error) {
	terms := parse(request.Words)
	return storage.Get(ctx, s.Store, func(tx *storage.Tx) (hits []Hit, err error) {
		posts, err := request.posts(tx, terms)
		if err != nil {
			return nil, err
		}
		episodes := map[int64]storage.Episode{}
		for _, p := range posts {
			if episodes[p.Episode].ID == 0 {
				if episodes[p.Episode], err = tx.Episode(p.Episode); err != nil {
					return nil, err
				}
			}
			episode := episodes[p.Episode]
			hit := Hit{Post: p, EpisodeTitle: episode.Title, Snippet: snippet(p.Body.PlainText(), terms)}
			if topic := episode.TopicOf(p.ID); topic.Key != "" {
				hit.EpisodeTitle, hit.Topic = episode.Title+" › "+topic.Name(), topic.URL
			}
			hits = append(hits, hit)
		}
		return hits, nil
	})
}

// posts asks the index for stems, and checks in each post its episode, its character and the terms that stems do not settle.
func (r Request) posts(tx *storage.Tx, terms []term) (posts []storage.Post, err error) {
	query := storage.Query{Limit: cmp.Or(r.Limit, DefaultLimit)}
	var loose []term
	for _, t := range terms {
		query.Terms = append(query.Terms, t.spellings()...)
		if t.isLoose() {
			loose = append(loose, t)
		}
	}
	if r.Episode != 0 {
		if _, err := tx.Episode(r.Episode); err != nil {
			return nil, err
		}
		query.Writers = []storage.Writers{{Episode: r.Episode}}
	}
	var filter *characterFilter
	if r.Character != "" {
		if filter, err = newCharacterFilter(tx, r); err != nil {
			return nil, err
		}
		if filter.writers != nil {
			query.Writers = filter.writers
		}
	}
	query.Keep = func(p storage.Post) (keep bool, err error) {
		if keep = r.covers(p.Episode); keep && filter != nil {
			keep, err = filter.keeps(p)
		}
		return keep && (loose == nil || holdsAll(p.Body.PlainText(), loose)), err
	}
	posts, err = tx.Search(query)
	if err == nil && posts == nil && filter != nil && filter.writers == nil {
		return nil, msg.Err("search.no-character", "name", r.Character)
	}
	return posts, err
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
