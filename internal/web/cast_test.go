package web

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"arbiter/internal/desk/draft"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

const mirrasSheet, mirraHere = "/campaigns/1/cast/actor?was=Mirra", "/episodes/1/cast/actor?was=Mirra"

func (s *site) state(episode int64) game.State {
	state, err := s.desk.Drafts.State(s.t.Context(), episode, draft.Whole)
	must(s.t, err)
	return state
}

func TestSheetsAreAddedChangedAndRemoved(t *testing.T) {
	s := begun(t, "tau")
	page := s.get(mirrasSheet)
	page.press("#save", "value:battle", "two", "items", "rope\nlamp").want(422, "“two”").wantField("items", "rope\nlamp")
	page.press("#save", "value:battle", "99").want(422, "from -3 to 3")
	page.press("#save", "name", "FLINT").want(422, "is taken")
	page.press("#save", "own-name", "Luck", "own-name", "").want(422, "both a name and a number")
	page.press("#save", "value:battle", "−1", "own-name", "Hx: Flint", "own-value", "2", "tag", "kroot", "items", "rope, long").want(200, "rope, long")
	page.press("#save", "value:guts", "1").want(409, "Open the latest").wantField("value:guts", "1")
	mirra := s.campaign().Sheets.Actor("Mirra")
	if !maps.Equal(mirra.Values, map[string]int{"battle": -1, "hx:Flint": 2}) || !mirra.Has("kroot") || len(mirra.Items) != 1 || mirra.Players[0] != "Jay" {
		t.Errorf("saved %+v", mirra)
	}

	s.get("/campaigns/1/cast/item").press("#save", "name", "harpoon", "value:harm", "3", "tag", "armor-piercing").want(200, "harpoon", "armour-piercing")
	s.get("/campaigns/1/cast/item?was=harpoon").press("#save", "name", "lance").want(200)
	place := s.get("/campaigns/1/cast/place")
	place.press("#save", "name", "Pier", "sector", "north").want(422, "not a sector")
	place.press("#save", "name", "Pier", "sector", "C-4", "tag", "bridge").want(200, "Pier")
	s.get("/campaigns/1/cast/actor?new=unit").press("#save", "name", "Marines", "side", "Blue", "sector", "C-3", "value:strength", "40").want(200)
	s.get("/episodes/1/battle").want(200, "Marines", "40", "Pier")
	s.get("/campaigns/1/cast/actor?was=Flint").press("#remove").want(200, "Mirra")
	s.get("/campaigns/1/cast/actor?was=Flint").want(404)
	if c := s.campaign().Sheets; fmt.Sprint(c.Items) != "[{"+c.Items[0].ID+" lance [harpoon] [armor-piercing] map[harm:3]}]" || len(c.Actors) != 2 {
		t.Errorf("saved %+v", c)
	}
}

func TestGenderAndEpithetsBelongToTheCampaignsSheet(t *testing.T) {
	s := begun(t, "d20")
	s.get(mirrasSheet).press("#save", "gender", "x", "epithets", "pilot").want(422, "unknown gender").wantField("epithets", "pilot")
	s.get(mirrasSheet).press("#save", "gender", "female", "epithets", "pilot, old hand").want(200)
	s.get(mirrasSheet).wantField("epithets", "pilot, old hand").press("#save").want(200)
	s.get(mirraHere).want(200, "!Gender").press("#save", "value:hp", "3").want(200)
	s.get("/episodes/1/cast/actor?new=npc").press("#save", "name", "Rat", "gender", "male", "epithets", "vermin").want(200)
	for name, want := range map[string]string{"Mirra": "female [pilot old hand]", "Rat": "male [vermin]"} {
		if a := s.state(1).Actor(name); fmt.Sprint(a.Gender, " ", a.Epithets) != want {
			t.Errorf("the episode has %+v, want %s", a, want)
		}
	}
}

func TestSavingAnUntouchedFormChangesNothing(t *testing.T) {
	s := demoSite(t, msg.RU)
	s.sync()
	for id := int64(1); id <= 5; id++ {
		before := s.state(id)
		for _, list := range []string{"/campaigns/%d/cast", "/episodes/%d/cast"} {
			for _, link := range s.get(fmt.Sprintf(list, id)).want(200).Find(".sheet-cards h3 a").EachIter() {
				s.get(link.AttrOr("href", "")).press("#save").want(200)
			}
		}
		s.get(fmt.Sprintf("/episodes/%d/scene", id)).press("#save").want(200)
		if diff := cmp.Diff(before, s.state(id), cmpopts.EquateEmpty()); diff != "" || len(before.Actors) == 0 {
			t.Errorf("episode %d: %s", id, diff)
		}
	}
}

func TestAnEpisodesCastHasItsOwnHistoryAndCarriesOver(t *testing.T) {
	s := begun(t, "d20")
	s.get(mirrasSheet).press("#save", "value:hp", "10").want(200)
	page, closing := s.get(mirraHere), s.get("/episodes/1/close").want(200, "nothing carries over")
	page.press("#save", "value:hp", "7", "tag", "prone", "items", "key").want(200)
	page.press("#save", "value:hp", "1").want(409)
	s.get(mirrasSheet).want(200, "adjusted by the GM", "The Harbour").wantField("value:hp", "10")

	for _, hp := range []string{"5", "8"} {
		s.get("/episodes/1/cast/actor?new=npc").press("#save", "name", "Rat", "value:hp", hp).want(200, "Rat")
		s.get("/episodes/1/cast/actor?was=Rat").wantField("value:hp", hp).press("#save", "value:hp", "2").want(200)
		s.get("/episodes/1/cast/actor?was=Rat").press("#remove").want(200, "Taken out")
		s.get("/episodes/1/cast/actor?was=Rat").want(404)
	}

	closing.press("#close", "drop-draft", "on").want(409)
	closing = s.get("/episodes/1/close")
	closing.press("#close").want(422, "still has a draft")
	closed := closing.press("#close", "drop-draft", "on", "carry", "Mirra:item:key").want(200, "The last keys")
	episode := stored(s, func(tx *storage.Tx) (storage.Episode, error) { return tx.Episode(1) })
	closed.want(200, string(draft.SpentKeys(episode)[0]))
	if mirra := s.campaign().Sheets.Actor("Mirra"); mirra.Values["hp"] != 10 || !slices.Equal(mirra.Items, []string{"key"}) {
		t.Errorf("carried over %+v", mirra)
	}
	s.get(mirraHere).want(200, "!Take out").wantField("value:hp", "7")
}

func TestAnyPostIsReadAsASheet(t *testing.T) {
	s := begun(t, "percent")
	topic := s.forum.AddTopic("Sheets")
	s.forum.AddPost(topic, "Keeper", "Post your sheets here.")
	id := fmt.Sprint(s.forum.AddPost(topic, "Wren", "Name: Tilda\nStrength: 6\nAgility: 8\nJuggling: 30"))
	list := s.get("/campaigns/1/cast")
	list.press("#read", "link", s.forumURL+"/viewtopic.php?p=1#p1").want(422, "could not be read")
	list.press("#read", "link", fmt.Sprint(s.forumURL, "/viewtopic.php?t=", topic)).want(200, "Which is the sheet?").press("#read", "post", id).wantField("name", "Tilda")
	form := list.press("#read", "link", s.forumURL+"/viewtopic.php?p="+id+"#p"+id).want(200, "nothing has changed yet")
	if s.campaign().Sheets.Actor("Tilda") != nil {
		t.Error("the sheet was saved unasked")
	}
	form.press("#save", "value:luck", "x").want(422).press("#save", "value:luck", "3").want(200, "Tilda")
	if tilda := s.campaign().Sheets.Actor("Tilda"); fmt.Sprint(tilda.Players, tilda.Values) != "[Wren] map[Juggling:30 agility:8 luck:3 strength:6]" {
		t.Errorf("saved %+v", tilda)
	}
	list.press("#read", "link", s.forumURL+"/viewtopic.php?p="+id, "whose", "Mirra").wantField("was", "Mirra").wantField("players", "Jay").wantField("value:agility", "8")
}
