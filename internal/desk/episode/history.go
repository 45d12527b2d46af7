package episode

import (
	"context"
	"errors"
	"slices"

	"arbiter/internal/desk/draft"
	"arbiter/internal/game"
	"arbiter/internal/post"
	"arbiter/storage"
)

// PostsBefore returns the last so many posts before a position.
func (s *Service) PostsBefore(ctx context.Context, id, position int64, limit int) (storage.PostPage, error) {
	return storage.Get(ctx, s.Store, func(tx *storage.Tx) (storage.PostPage, error) { return tx.PageBefore(id, position, limit) })
}

// PostsAfter returns the first so many posts after a position.
func (s *Service) PostsAfter(ctx context.Context, id, position int64, limit int) (storage.PostPage, error) {
	return storage.Get(ctx, s.Store, func(tx *storage.Tx) (storage.PostPage, error) { return tx.PageAfter(id, position, limit) })
}

// PostsFrom returns so many posts, beginning with the one of this id.
func (s *Service) PostsFrom(ctx context.Context, id int64, postID string, limit int) (storage.PostPage, error) {
	return storage.Get(ctx, s.Store, func(tx *storage.Tx) (storage.PostPage, error) {
		p, err := tx.Post(id, postID)
		if err != nil {
			return storage.PostPage{}, err
		}
		return tx.PageAfter(id, p.Position-1, limit)
	})
}

// PostCounts counts the posts that have been read.
func (s *Service) PostCounts(ctx context.Context, id int64) (storage.PostCounts, error) {
	return storage.Get(ctx, s.Store, func(tx *storage.Tx) (storage.PostCounts, error) { return tx.PostCounts(id) })
}

// Rounds is a page of approved replies, the latest first.
type Rounds struct {
	Rounds []storage.Draft
	// Revoked holds the sources of the rulings that have been revoked since.
	Revoked map[string]bool
	// Older is the draft that the next page goes on from, or 0.
	Older int64
}

// Rounds returns so many of the replies before a draft, or the latest for 0.
func (s *Service) Rounds(ctx context.Context, id, before int64, limit int) (Rounds, error) {
	return storage.Get(ctx, s.Store, func(tx *storage.Tx) (page Rounds, err error) {
		heads, err := tx.Drafts(id, storage.DraftApproved, storage.DraftPosted)
		for _, head := range slices.Backward(heads) {
			if before != 0 && head.ID >= before {
				continue
			}
			if len(page.Rounds) == limit {
				page.Older = page.Rounds[limit-1].ID
				break
			}
			d, err := tx.Draft(head.ID)
			if err != nil {
				return page, err
			}
			page.Rounds = append(page.Rounds, d)
		}
		if err == nil {
			page.Revoked, err = draft.Revoked(tx, id, page.Rounds...)
		}
		return page, err
	})
}

// Ledger returns all that has changed an episode's state, oldest first.
func (s *Service) Ledger(ctx context.Context, id int64) ([]storage.LedgerEntry, error) {
	return storage.Get(ctx, s.Store, func(tx *storage.Tx) ([]storage.LedgerEntry, error) {
		if _, err := tx.Episode(id); err != nil {
			return nil, err
		}
		return tx.Ledger(id)
	})
}

// Player is an account that writes in an episode and is no GM, with the characters that it has on the campaign's sheets.
type Player struct {
	Account    string
	Characters []game.Actor
	// Acts is set if the open draft has an action of theirs.
	Acts bool
}

// Players lists those who have a character or a post in the open draft, or with no draft all.
func (s *Service) Players(ctx context.Context, id int64) ([]Player, error) {
	return storage.Get(ctx, s.Store, func(tx *storage.Tx) (players []Player, err error) {
		review, reviewErr := s.Drafts.ReviewIn(tx, id)
		posters, err := tx.Posters(id)
		if err = errors.Join(reviewErr, err); err != nil {
			return nil, err
		}
		authors := draft.AuthorsIn(tx, review.Campaign, review.Episode)
		for _, poster := range posters {
			author, err := authors.Of(poster.Name, poster.AuthorID)
			if err != nil {
				return nil, err
			}
			isAnothers := func(a game.Actor) bool { return !a.PlayedBy(author) }
			p := Player{
				Account:    draft.AccountOf(post.Post{Author: poster.Name, AuthorID: poster.AuthorID}),
				Characters: slices.DeleteFunc(slices.Clone(review.Campaign.Sheets.Actors), isAnothers),
				Acts:       slices.ContainsFunc(review.Work.Entries, func(e storage.Entry) bool { return author.Among(e.Author.Accounts) }),
			}
			wrote := slices.ContainsFunc(review.Work.Posts, func(p storage.RoundPost) bool { return p.AuthorID == poster.AuthorID })
			if !author.GM && (wrote || len(p.Characters) > 0 || review.ID == 0) {
				players = append(players, p)
			}
		}
		return players, nil
	})
}
