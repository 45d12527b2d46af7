package web

import (
	"arbiter/internal/desk/search"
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

func (s *Server) showSearch(v *visit) (err error) {
	episode, _ := v.number("episode") // only the page's own select and button set these
	limit, _ := v.number("limit")
	view := searchView{Request: search.Request{Words: v.field("q"), Episode: int64(episode), Character: v.field("character"),
		Limit: min(max(limit, search.DefaultLimit), mostHits)}}
	if view.Filters, err = s.desk.Search.Filters(v.ctx); err != nil {
		return err
	}
	if view.Words != "" {
		view.Hits, v.refusal = s.desk.Search.Find(v.ctx, view.Request)
	}
	if len(view.Hits) == view.Limit && view.Limit < mostHits {
		view.More = 2 * view.Limit
	}
	return searchPage.show(v, view)
}
