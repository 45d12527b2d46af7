package ingest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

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

// read returns a page of the topic. With forum.ErrNoPage may come the page that was served in its place.
func (w *walker) read(ctx context.Context, address string) (*page, error) {
	f := w.pages.get(ctx, address)
	if f.err != nil && (f.page == nil || !errors.Is(f.err, forum.ErrNoPage)) {
		return nil, f.err
	}
	p := &page{Page: f.page, address: address, turn: f.turn}
	if f.err != nil {
		p.address = p.URL
	}
	c := &w.Cursor
	switch {
	case p.IsSection && c.Start == "":
		w.furthest = p.Page
		return nil, msg.Err("poll.is-section", "url", address)
	case p.IsSection || c.TopicID != "" && p.ID != "" && p.ID != c.TopicID:
		return nil, msg.Err("poll.other-topic", "url", address, "title", p.Title)
	case len(p.Posts) == 0:
		return nil, msg.Err("poll.no-posts", "url", address)
	}
	c.Start, c.TopicID = cmp.Or(c.Start, p.Canonical, address), cmp.Or(c.TopicID, p.ID)
	// A page that tells no number and links to no earlier one may still be a later page.
	p.opens = p.Number <= 1 && p.Prev == "" && (address == c.Start || p.URL == c.Start || p.URL == p.Canonical)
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

// A walk remembers its latest pages, and in a long read asks for a few before
// it needs them, so that one is fetched while another is parsed.
const (
	cachedPages = 8
	pagesAhead  = 2
)

type fetch struct {
	address string
	turn    int
	done    chan struct{}
	page    *forum.Page
	err     error
}

type pageCache struct {
	reader  Reader
	fetches []*fetch
	turns   int
	running sync.WaitGroup
}

func (c *pageCache) get(ctx context.Context, address string) *fetch {
	f := c.start(ctx, address)
	<-f.done
	return f
}

func (c *pageCache) start(ctx context.Context, address string) *fetch {
	if i := slices.IndexFunc(c.fetches, func(f *fetch) bool { return f.address == address }); i >= 0 {
		return c.fetches[i]
	}
	c.turns++
	f := &fetch{address: address, turn: c.turns, done: make(chan struct{})}
	if c.fetches = append(c.fetches, f); len(c.fetches) > cachedPages {
		c.fetches = slices.Delete(c.fetches, 0, 1)
	}
	c.running.Go(func() {
		defer close(f.done)
		defer func() { // no caller can recover for this goroutine
			if cause := recover(); cause != nil {
				f.page, f.err = nil, msg.Err("poll.crashed", "url", address, "cause", fmt.Sprint(cause))
			}
		}()
		f.page, f.err = c.reader.Read(ctx, address)
	})
	return f
}

// readAhead leaves the last pages to be read in their order: they are the ones that change.
func (c *pageCache) readAhead(ctx context.Context, p *forum.Page) {
	if p.Count-p.Number <= cachedPages || p.PageURL(p.Number+1) != p.Next {
		return
	}
	for n := 1; n <= pagesAhead; n++ {
		c.start(ctx, p.PageURL(p.Number+n))
	}
}

func (c *pageCache) forget(address string) {
	c.fetches = slices.DeleteFunc(c.fetches, func(f *fetch) bool { return f.address == address })
}

func (c *pageCache) wait() { c.running.Wait() }
