package web

import (
	"cmp"
	"encoding/json"
	"slices"

	"arbiter/internal/desk/drawing"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// mapView is the map's editor, which static/9-map.js runs.
type mapView struct {
	episodeHead
	Palette game.Palette
	Shelves []shelf
	// Start is an editorStart, in JSON.
	Start string
	// Sources are the other episodes that have a map.
	Sources []storage.Episode
	Players []string
	Fought  bool
}

// A shelf holds the terrains and types of one age. The common ones' has no name.
type shelf struct {
	Name    string
	Terrain []game.Paint
	Types   []game.Named
}

// shelve sorts a palette by age and then by name, with what is common first.
func shelve(p game.Palette, lang msg.Lang) []shelf {
	shelves := []shelf{{}}
	for _, age := range p.Ages {
		shelves = append(shelves, shelf{Name: age.Name.In(lang)})
	}
	byName := func(a, b game.Named) int { return cmp.Compare(a.Name.In(lang), b.Name.In(lang)) }
	for _, t := range slices.SortedFunc(slices.Values(p.Types), byName) {
		s := &shelves[1+slices.IndexFunc(p.Ages, func(a game.Age) bool { return slices.Contains(a.Types, t.ID) })]
		s.Types = append(s.Types, t)
	}
	for _, t := range slices.SortedFunc(slices.Values(p.Terrain), func(a, b game.Paint) int { return byName(a.Named, b.Named) }) {
		s := &shelves[1+slices.IndexFunc(p.Ages, func(a game.Age) bool { return slices.Contains(a.Terrain, t.ID) })]
		s.Terrain = append(s.Terrain, t)
	}
	return shelves
}

// editorStart is all that the editor's script needs beyond the page.
type editorStart struct {
	Drawing  game.Drawing     `json:"drawing"`
	Reserves []game.DrawnUnit `json:"reserves"`
	Latin    string           `json:"latin"`
	Cyrillic string           `json:"cyrillic"`
}

// mapAnswer is what saving tells the script. After a clash it has the field as it now is, and the GM's changes on top of that.
type mapAnswer struct {
	Error   string        `json:"error,omitempty"`
	Was     *game.Drawing `json:"was,omitempty"`
	Drawing *game.Drawing `json:"drawing,omitempty"`
}

var mapPage = newPage[mapView]("episode-map", inCampaigns, campaignParts)

func (rt *router) mapRoutes() {
	rt.private("GET /episodes/{id}/battle/edit", showMapEditor)
	rt.private("POST /episodes/{id}/battle/edit", saveMap)
	rt.private("GET /episodes/{id}/battle/copy", copyMap)
	rt.private("GET /episodes/{id}/battle/colours", colourSides)
	rt.private("POST /episodes/{id}/battle/remove", removeMap)
}

func showMapEditor(v *visit) error {
	head, err := episodeOf(v, "battle")
	if err != nil {
		return err
	}
	if !head.Open() && v.refusal == nil {
		return v.redirect(head.path("/battle"))
	}
	drawn, palette := head.Book.Drawing(head.State)
	start, err := json.Marshal(editorStart{drawn, palette.Reserves, game.LatinColumns, game.CyrillicColumns})
	if err != nil {
		return err
	}
	view := mapView{episodeHead: head, Palette: palette, Start: string(start), Fought: head.State.HasFought()}
	view.Shelves = shelve(palette, v.lang)
	if view.Players, err = v.desk.Moderation.Players(v.ctx, head.Game, head.Episode); err != nil {
		return err
	}
	if view.Sources, err = v.desk.Episodes.WithMaps(v.ctx); err != nil {
		return err
	}
	view.Sources = slices.DeleteFunc(v.seenOf(view.Sources), func(e storage.Episode) bool { return e.ID == head.ID })
	return mapPage.show(v, view)
}

func saveMap(v *visit) error {
	var was, drawn game.Drawing
	if err := cmp.Or(json.Unmarshal([]byte(v.text("was")), &was), json.Unmarshal([]byte(v.text("drawing")), &drawn)); err != nil {
		return msg.Err("web.bad-form", "cause", err)
	}
	refusal := v.desk.Drafts.Redraw(v.ctx, v.id(), v.gm.Name, was, drawn)
	if refusal == nil {
		return v.json(mapAnswer{})
	} else if !msg.Is(refusal, "map.clash") {
		return refusal
	}
	head, err := episodeOf(v, "battle")
	if err != nil {
		return err
	}
	now, _ := head.Book.Drawing(head.State)
	merged, _ := drawing.Merge(was, drawn, now)
	_, why := v.explain(refusal)
	return v.json(mapAnswer{Error: why, Was: &now, Drawing: &merged})
}

// copyMap hands the editor another episode's map, or this one's earlier map. It changes nothing.
func copyMap(v *visit) error {
	copied, err := v.desk.Drafts.CopyMap(v.ctx, v.position("from", -1), v.id())
	if err != nil {
		return err
	}
	return v.json(copied)
}

// colourSides tells the editor the colours that the picture gives to sides, which may not be saved yet.
func colourSides(v *visit) error { return v.json(game.NewLegend(v.r.URL.Query()["side"]).Colours) }

func removeMap(v *visit) error {
	head, err := episodeOf(v, "battle")
	if err != nil {
		return err
	}
	if err := v.desk.Drafts.RemoveMap(v.ctx, head.ID, v.gm.Name); err != nil {
		return v.refuse(err, showMapEditor)
	}
	return v.done(head.path("/scene"), msg.T("map.removed"))
}
