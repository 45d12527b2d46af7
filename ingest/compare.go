package ingest

import (
	"context"
	"math"
	"strings"

	"arbiter/ingest/forum"
	"arbiter/internal/post"
)

// comparison is what comparing one page showed.
type comparison struct {
	// top is the position of its first post. All from `from` to `last` has been compared.
	from, top, last int64
	// doubtful is set if a post may have slipped over the break before this page.
	doubtful bool
	// short is set if it is the last page, and known posts lie beyond it.
	short bool
}

// compare gives Memory the news of a page, and notes the known posts that it
// lacks. With a previous page, those count from the position reached on that.
func (w *walker) compare(ctx context.Context, p, previous *page, reached int64) (comparison, error) {
	ids := make([]string, len(p.posts))
	for i := range p.posts {
		ids[i] = p.posts[i].ID
	}
	known, err := w.Memory.Find(ctx, ids)
	if err != nil {
		return comparison{}, err
	}
	got, past := comparison{from: reached}, w.pastOf(p)
	if w.inTail() {
		reached = max(reached, tailStart)
		got = comparison{from: reached, top: tailStart, last: tailStart}
	}
	var news []Sighting
	place := positioner{memory: w.Memory, onPage: known, final: p.Next == "", after: reached}
	for i, current := range p.posts[past:] {
		s := Sighting{Post: current, Hash: Hash(current.Body), Page: p.URL, Change: Unchanged}
		was, isKnown := known[current.ID]
		if isKnown {
			s.Position, s.Post.AuthorID = place.pass(was), surerID(was.AuthorID, current.AuthorID)
		} else if s.Position, err = place.next(ctx, current); err != nil {
			return comparison{}, err
		}
		got.last = max(got.last, s.Position)
		if i+past == 0 {
			got.top, got.doubtful = s.Position, !isKnown && !w.allNew()
		}
		switch {
		case !isKnown:
			s.Change = Added
		case !post.SaysTheSame(was.Hash, s.Hash, current.Body):
			s.Change = Rewritten
		case isAsKnown(was, s):
			continue
		}
		news = append(news, s)
	}
	if previous == nil && !p.opens {
		got.from = got.top
	}
	if err := w.noteMissing(ctx, known, p.Next == "", &got); err != nil {
		return comparison{}, err
	}
	return got, w.Memory.Keep(ctx, p.Page, news, w.Cursor)
}

// isAsKnown reports whether nothing is new about a post whose words are the same.
func isAsKnown(was Known, now Sighting) bool {
	gainedMarker := now.Post.Edited && !was.Edited
	return !was.Deleted && !gainedMarker && was.Hash == now.Hash && was.Page == now.Page && was.AuthorID == now.Post.AuthorID
}

// surerID keeps a post's author, unless the forum now shows an id that it used to hide.
func surerID(was, now string) string {
	revealed := strings.HasPrefix(was, forum.NameID) && !strings.HasPrefix(now, forum.NameID)
	if now != "" && (was == "" || revealed) {
		return now
	}
	return was
}

// noteMissing finds the known posts that belong among a page's and are not there.
func (w *walker) noteMissing(ctx context.Context, present map[string]Known, final bool, got *comparison) error {
	for id := range present {
		delete(w.missing, id)
	}
	end := got.last
	if final {
		end = afterAll
	}
	expected, err := w.Memory.Between(ctx, got.from, end, math.MaxInt32)
	for _, k := range expected {
		if _, here := present[k.ID]; !here {
			w.missing[k.ID] = k.Position
			got.doubtful = got.doubtful || k.Position < got.top
			got.short = got.short || k.Position > got.last
		}
	}
	return err
}

// Hash tells a post's versions apart. The white space that a page's HTML is
// laid out with does not count.
func Hash(body post.Node) string { return post.Hash(body) }
