package ingest

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"arbiter/ingest/forum"
	"arbiter/internal/msg"
)

// ErrSection means that the address is a list of topics; Outcome.Page is that list.
var ErrSection error = &msg.Error{Key: "poll.is-section"}

// errPaused ends a first read that OnPage has put off.
var errPaused = errors.New("paused")

type walker struct {
	Walk
	pages pageCache
	// furthest is the page at the cursor.
	furthest *forum.Page
	// missing are known posts that were not where they belong. Only a walk that
	// ends well may call them deleted.
	missing map[string]int64
	// covered are the ranges of positions that have been compared with the forum.
	covered []stretch
	// pageSize is the number of posts on a full page, once one has been seen.
	pageSize int
	// shiftedMeanwhile is set if a post was deleted during the walk; the next one looks for it.
	shiftedMeanwhile bool
	// inHistory is set while the pages before the tail are being read.
	inHistory bool
}

type stretch struct{ first, last int64 }

// Run makes the poll. After a failure, Memory holds all that was read before it.
func (w Walk) Run(ctx context.Context) (Outcome, error) {
	ctx, cancel := context.WithCancel(ctx)
	k := &walker{Walk: w, missing: map[string]int64{}, pages: pageCache{reader: w.Reader}}
	defer k.pages.wait()
	defer cancel()

	err := k.run(ctx)
	if err != nil && !errors.Is(err, errPaused) {
		return Outcome{Page: k.furthest}, err
	}
	if err == nil && !k.Cursor.History.Loading() {
		k.Cursor.Shifted = k.shiftedMeanwhile
	}
	deleted := slices.SortedFunc(maps.Keys(k.missing), func(a, b string) int { return cmp.Compare(k.missing[a], k.missing[b]) })
	return Outcome{Page: k.furthest, Deleted: deleted, Cursor: k.Cursor}, nil
}

func (w *walker) run(ctx context.Context) error {
	if w.Cursor.Start == "" {
		if err := w.findStart(ctx); err != nil {
			return err
		}
	}
	if w.Full && w.Cursor.History.Loading() {
		w.Cursor.History, w.Cursor.Whole, w.Cursor.Page, w.Cursor.Top = History{}, false, "", beforeAll
	}
	if err := w.leap(ctx); err != nil {
		return err
	}
	if err := w.readToEnd(ctx); err != nil {
		return err
	}
	if err := w.rereadWatched(ctx); err != nil {
		return err
	}
	switch {
	case !w.Cursor.History.Loading():
		return w.rereadOld(ctx)
	case w.SkipHistory:
		return nil
	}
	return w.readHistory(ctx)
}

// pageAtCursor returns the page from which reading goes on.
func (w *walker) pageAtCursor(ctx context.Context) (*page, error) {
	if w.Full || w.Cursor.Page == "" {
		return w.pageAtOrBefore(ctx, w.Cursor.Start, beforeAll)
	}
	return w.pageAtOrBefore(ctx, w.Cursor.Page, w.Cursor.Top)
}

// readToEnd reads from the cursor on, and then looks for old deletions if the pages have shifted.
func (w *walker) readToEnd(ctx context.Context) error {
	was := w.Cursor
	first, err := w.pageAtCursor(ctx)
	if err != nil {
		return err
	}
	top, err := w.topPosition(ctx, first)
	if err != nil {
		return err
	}
	w.Cursor.Shifted = was.Shifted || !w.Full && was.Top != beforeAll && (top != was.Top || first.Number != was.Number)
	if err := w.sweep(ctx, first, afterAll); err != nil {
		return err
	}
	w.Cursor.Whole = true
	if !w.Cursor.Shifted || first.opens || w.inTail() {
		return nil
	}
	return w.findOldDeletions(ctx, first)
}

func (w *walker) rereadWatched(ctx context.Context) error {
	if len(w.Watch) == 0 {
		return nil
	}
	known, err := w.Memory.Find(ctx, w.Watch)
	if err != nil {
		return err
	}
	for _, p := range slices.SortedFunc(maps.Values(known), func(a, b Known) int { return cmp.Compare(a.Position, b.Position) }) {
		if err := w.reread(ctx, p); err != nil {
			return err
		}
	}
	return nil
}

func (w *walker) rereadOld(ctx context.Context) error {
	for range w.OldPages {
		next, err := w.Memory.Between(ctx, w.Cursor.Reread, afterAll, 1)
		if err != nil {
			return err
		}
		if len(next) == 0 {
			w.Cursor.Reread = beforeAll
			return nil
		}
		if err := w.reread(ctx, next[0]); err != nil {
			// One broken page must not hold up the rest for good.
			w.Cursor.Reread = next[0].Position
			return errors.Join(err, w.Memory.Keep(ctx, w.furthest, nil, w.Cursor))
		}
		reach, _ := w.coveredUpTo(next[0].Position)
		w.Cursor.Reread = reach
		if reach == afterAll {
			w.Cursor.Reread = beforeAll
			return nil
		}
	}
	return nil
}

// reread reads the page that holds the post, or those around the place where it was.
func (w *walker) reread(ctx context.Context, p Known) error {
	if _, done := w.coveredUpTo(p.Position); done {
		return nil
	}
	page, err := w.pageAtOrBefore(ctx, cmp.Or(p.Page, w.Cursor.Start), p.Position)
	if err != nil {
		return err
	}
	return w.sweep(ctx, page, p.Position)
}

// coveredUpTo returns the end of the covered range that holds the position.
func (w *walker) coveredUpTo(position int64) (int64, bool) {
	for _, c := range slices.Backward(w.covered) {
		if c.first <= position && position <= c.last {
			return c.last, true
		}
	}
	return position, false
}
