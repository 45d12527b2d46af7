package watch

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"arbiter/ingest/forum"
	"arbiter/internal/desk/boards"
	"arbiter/internal/desk/draft"
	"arbiter/internal/post"
)

// Layout is a page as some selectors read it, for the GM to check.
type Layout struct {
	forum.Layout
	Address, Board string
	// Saved are the selectors that the board has now.
	Saved map[string]string
	// QuotesUnknown is set if a tag that repeats an earlier one would wait for the GM.
	QuotesUnknown bool
}

// lastLook keeps the page that is being checked, so that the GM's choices cost the forum nothing.
type lastLook struct {
	mu      sync.Mutex
	address string
	exam    forum.Exam
	at      time.Time
}

const lookLasts = 15 * time.Minute

// Layout reads a page afresh by its board's selectors or, where those fail, by a guess. It stores nothing.
func (s *Service) Layout(ctx context.Context, address string) (Layout, error) {
	return s.layout(ctx, address, 0, func(exam forum.Exam, saved map[string]string) map[string]string {
		if exam.Selectors != nil {
			return exam.Selectors
		}
		return saved
	})
}

// LayoutBy reads the page by the selectors that the GM is trying.
func (s *Service) LayoutBy(ctx context.Context, address string, selectors map[string]string) (Layout, error) {
	return s.layout(ctx, address, lookLasts, func(forum.Exam, map[string]string) map[string]string { return selectors })
}

func (s *Service) layout(
	ctx context.Context, written string, maxAge time.Duration, choose func(forum.Exam, map[string]string) map[string]string,
) (l Layout, err error) {
	if l.Address, err = boards.CheckAddress(written); err != nil {
		return l, err
	}
	exam, err := s.examine(ctx, l.Address, maxAge)
	if err != nil {
		return l, err
	}
	board, err := s.Boards.At(ctx, l.Address)
	if err != nil {
		return l, err
	}
	l.Layout, l.Saved = exam.Layout(choose(exam, board.Selectors)), board.Selectors
	l.Board = cmp.Or(board.URL, l.BoardURL, boards.LikelyRoot(l.Address))
	l.QuotesUnknown = draft.QuotesUnknown(l.Engine, l.Selectors, func() bool {
		return slices.ContainsFunc(l.Posts, func(p forum.LaidPost) bool { return p.Body.Holds(post.Quote) })
	})
	return l, nil
}

func (s *Service) examine(ctx context.Context, address string, maxAge time.Duration) (forum.Exam, error) {
	last := &s.lastLook
	last.mu.Lock()
	defer last.mu.Unlock()
	if last.address == address && time.Since(last.at) < maxAge && last.exam.HasPage() {
		return last.exam, nil
	}
	ctx, cancel := context.WithTimeout(ctx, 2*lookLimit)
	defer cancel()
	exam, err := s.Boards.Examine(ctx, address)
	last.address, last.exam, last.at = address, exam, time.Now()
	return exam, err
}
