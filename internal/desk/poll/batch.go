package poll

import (
	"context"
	"encoding/json"
	"slices"

	"arbiter/ingest"
	"arbiter/internal/game"
	"arbiter/internal/post"
	"arbiter/internal/stamp"
	"arbiter/storage"
)

// batch is stored in one transaction, so that the cursor is never ahead of the posts.
type batch struct {
	// versions are new or rewritten posts; touched have the same words as before.
	versions, touched []*storage.Post
	deleted           []string
	place             place
	topic             storage.EpisodeTopic
	bookmark          storage.Bookmark
	// endsHistory is set on the batch that completes a topic whose end was read first.
	endsHistory bool
}

// add does all that can be done for a post outside the transaction.
func (b *batch) add(s ingest.Sighting, names game.TagNames) {
	p := &storage.Post{Post: s.Post, Episode: b.topic.Episode, Topic: b.topic.Key, Position: s.Position, Hash: s.Hash, Page: s.Page}
	p.ID = b.topic.PostID(p.ID)
	if s.Change == ingest.Unchanged {
		b.touched = append(b.touched, p)
		return
	}
	p.Declarations = countTags(p.Body, names, b.topic.Role)
	p.Stem()
	b.versions = append(b.versions, p)
}

func (b batch) store(ctx context.Context, store *storage.Store) (err error) {
	if b.bookmark.Cursor, err = json.Marshal(b.place); err != nil {
		return err
	}
	return store.Write(ctx, func(tx *storage.Tx) error {
		if err := tx.SavePosts(b.versions...); err != nil {
			return err
		}
		for _, p := range b.touched {
			if err := tx.TouchPost(p); err != nil {
				return err
			}
		}
		for _, id := range b.deleted {
			if err := tx.DeletePost(b.topic.Episode, b.topic.PostID(id)); err != nil {
				return err
			}
		}
		if err := b.bindAccounts(tx); err != nil {
			return err
		}
		if b.endsHistory {
			if err := tx.RebindAccounts(b.topic.Board, b.topic.Episode); err != nil {
				return err
			}
		}
		return tx.SaveReading(b.topic, b.bookmark)
	})
}

func (b batch) bindAccounts(tx *storage.Tx) error {
	bound := map[[2]string]bool{}
	for _, p := range slices.Concat(b.versions, b.touched) {
		account := [2]string{p.Author, p.AuthorID}
		if bound[account] {
			continue
		}
		bound[account] = true
		if err := tx.BindAccount(b.topic.Board, p.Author, p.AuthorID); err != nil {
			return err
		}
	}
	return nil
}

// countTags counts a post's declarations. One of Arbiter's own replies has none, and a dice topic holds no replies.
func countTags(body post.Node, names game.TagNames, role storage.Role) int {
	tags := ingest.Tags(body, names)
	if len(tags) > 0 && role != storage.Dice && len(stamp.Marks(body.OwnText())) > 0 {
		return 0
	}
	return len(tags)
}
