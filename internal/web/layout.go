package web

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"arbiter/ingest"
	"arbiter/ingest/forum"
	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/watch"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// layoutView shows a page as it would be read. The desk keeps no state for it: each button carries all the selectors that it stands for.
type layoutView struct {
	watch.Layout
	// Campaign and Episode are the ids of where the GM came from, if any.
	Campaign, Episode string
	// Topic is the address that the GM began with. Another page may be looked at meanwhile.
	Topic string
	Shown []laidPost
	// Earlier are the readings that the GM has come through, for stepping back.
	Earlier []string
	// Replaced are the selectors that saving has just replaced.
	Replaced string
	IsSaved  bool
}

type laidPost struct {
	forum.LaidPost
	Tags []laidTag
}

type laidTag struct {
	game.Tag
	Doubted bool
}

// Failure is why the page gives no posts.
func (l layoutView) Failure() msg.Text { return msg.Desk.Explain(l.Err) }

// Value words selectors for a form.
func (layoutView) Value(selectors map[string]string) string { return selectorsValue(selectors) }

func selectorsValue(selectors map[string]string) string {
	text, _ := json.Marshal(selectors) // strings cannot fail
	return string(text)
}

func selectorsIn(value string) (selectors map[string]string, err error) {
	if json.Unmarshal([]byte(value), &selectors) != nil {
		return nil, msg.Err("layout.bad-choice")
	}
	return selectors, nil
}

var layoutPage = newPage[layoutView]("reading", inSettings)

// checkLayout reads the page as its board does. Like survey, it answers no GET.
func checkLayout(v *visit) error {
	if _, err := selectorsIn(v.field("present")); err == nil && v.refusal == nil { // choices not yet saved go along to another page
		return showLayoutBy(v, v.field("present"), layoutView{Earlier: v.values("earlier")})
	}
	layout, err := v.desk.Watch.Layout(v.ctx, v.field("address"))
	if err != nil {
		return v.refuse(err, showStart)
	}
	return showLayout(v, layoutView{Layout: layout})
}

// chooseLayout shows the reading that the GM chose, or the one before.
func chooseLayout(v *visit) error {
	chosen, earlier := v.field("choice"), v.values("earlier")
	if chosen != "" {
		earlier = append(earlier, v.field("present"))
	} else if last := len(earlier) - 1; last >= 0 {
		chosen, earlier = earlier[last], earlier[:last]
	}
	return showLayoutBy(v, cmp.Or(chosen, v.field("present")), layoutView{Earlier: earlier})
}

func saveLayout(v *visit) error {
	chosen := cmp.Or(v.field("choice"), v.field("present"))
	selectors, err := selectorsIn(chosen)
	if err != nil {
		return v.refuse(err, checkLayout)
	}
	before, err := v.desk.Boards.SetSelectors(v.ctx, v.field("board"), selectors)
	if v.refusal = err; err != nil {
		return showLayoutBy(v, chosen, layoutView{Earlier: v.values("earlier")})
	}
	if err := v.desk.Boards.ForgetErrors(v.ctx, v.field("board")); err != nil {
		return err
	}
	v.desk.Daemon.Poke()
	return showLayoutBy(v, chosen, layoutView{Replaced: selectorsValue(before)})
}

func showLayoutBy(v *visit, value string, view layoutView) error {
	selectors, err := selectorsIn(value)
	if err != nil {
		return v.refuse(err, checkLayout)
	}
	if view.Layout, err = v.desk.Watch.LayoutBy(v.ctx, v.field("address"), selectors); err != nil {
		return v.refuse(err, showStart)
	}
	return showLayout(v, view)
}

func showLayout(v *visit, view layoutView) error {
	start, err := startViewOf(v)
	if err != nil {
		return err
	}
	view.Campaign, view.Episode, view.IsSaved = v.field("campaign"), v.field("episode"), maps.Equal(view.Selectors, view.Saved)
	view.Topic = cmp.Or(v.field("topic"), view.Address)
	var earlier []game.Reading
	for _, p := range view.Posts {
		shown, before := laidPost{LaidPost: p}, earlier
		for _, tag := range ingest.Tags(p.Body, start.Campaign.Settings.TagNames) {
			shown.Tags = append(shown.Tags, laidTag{tag, view.QuotesUnknown && slices.Contains(before, draft.Gist(tag))})
			earlier = append(earlier, draft.Gist(tag))
		}
		view.Shown = append(view.Shown, shown)
	}
	return layoutPage.show(v, view)
}
