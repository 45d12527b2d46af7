package ingest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"arbiter/ingest/forum"
	"arbiter/internal/msg"
)

// A walk remembers its latest pages, and in a long read asks for a few before
// it needs them, so that one is fetched while another is parsed.
const (
	cachedPages = 8
	pagesAhead  = 2
)

type pageFetch struct {
	address string
	turn    int
	done    chan struct{}
	page    *forum.Page
	err     error
}

// failed reports that there is no page, not even one served in place of the one asked for.
func (f *pageFetch) failed() bool {
	return f.err != nil && (f.page == nil || !errors.Is(f.err, forum.ErrNoPage))
}

type pageCache struct {
	reader  Reader
	fetches []*pageFetch
	// extra is how many pages it holds beyond cachedPages.
	extra   int
	turns   int
	running sync.WaitGroup
}

func (c *pageCache) get(ctx context.Context, address string) *pageFetch {
	f := c.start(ctx, address)
	<-f.done
	return f
}

func (c *pageCache) start(ctx context.Context, address string) *pageFetch {
	if i := slices.IndexFunc(c.fetches, func(f *pageFetch) bool { return f.address == address }); i >= 0 {
		return c.fetches[i]
	}
	c.turns++
	f := &pageFetch{address: address, turn: c.turns, done: make(chan struct{})}
	c.fetches = append(c.fetches, f)
	if len(c.fetches) > cachedPages+c.extra {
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
	c.fetches = slices.DeleteFunc(c.fetches, func(f *pageFetch) bool { return f.address == address })
}

func (c *pageCache) forgetAll() { c.fetches, c.extra = nil, 0 }

func (c *pageCache) wait() { c.running.Wait() }
