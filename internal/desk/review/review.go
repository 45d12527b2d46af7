// Package review reads all that a GM is shown of a draft, as it stands at one moment.
package review

import (
	"context"

	"arbiter/internal/desk/boards"
	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/moderate"
	"arbiter/internal/desk/publish"
	"arbiter/internal/game"
	"arbiter/storage"
)

// Service reads the drafts of one database.
type Service struct {
	Store      *storage.Store
	Drafts     *draft.Service
	Moderation *moderate.Service
	Boards     *boards.Service
}

// Page is a draft with what bears on it. It is never for players.
type Page struct {
	draft.Review
	Context draft.Context
	Docket  moderate.Docket
	// Suggestions are for an open draft's untagged posts, by post, best first.
	Suggestions map[string][]Suggestion
	// Lessons are words that its campaign could learn from the GM's rewordings, by the action's source.
	Lessons map[string]game.Alias
	// Bands are an open draft's NPCs who have yet to act.
	Bands []Band
	// Publishing is set for an approved or posted reply.
	Publishing publish.Progress
}

// Draft returns a draft of any status.
func (s *Service) Draft(ctx context.Context, id int64) (Page, error) {
	return s.read(ctx, func(tx *storage.Tx) (draft.Review, error) { return s.Drafts.ReviewDraftIn(tx, id) })
}

// Episode returns an episode's open draft, or an empty one with id 0.
func (s *Service) Episode(ctx context.Context, id int64) (Page, error) {
	return s.read(ctx, func(tx *storage.Tx) (draft.Review, error) { return s.Drafts.ReviewIn(tx, id) })
}

func (s *Service) read(ctx context.Context, find func(*storage.Tx) (draft.Review, error)) (Page, error) {
	return storage.Get(ctx, s.Store, func(tx *storage.Tx) (page Page, err error) {
		if page.Review, err = find(tx); err != nil {
			return page, err
		}
		if page.Context, err = draft.ContextOf(tx, page.Draft); err != nil {
			return page, err
		}
		page.Docket, err = s.Moderation.DocketIn(tx, page.Review)
		if err == nil && page.Status == storage.DraftOpen {
			page.Suggestions, page.Lessons = page.suggestions(), page.lessons()
			page.Bands, err = page.bands(tx)
		}
		if err != nil || !page.Stands() {
			return page, err
		}
		saved, err := s.Boards.SavedIn(tx)
		if err != nil {
			return page, err
		}
		page.Publishing, err = publish.ProgressOf(tx, page.ID, saved.At(page.Episode.URL))
		return page, err
	})
}

// Listed is a draft in a list.
type Listed struct {
	storage.DraftHead
	EpisodeTitle string
}

// List returns an episode's drafts, or all for episode 0, oldest first. Given statuses, it lists only those.
func (s *Service) List(ctx context.Context, episode int64, statuses ...storage.Status) ([]Listed, error) {
	return storage.Get(ctx, s.Store, func(tx *storage.Tx) (list []Listed, err error) {
		episodes, err := tx.Episodes(0)
		if err != nil {
			return nil, err
		}
		titles := map[int64]string{}
		for _, e := range episodes {
			titles[e.ID] = e.Title
		}
		heads, err := tx.Drafts(episode, statuses...)
		for _, head := range heads {
			list = append(list, Listed{head, titles[head.Episode]})
		}
		return list, err
	})
}
