package web

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"arbiter/ingest/forum"
	"arbiter/internal/config"
	"arbiter/internal/demo/localforum"
	"arbiter/internal/desk/pass"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// harbour is a forum with one topic, and a desk that has yet to hear of it.
func harbour(t *testing.T, options Options) (s *site, address string) {
	s = emptySite(t, options)
	topic := s.forum.AddTopic("The Harbour")
	s.forum.AddPost(topic, "Keeper", "The fog lifts.")
	s.forum.AddPost(topic, "Jay", "Mirra runs for the wall. [action]Climb the wall; Agility ×2[/action]")
	s.forum.AddPost(topic, "Flint", "Flint <b>waits</b> by the boats.")
	return s, s.forumURL + localforum.TopicPath(topic)
}

// begun is the harbour as episode 1 of campaign 1, read to its end.
func begun(t *testing.T, rules string) *site {
	s, address := harbour(t, Options{Demo: true})
	s.get("/start").press("#look", "address", address).press("#watch", "name", "Coast", "rules", rules, "character:Jay", "Mirra", "character:Flint", "Flint").want(200)
	s.sync()
	return s
}

func stored[T any](s *site, get func(*storage.Tx) (T, error)) T {
	s.t.Helper()
	value, err := storage.Get(s.t.Context(), s.desk.Store, get)
	must(s.t, err)
	return value
}

func (s *site) campaign() storage.Campaign {
	return stored(s, func(tx *storage.Tx) (storage.Campaign, error) { return tx.Campaign(1) })
}

// wantField checks what a field of the page holds.
func (a answer) wantField(name, value string) answer {
	a.site.t.Helper()
	field := a.Find(`[name="` + name + `"]`).First()
	if got := field.AttrOr("value", field.Text()); got != value {
		a.site.t.Errorf("%s: %s holds %q, want %q", a.path, name, got, value)
	}
	return a
}

func TestFirstTopicFromItsAddressToADraft(t *testing.T) {
	s, address := harbour(t, Options{Demo: true})
	start := s.get("/").want(200, "Which topic")
	start.press("#look", "address", "harbour").want(422, "does not look like").wantField("address", "harbour")
	found := start.press("#look", "address", address).want(200, "The Harbour", "1 declaration", "<b>waits</b>").wantField("character:Keeper", "")
	if gm := found.Find("[name=gm][checked]").AttrOr("value", ""); gm != "Keeper" {
		t.Errorf("took %q for the GM", gm)
	}
	s.post("/start/watch", "address", address, "campaign", "", "name", "Coast", "rules", "tau", "account", "Keeper", "account", "Jay", "account", "Flint").
		want(422, "Mark the GM").wantField("name", "Coast")
	found.press("#watch", "rules", "/etc/passwd").want(422)

	welcome := found.press("#watch", "name", "Coast", "character:Jay", "Mirra, Crow", "character:Flint", "crow").want(200, "Reading the topic")
	c := s.campaign()
	if got := fmt.Sprint(c.Rules.Name, c.Settings.GMs, c.Sheets.Actor("Crow").Players, len(c.Sheets.Actors)); got != "percent[Keeper] [Jay Flint] 2" {
		t.Errorf("campaign: %s", got)
	}
	var during pass.Progress
	_, unread := s.desk.Pass.Sync(t.Context(), pass.Options{OnPage: func(*forum.Page) { during = s.desk.Pass.Progress(1) }})
	must(t, unread)
	if after := s.desk.Pass.Progress(1); during.Page != 1 || during.Pages != 1 || after.Pages != 0 {
		t.Errorf("progress: %+v, and then %+v", during, after)
	}
	s.get(welcome.path).want(200, "3 posts saved", "Mirra", welcome.Find("#dice-line").Text()).follow("#first-draft").want(200, "Climb the wall")

	second := s.forum.AddTopic("The Cellar")
	s.forum.AddPost(second, "Jay", "Down we go.")
	address = s.forumURL + localforum.TopicPath(second)
	s.get("/start").press("#look", "address", address).press("#watch", "name", "coast").want(422, "already")
	s.get("/start?campaign=1").press("#look", "address", address).want(200, "Mirra, Crow", "!The game").press("#watch").want(200)
	s.get("/campaigns/1").want(200, "The Harbour", "The Cellar", "a draft waits")
}

func TestFirstLookAsksForALoginAndKeepsItSecret(t *testing.T) {
	s, address := harbour(t, Options{Demo: true})
	s.forum.SetFault(func(w http.ResponseWriter, r *http.Request, serve http.Handler) {
		if strings.Contains(r.Header.Get("Cookie"), "pass=let-me-in") {
			serve.ServeHTTP(w, r)
		} else {
			localforum.LoginWall(w, r, serve)
		}
	})
	walled := s.get("/start").press("#look", "address", address).want(200, "could not be read", "login", "!Begin")
	found := walled.press("#log-in", "cookie", "pass=let-me-in").want(200, "The Harbour", "Begin")
	board := s.get("/settings").follow("a[href^='/boards']").want(200, "Forget the saved")
	backup := filepath.Join(t.TempDir(), "copy.db")
	must(t, s.desk.Store.Backup(t.Context(), backup))
	data, err := os.ReadFile(backup)
	must(t, err)
	if strings.Contains(found.body+board.body+string(data), "let-me-in") {
		t.Error("the cookie is on a page or in a backup")
	}
}

func TestBoardSettings(t *testing.T) {
	s := begun(t, "percent")
	page := s.get(boardPath(s.forumURL + "/"))
	refused := page.press("#save", "timezone", "Mars/Olympus", "username", "Keeper", "password", "hunter22").want(422, "Mars/Olympus").wantField("username", "Keeper")
	if strings.Contains(refused.body, "hunter22") {
		t.Error("the password was shown back")
	}
	page.press("#save", "publish", "on").want(422, "needs a password")
	page.press("#save", "charset", "koi9").want(422, "koi9")
	page.press("#save", "selectors", "author").want(422, "should look like")
	saved := page.press("#save", "timezone", "UTC+3", "username", "Keeper", "password", "hunter22", "publish", "on").want(200, "Saved")
	page.press("#save", "timezone", "UTC+5").want(409, "out of date")
	saved = saved.press("#save", "delay", "3").want(200)

	s.desk.Config.Forums = []config.Forum{{URL: s.forumURL + "/", Username: "Robot", Publish: new(false)}}
	s.get(saved.path).want(200, "locked here").wantField("username", "Robot").press("#save").want(200)
	s.desk.Config.Forums = nil
	board, err := s.desk.Boards.At(t.Context(), s.forumURL+"/")
	if got := fmt.Sprint(board.Zone, " ", board.Username, " ", board.Password, " ", board.Publish, board.Delay); err != nil || got != "UTC+3 Keeper hunter22 true 3s" {
		t.Errorf("the board has %s, %v", got, err)
	}
}

func TestSectionsTopicsAreTicked(t *testing.T) {
	s, address := harbour(t, Options{Demo: true})
	s.forum.AddPost(s.forum.AddTopic("Chatter"), "Jay", "Hello.")
	topic, err := s.desk.Boards.Read(t.Context(), address)
	must(t, err)
	page := s.get("/start").press("#look", "address", topic.SectionURL).want(200, "2 topics", "Chatter").press("#watch", "gm", "Keeper").want(200, "Reading the list")
	s.sync()
	page = s.get(page.path)
	page.press("#save", "follow", topic.ID).want(200, "To the episode")
	page.press("#save").want(200, "To the episode") // an older tab unticks nothing
	s.forum.Lock(1)
	s.sync()
	s.get("/campaigns/1").want(200, "The Harbour", "!Chatter", "Is the episode over?")
	page.press("#remove").want(200, "The Harbour", "!Forum sections")
}

func TestCampaignSettingsAndRules(t *testing.T) {
	s := begun(t, "percent")
	page := s.get("/campaigns/1/settings")
	page.press("#save", "name", "Bay", "tag-action", "do it!").want(422, "it!").wantField("name", "Bay")
	page.press("#save", "name", "Bay", "language", "ru", "gms", "Keeper, Flint", "tag-action", "ход, Заявка:, ((", "gm-dice", "on").want(200, "Saved")
	stale := page.press("#save", "name", "Cove").want(409, "Open the latest").wantField("name", "Cove")
	stale.press("#save").want(409)
	c := s.campaign()
	if c.Name != "Bay" || c.Settings.Language != msg.RU || len(c.Settings.GMs) != 2 || !c.Settings.GMDice || c.Settings.NoProof || c.Settings.TagNames[game.ActionTag][0] != "ход" {
		t.Errorf("saved %+v", c)
	}

	rules := s.get("/campaigns/1/rules").press("#save-rulebook", "rules", "d20").want(200, "d20")
	option := rules.Find("select[name^='option:']").First()
	rules = rules.press("#save-options", option.AttrOr("name", ""), option.Find("option:not([selected])").AttrOr("value", "")).want(200, "changed")
	broken := "extends = \"d20\"\n\n[[move]]\nidd = \"x\"\n"
	rules.press("#save-house", "text", broken).want(422, "4", "idd").wantField("text", broken)
	rules.press("#save-house", "text", "extends = \"d20\"\nname = { en = \"Our Way\" }\n").want(200, "Our Way", "house-rules.toml")
	if options := s.campaign().Rules.Options; len(options) != 1 {
		t.Errorf("options: %v", options)
	}
}

func TestHouseRulesAreUploaded(t *testing.T) {
	s := begun(t, "percent")
	upload := func(text string) (int, string) {
		var body bytes.Buffer
		form := multipart.NewWriter(&body)
		must(t, form.WriteField("seen-version", fingerprint(s.campaign().Rules)))
		file, err := form.CreateFormFile("file", "ours.toml")
		must(t, err)
		_, err = io.WriteString(file, text)
		must(t, errors.Join(err, form.Close()))
		response, err := s.client.Post(s.url+"/campaigns/1/rules/house", form.FormDataContentType(), &body)
		must(t, err)
		page, err := io.ReadAll(response.Body)
		must(t, errors.Join(err, response.Body.Close()))
		return response.StatusCode, string(page)
	}
	if status, page := upload("extends = \"tau\"\r\n# ours\r\nmoves = 3\r\n"); status != 422 || !strings.Contains(page, "ours.toml") || !strings.Contains(page, "# ours") {
		t.Errorf("a broken file got %d:\n%s", status, page)
	}
	if status, _ := upload("\ufeffextends = \"tau\"\r\n"); status != 200 || s.campaign().Rules.Name != "ours.toml" {
		t.Errorf("a good file got %d, and the rules are %+v", status, s.campaign().Rules)
	}
}

func TestUnknownLayoutIsGuessedAndAccepted(t *testing.T) {
	s, address := harbour(t, Options{Demo: true})
	page := "<html><head><title>Odd</title></head><body>"
	for i, author := range []string{"Keeper", "Jay", "Flint"} {
		page += fmt.Sprintf(`<div class="entry" id="e%d"><a class="author" href="/user/%[1]d">%s</a><time datetime="2024-03-0%[1]dT10:00:00Z">then</time>
			<div class="text">%[3]s</div></div>`, i+1, author, strings.Repeat(author+" tells a long story of the sea. ", 6))
	}
	s.forum.SetFault(localforum.Answer(200, page+"</body></html>").On("viewtopic"))
	s.get("/start").press("#look", "address", address).want(200, "could not be read").press("#use-guess").want(200, "Flint tells a long story", "Begin")
}

func TestAFailingTopicCanBeExamined(t *testing.T) {
	s := begun(t, "percent")
	s.forum.SetFault(localforum.LoginWall)
	_, err := s.desk.Pass.Sync(t.Context(), pass.Options{})
	must(t, err)
	s.get("/episodes/1").want(200, "login wall", "The fog lifts").press(".examine").want(200, "Log in and try again")
}

func TestSearchPage(t *testing.T) {
	s := begun(t, "percent")
	found := s.get("/search").press("#find", "q", "boat").want(200, "Flint <b>waits</b> by the boats")
	if marked := found.Find("mark").Text(); marked != "boats" {
		t.Errorf("marked %q", marked)
	}
	found.follow(".list a").want(200, "by the boats", "!The fog lifts")
	found.press("#find", "character", "Mirra").want(200, "Nothing was found")
	found.press("#find", "character", "Nobody").want(422, "Nobody has posted")
	found.press("#find", "q", `"(*: NEAR`, "episode", "1").want(200, "Nothing was found")
}

func TestCampaignPagesNeedALogin(t *testing.T) {
	s := begun(t, "percent")
	s = serveSite(t, s.desk, Options{}, s.forum, s.forumURL)
	for _, path := range []string{"/start", "/settings", "/boards", "/search", "/campaigns/1/players", "/campaigns/1/cast/actor", "/episodes/1/scene", "/episodes/1/close"} {
		if page := s.get(path); page.path != "/setup" {
			t.Errorf("%s led a stranger to %s", path, page.path)
		}
		if page := s.post(path); page.status != 401 && path != "/search" {
			t.Errorf("%s answered a stranger's form with %d", path, page.status)
		}
	}
}

func TestTheFirstRunLeadsThroughTheSheetsToARightDraft(t *testing.T) {
	s, address := harbour(t, Options{Demo: true})
	survey := s.get("/start").press("#look", "address", address)
	survey.press("#watch", "character:Jay", "Mirra [the Bold]").want(422, "square brackets")
	survey.press("#watch", "gm", "", "other-gms", " ; ").want(422)
	survey.press("#watch", "other-gms", "Warden; Porter").want(200)
	s.sync()
	if c := s.campaign(); len(c.Sheets.Actors) > 0 || fmt.Sprint(c.Settings.GMs) != "[Keeper Warden Porter]" {
		t.Fatalf("the campaign is %+v", c)
	}
	form := s.get("/episodes/1/welcome").want(200, "The sheets come first").follow("#progress .primary").wantField("players", "Jay")
	if form.Find("details:not([open]) [name=own-name]").Length() > 0 {
		t.Error("the skills are folded away")
	}
	welcome := form.press("#save", "name", "Mirra").want(200, "The sheets come first")
	welcome.follow("#first-draft").want(200, "is blank").follow(".blank a").press("#save", "value:agility", "9").want(200, "!is blank", "Agility")
	s.get("/episodes/1/welcome").want(200, "is ready", "sheet ready")
}

func TestASheetThatIsReadFillsThePlayersBlankOne(t *testing.T) {
	s := begun(t, "percent")
	s.forum.AddPost(1, "Flint", "[sheet]Name: Tove Renn\nStrength: 5[/sheet]")
	s.sync()
	s.get("/episodes/1/draft").press(".sheet button").want(200)
	if sheets := s.campaign().Sheets; len(sheets.Actors) != 2 || sheets.Actor("Tove Renn") == nil {
		t.Errorf("the sheets are %+v", sheets)
	}
}

func TestTheCampaignThatIsPickedLastGetsTheTopic(t *testing.T) {
	s := begun(t, "percent")
	topic := s.forum.AddTopic("The Cliffs")
	s.forum.AddPost(topic, "Keeper", "Gulls.")
	s.get("/start").press("#look", "address", s.forumURL+localforum.TopicPath(topic)).press("#watch", "campaign", "1").want(200, "Coast")
	if campaigns := stored(s, (*storage.Tx).Campaigns); len(campaigns) != 1 {
		t.Errorf("there are %d campaigns", len(campaigns))
	}
}

func TestAPermissionForAMisspeltNameIsRefused(t *testing.T) {
	s := begun(t, "percent")
	s.post("/episodes/1/conduct/permit", "player", "Flint", "about", "Mirrra").want(422, "Did you mean “Mirra”?")
	s.post("/episodes/1/conduct/permit", "player", "Flint", "about", "the harbour guard").want(200)
}
