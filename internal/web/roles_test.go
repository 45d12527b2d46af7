package web

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"arbiter/internal/castfile"
	"arbiter/internal/demo/localforum"
	"arbiter/internal/desk/watch"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// club is a desk with three logins. Keeper runs everything, Mira is Jay on the forum, and Oleg runs only campaign 2.
// Episodes 1 and 2 are campaign 1's, and episode 3 is campaign 2's.
type club struct {
	table
	second             table
	keeper, mira, oleg storage.Login
}

func newClub(t *testing.T) club {
	s := emptySite(t, Options{})
	c := club{table: s.addGame("The Pumphouse", "Keeper"), second: s.addGame("The Ferry", "Keeper")}
	cast, err := castfile.Parse("cast.toml", []byte(strings.NewReplacer("Orra", "Ilse", "Vesh", "Tam", "Lookout", "Guard").Replace(tableCast)))
	must(t, err)
	topic := s.forum.AddTopic("The Orchard")
	s.forum.AddPost(topic, "Oleg", "Apples fall.")
	_, err = s.desk.Watch.Add(t.Context(), watch.Request{URL: s.forumURL + localforum.TopicPath(topic), Campaign: "Harvest",
		Rules: storage.Rules{Name: "tau"}, Cast: cast, GMs: []string{"Oleg"}, Language: msg.EN})
	must(t, err)
	s.sync()
	c.keeper = storage.Login{Name: "Keeper"}
	c.mira = storage.Login{Name: "Mira", Accounts: []string{"Jay"}}
	c.oleg = storage.Login{Name: "Oleg", Accounts: []string{"Flint"}, Campaigns: []int64{2}}
	for _, l := range []*storage.Login{&c.keeper, &c.mira, &c.oleg} {
		must(t, s.desk.Store.Write(t.Context(), func(tx *storage.Tx) error { return tx.SaveLogin(l) }))
	}
	c.signIn(c.keeper)
	return c
}

// signIn spares a test the slow check of a password.
func (s *site) signIn(l storage.Login) *site {
	token, err := s.desk.Logins.Begin(s.t.Context(), l)
	must(s.t, err)
	address, err := url.Parse(s.url)
	must(s.t, err)
	s.client.Jar.SetCookies(address, []*http.Cookie{{Name: sessionCookie, Value: token}})
	return s
}

func (c club) as(l storage.Login) *site { return c.stranger().signIn(l) }

func (c club) letPlay(episode, name string) answer {
	c.t.Helper()
	return c.get("/episodes/"+episode+"/settings").press("#save", "playing", name)
}

func (c club) players(episode int64) []string {
	overview, err := c.desk.Episodes.Overview(c.t.Context(), episode)
	must(c.t, err)
	names, err := c.desk.Moderation.Players(c.t.Context(), overview.Game, overview.Episode)
	must(c.t, err)
	return names
}

func TestLoginsAccountsAreGMsInItsCampaignsOnly(t *testing.T) {
	t.Parallel()
	c := newClub(t)
	if one, three := c.players(1), c.players(3); !slices.Equal(one, []string{"Flint"}) || len(three) > 0 {
		t.Errorf("the players are %v in campaign 1, and %v in campaign 2", one, three)
	}
	c.write("Flint", lookAround)
	c.get("/logins").press("#login-3 .save", "limit", "all").want(http.StatusUnprocessableEntity, "some are ticked")
	c.post("/logins/3", "limit", "all", "accounts", "Flint").want(http.StatusOK)
	if !c.stored().Work.Posts[0].Author.GM {
		t.Error("the open draft still takes Flint for a player")
	}
}

func TestGMWhoPlaysIsAPlayerThereAndAGMElsewhere(t *testing.T) {
	t.Parallel()
	c := newClub(t)
	c.write("Flint", lookAround)
	c.write("Jay", "Orra keeps watch.")
	if work := c.stored().Work; len(work.Posts) != 1 || len(work.Notices) != 1 {
		t.Fatalf("a GM's post was not taken for an answer: %+v", work)
	}
	c.letPlay("1", "Mira").want(http.StatusOK, "Saved")
	if work := c.stored().Work; len(work.Posts) != 2 || work.Posts[1].Author.GM || len(work.Notices) > 0 {
		t.Errorf("her post is not a player's: %+v", work)
	}
	if !slices.Contains(c.players(1), "Jay") || slices.Contains(c.players(2), "Jay") {
		t.Errorf("the players are %v where she plays, and %v elsewhere", c.players(1), c.players(2))
	}

	forVesh := "[action=Vesh]read the situation[/action]"
	c.write("Jay", forVesh)
	c.second.write("Jay", forVesh)
	if verdict := c.stored().Reply.Verdict; len(verdict.Rulings) != 1 || len(verdict.Problems) != 1 {
		t.Errorf("she acted for another's character: %+v", verdict)
	}
	elsewhere, err := c.desk.Reviews.Episode(t.Context(), 2)
	must(t, err)
	if verdict := elsewhere.Reply.Verdict; len(verdict.Rulings) != 1 {
		t.Errorf("she could not act for anyone where she is a GM: %+v", verdict)
	}
}

func TestGMWhoPlaysIsToldWhyAndRunsHerOtherEpisodes(t *testing.T) {
	t.Parallel()
	c := newClub(t)
	c.write("Flint", lookAround)
	c.second.write("Flint", lookAround)
	mira := c.as(c.mira)
	mira.get("/episodes/1/settings").press("#save", "playing", "Mira").want(http.StatusOK, "You play here", "The Pumphouse")
	mira.get("/episodes/1/draft").want(http.StatusForbidden, "You play in “The Pumphouse”", "can change that: Keeper.")
	mira.get("/").want(http.StatusOK, "The Ferry", "!The Pumphouse")
	mira.get("/logins").want(http.StatusOK, "change your role: Keeper", "Change the password", "!Add a GM")
	mira.get("/campaigns/1/kit").want(http.StatusOK, "!The Pumphouse")
	mira.get("/episodes/2/cast/actor?was=Vesh").press("button.primary").want(http.StatusOK, "Saved")
	mira.get("/episodes/2/draft").press("#approve").want(http.StatusOK)

	c.get("/episodes/1/settings").press("#save", "unsealed", "on").want(http.StatusUnprocessableEntity, "still being played")
	c.get("/episodes/1/close").press("#close", "drop-draft", "on").want(http.StatusOK)
	mira.get("/episodes/1/archive").want(http.StatusForbidden)
	c.get("/episodes/1/settings").press("#save", "unsealed", "on").want(http.StatusOK)
	mira.get("/episodes/1/archive").want(http.StatusOK)
	mira.get("/settings").want(http.StatusOK)
	c.post("/episodes/1/reopen").want(http.StatusOK)
	mira.get("/episodes/1/archive").want(http.StatusForbidden)
}

func TestSomebodyAlwaysRunsTheDeskAndEachEpisode(t *testing.T) {
	t.Parallel()
	c := newClub(t)
	c.letPlay("1", "Kepeer").want(http.StatusUnprocessableEntity, "is no GM here")
	both := []string{"playing", "Mira", "playing", "Keeper"}
	c.get("/episodes/1/settings").press("#save", both...).want(http.StatusUnprocessableEntity, "no GM on the forum")
	c.get("/episodes/1/settings").press("#save", append(both, "gms", "Warden")...).want(http.StatusUnprocessableEntity, "no GM would see")

	c.letPlay("1", "Mira").want(http.StatusOK)
	c.post("/logins/1/remove").want(http.StatusUnprocessableEntity, "no GM would see")
	c.post("/logins/1", "limit", "some", "runs", "2").want(http.StatusUnprocessableEntity, "no GM would see")
	c.post("/logins/me/accounts", "accounts", "Jay").want(http.StatusUnprocessableEntity, "no GM would see")
	c.post("/logins/2", "limit", "some", "runs", "1").want(http.StatusOK)
	c.post("/logins/1", "limit", "some", "runs", "1").want(http.StatusUnprocessableEntity, "must have all campaigns")
	c.as(c.mira).get("/episodes/1").want(http.StatusForbidden, "You play")
}

func TestLimitedGMAddsTopicsToHisOwnCampaignOnly(t *testing.T) {
	t.Parallel()
	c := newClub(t)
	oleg := c.as(c.oleg)
	oleg.get("/campaigns").want(http.StatusOK, "Harvest", "!Dry Season")
	oleg.get("/campaigns/1").want(http.StatusForbidden, "Who can change that: Keeper, Mira.")
	topic := c.forum.AddTopic("The Cellar")
	c.forum.AddPost(topic, "Oleg", "It is dark.")
	oleg.get("/start").press("#look", "address", c.forumURL+localforum.TopicPath(topic)).
		press("#watch", "campaign", "", "name", "His own", "rules", "tau").want(http.StatusOK, "Harvest", "The Cellar", "!His own")

	c.post("/campaigns/2/remove").want(http.StatusOK)
	c.get("/logins").press("#login-3 .save").want(http.StatusOK)
	oleg.get("/bin").press(".restore").want(http.StatusOK, "The Cellar")
	c.post("/logins/3", "limit", "some", "offered", "2").want(http.StatusOK, "No campaign")
	oleg.get("/").want(http.StatusOK, "!Harvest")
}

func TestAGMIsOfferedOnlyWhatSheMayOpen(t *testing.T) {
	t.Parallel()
	c := newClub(t)
	c.letPlay("1", "Mira").want(http.StatusOK)
	offers := func(l storage.Login, path, selector string) bool {
		return c.as(l).get(path).want(http.StatusOK).Find(selector).Length() > 0
	}
	const settingsTab, gmEdition = `nav a[href="/settings"]`, `[name=edition][value=gm]:not([disabled])`
	if !offers(c.keeper, "/", settingsTab) || offers(c.mira, "/", settingsTab) || offers(c.oleg, "/", settingsTab) {
		t.Error("the Settings tab is not for the full GM alone")
	}
	if !offers(c.oleg, "/episodes/3/archive", gmEdition) || offers(c.mira, "/episodes/2/archive", gmEdition) {
		t.Error("the GM's edition is not for those who see the whole campaign alone")
	}
	c.as(c.mira).get("/episodes/2/archive").want(http.StatusOK, "You play")
	c.as(c.mira).get("/episodes/2/archive?format=md&edition=gm").want(http.StatusForbidden)
}
