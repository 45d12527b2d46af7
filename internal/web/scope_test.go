package web

import (
	"cmp"
	"database/sql"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"arbiter/internal/demo/localforum"
	"arbiter/internal/desk/campaign"
	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/roster"
	"arbiter/internal/desk/watch"
	"arbiter/internal/game"
	"arbiter/storage"
)

// secretWords are planted in episode 1 and on its campaign's sheets, each in the place that it names.
var secretWords = []string{
	"xhiddenpost", "xnarration", "xopendraft", "xprivateroll", "xambusher", "xhiddenplace", "xdiceroll", "xsheetnote", "xsheetsecret",
}

// vault is a club in whose episodes 1 and 4 Mira plays. Episode 4 is in the bin. Drafts 1 and 2 are episode 1's, and 3 is episode 2's.
type vault struct {
	club
	db *sql.DB
	// wildcards fill a route's path, and secrets are what no answer may hold.
	wildcards map[string]string
	secrets   []string
}

func newVault(t *testing.T) vault {
	c, ctx := newClub(t), t.Context()
	c.letPlay("1", "Mira").want(http.StatusOK)
	edited, err := c.desk.Campaigns.Edit(ctx, 1, campaign.PutSheet(roster.Actor, "Lookout", func(cast game.Cast) (game.Actor, error) {
		known := *cast.Actor("Lookout")
		sheet := known.Clone()
		sheet.Notes, sheet.Items = "xsheetnote", []string{"xsheetsecret"}
		return sheet.KnownAs(known), nil
	}))
	must(t, err)
	c.write("Flint", "A lantern swings. [hide]The lantern is xhiddenpost.[/hide] "+lookAround)
	c.review().press("#approve", "opening", "It is xnarration.").want(http.StatusOK)
	c.get("/episodes/1/cast/actor?new=npc").press("button.primary", "name", "Xambusher", "tag", game.Hidden).want(http.StatusOK)
	c.write("Jay", seize)
	_, err = c.desk.Drafts.EditEpisode(ctx, 1, draft.Declare("", game.Reading{Kind: game.RollTag, Text: "1d6 xprivateroll"}, true))
	must(t, err)
	c.post("/episodes/1/draft/story", "opening", "It will be xopendraft.", "was:opening", "").want(http.StatusOK)
	first, err := c.desk.Episodes.Overview(ctx, 1)
	must(t, err)
	blank, _ := first.Book.Drawing(first.State)
	cave := game.DrawnPlace{Key: "@cave", Name: "Xhiddenplace", Squares: []game.Square{{Col: 2, Row: 2}}, Hidden: true}
	must(t, c.desk.Drafts.Redraw(ctx, 1, "Keeper", blank, game.Drawing{Width: 5, Height: 5, Places: []game.DrawnPlace{cave}}))
	c.second.write("Flint", lookAround)

	dice := c.forum.AddTopic("Dice")
	c.forum.AddPost(dice, "Keeper", "Roll here.")
	for episode := range int64(2) {
		request := watch.TopicRequest{Episode: episode + 1, URL: c.forumURL + localforum.TopicPath(dice), Role: storage.Dice}
		_, err := c.desk.Watch.AddTopic(ctx, request)
		must(t, err)
	}
	c.sync()
	c.forum.AddPost(dice, "Jay", "For the lantern. [hide]It is xdiceroll.[/hide] "+lookAround)
	c.sync()

	c.addGame("The Cellar", "Keeper")
	c.letPlay("4", "Mira").want(http.StatusOK)
	c.post("/episodes/4/remove").want(http.StatusOK)
	must(t, c.desk.Store.Write(ctx, func(tx *storage.Tx) error {
		return tx.SaveSection(&storage.Section{Campaign: 1, URL: c.forumURL + "/section", Title: "Games"})
	}))
	must(t, c.desk.Campaigns.Share(ctx, 1, true))
	link, err := c.desk.Campaigns.ShareSecret(ctx, 1)
	must(t, err)

	db, err := sql.Open("sqlite", c.desk.Database())
	must(t, err)
	db.SetMaxOpenConns(1) // the count of writes is a connection's own
	t.Cleanup(func() { must(t, db.Close()) })
	wildcards := map[string]string{
		"$": "", "sort": "actor", "kind": "move", "lang": "en", "secret": link, "sheet": edited.Sheets.Actor("Lookout").ID,
	}
	return vault{c, db, wildcards, append(slices.Clone(secretWords), strings.ToLower(string(first.Seed)))}
}

// contents is all that the desk stores, in the database and beside it, but for sessions and what the queue caches.
func (v vault) contents() map[string]string {
	rows := func(query string) (lines []string) {
		found, err := v.db.QueryContext(v.t.Context(), query)
		must(v.t, err)
		defer func() { must(v.t, cmp.Or(found.Err(), found.Close())) }()
		columns, err := found.Columns()
		must(v.t, err)
		for found.Next() {
			texts, into := make([]sql.NullString, len(columns)), make([]any, len(columns))
			for i := range texts {
				into[i] = &texts[i]
			}
			must(v.t, found.Scan(into...))
			line := texts[0].String
			for _, text := range texts[1:] {
				line += "|" + text.String
			}
			lines = append(lines, line)
		}
		return lines
	}
	all := map[string]string{}
	for _, table := range rows(`SELECT name FROM pragma_table_list WHERE type = 'table' AND name NOT IN ('sessions', 'outlines')`) {
		all[table] = strings.Join(rows(`SELECT * FROM `+table), "\n")
	}
	beside, err := filepath.Glob(filepath.Join(filepath.Dir(v.desk.Database()), "*"))
	must(v.t, err)
	for _, path := range beside {
		if isDatabase := slices.Contains([]string{"", "-wal", "-shm"}, strings.TrimPrefix(path, v.desk.Database())); !isDatabase {
			data, _ := os.ReadFile(path) // a folder counts by its name
			all[path] = string(data)
		}
	}
	return all
}

// writes rises whenever the desk writes to the database.
func (v vault) writes() (n int) {
	must(v.t, v.db.QueryRowContext(v.t.Context(), `PRAGMA data_version`).Scan(&n))
	return n
}

// ids are those that a walk puts in paths, by the word before them.
type ids map[string][]string

var (
	barredIDs = ids{"campaigns": {"1"}, "episodes": {"1", "4"}, "drafts": {"1", "2"}, "sections": {"1"}, "logins": {"1", "2", "3"}}
	wildcard  = regexp.MustCompile(`\{([^}.]+)\.*\}`)
)

// paths fills in a route's wildcards. It returns none for a kind of thing that in lacks.
func (v vault) paths(path string, in ids) (paths []string) {
	kind, _, _ := strings.Cut(path[1:], "/{")
	chosen := in[kind]
	if barredIDs[kind] == nil {
		chosen = []string{"1"}
	}
	for _, id := range chosen {
		paths = append(paths, wildcard.ReplaceAllStringFunc(path, func(w string) string {
			if fixed, ok := v.wildcards[wildcard.FindStringSubmatch(w)[1]]; ok {
				return fixed
			}
			return id
		}))
	}
	return paths
}

// filled is a form that asks for as much as any page will give, with more fields.
func filled(more ...string) url.Values {
	return pairs(append([]string{"q", "lantern", "was", "Lookout", "format", "json", "edition", "gm", "name", "Zlata", "accounts", "Zlata",
		"password", password, "roles", "shown", "limit", "all", "text", "read the situation", "share", "on"}, more...))
}

// walk sends every route each of the forms, and returns where each secret showed and what changed the desk.
func (v vault) walk(as storage.Login, in ids, gets, posts []url.Values) (shown map[string]string, changes []string) {
	visitor, shown := v.as(as), map[string]string{}
	before, writes := v.contents(), v.writes()
	for _, pattern := range v.server.router().patterns {
		method, route, _ := strings.Cut(pattern, " ")
		forms := posts
		if route == "" || method == http.MethodGet {
			method, route, forms = http.MethodGet, cmp.Or(route, pattern), gets
		}
		for _, path := range v.paths(route, in) {
			for _, form := range forms {
				request := fmt.Sprintf("%s %s?%s", method, path, form.Encode())
				query, body := "", form
				if method == http.MethodGet {
					query, body = "?"+form.Encode(), nil
				}
				// The visitor is at another device: whoever sits at the desk's own computer has its files.
				a := visitor.send(method, path+query, body, "X-Forwarded-For", "192.0.2.7")
				if a.status == http.StatusInternalServerError || a.status == http.StatusUnauthorized && strings.Contains(a.body, "signed out") {
					v.t.Errorf("%s: status %d", request, a.status)
				}
				for _, secret := range v.secrets {
					if strings.Contains(strings.ToLower(a.body), secret) {
						shown[secret] = request
					}
				}
				if path == "/logout" {
					visitor.signIn(as)
				}
				if v.writes() == writes {
					continue
				}
				if now := v.contents(); !maps.Equal(before, now) {
					before, changes = now, append(changes, request)
				}
				writes = v.writes()
			}
		}
	}
	if !maps.Equal(before, v.contents()) {
		changes = append(changes, "a request that wrote a file")
	}
	return shown, changes
}

func TestEveryRouteKeepsAnEpisodeFromThoseBarred(t *testing.T) {
	t.Parallel()
	v := newVault(t)
	plain := []url.Values{{}, filled()}
	topic := v.forumURL + localforum.TopicPath(v.topic)
	var reaching []url.Values
	for _, field := range [][]string{{"episode", "1"}, {"from", "1"}, {"draft", "2"}, {"address", topic, "link", topic}} {
		reaching = append(reaching, filled(field...))
	}
	check := func(as storage.Login, in ids, gets, posts []url.Values) {
		t.Helper()
		shown, changes := v.walk(as, in, gets, posts)
		for secret, request := range shown {
			t.Errorf("%s saw %s at %s", as.Name, secret, request)
		}
		for _, request := range changes {
			t.Errorf("%s changed the desk by %s", as.Name, request)
		}
	}
	check(v.mira, barredIDs, plain, plain)
	check(v.oleg, barredIDs, plain, plain)
	v.as(v.mira).get("/bin").want(http.StatusOK, "!The Cellar")
	v.as(v.mira).get("/campaigns/1").want(http.StatusOK, "!The Cellar")

	// Their own pages tell nothing either, and their own forms reach nothing.
	check(v.mira, ids{"episodes": {"2"}, "drafts": {"3"}}, slices.Concat(plain, reaching[:3]), reaching)
	v.secrets = append(v.secrets, "dry season", "pumphouse", "ferry", "the cellar", "vesh")
	v.wildcards["secret"] = "none" // the players' link is for anybody who has it
	reaching = append(reaching, filled("campaign", "1"))
	check(v.oleg, ids{"campaigns": {"2"}, "episodes": {"3"}}, slices.Concat(plain, reaching), reaching)
}

func TestTheWalkFindsWhatAFullGMSeesAndChanges(t *testing.T) {
	t.Parallel()
	v := newVault(t)
	shown, _ := v.walk(v.keeper, barredIDs, []url.Values{{}, filled()}, nil)
	for _, word := range secretWords {
		if shown[word] == "" {
			t.Errorf("no page shows %s, so the walk cannot tell if it leaks", word)
		}
	}
	v.server.router().patterns = []string{"POST /episodes/{id}/remove", "POST /logins/me/accounts"}
	if _, changes := v.walk(v.keeper, ids{"episodes": {"1"}}, nil, []url.Values{filled()}); len(changes) != 2 {
		t.Errorf("the walk noticed only these changes: %v", changes)
	}
}

func TestRouteThatNamesNoScopeIsAnAdmins(t *testing.T) {
	t.Parallel()
	c := newClub(t)
	c.server.router().private("GET /new-page", func(v *visit) error { return v.json("open") })
	c.get("/new-page").want(http.StatusOK)
	c.as(c.oleg).get("/new-page").want(http.StatusForbidden)
}
