package web

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"arbiter/internal/demo/localforum"
)

func TestALockedTopicIsContinuedAndARollIsPlacedAtTheDesk(t *testing.T) {
	g := newTable(t)
	next, dice := g.forum.AddTopic("The <b>Cistern</b>"), g.forum.AddTopic("Rolls")
	g.forum.AddPost(next, "Flint", lookAround)
	g.forum.AddPost(dice, "Keeper", "Roll here.")
	g.forum.Lock(g.topic)
	g.sync()
	const offer = `a[href="/episodes/1/topics#add"]`
	if g.get("/").Find(offer).Length() != 1 {
		t.Error("the queue does not offer another topic")
	}
	added := g.post("/episodes/1/topics", "address", g.forumURL+localforum.TopicPath(next), "role", "story").want(http.StatusOK)
	if added.Find("#dice-line").Length() != 1 {
		t.Error("no hash line is offered")
	}
	g.post("/episodes/1/topics", "address", g.forumURL+localforum.TopicPath(dice), "role", "dice").want(http.StatusOK)
	roll := fmt.Sprint(g.forum.AddPost(dice, "Stranger", "[hide]a secret[/hide][roll]2d6[/roll]"), "-t", dice)
	g.sync()

	queue := g.get("/")
	if asked := queue.Find("form.roll"); asked.Length() != 1 || !strings.Contains(asked.Text(), "a secret") || queue.Find(offer).Length() > 0 {
		t.Fatalf("the queue says %s", queue.Text())
	}
	if story := g.get("/episodes/1").Find("article").Text(); !strings.Contains(story, "The <b>Cistern</b>") || strings.Contains(story, "2d6") {
		t.Errorf("the story is %s", story)
	}
	for where, entries := range map[string]int{"1": 2, "none": 1, "ask": 1} {
		g.post("/episodes/1/topics/place", "post", roll, "in", where).want(http.StatusOK)
		if got := len(g.stored().Work.Entries); got != entries {
			t.Errorf("placed in %s, the draft has %d actions", where, got)
		}
	}
	g.post("/episodes/1/topics/place", "post", roll, "in", "7").want(http.StatusUnprocessableEntity)
}

func TestAGMSaysNotInMineAndTakesItBack(t *testing.T) {
	t.Parallel()
	c := newClub(t)
	dice, _ := c.shareDice()
	c.forum.AddPost(dice, "Stranger", "[roll]2d6[/roll]")
	c.sync()
	oleg := c.as(c.oleg)
	oleg.get("/").press(`[value="not-mine"]`).want(http.StatusOK, "!In which episode")
	c.get("/").want(http.StatusOK, "In which episode", "The Orchard", "!Not in mine")
	oleg.get("/episodes/3/topics").want(http.StatusOK, "left to the other GMs").press(`[value="ask"]`)
	oleg.get("/").press(`form.roll [value="3"]`).want(http.StatusOK)

	oleg.get("/episodes/3/draft").press("#approve").want(http.StatusOK)
	if page := oleg.get("/episodes/3/topics").want(http.StatusOK, "first undo that round"); page.Find("form.roll button").Length() > 0 {
		t.Error("an answered roll is offered for moving")
	}
}

func TestAHiddenRollIsShownToTheGMWhoMayPlaceIt(t *testing.T) {
	t.Parallel()
	c := newClub(t)
	dice, _ := c.shareDice()
	c.forum.AddPost(dice, "Stranger", "[hide]a secret [roll]2d6[/roll][/hide]")
	c.sync()
	for _, path := range []string{"/", "/episodes/3/topics"} {
		c.get(path).want(http.StatusOK, "a secret")
	}
	oleg := c.as(c.oleg)
	oleg.get("/").want(http.StatusOK, "!a secret", "has hidden text").press(`[value="not-mine"]`).want(http.StatusOK, "!a secret")
	oleg.get("/episodes/3/topics").want(http.StatusOK, "!a secret", "has hidden text")
}

func TestARollHasTheSameButtonsEverywhereAndItsPlacingIsTold(t *testing.T) {
	t.Parallel()
	c := newClub(t)
	dice, address := c.shareDice()
	c.post("/episodes/2/topics", "address", address, "role", "dice").want(http.StatusOK)
	c.forum.AddPost(c.second.topic, "Flint", lookAround) // its draft puts the episode first in the queue
	c.forum.AddPost(dice, "Stranger", "For luck [roll]2d6[/roll]")
	c.sync()
	for _, path := range []string{"/", "/episodes/3/topics", "/?whose=mine"} {
		if got := c.get(path).Find("form.roll button").Text(); got != "The PumphouseThe FerryThe OrchardIn none" {
			t.Errorf("%s offers %s", path, got)
		}
	}
	const told = "Stranger's post “For luck [roll]2d6[/roll]” "
	c.get("/").press(`form.roll [value="2"]`).want(http.StatusOK, told+"is now in “The Ferry”.", "Topics tab")
	c.get("/episodes/2/topics").press(`[value="none"]`).want(http.StatusOK, told+"is ruled in no episode.", "!Topics tab")
	c.get("/episodes/2/topics").press(`[value="ask"]`).want(http.StatusOK, told+"is back in the queue")
	c.as(c.oleg).get("/").press(`[value="not-mine"]`).want(http.StatusOK, told+"is left to the other GMs.")
}
