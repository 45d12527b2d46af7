package ingest

import (
	"cmp"
	"context"
	"slices"

	"arbiter/ingest/forum"
	"arbiter/internal/msg"
	"arbiter/internal/post"
)

// page is a page of the topic that is being walked.
type page struct {
	*forum.Page
	address string
	// posts are its own: each once, without an opening post that heads every page. There is at least one.
	posts []post.Post
	// opens is set on the topic's first page.
	opens bool
	// turn orders the requests of a walk.
	turn int
}

// findStart finds the first page of a topic that has not been read, from any of its pages.
func (w *walker) findStart(ctx context.Context) error {
	visited := map[string]bool{}
	for address := w.URL; !visited[address]; {
		visited[address] = true
		f := w.pages.get(ctx, address)
		switch {
		case f.failed():
			return f.err
		case f.page.IsSection:
			w.furthest = f.page
			return msg.Err("poll.is-section", "url", address)
		case f.page.Canonical != "" || f.page.Prev == "":
			w.Cursor.Start = cmp.Or(f.page.Canonical, address)
			return nil
		}
		address = f.page.Prev
	}
	return msg.Err("poll.circle", "url", w.URL)
}

// read returns a page of the topic. With forum.ErrNoPage may come the page that was served in its place.
func (w *walker) read(ctx context.Context, address string) (*page, error) {
	f := w.pages.get(ctx, address)
	if f.failed() {
		return nil, f.err
	}
	p := &page{Page: f.page, address: address, turn: f.turn}
	if f.err != nil {
		p.address = p.URL
	}
	c := &w.Cursor
	switch {
	case p.IsSection || c.TopicID != "" && p.ID != "" && p.ID != c.TopicID:
		return nil, msg.Err("poll.other-topic", "url", address, "title", p.Title)
	case len(p.Posts) == 0:
		return nil, msg.Err("poll.no-posts", "url", address)
	}
	c.TopicID = cmp.Or(c.TopicID, p.ID)
	// A page that tells no number and links to no earlier one may still be a later page.
	p.opens = p.Prev == "" && (p.address == c.Start || p.URL == c.Start || p.Number <= 1 && p.URL == p.Canonical)
	if p.opens {
		c.Opening = p.Posts[0].ID
	} else if address == c.Start && f.err == nil {
		return nil, msg.Err("poll.circle", "url", address)
	} else if err := w.checkOpening(ctx, p); err != nil {
		return nil, err
	}

	p.posts = ownPosts(p, c.Opening)
	if p.Next != "" {
		w.pageSize = max(w.pageSize, len(p.posts))
	}
	return p, f.err
}

func ownPosts(p *page, opening string) []post.Post {
	seen := make(map[string]bool, len(p.Posts))
	seen[opening] = !p.opens && len(p.Posts) > 1
	own := make([]post.Post, 0, len(p.Posts))
	for _, current := range p.Posts {
		if !seen[current.ID] {
			seen[current.ID] = true
			own = append(own, current)
		}
	}
	if len(own) == 0 {
		return p.Posts[:1]
	}
	return own
}

// checkOpening rereads the first page if a later one begins with one of the
// topic's earliest posts: the opening post was deleted, and another now heads
// every page. All between that one and the rest would seem to be missing.
func (w *walker) checkOpening(ctx context.Context, p *page) error {
	head := p.Posts[0].ID
	if head == w.Cursor.Opening {
		return nil
	}
	if known, err := w.Memory.Find(ctx, []string{head}); err != nil || len(known) == 0 {
		return err
	}
	earliest, err := w.Memory.Between(ctx, beforeAll, afterAll, len(p.Posts)-1)
	if err != nil || !slices.ContainsFunc(earliest, func(k Known) bool { return k.ID == head }) {
		return err
	}
	w.pages.forget(w.Cursor.Start)
	_, err = w.read(ctx, w.Cursor.Start)
	return err
}
