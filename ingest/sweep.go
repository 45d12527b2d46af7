package ingest

import (
	"context"
	"errors"

	"arbiter/ingest/forum"
	"arbiter/internal/msg"
)

// pageAtOrBefore returns a page that begins with a known post at or before the position,
// or else the topic's first. Deletions pull posts to earlier pages, so it
// starts at the address and goes back.
func (w *walker) pageAtOrBefore(ctx context.Context, address string, position int64) (*page, error) {
	p, err := w.read(ctx, address)
	if errors.Is(err, forum.ErrNoPage) || errors.Is(err, forum.ErrNoTopic) && address != w.Cursor.Start {
		p, err = w.lastPage(ctx, p)
	}
	for err == nil && !p.opens {
		var top int64
		if top, err = w.topPosition(ctx, p); err != nil || top != beforeAll && top <= position {
			break
		}
		from := p
		if from.Prev == "" || position == beforeAll {
			return w.read(ctx, w.Cursor.Start)
		}
		if p, err = w.read(ctx, from.Prev); errors.Is(err, forum.ErrNoPage) || err == nil && p.Number >= from.Number {
			return w.read(ctx, w.Cursor.Start)
		}
	}
	return p, err
}

// lastPage finds the end of a topic that has shrunk, given the page that the forum served, if any.
func (w *walker) lastPage(ctx context.Context, served *page) (p *page, err error) {
	if served == nil {
		if served, err = w.read(ctx, w.Cursor.Start); err != nil {
			return nil, err
		}
	}
	if served.Next == "" || served.Last == "" {
		return served, nil
	}
	if p, err = w.read(ctx, served.Last); errors.Is(err, forum.ErrNoPage) {
		return served, nil
	}
	return p, err
}

// topPosition returns the position of the page's first post, or beforeAll if that is new.
// Seen from the tail, all history stands at tailStart.
func (w *walker) topPosition(ctx context.Context, p *page) (int64, error) {
	id := p.posts[0].ID
	known, err := w.Memory.Find(ctx, []string{id})
	if w.inTail() && compareIDs(id, w.Cursor.History.Before) <= 0 {
		return max(tailStart, known[id].Position), err
	}
	return known[id].Position, err
}

// maxStalls is how many pages in a row may bring nothing before "next" is taken to go in a circle.
const maxStalls = 3

// sweep compares page after page with what is known, until it has passed a position.
func (w *walker) sweep(ctx context.Context, p *page, until int64) error {
	var (
		previous *page
		reached  = beforeAll
		stalls   int
	)
	for {
		if w.inHistory && p.Next == "" && p.Number < w.Cursor.Number {
			return msg.Err("poll.unsteady", "url", p.URL) // it has lost its pager, or the topic has just shrunk
		}
		got, err := w.compare(ctx, p, previous, reached)
		if err != nil {
			return err
		}
		if previous == nil {
			w.covered = append(w.covered, stretch{got.from, got.last})
		} else if got.doubtful && previous.turn < p.turn {
			if err := w.confirm(ctx, previous, reached); err != nil {
				return err
			}
		}
		stalls++
		nearsTail := got.last == tailStart && previous != nil && p.Number > previous.Number
		if got.last > reached || nearsTail {
			stalls, reached = 0, got.last
		}
		w.covered[len(w.covered)-1].last = reached
		if (until == afterAll || w.inHistory && reached < until) && stalls == 0 {
			if err := w.advance(ctx, p, got.top); err != nil {
				return err
			}
		}

		switch {
		case stalls >= maxStalls:
			return msg.Err("poll.circle", "url", p.URL)
		case p.Next == "":
			w.covered[len(w.covered)-1].last = afterAll
			if got.short { // a page that was cut off looks the same, so it takes a second reading
				return w.confirm(ctx, p, reached)
			}
			return nil
		case reached >= until:
			return nil
		case w.allNew() || w.Full:
			w.pages.readAhead(ctx, p.Page)
		}
		previous = p
		if p, err = w.read(ctx, p.Next); errors.Is(err, forum.ErrNoPage) && p != nil {
			return nil // some forums count posts that they do not show, and offer a page too many
		} else if err != nil {
			return err
		}
	}
}

// advance moves the cursor to a page whose posts are in Memory.
func (w *walker) advance(ctx context.Context, p *page, top int64) error {
	c := &w.Cursor
	if w.inHistory {
		c.History.Page, c.History.Top = p.URL, top
	} else {
		w.furthest = p.Page
		c.Page, c.Number, c.Top = p.URL, p.Number, top
		c.Shifted = c.Shifted || len(w.missing) > 0 && !w.inTail()
	}
	if err := w.Memory.Keep(ctx, p.Page, nil, w.Cursor); err != nil {
		return err
	}
	mayPause := (w.inHistory || w.allNew()) && p.Next != ""
	if w.OnPage != nil && !w.OnPage(p.Page) && mayPause {
		return errPaused
	}
	return nil
}

// confirm reads a page again after the one that follows it. A deletion between
// the two requests slides a post back over the page break, and it would be
// lost, or taken for deleted.
func (w *walker) confirm(ctx context.Context, p *page, reached int64) error {
	w.pages.forget(p.address)
	again, err := w.read(ctx, p.address)
	if errors.Is(err, forum.ErrNoPage) {
		err = msg.Err("poll.unsteady", "url", p.URL)
	}
	if err != nil {
		return err
	}
	top, err := w.topPosition(ctx, again)
	if err != nil {
		return err
	}
	slidPast := !again.opens && (top == beforeAll || top > reached)
	grewAPage := p.Next == "" && again.Next != ""
	if slidPast || grewAPage {
		return msg.Err("poll.unsteady", "url", p.URL)
	}
	if again.posts[0].ID != p.posts[0].ID {
		w.Cursor.Shifted, w.shiftedMeanwhile = true, true
	}
	_, err = w.compare(ctx, again, nil, beforeAll)
	return err
}
