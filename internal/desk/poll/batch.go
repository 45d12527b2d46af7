package poll

import (
	"context"
	"encoding/json"

	"arbiter/ingest"
	"arbiter/internal/game"
	"arbiter/internal/post"
	"arbiter/render"
	"arbiter/storage"
)

// batch is stored in one transaction, so that the cursor is never ahead of the posts.
type batch struct {
	sightings []ingest.Sighting
	deleted   []string
	cursor    ingest.Cursor
	topic     storage.Topic
	bookmark  storage.Bookmark
}

func (b batch) store(ctx context.Context, store *storage.Store, episode int64, names game.TagNames) (err error) {
	if b.bookmark.Cursor, err = json.Marshal(b.cursor); err != nil {
		return err
	}
	var versions, touched []*storage.Post
	for _, s := range b.sightings {
		p := &storage.Post{Post: s.Post, Episode: episode, Position: s.Position, Hash: s.Hash, Page: s.Page}
		if s.Change == ingest.Unchanged {
			touched = append(touched, p)
			continue
		}
		p.Declarations = countTags(p.Body, names)
		versions = append(versions, p)
	}
	return store.Write(ctx, func(tx *storage.Tx) error {
		if err := tx.SavePosts(versions); err != nil {
			return err
		}
		for _, p := range touched {
			if err := tx.TouchPost(p); err != nil {
				return err
			}
		}
		for _, id := range b.deleted {
			if err := tx.DeletePost(episode, id); err != nil {
				return err
			}
		}
		if err := b.bindAccounts(tx); err != nil {
			return err
		}
		if err := tx.SaveBookmark(episode, b.bookmark); err != nil {
			return err
		}
		return tx.SaveTopic(episode, b.topic)
	})
}

func (b batch) bindAccounts(tx *storage.Tx) error {
	bound := map[[2]string]bool{}
	for _, s := range b.sightings {
		account := [2]string{s.Post.Author, s.Post.AuthorID}
		if bound[account] {
			continue
		}
		bound[account] = true
		if err := tx.BindAccount(b.topic.Board, s.Post.Author, s.Post.AuthorID); err != nil {
			return err
		}
	}
	return nil
}

// countTags counts a post's declarations. One of Arbiter's own replies has none.
func countTags(body post.Node, names game.TagNames) int {
	tags := ingest.Tags(body, names)
	if len(tags) > 0 && len(render.FindMarks(body.OwnText())) > 0 {
		return 0
	}
	return len(tags)
}
