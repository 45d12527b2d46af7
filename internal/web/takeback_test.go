package web

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"arbiter/internal/demo/localforum"
	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/pass"
	"arbiter/internal/desk/verify"
	"arbiter/internal/desk/watch"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// paste approves the open draft and posts its reply, as a GM would by hand.
func (g table) paste() (post int) {
	g.t.Helper()
	return g.write("Keeper", g.review().press("#approve").want(http.StatusOK).Find("#bbcode-1").Text())
}

func (g table) watchAgain(campaign string) (watch.Watched, error) {
	return g.desk.Watch.Add(g.t.Context(), watch.Request{
		URL: g.forumURL + localforum.TopicPath(g.topic), Campaign: campaign, Rules: storage.Rules{Name: "tau"}, GMs: []string{"Keeper"},
	})
}

func (g table) rolls(episode int64) string {
	g.t.Helper()
	return fmt.Sprint(stored(g.site, func(tx *storage.Tx) (storage.Draft, error) { return tx.OpenDraft(episode) }).Reply.Verdict.Rolls())
}

func TestAPublishedDieOutlivesALateDeletion(t *testing.T) {
	g := newTable(t)
	old := g.write("Jay", seize)
	published := g.rolls(1)
	g.paste()
	g.get("/drafts/1").press("#undo").want(http.StatusOK)
	g.write("Jay", "With a yell. [action]Seize; weapon: rifle; target: the Lookout[/action]")
	g.forum.DeletePost(old)
	g.sync()
	g.review().press("#approve").want(http.StatusConflict)
	g.review().press("[formaction*=replace]").want(http.StatusOK)
	if now := g.rolls(1); now != published {
		t.Errorf("published %s, and now %s", published, now)
	}
}

func TestHoldingSaysThatTheDiceWillBeNew(t *testing.T) {
	g := newTable(t)
	g.write("Jay", seize)
	if button := g.review().Find(".hold").Text(); !strings.Contains(button, "new dice") {
		t.Errorf("the button says %q", button)
	}
}

func TestACancelledActionKeepsItsDieThroughAnUndo(t *testing.T) {
	g := newTable(t)
	g.write("Jay", seize)
	seen := g.rolls(1)
	g.review().press(".cancel").press("#approve").press("#undo").press(".action .restore").want(http.StatusOK)
	if now := g.rolls(1); now != seen {
		t.Errorf("it rolled %s, and now %s", seen, now)
	}
}

func TestOnlyAGMsPostIsOfferedAsTheReplyAndThatCanBeTakenBack(t *testing.T) {
	g := newTable(t)
	g.write("Jay", seize)
	g.review().press("#approve")
	g.write("Flint", "Vesh waits. "+lookAround)
	g.write("Keeper", "Back in an hour.")
	page := g.get("/drafts/1").want(http.StatusOK, "Back in an hour", "!Vesh waits")
	g.post("/drafts/1/posted", "post", "3").want(http.StatusUnprocessableEntity, "would be lost")
	page.press("#point button", "post", "4").want(http.StatusOK, "posted").press("#unposted").want(http.StatusOK, "approved", "Back in an hour")

	// A post with no action is in the round again after an undo.
	g.write("Jay", "Orra catches her breath.")
	g.post("/drafts/1/posted", "post", "5", "whole", "1").want(http.StatusOK)
	g.review().want(http.StatusOK, "!catches her breath")
	g.get("/drafts/1").press("#undo").want(http.StatusOK, "catches her breath")
}

func TestAnUnpolledEditIsNotApproved(t *testing.T) {
	g := newTable(t)
	id := g.write("Jay", "She takes the ladder. "+seize)
	page := g.review()
	g.forum.EditPost(id, "She takes the wall. "+seize)
	page = page.press("#approve").want(http.StatusConflict, "wall").follow("#seen")
	g.forum.DeletePost(id)
	page.press("#approve").want(http.StatusConflict, "deleted")
}

func TestApprovingWithTheForumDownSaysHowOldTheViewIs(t *testing.T) {
	g := newTable(t)
	g.write("Jay", seize)
	g.forum.SetFault(func(w http.ResponseWriter, _ *http.Request, _ http.Handler) { http.NotFound(w, nil) })
	g.review().press("#approve", "opening", "Dusk.").want(http.StatusConflict, "It last read the topic just now").
		press("#approve-unchecked").want(http.StatusOK, "approved", "Dusk.")
	g.get("/").want(http.StatusOK, "round 1 ·")
}

func TestAReplyThatIsRemovedCanBePostedAgain(t *testing.T) {
	g := newTable(t)
	g.write("Jay", seize)
	restore := g.forum.DeletePost(g.paste())
	reread := func() {
		_, err := g.desk.Pass.Sync(t.Context(), pass.Options{Full: true})
		must(t, err)
	}
	reread()
	text := g.review().want(http.StatusOK, "The reply to round 1 has gone").follow(".notice a").want(http.StatusOK, "approved").Find("#bbcode-1").Text()
	restore()
	reread()
	g.review().want(http.StatusOK, "!has gone")

	// Of two copies one may go.
	g.write("Keeper", text)
	g.forum.DeletePost(3)
	reread()
	g.review().want(http.StatusOK, "!has gone")
	g.get("/drafts/1").want(http.StatusOK, "posted")
}

func TestWordsAfterACancelledActionWaitForTheGM(t *testing.T) {
	g := newTable(t)
	g.write("Jay", seize)
	g.write("Flint", lookAround)
	page := g.review().press("#save", "after:p2.1", "He crumples.").press(`[id="p2.1"] .cancel`).want(http.StatusOK, "What should become of them?")
	if strings.Contains(g.stored().Markdown, "crumples") {
		t.Errorf("the reply has them:\n%s", g.stored().Markdown)
	}
	page.press("#approve").want(http.StatusUnprocessableEntity, "waits until you say").press(".stray [value=drop]").press("#approve").want(http.StatusOK, "!crumples")
	g.get("/episodes/1/words").want(http.StatusOK, "He crumples.")
}

func TestARemovedEpisodeFreesItsAddressAndComesBackWhole(t *testing.T) {
	g := newTable(t)
	g.rule("Orra", "change-value; hp -2")
	g.write("Jay", seize)
	rolls := g.rolls(1)
	g.get("/episodes/1/settings").press("#remove").want(http.StatusOK, "“The Pumphouse” is in the bin")
	g.get("/episodes/1").want(http.StatusNotFound)
	g.get("/").want(http.StatusOK, "!Pumphouse")
	g.get("/search?q=pumphouse").want(http.StatusOK, "!hums")

	_, err := g.watchAgain("Dry Season")
	must(t, err)
	if g.sync(); g.rolls(2) != rolls {
		t.Errorf("the topic rolled %s, and added again %s", rolls, g.rolls(2))
	}
	g.get("/bin").press(".restore").want(http.StatusUnprocessableEntity, "Remove it first")
	g.get("/episodes/2/settings").press("#remove").press(`[action="/episodes/1/restore"] button`).want(http.StatusOK, "Restored")
	g.wantValue("Orra", "hp", 4)
	if g.sync(); g.rolls(1) != rolls {
		t.Errorf("it rolled %s, and restored %s", rolls, g.rolls(1))
	}
}

func TestARemovedCampaignFreesItsName(t *testing.T) {
	g := newTable(t)
	link := strings.TrimPrefix(g.get("/campaigns/1/players").press("#share").Find("#link").Text(), g.url)
	g.get("/campaigns/1/settings").press("#remove").want(http.StatusOK, "“Dry Season” is in the bin")
	g.get(link).want(http.StatusNotFound)
	g.get("/").want(http.StatusOK, "Bin")
	g.addGame("The Weir", "Keeper")
	bin := g.get("/bin")
	bin.press(".restore").want(http.StatusUnprocessableEntity, "under another name")
	bin.press(".restore", "name", "Last Season").want(http.StatusOK, "Last Season", "The Pumphouse")
	g.get(link).want(http.StatusOK)
}

func TestAnEpisodeMovesToAnotherCampaignWithWhatItNeeds(t *testing.T) {
	g := newTable(t)
	g.rule("Orra", "change-value; hp -2")
	g.write("Jay", seize)
	rolls := g.rolls(1)
	for _, rules := range []string{"tau", "d20"} {
		topic := g.forum.AddTopic(rules)
		g.forum.AddPost(topic, "Warden", "Another night.")
		_, err := g.desk.Watch.Add(t.Context(), watch.Request{URL: g.forumURL + localforum.TopicPath(topic),
			Campaign: rules, Rules: storage.Rules{Name: rules}, GMs: []string{"Warden"}})
		must(t, err)
	}
	settings := g.get("/episodes/1/settings")
	settings.press("#move", "campaign", "3").want(http.StatusUnprocessableEntity, "same rules")
	settings.press("#move", "campaign", "2").want(http.StatusOK, "copied to the campaign: Orra, Lookout")
	g.wantValue("Orra", "hp", 4)
	g.get("/campaigns/2/cast/actor?was=Orra").press("#save", "name", "Orrin").want(http.StatusOK, "rifle")
	g.wantValue("Orrin", "hp", 4)
	if g.rolls(1) != rolls {
		t.Errorf("it rolled %s, and moved %s", rolls, g.rolls(1))
	}
	g.paste()
	g.get("/drafts/2").want(http.StatusOK, "posted")
}

func TestAClosedEpisodeReopensOnFreshKeys(t *testing.T) {
	for _, uncarry := range []string{"", "on"} {
		g := newTable(t)
		g.write("Keeper", g.get("/episodes/1/settings").Find("#dice-line").Text())
		g.write("Jay", seize)
		g.paste()
		g.get(orraHere).press("#save", "value:hp", "4").want(http.StatusOK)
		g.write("Flint", lookAround+"[hide]"+lookAround+"[/hide]")
		g.review().press("#save", "opening", "Dusk.")
		rolls, episode := g.rolls(1), func() storage.Episode {
			return stored(g.site, func(tx *storage.Tx) (storage.Episode, error) { return tx.Episode(1) })
		}
		private := draft.PrivateKey(episode())
		g.get("/episodes/1/close").press("#close", "drop-draft", "on", "carry", "Orra:value:hp").want(http.StatusOK)
		if _, err := g.watchAgain("Dry Season"); !msg.Is(err, "watch.closed") {
			t.Errorf("adding it again: %v", err)
		}
		g.forum.AddPost(g.topic, "Jay", "Are we done?")

		line := g.get("/episodes/1/close").press("#reopen", "uncarry", uncarry).want(http.StatusOK, "open again").Find("#dice-line").Text()
		g.wantValue("Orra", "hp", 4)
		if sheet := g.campaign().Sheets.Actor("Orra"); (sheet.Values["hp"] == 6) != (uncarry != "") {
			t.Errorf("uncarry %q leaves %+v", uncarry, sheet)
		}
		if g.rolls(1) != rolls || draft.PrivateKey(episode()) == private {
			t.Errorf("it rolled %s, and reopened %s on the private key %s", rolls, g.rolls(1), draft.PrivateKey(episode()))
		}
		g.write("Keeper", line)
		g.write("Jay", seize)
		g.review().want(http.StatusOK, "Dusk.", "Are we done?")
		g.paste()
		g.write("Keeper", g.get("/episodes/1/close").press("#close").want(http.StatusOK).Find("#dice-line").Text())
		var topic []string
		for _, p := range g.forum.Posts(g.topic) {
			topic = append(topic, p.BBCode)
		}
		if err := verify.Check(verify.ReadText(strings.Join(topic, "\n\n")), nil).Err(); err != nil {
			t.Errorf("the topic does not verify: %v\n%s", err, strings.Join(topic, "\n\n"))
		}
	}
}

func TestAnEpisodeDoesNotMoveOntoANamesake(t *testing.T) {
	g := newTable(t)
	g.write("Jay", seize)
	topic := g.forum.AddTopic("The Weir")
	g.forum.AddPost(topic, "Warden", "Another night.")
	_, err := g.desk.Watch.Add(t.Context(), watch.Request{URL: g.forumURL + localforum.TopicPath(topic), Campaign: "Thaw", GMs: []string{"Warden"},
		Rules: storage.Rules{Name: "tau"}, Cast: game.Cast{Actors: []game.Actor{{Name: "Orra", Kind: game.Character, Players: []string{"Flint"}}}}})
	must(t, err)
	g.get("/episodes/1/settings").press("#move", "campaign", "2").want(http.StatusUnprocessableEntity, "Orra", "Rename")
}

func TestCorrectingTheGMMovesTheStart(t *testing.T) {
	s := emptySite(t, Options{Demo: true})
	g := s.addGame("The Pumphouse", "Keeper")
	g.forum.AddPost(g.topic, "Jay", seize)
	g.forum.AddPost(g.topic, "Flint", "Vesh waits.")
	g.sync()
	g.get("/campaigns/1/settings").press("#save", "gms", "Flint").want(http.StatusOK)
	g.get("/").want(http.StatusOK, "!1 action")
	g.get("/campaigns/1/settings").press("#save", "gms", "Keeper").want(http.StatusOK)
	g.review().want(http.StatusOK, "Orra · Seize", "!added to post")
}

func TestAPostedReplyThatIsNotTheDraftIsPointedOut(t *testing.T) {
	g := newTable(t)
	g.write("Jay", seize)
	g.write("Flint", lookAround)
	reply := stored(g.site, func(tx *storage.Tx) (storage.Draft, error) { return tx.OpenDraft(1) })
	g.write("Keeper", reply.BBCode)
	g.review().want(http.StatusOK, "Did that answer", "knows nothing of what you did", "!differs from this post")

	_, err := g.desk.Drafts.EditEpisode(t.Context(), 1, draft.Cancel(reply.Work.Entries[0].Source, true))
	must(t, err)
	page := g.review().want(http.StatusOK, "differs from this post")
	if page.Find(".unposted li").Length() == 0 || page.Find("button[value=apply][data-confirm]").Length() != 1 {
		t.Error("the effects can be applied with no warning")
	}
}
