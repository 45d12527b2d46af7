package web

import (
	"encoding/hex"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"arbiter/internal/desk/campaign"
	"arbiter/internal/dice"
	"arbiter/storage"
)

func TestCorrectionsRecomputeOnTheSameDice(t *testing.T) {
	t.Parallel()
	g := newTable(t)
	g.write("Jay", "Orra climbs. "+seize)
	ruling := g.stored().Reply.Verdict.Rulings[0]
	wantTotal := func(a answer, change int) answer {
		t.Helper()
		a.want(http.StatusOK, fmt.Sprintf("total %d", *ruling.Total+change))
		if now := g.stored().Reply.Verdict.Rulings[0].Faces(); !slices.Equal(now, ruling.Faces()) {
			t.Errorf("the dice went from %v to %v", ruling.Faces(), now)
		}
		return a
	}
	a := wantTotal(g.review(), 0).want(http.StatusOK, "Orra climbs.", "miss 17%")
	a = wantTotal(a.press(".term[value=battle]"), -2)
	a = wantTotal(a.press(".term[value=battle]"), 0)
	a = wantTotal(a.press("[id^=modifier] button", "label", "smoke", "value", "−1"), -1)
	a = wantTotal(a.press("[id^=term-] button", "term", "battle", "value", "5"), 2)
	a = wantTotal(a.press(".reset"), 0)

	a = a.press("[name=outcome][value=full]").press(".choice button", "option", "hold", "option", "frighten", "option", "more-harm").want(http.StatusOK, "Lookout: Hits 5 → 2")
	a = a.press("[name=outcome][value=miss]", "no-dice", "on").press(".choice .option").want(http.StatusOK, "!total", "Change the choice")
	a = a.press(".hold").want(http.StatusOK, "held for the next round").press(".restore").want(http.StatusOK, "!held for")
	a = a.press(".cancel").want(http.StatusOK, "cancelled").press(".restore").press(".reset")
	a.press("[id^=reread] button", "text", "read the situation").want(http.StatusOK, "Orra · Read the situation")

	_, err := g.desk.Campaigns.Edit(t.Context(), 1, campaign.Set(campaign.Settings{GMDice: new(true)}))
	must(t, err)
	a = g.review().press("[id^=dice] button", "faces", "6, 9").want(http.StatusUnprocessableEntity)
	a.press("[id^=dice] button", "faces", "6 6").want(http.StatusOK, "total 12", "the GM's dice").
		press("#keep-turn").want(http.StatusOK, "not counted as a turn")
}

func TestRefusedChangeKeepsWhatWasTyped(t *testing.T) {
	t.Parallel()
	g := newTable(t)
	g.write("Jay", seize)
	g.write("Flint", lookAround)
	a := g.review().press(`[id="modifier-p3.1"] button`, "label", `"smoke" <b>`, "value", "lots").want(http.StatusUnprocessableEntity, "“lots” is not")
	if kept := a.Find("details[open] [name=label][value]"); kept.Length() != 1 || kept.AttrOr("value", "") != `"smoke" <b>` || kept.Closest(first).Length() != 0 {
		t.Errorf("%d fields kept the label, the first as %q", kept.Length(), kept.AttrOr("value", ""))
	}
}

func TestNothingIsDoneToAVersionUnseen(t *testing.T) {
	t.Parallel()
	g := newTable(t)
	g.write("Jay", seize)
	old := g.review()
	g.write("Flint", lookAround)
	for _, button := range []string{".term", ".hold", "#reject", "#approve"} {
		old.press(button).want(http.StatusConflict, "has changed since you saw it", "Flint")
	}
	g.post("/drafts/1/approve").want(http.StatusConflict)
	g.post("/episodes/1/draft/hold?source=p2.1&on=1").want(http.StatusConflict)

	old.press("#approve", "opening", "Dusk falls.").want(http.StatusConflict, "Dusk falls.")
	old.press("#save", "opening", "Dawn breaks.").want(http.StatusConflict, "Dusk falls.", "Dawn breaks.")
	if d := g.stored(); d.Story.Opening != "Dusk falls." || d.Work.Entries[0].Held {
		t.Errorf("the draft is %+v", d)
	}
	old = g.review()
	old.press("#approve", "closing", "Night.").want(http.StatusOK, "Now post the reply", "Dusk falls.", "Night.")
	old.press("#approve", "closing", "A long, late thought.").want(http.StatusConflict, "already been approved", "A long, late thought.")
}

func TestApprovedReplyIsCopiedFoundAndUndone(t *testing.T) {
	t.Parallel()
	g := newTable(t)
	g.write("Jay", seize)
	a := g.review().press("#approve").want(http.StatusOK)
	if !strings.Contains(a.Find("[data-key=KeyR]").AttrOr("href", ""), "posting.php") {
		t.Error("no link to the reply form")
	}
	g.get("/").want(http.StatusOK, "All answered", "not on the forum yet")
	a = a.press("#undo").want(http.StatusOK, "is undone", "Orra · Seize").press("#approve")

	g.write("Keeper", a.Find("#bbcode-1").Text())
	a = g.get(a.path).want(http.StatusOK, "The reply is on the forum")
	g.get("/").want(http.StatusOK, "!not on the forum yet", "waiting for Jay")

	amending := a.follow(first+" a[href*=amend]").press("#amend button", "note", "The lookout was tougher.", "actor", "Lookout", "value", "hits", "delta", "+2", "revoke", "on")
	next := amending.want(http.StatusOK, "Amendments", "Lookout: Hits", "→ 7").press("#approve")
	g.write("Keeper", "I retold it in my own words.")
	g.get(next.path).press("#point button", "post", "4").want(http.StatusOK, "The reply is on the forum")
}

func TestLongReplyComesInParts(t *testing.T) {
	t.Parallel()
	g := newTable(t)
	must(t, g.desk.Boards.Save(t.Context(), storage.Board{URL: g.forumURL, MaxReply: 2000}, nil))
	g.write("Jay", lookAround)
	g.review().press("#approve", "opening", strings.Repeat("The wind rises.\n\n", 200)).want(http.StatusOK, "Copy part 2 of")
}

func TestReplyWaitingToBeSentCanBeLeftToTheGM(t *testing.T) {
	t.Parallel()
	g := newTable(t)
	g.write("Jay", lookAround)
	must(t, g.desk.Boards.Save(t.Context(), storage.Board{URL: g.forumURL, Publish: true, Username: "Keeper"}, &storage.Secret{Password: password}))
	g.review().press("#approve").want(http.StatusOK, "Arbiter is posting").
		press("#skip").want(http.StatusOK, "Now post the reply").
		press("#send").want(http.StatusOK, "Arbiter is posting")
}

func TestRejectKeepsTheActionsAndHandsBackTheWords(t *testing.T) {
	t.Parallel()
	g := newTable(t)
	g.write("Jay", seize)
	g.review().press("#save", "after:p2.1", "She slips.").press("#reject").want(http.StatusOK, "Orra · Seize", "!She slips.")
	g.get("/drafts/1").want(http.StatusOK, "does not stand", "She slips.")
}

func TestProblemsSheetsAndUntaggedPosts(t *testing.T) {
	t.Parallel()
	g := newTable(t)
	g.write("Jay", "[action]sieze; target: Lookout[/action]")
	g.write("Flint", "Vesh only looks around.")
	g.write("Wren", "[sheet]Name: Takka\nBattle: 1\nGuts: 2\nLeadership: 0\nTactic: 1\nIndividuality: -1[/sheet]")
	g.get("/").want(http.StatusOK, "1 problem", "1 untagged post")

	a := g.review().press(".problem button").want(http.StatusOK, "Orra · Seize", "!1 problem")
	a = a.want(http.StatusOK, "!sheet accepted").press(".sheet button").want(http.StatusOK, "sheet accepted")
	a = a.follow("#post-3 a[href*=declare]").press("#declare button", "move", "Read the situation").want(http.StatusOK, "Vesh · Read the situation")
	g.get("/").want(http.StatusOK, "!1 problem", "!untagged")
	a = a.follow("#add-action").press("#declare button", "actor", "Lookout", "move", "tag:roll", "text", "3d4").want(http.StatusOK, "Lookout: 3d4")
	a.press("#own-gm2 .withdraw").want(http.StatusOK, "!Lookout: 3d4")
}

func TestOptionPickedTwice(t *testing.T) {
	t.Parallel()
	g := newTable(t)
	g.write("Jay", "[action]seek cover[/action]")
	g.review().press("[name=outcome][value=full]").press(".choice button", "times:armor-1", "2").want(http.StatusOK, "×2").
		press(".choice [name=clear]").want(http.StatusOK, "!×2")
}

func TestChoiceLeftFromAnEarlierRound(t *testing.T) {
	t.Parallel()
	g := newTable(t)
	g.write("Flint", lookAround)
	g.review().press("[name=outcome][value=partial]").press("#approve")
	g.review().want(http.StatusOK, "no new posts").press("#pending .option").want(http.StatusOK, "!Choices from earlier rounds", "Approve")
}

func TestNotices(t *testing.T) {
	t.Parallel()
	g := newTable(t)
	g.write("Jay", seize)
	g.write("Jay", "Sorry, once more: "+seize)
	g.get("/").want(http.StatusOK, "question")
	g.review().want(http.StatusOK, "posted an action again").press(".notice button").want(http.StatusOK, "!posted an action again")
	if entries := g.stored().Work.Entries; len(entries) != 1 || entries[0].Source != "p2.1" || entries[0].Post != "3" {
		t.Errorf("the entries are %+v", entries)
	}
	g.write("Keeper", "The lookout falls.")
	g.review().want(http.StatusOK, "Did that answer", "The lookout falls.").press("[value=apply]").want(http.StatusOK, "effects are applied", "round 2")
}

func TestPagesKeepSecretsAndPostsStayText(t *testing.T) {
	t.Parallel()
	g := newTable(t)
	g.write("Jay", `<script>alert(1)</script> [img]http://pictures.example/a.png[/img] [url=http://a.example/?[a]b[/a]]link[/url] `+seize)
	g.write("Flint", "Vesh looks around.")
	g.review().follow("#post-3 a[href*=declare]").press("#declare button", "move", "Read the situation", "private", "on")
	episode, err := storage.Get(t.Context(), g.desk.Store, func(tx *storage.Tx) (storage.Episode, error) { return tx.Episode(1) })
	must(t, err)
	key := func(round int) string { return fmt.Sprint(dice.RoundKey(episode.Seed, round)) }
	open := g.review().press("#save", "opening", "![x](http://pictures.example/b.png) <img src=x onerror=alert(1)>")
	pages := []answer{open, g.get("/"), g.post("/drafts/1/autosave", "story-version", "1", "closing", "Dusk."), g.review().press("#reject"), g.get("/drafts/1")}
	approved := g.review().press("#approve").want(http.StatusOK, key(1), "A private message for Flint")
	for _, page := range append(pages, approved) {
		secrets := []string{string(episode.Seed), hex.EncodeToString(episode.Seed), key(2), key(1)}
		if page.path == approved.path && page.body == approved.body {
			secrets = secrets[:3]
		}
		if i := slices.IndexFunc(secrets, func(secret string) bool { return strings.Contains(page.body, secret) }); i >= 0 {
			t.Errorf("%s shows secret %d", page.path, i)
		}
		if n := page.Find("main script, main img, [style], [onerror], a[href*=span]").Length(); n > 0 {
			t.Errorf("%s has %d elements that a post or the narration let in", page.path, n)
		}
	}
	if strings.Contains(approved.Find("#bbcode-1").Text(), "Vesh") || !strings.Contains(approved.Find("#private-0").Text(), "Vesh") {
		t.Error("the private ruling is not in the private message alone")
	}
}
