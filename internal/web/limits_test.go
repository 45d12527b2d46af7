package web

import (
	"fmt"
	"net/http"
	"testing"

	"arbiter/internal/demo/localforum"
	"arbiter/internal/game"
)

func TestGMWhoPlaysCarriesNothingIntoTheSheets(t *testing.T) {
	t.Parallel()
	c := newClub(t)
	c.letPlay("1", "Mira")
	must(t, c.desk.Drafts.Adjust(t.Context(), 2, "", []game.Effect{{Kind: game.ValueEffect, Actor: "Orra", Key: "guts", Delta: 2}}))
	carry, offered := c.get("/episodes/2/close").Find("input[name=carry]").Attr("value")
	if !offered {
		t.Fatal("there is nothing to carry")
	}
	mira := c.as(c.mira)
	page := mira.get("/episodes/2/close").want(http.StatusOK, "Only another GM", "Keeper")
	if page.Find("input[name=carry]").Length() > 0 {
		t.Error("she is offered the changes")
	}
	page.press("#close", "carry", carry, "drop-draft", "on").want(http.StatusForbidden, "Only another GM")
	c.get("/episodes/2/close").press("#close", "carry", carry, "drop-draft", "on").want(http.StatusOK)
	mira.post("/episodes/2/reopen", "uncarry", "on").want(http.StatusForbidden, "Only another GM")
	mira.post("/episodes/2/reopen").want(http.StatusOK)
	mira.get("/episodes/2/close").press("#close", "drop-draft", "on").want(http.StatusOK)
}

// shareDice gives episodes 1 and 3 one dice topic.
func (c club) shareDice() (topic int, address string) {
	topic = c.forum.AddTopic("Rolls")
	c.forum.AddPost(topic, "Keeper", "Roll here.")
	address = c.forumURL + localforum.TopicPath(topic)
	c.post("/episodes/1/topics", "address", address, "role", "dice").want(http.StatusOK)
	c.post("/episodes/3/topics", "address", address, "role", "dice").want(http.StatusOK)
	return topic, address
}

func TestLimitedGMLeavesARollToTheOthers(t *testing.T) {
	t.Parallel()
	c := newClub(t)
	dice, _ := c.shareDice()
	roll := fmt.Sprint(c.forum.AddPost(dice, "Stranger", "[roll]2d6[/roll]"), "-t", dice)
	c.sync()
	oleg := c.as(c.oleg)
	for _, path := range []string{"/", "/episodes/3/topics"} {
		oleg.get(path).want(http.StatusOK, "Not in mine", "!In none")
	}
	oleg.post("/episodes/3/topics/place", "post", roll, "in", "none").want(http.StatusForbidden, "leave the question")
	c.get("/").want(http.StatusOK, "In none")
	c.post("/episodes/3/topics/place", "post", roll, "in", "none").want(http.StatusOK)
}

func TestRefusalNamesNoUnseenEpisode(t *testing.T) {
	t.Parallel()
	c := newClub(t)
	dice, address := c.shareDice()
	oleg, makeStory := c.as(c.oleg), []string{"topic", fmt.Sprint(dice), "new-role", "story"}
	c.post("/episodes/3/topics/change", makeStory...).want(http.StatusUnprocessableEntity, "The Pumphouse")
	oleg.post("/episodes/3/topics/change", makeStory...).want(http.StatusForbidden, "cannot see", "!The Pumphouse")
	oleg.post("/episodes/3/topics/change", "topic", fmt.Sprint(dice), "remove", "on").want(http.StatusOK)
	oleg.post("/episodes/3/topics", "address", address, "role", "talk").want(http.StatusForbidden, "cannot see", "!The Pumphouse")
}

func TestTheStartFormKnowsALoginsAccountForAGM(t *testing.T) {
	t.Parallel()
	c := newClub(t)
	topic := c.forum.AddTopic("The Weir")
	c.forum.AddPost(topic, "Flint", "Water rises.")
	c.forum.AddPost(topic, "Jay", "The gate holds.")
	page := c.get("/start").press("main form button", "address", c.forumURL+localforum.TopicPath(topic), "campaign", "1").want(http.StatusOK)
	if ticked := page.Find(`[name="gm"][checked]`); ticked.Length() != 1 || ticked.AttrOr("value", "") != "Jay" {
		t.Errorf("%d accounts are ticked, the first %q", ticked.Length(), ticked.AttrOr("value", ""))
	}
}
