package watch

import (
	"context"
	"slices"

	"arbiter/ingest/forum"
	"arbiter/internal/desk/boards"
	"arbiter/internal/msg"
	"arbiter/internal/post"
)

// PostsAt returns the post that a link points at or, if the link does not tell, all those of its page.
func (s *Service) PostsAt(ctx context.Context, link string) ([]post.Post, error) {
	address, err := boards.CheckAddress(link)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, lookLimit)
	defer cancel()
	page, err := s.Boards.Read(ctx, address)
	if err != nil {
		return nil, err
	}
	if len(page.Posts) == 0 {
		return nil, msg.Err("sheets.not-a-post")
	}
	return linkedPosts(page, link), nil
}

func linkedPosts(page *forum.Page, link string) []post.Post {
	for _, id := range boards.PostsInLink(link) {
		if i := slices.IndexFunc(page.Posts, func(p post.Post) bool { return p.ID == id }); i >= 0 {
			return page.Posts[i : i+1]
		}
	}
	return page.Posts
}
