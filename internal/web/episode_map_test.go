package web

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"arbiter/internal/demo/localforum"
	"arbiter/internal/desk/campaign"
	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/watch"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// war is a campaign of two episodes, neither of which has a map.
type war struct {
	*site
	topics map[int64]int
}

func newWar(t *testing.T, lang msg.Lang) war {
	w := war{emptySite(t, Options{Demo: true}), map[int64]int{}}
	w.desk.Config.Language = lang
	for i, title := range []string{"The Crossing", "The Tavern"} {
		topic := w.forum.AddTopic(title)
		w.topics[int64(i+1)] = topic
		w.forum.AddPost(topic, "Keeper", "The fog lifts.")
		request := watch.Request{URL: w.forumURL + localforum.TopicPath(topic), Campaign: "War", GMs: []string{"Keeper"}}
		_, err := w.desk.Watch.Add(t.Context(), request)
		must(t, err)
	}
	w.sync()
	return w
}

func (w war) orders(episode int64, author, text string) {
	w.forum.AddPost(w.topics[episode], author, "[orders]"+text+"[/orders]")
	w.sync()
}

func (w war) state() game.State {
	state, err := w.desk.Drafts.State(w.t.Context(), 1, draft.Whole)
	must(w.t, err)
	return state
}

func (w war) drawing(episode int64) game.Drawing {
	overview, err := w.desk.Episodes.Overview(w.t.Context(), episode)
	must(w.t, err)
	d, _ := overview.Book.Drawing(overview.State)
	return d
}

func (w war) save(was, drawn game.Drawing) answer {
	text := func(d game.Drawing) string {
		data, err := json.Marshal(d)
		must(w.t, err)
		return string(data)
	}
	return w.post("/episodes/1/battle/edit", "was", text(was), "drawing", text(drawn))
}

func TestATavernSceneShowsNoBattle(t *testing.T) {
	w := newWar(t, msg.EN)
	_, err := w.desk.Campaigns.Edit(t.Context(), 1, campaign.ReplaceCast(game.Cast{Actors: []game.Actor{
		{Name: "Mirra", Kind: game.Character, Players: []string{"Jay"}, Values: map[string]int{"agility": 8}},
		{Name: "Lancers", Kind: game.Unit, Side: "West", Sector: "C-3", Players: []string{"Jay"}},
		{Name: "Pikes", Kind: game.Unit, Side: "East", Sector: "C-5", Players: []string{"Flint"}},
	}}))
	must(t, err)
	w.orders(1, "Jay", "Lancers - move to D-3")
	w.forum.AddPost(w.topics[2], "Flint", "Flint drinks.")
	w.forum.AddPost(w.topics[2], "Jay", "[action]Climb the bar; Agility ×2[/action]")
	w.sync()
	play := share(w.site, "1")
	for episode, isBattle := range map[int]bool{1: true, 2: false} {
		for what, shows := range map[string]bool{
			"the tab":           w.get(fmt.Sprint("/episodes/", episode)).Find(`a[href$="/battle"]`).Length() > 0,
			"the cast":          strings.Contains(w.get(fmt.Sprintf("/episodes/%d/cast", episode)).want(200).body, "Lancers"),
			"the review":        w.get(fmt.Sprintf("/episodes/%d/draft", episode)).want(200).Find(".map").Length() > 0,
			"the players' page": w.get(fmt.Sprint(play, "/sheets?episode=", episode)).want(200).Find(".map").Length() > 0,
			"the kit":           strings.Contains(w.get(fmt.Sprint("/campaigns/1/kit?episode=", episode)).want(200).body, "Lancers"),
		} {
			if shows != isBattle {
				t.Errorf("in episode %d, %s shows a battle: %v", episode, what, shows)
			}
		}
	}
}

func TestAPlacesSheetTakesSectorsAndMinesNeedASide(t *testing.T) {
	w := newWar(t, msg.EN)
	w.get("/campaigns/1/cast/actor?new=unit").press("#save", "name", "Pikes", "side", "East").want(200)
	form := w.get("/campaigns/1/cast/place")
	form.press("#save", "name", "Trap", "sector", "C-4, C-5", "tag", "mines").want(http.StatusUnprocessableEntity, "whose mines")
	form.press("#save", "name", "Trap", "sector", "C-4, 55").want(http.StatusUnprocessableEntity, "“55” is not a sector")
	form.press("#save", "name", "Trap", "sector", "C-4, C-5", "tag", "mines", "side", "east").want(200)
	want := []game.DrawnMines{{At: game.Square{Col: 3, Row: 4}, Side: "East"}, {At: game.Square{Col: 3, Row: 5}, Side: "East"}}
	if got := w.drawing(1).Mines; !slices.Equal(got, want) {
		t.Errorf("the mines are %+v", got)
	}
	w.get("/campaigns/1/cast/place?was=Trap").wantField("sector", "C-4, C-5").wantField("side", "East")
}

func TestTwoTabsDrawOnOneMap(t *testing.T) {
	w := newWar(t, msg.EN)
	blank := w.drawing(1)
	painted := func(terrain string, cols ...int) game.Drawing {
		d := blank
		for _, col := range cols {
			d.Patches = append(d.Patches, game.Patch{At: game.Square{Col: col, Row: 1}, Terrain: terrain})
		}
		return d
	}
	w.save(blank, painted("river", 1)).want(200, "!error")
	w.save(blank, painted("forest", 2)).want(200, "!error")
	var refused mapAnswer
	must(t, json.Unmarshal([]byte(w.save(blank, painted("hill", 2, 3)).body), &refused))
	if now := w.drawing(1).Patches; !strings.Contains(refused.Error, "B-1") || len(now) != 2 || now[0].Terrain != "forest" {
		t.Fatalf("a clash gave %q and left %+v", refused.Error, now)
	}
	w.save(*refused.Was, *refused.Drawing).want(200, "!error")
	if now := w.drawing(1).Patches; !slices.Equal(now, append(painted("hill", 2, 3).Patches, painted("river", 1).Patches...)) {
		t.Errorf("saving again left %+v", now)
	}

	w.post("/episodes/1/battle/edit", "was", "{}", "drawing", "[").want(http.StatusBadRequest)
	w.get("/episodes/1/battle/edit").press("#map-remove").want(200, "The map is removed")
	if w.state().HasBattle() || !strings.Contains(w.get("/episodes/1/battle/copy?from=1").body, "hill") {
		t.Error("the map is not removed, or cannot be brought back")
	}
}
