package web

import (
	"bytes"
	"encoding/json"
	"net/http"
	"strings"
	"testing"
	"time"

	"arbiter/internal/castfile"
	"arbiter/internal/desk/archive"
	"arbiter/internal/desk/campaign"
	"arbiter/internal/desk/draft"
	"arbiter/internal/game"
	"arbiter/storage"
)

func TestAPlayerGoesAwayAndHandsACharacterOver(t *testing.T) {
	g := newTable(t)
	g.write("Flint", lookAround)
	g.write("Jay", seize)
	g.write("Keeper", "The lights go out.")
	page := g.get("/campaigns/1/people").want(http.StatusOK, "Flint", "Jay", "The Pumphouse")
	page.press("#mark-away", "player", "Jay", "day", "2001-01-01").want(http.StatusUnprocessableEntity, "2001-01-01 is over")
	page = page.press("#mark-away", "player", "Jay", "day", "2999-01-01").want(http.StatusOK, "Jay is away through 2999-01-01")
	if owed := page.Find("#owed .list").Text(); strings.Contains(owed, "Jay") || !strings.Contains(owed, "Flint") {
		t.Errorf("the list is %q", owed)
	}
	g.review().want(http.StatusOK, "Jay is away through 2999-01-01")

	page = page.press("#hand", "to", "<i>Moss</i>").want(http.StatusUnprocessableEntity, "has not written in any topic")
	page = page.press("#hand-anyway").want(http.StatusOK, "Orra: now played by <i>Moss</i> (before: Jay)")
	g.get(page.Find("#characters a").AttrOr("href", "")).want(http.StatusOK, "Played by <i>Moss</i>", "posts: 1")
	page.press("#handed [name=sheet]").press("#away [name=who]").want(http.StatusOK, "Orra (Jay)")
	if words := g.review().words(); strings.Contains(words, "is away") {
		t.Errorf("the review says: %s", words)
	}
}

func TestTimesAreInTheBoardsZone(t *testing.T) {
	g := newTable(t)
	must(t, g.desk.Store.Write(t.Context(), func(tx *storage.Tx) error {
		if err := tx.SaveBoard(storage.Board{URL: g.forumURL + "/", Timezone: "+10:00"}); err != nil {
			return err
		}
		return tx.SaveEpisodeSettings(1, storage.EpisodeSettings{RoundHours: 5})
	}))
	g.write("Jay", seize)
	review, err := g.desk.Drafts.ReviewEpisode(t.Context(), 1)
	must(t, err)
	deadline := review.Deadline.In(time.FixedZone("", 10*60*60)).Format("2006-01-02 15:04") + " UTC+10:00"
	for _, path := range []string{"/", "/drafts/1", "/episodes/1"} {
		g.get(path).want(http.StatusOK, deadline)
	}
}

func TestNotesReachNoPlayer(t *testing.T) {
	const notes = "Owes the \"Drowned\" a favour.\nSecond line."
	g, ctx := newTable(t), t.Context()
	for _, name := range []string{"Orra", "Lookout"} {
		g.get("/campaigns/1/cast/actor?was="+name).press("#save", "notes", notes).want(http.StatusOK)
	}
	g.get("/episodes/1/cast/actor?was=Lookout").press("#keep-template").want(http.StatusOK)
	must(t, g.desk.Drafts.SetCast(ctx, 1, "", game.Cast{Actors: []game.Actor{{Name: "Ferryman", Kind: game.NPC, Notes: notes}}}))
	_, err := g.desk.Campaigns.Edit(ctx, 1, campaign.Provided(func(c storage.Campaign) error {
		cast, err := castfile.Parse("cast.toml", castfile.Format(c.Sheets))
		if err == nil && (cast.Actor("Orra").Notes != notes || cast.Templates[0].Notes != notes) {
			t.Errorf("a cast file gives %+v", cast)
		}
		return err
	}))
	must(t, err)
	g.write("Jay", seize)
	g.write("Keeper", "[action]bring in; name: Sentry; like: Lookout[/action]")
	if shown := g.review().Find("#notes").Text(); strings.Count(shown, "Drowned") != 3 {
		t.Errorf("the review shows %q", shown)
	}
	g.review().press("#approve").want(http.StatusOK)

	public := map[string]string{"kit": g.get("/campaigns/1/kit").want(http.StatusOK, "Orra").words()}
	shared := g.get("/campaigns/1/players").press("main form button").want(http.StatusOK)
	_, secret, _ := strings.Cut(shared.Find(`a[href*="/play/"]`).AttrOr("href", ""), "/play/")
	for _, page := range []string{"", "/post", "/sheets", "/rules"} {
		public["play"+page], err = g.stranger().get("/play/" + secret + page).want(http.StatusOK).Html()
		must(t, err)
	}
	approved, err := g.desk.Drafts.Draft(ctx, 1)
	must(t, err)
	public["reply"] = approved.BBCode
	exported := func(format archive.Format, edition archive.Edition) string {
		var out bytes.Buffer
		_, err := g.desk.Archives.With(ctx, func(a *archive.Archiver) error {
			return a.Write(ctx, archive.Request{Episode: 1, Format: format, Edition: edition, NoPictures: true}, &out)
		})
		must(t, err)
		return out.String()
	}
	for _, stage := range []string{"open", "closed"} {
		state, err := g.desk.Drafts.State(ctx, 1, draft.Public)
		must(t, err)
		encoded, err := json.Marshal(state)
		if must(t, err); state.Actor("Sentry") == nil {
			t.Fatalf("nobody was brought in: %s", encoded)
		}
		public[stage+" state"] = string(encoded)
		public[stage+" JSON"], public[stage+" book"] = exported(archive.JSON, archive.Players), exported(archive.HTML, archive.Players)
		if stage == "open" {
			must(t, g.desk.Drafts.Close(ctx, 1, draft.Closing{DropDraft: true}))
		}
	}
	for where, text := range public {
		if strings.Contains(text, "Drowned") {
			t.Errorf("the notes are in the %s", where)
		}
	}
	if !strings.Contains(exported(archive.JSON, archive.GM), "Drowned") {
		t.Error("the GM's archive lacks the notes")
	}
}
