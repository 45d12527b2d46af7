package web

import (
	"slices"

	"arbiter/internal/desk/search"
	"arbiter/storage"
)

// mostHits is as far as "show more" goes.
const mostHits = 10 * search.DefaultLimit

type searchView struct {
	search.Request
	Campaigns  []searchGroup
	Characters []string
	Hits       []search.Hit
	// More is the next limit, if this one was reached.
	More int
}

type searchGroup struct {
	Name     string
	Episodes []storage.Episode
}

var searchPage = newPage[searchView]("search", inSearch)

func (s *Server) showSearch(v *visit) error {
	episode, _ := v.number("episode") // only the page's own select and button set these
	limit, _ := v.number("limit")
	view := searchView{Request: search.Request{Words: v.field("q"), Episode: int64(episode), Character: v.field("character"),
		Limit: min(max(limit, search.DefaultLimit), mostHits)}}
	if err := s.desk.Store.Read(v.ctx, view.listFilters); err != nil {
		return err
	}
	if view.Words != "" {
		view.Hits, v.refusal = search.Find(v.ctx, s.desk.Store, view.Request)
	}
	if len(view.Hits) == view.Limit && view.Limit < mostHits {
		view.More = 2 * view.Limit
	}
	return searchPage.show(v, view)
}

func (view *searchView) listFilters(tx *storage.Tx) error {
	campaigns, err := tx.Campaigns()
	for _, c := range campaigns {
		episodes, err := tx.Episodes(c.ID)
		if err != nil {
			return err
		}
		view.Campaigns = append(view.Campaigns, searchGroup{c.Name, episodes})
		for _, actor := range c.Sheets.Actors {
			if len(actor.Players) > 0 && !slices.Contains(view.Characters, actor.Name) {
				view.Characters = append(view.Characters, actor.Name)
			}
		}
	}
	return err
}
