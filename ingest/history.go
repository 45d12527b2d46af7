package ingest

import (
	"context"
	"errors"
	"slices"

	"arbiter/ingest/forum"
	"arbiter/internal/post"
)

// History is where the reading of a topic's past stands, when its end, the tail, was read first.
type History struct {
	// Before is the id of the tail's first post, and Until a position between the history and the tail.
	Before string `json:"before,omitempty"`
	Until  int64  `json:"until,omitempty"`
	// Page is the furthest page of the history that has been read, and Top the position of its first post.
	Page string `json:"page,omitempty"`
	Top  int64  `json:"top,omitempty"`
	// Repeats counts the readings that were spoilt by a deletion.
	Repeats int `json:"repeats,omitempty"`
}

// Loading reports whether there is history yet to read.
func (h History) Loading() bool { return h.Before != "" }

const (
	// tailStart leaves room for sixteen million posts before a tail.
	tailStart int64 = positionStep << 24
	// shortRead is as many pages as are simply read in order.
	shortRead = 5
	// maxTailPages bounds the search for the post at which play begins, and maxHops that for the last page.
	maxTailPages = 30
	maxHops      = 3
	maxRepeats   = 2
)

// leap moves the cursor of a long first read to the tail, and leaves the pages before it as history.
func (w *walker) leap(ctx context.Context) error {
	if w.BeginsAt == nil || w.Full || w.Cursor.Whole || w.Cursor.InOrder || w.Cursor.History.Loading() {
		return nil
	}
	if tail, err := w.Memory.Following(ctx, tailStart); err != nil || tail.ID != "" {
		return err
	}
	here, err := w.pageAtCursor(ctx)
	// Where a theme's quotes may pass for their author's words, only the earlier posts show a quoted tag for what it is.
	if err != nil || here.Count-here.Number <= shortRead || here.Engine == "custom" {
		return err
	}
	// The opening page is stored first: it tells whose topic this is, and who owns the GM's name.
	got, err := w.compare(ctx, here, nil, beforeAll)
	if err != nil {
		return err
	}
	tail, err := w.findTail(ctx, here)
	if err != nil {
		return err
	}
	c := &w.Cursor
	if tail == nil {
		c.InOrder = true
		return nil
	}
	c.History = History{Before: tail.posts[0].ID, Until: tailStart, Page: here.URL, Top: got.top}
	c.Page, c.Number, c.Top = tail.address, tail.Number, tailStart
	return nil
}

// findTail reads back from the end to the page on which play begins. It returns nil if the topic has to be read in order.
func (w *walker) findTail(ctx context.Context, here *page) (*page, error) {
	p, err := w.hopToEnd(ctx, here)
	for range maxTailPages {
		if errors.Is(err, forum.ErrNoPage) {
			break
		}
		// Only ids tell the history from the tail until the two meet.
		if err != nil || p == nil || p.Number <= here.Number+1 || !idsRise(slices.Concat(here.posts, p.posts)) {
			return nil, err
		}
		for _, current := range p.posts {
			if begins, err := w.BeginsAt(current); begins || err != nil {
				return p, err
			}
		}
		if p.Prev == "" {
			break
		}
		w.pages.extra++ // they are about to be read forwards
		p, err = w.read(ctx, p.Prev)
	}
	return nil, nil
}

// hopToEnd returns the last page, or nil if the pager shows only the pages nearby.
func (w *walker) hopToEnd(ctx context.Context, p *page) (_ *page, err error) {
	for range maxHops {
		if p.Last == "" {
			break
		}
		if p, err = w.read(ctx, p.Last); p == nil {
			return nil, err
		}
		if p.Next == "" {
			return p, nil
		}
	}
	return nil, nil
}

func idsRise(posts []post.Post) bool {
	return slices.IsSortedFunc(posts, func(a, b post.Post) int { return compareIDs(a.ID, b.ID) })
}

// inTail reports whether the walk is to pass over the history, which may share a page with the tail.
func (w *walker) inTail() bool { return w.Cursor.History.Loading() && !w.inHistory }

// pastOf counts the posts at the head of a page that are to be passed over.
func (w *walker) pastOf(p *page) (n int) {
	for w.inTail() && n < len(p.posts) && compareIDs(p.posts[n].ID, w.Cursor.History.Before) < 0 {
		n++
	}
	return n
}

// readHistory reads on until it meets the tail. A deletion meanwhile slides a post back over a
// page break unseen; it also shifts the last page, and the history is then read again.
func (w *walker) readHistory(ctx context.Context) error {
	for h := &w.Cursor.History; h.Loading(); {
		if err := w.sweepHistory(ctx); err != nil {
			return err
		}
		w.pages.forgetAll()
		if err := w.readToEnd(ctx); err != nil {
			return err
		}
		if w.Cursor.Shifted && h.Repeats < maxRepeats {
			h.Page, h.Top, h.Repeats = w.Cursor.Start, beforeAll, h.Repeats+1
			w.Cursor.Shifted = false
		} else {
			*h = History{}
		}
	}
	w.shiftedMeanwhile = true // the next walk checks that the posts add up to the pages
	return nil
}

func (w *walker) sweepHistory(ctx context.Context) error {
	w.inHistory = true
	defer func() { w.inHistory = false }()
	w.pages.forgetAll()
	first, err := w.pageAtOrBefore(ctx, w.Cursor.History.Page, w.Cursor.History.Top)
	if err != nil {
		return err
	}
	return w.sweep(ctx, first, tailStart)
}

// allNew reports whether the pages being read are read for the first time, and will be checked later.
func (w *walker) allNew() bool {
	if h := w.Cursor.History; h.Loading() {
		return w.inHistory && h.Repeats == 0
	}
	return !w.Cursor.Whole
}
