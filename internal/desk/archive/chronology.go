package archive

import (
	"context"
	"math"

	"arbiter/internal/desk/byline"
	"arbiter/internal/desk/draft"
	"arbiter/internal/post"
	"arbiter/render"
	"arbiter/storage"
)

// Chronology lists a campaign's episodes by their dates in the story, as players may see them.
func (s *Service) Chronology(ctx context.Context, campaign int64) (render.Chronology, error) {
	return storage.Get(ctx, s.Store, func(tx *storage.Tx) (list render.Chronology, err error) {
		c, err := tx.Campaign(campaign)
		if err != nil {
			return list, err
		}
		episodes, err := episodesFor(tx, campaign, Players)
		if err != nil {
			return list, err
		}
		list = render.Chronology{Campaign: c.Name, Lang: c.Settings.Language}
		for _, e := range inStoryOrder(episodes, func(e storage.Episode) string { return e.Settings.StoryDate }) {
			cast, err := castOf(tx, s.Drafts, c, e)
			if err != nil {
				return list, err
			}
			entry := render.ChronologyEntry{
				Episode: e.ID, Date: e.Settings.StoryDate, Title: e.Name(), URL: e.URL, Cast: cast, Closed: !e.Closed.IsZero(),
			}
			for _, t := range e.Topics()[1:] {
				entry.Topics = append(entry.Topics, render.TopicLink{Role: string(t.Role), Title: t.Name(), URL: t.URL})
			}
			list.Entries = append(list.Entries, entry)
			list.Engine = e.Engine
		}
		return list, nil
	})
}

// castOf lists those for whom the posts are written. An account that never shows which gives all its characters, or its own name.
func castOf(tx *storage.Tx, drafts *draft.Service, c storage.Campaign, e storage.Episode) (names []string, err error) {
	state, err := drafts.StateIn(tx, e.ID, draft.Public)
	if err != nil {
		return nil, err
	}
	posters, err := tx.Posters(e.ID)
	if err != nil {
		return nil, err
	}
	posters = posters[:min(len(posters), mostRoles)]
	all := byline.In(tx, c, e, state.Cast)
	voices, shown := map[string]*byline.Voice{}, map[string][]string{}
	for _, p := range posters {
		if voices[p.AuthorID], err = all.Of(p.Name, p.AuthorID); err != nil {
			return nil, err
		}
	}
	err = tx.EachPostRecord(e.ID, math.MinInt64, math.MaxInt64, func(p storage.PostRecord) error {
		played := p.Deleted.IsZero() && (p.Role == storage.Story || p.Role == storage.Dice)
		if v := voices[p.AuthorID]; v != nil && played && len(shown[p.AuthorID]) < mostRoles {
			shown[p.AuthorID] = withNew(shown[p.AuthorID], v.At(p.Time).Shown(p.Body.Without(post.Hidden))...)
		}
		return nil
	})
	for _, p := range posters {
		switch v := voices[p.AuthorID]; {
		case len(shown[p.AuthorID]) > 0:
			names = withNew(names, shown[p.AuthorID]...)
		case len(v.Characters) > 0 || v.GM:
			names = withNew(names, v.Characters...)
		default:
			names = withNew(names, v.Name)
		}
	}
	return names, err
}
