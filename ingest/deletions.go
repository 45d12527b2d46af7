package ingest

import (
	"context"
	"math"
)

// maxBisectPages bounds the search for old deletions; rereading old pages finds the rest.
const maxBisectPages = 60

// landmark is a page that has been compared, and the positions at its ends.
type landmark struct {
	page      *page
	number    int
	top, last int64
}

// findOldDeletions finds the deletions that made posts slide back before a page.
// It halves each stretch of pages for which more posts are known than fit, so
// its cost follows the number of deletions and hardly the topic's length.
func (w *walker) findOldDeletions(ctx context.Context, before *page) error {
	top, err := w.topPosition(ctx, before)
	if err != nil {
		return err
	}
	budget := maxBisectPages
	return w.bisect(ctx, landmark{}, landmark{page: before, number: before.Number, top: top}, &budget)
}

func (w *walker) bisect(ctx context.Context, low, high landmark, budget *int) error {
	pages := high.number - low.number - 1
	known, err := w.Memory.Count(ctx, low.last, high.top)
	if err != nil || known == pages*w.pageSize || pages < 0 || *budget <= 0 {
		return err
	}
	if pages == 0 {
		return w.missingAtBreak(ctx, low, high)
	}
	number := high.number - 1 - pages/2
	address := high.page.PageURL(number)
	if address == "" {
		number, address = high.number-1, high.page.Prev
	}
	if address == "" {
		return nil
	}
	*budget--
	p, err := w.read(ctx, address)
	if err != nil {
		return err
	}
	// A page that begins with a new post gives nothing to count from.
	if top, err := w.topPosition(ctx, p); err != nil || p.Number != number || top == beforeAll && !p.opens {
		return err
	}
	got, err := w.compare(ctx, p, nil, beforeAll)
	if err != nil {
		return err
	}
	w.covered = append(w.covered, stretch{got.from, got.last})
	middle := landmark{p, number, got.from, got.last}
	if err := w.bisect(ctx, middle, high, budget); err != nil {
		return err
	}
	return w.bisect(ctx, low, middle, budget)
}

// missingAtBreak notes the known posts that fall between two neighbouring pages.
func (w *walker) missingAtBreak(ctx context.Context, low, high landmark) error {
	if low.page == nil {
		return nil
	}
	between, err := w.Memory.Between(ctx, low.last, high.top, math.MaxInt32)
	if err != nil {
		return err
	}
	for _, k := range between {
		w.missing[k.ID] = k.Position
	}
	if low.page.turn > high.page.turn {
		return nil
	}
	return w.confirm(ctx, low.page, low.last)
}
