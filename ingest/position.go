package ingest

import (
	"cmp"
	"context"
	"strings"
	"time"

	"arbiter/internal/post"
)

// positionStep is the room left between two posts.
const positionStep = 1 << 20

// positioner gives positions to the new posts of a page, in the page's order.
type positioner struct {
	memory Memory
	onPage map[string]Known
	// final is set on the topic's last page.
	final bool
	after int64
	// following is the next known post, if asked is set.
	following Known
	asked     bool
}

// pass moves on to a known post, and returns its position.
func (p *positioner) pass(k Known) int64 {
	p.after, p.asked = k.Position, false
	return k.Position
}

// next places a new post. It goes after the older posts that the page lacks,
// which were deleted or have slid back, and before all others.
func (p *positioner) next(ctx context.Context, current post.Post) (position int64, err error) {
	for {
		if !p.asked {
			if p.following, err = p.memory.Following(ctx, p.after); err != nil {
				return 0, err
			}
			p.asked = true
		}
		k := p.following
		_, onPage := p.onPage[k.ID]
		// Nothing but its age takes a post out of the history and into the tail.
		crosses := p.after < tailStart && k.Position > tailStart
		goesBefore := isOlder(k, current) || !crosses && (k.Deleted || p.final)
		if onPage || k.ID == "" || !goesBefore {
			break
		}
		p.pass(k)
	}
	room := cmp.Or(p.following.Position, afterAll) - p.after
	p.after += max(1, min(positionStep, room/256))
	return p.after, nil
}

// isOlder goes by ids, which rise with time unless posts were imported. Dates
// confirm it only roughly, since a change of time zone shifts them.
func isOlder(k Known, current post.Post) bool {
	return compareIDs(k.ID, current.ID) < 0 && !k.Time.After(current.Time.Add(24*time.Hour))
}

func compareIDs(a, b string) int { return cmp.Or(cmp.Compare(len(a), len(b)), strings.Compare(a, b)) }
