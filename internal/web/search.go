package web

import (
	"slices"

	"arbiter/internal/desk/search"
	"arbiter/storage"
)

// mostHits is the most results that "show more" will list.
const mostHits = 10 * search.DefaultLimit

type searchView struct {
	search.Request
	search.Filters
	Hits []search.Hit
	// More is the next limit, if this one was reached.
	More int
}

var searchPage = newPage[searchView]("search", inSearch)

func showSearch(v *visit) (err error) {
	episode, _ := v.number("episode") // only the page's own select and button set these
	limit, _ := v.number("limit")
	view := searchView{Request: search.Request{Words: v.field("q"), Episode: int64(episode), Character: v.field("character"),
		Limit: min(max(limit, search.DefaultLimit), mostHits)}}
	view.Sees = v.seesEpisode
	if view.Filters, err = searchFilters(v); err != nil {
		return err
	}
	if view.Words != "" {
		view.Hits, v.refusal = v.desk.Search.Find(v.ctx, view.Request)
	}
	if len(view.Hits) == view.Limit && view.Limit < mostHits {
		view.More = 2 * view.Limit
	}
	return searchPage.show(v, view)
}

// searchFilters keeps to the episodes that the GM sees, and the characters of their campaigns.
func searchFilters(v *visit) (f search.Filters, err error) {
	if f, err = v.desk.Search.Filters(v.ctx); err != nil {
		return f, err
	}
	for i, group := range f.Campaigns {
		f.Campaigns[i].Episodes = v.seenOf(group.Episodes)
	}
	f.Campaigns = slices.DeleteFunc(f.Campaigns, func(g search.Group) bool { return len(g.Episodes) == 0 })
	campaigns, err := campaignsOf(v)
	f.Characters = slices.DeleteFunc(f.Characters, func(name string) bool {
		return !slices.ContainsFunc(campaigns, func(c storage.Campaign) bool { return c.Sheets.Actor(name) != nil })
	})
	return f, err
}
