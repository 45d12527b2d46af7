package archive

import (
	"context"

	"arbiter/internal/desk/draft"
	"arbiter/render"
	"arbiter/storage"
)

// Chronology lists a campaign's episodes by their dates in the story, as players may see them.
func Chronology(ctx context.Context, store *storage.Store, drafts *draft.Service, campaign int64) (render.Chronology, error) {
	return storage.Get(ctx, store, func(tx *storage.Tx) (list render.Chronology, err error) {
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
			cast, err := castOf(tx, drafts, c, e)
			if err != nil {
				return list, err
			}
			list.Entries = append(list.Entries, render.ChronologyEntry{
				Episode: e.ID, Date: e.Settings.StoryDate, Title: e.Name(), URL: e.URL, Cast: cast, Closed: !e.Closed.IsZero()})
			list.Engine = e.Engine
		}
		return list, nil
	})
}

func castOf(tx *storage.Tx, drafts *draft.Service, c storage.Campaign, e storage.Episode) (names []string, err error) {
	state, err := drafts.StateIn(tx, e.ID, draft.Public)
	if err != nil {
		return nil, err
	}
	posters, err := tx.Posters(e.ID)
	if err != nil {
		return nil, err
	}
	for _, p := range posters[:min(len(posters), mostRoles)] {
		v, err := voiceOf(tx, c, e, state.Cast, account{p.Name, p.AuthorID})
		if err != nil {
			return nil, err
		}
		names = withNew(names, v.characters...)
		if len(v.characters) == 0 && !v.gm {
			names = withNew(names, v.name)
		}
	}
	return names, nil
}
