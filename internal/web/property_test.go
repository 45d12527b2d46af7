package web

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"arbiter/internal/demo/localforum"
	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/watch"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// Two GMs, each on a page that may be out of date, and two players do things at random through the desk's routes
// and on the forum. After each step the game must be what a simple model says. ARBITER_GAMES asks for more games.
func TestRandomPlayAtTheDeskKeepsItsPromises(t *testing.T) {
	games, _ := strconv.Atoi(os.Getenv("ARBITER_GAMES"))
	for seed := range uint64(cmp.Or(games, 3)) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			p := newPlay(t, seed)
			for range 120 {
				p.step()
				p.check()
			}
			t.Logf("%d approvals went through, and %d were refused", p.approved, p.refused)
		})
	}
}

const secretThing = "vial"

type play struct {
	table
	model
	*rand.Rand
	gms    [2]*gm
	shared string
	// serial makes each text unlike the others.
	serial            int
	log               []string
	approved, refused int
}

// gm has one page open. shown and read count the news that it holds, and that the GM has acknowledged.
type gm struct {
	*site
	page        answer
	shown, read int
	// again sends the last form once more.
	again func() answer
}

func newPlay(t *testing.T, seed uint64) *play {
	s := emptySite(t, Options{Demo: true})
	p := &play{table: table{s, s.forum.AddTopic("The Ford")}, Rand: rand.New(rand.NewPCG(seed, 12))}
	p.deeds, p.faces = map[string]deed{}, map[string]int{}
	var cast game.Cast
	for name, player := range map[string]string{"Orra": "Jay", "Vesh": "Flint"} {
		values := map[string]int{"strength": 6, "agility": 7}
		cast.Actors = append(cast.Actors, game.Actor{Name: name, Kind: game.Character, Players: []string{player}, Values: values})
	}
	s.forum.AddPost(p.topic, "Keeper", "The river is high.")
	_, err := s.desk.Watch.Add(t.Context(), watch.Request{URL: s.forumURL + localforum.TopicPath(p.topic), Campaign: "Thaw",
		Rules: storage.Rules{Name: "percent"}, Cast: cast, GMs: []string{"Keeper"}, Language: msg.EN})
	must(t, err)
	s.sync()
	for _, name := range []string{"Orra", "Vesh"} {
		p.heroes = append(p.heroes, &hero{id: s.campaign().Sheets.Actor(name).ID, name: name, sheet: 6, strength: 6, secrets: map[string]bool{}})
	}
	p.shared = strings.TrimPrefix(s.get("/campaigns/1/players").press("#share").Find("#link").Text(), s.url)
	p.check()
	for i := range p.gms {
		p.gms[i] = &gm{site: s.stranger()}
		p.open(p.gms[i])
	}
	return p
}

func (p *play) fail(format string, args ...any) {
	p.t.Helper()
	p.t.Fatalf("%s\nafter: %s", fmt.Sprintf(format, args...), strings.Join(p.log, "\n       "))
}

func (p *play) step() {
	type move struct {
		name   string
		weight int
		make   func(*gm)
	}
	moves := []move{
		{"post", 10, p.newPost}, {"edit a post", 3, p.editPost}, {"delete a post", 2, p.deletePost}, {"poll", 8, p.poll},
		{"open the draft", 10, p.open}, {"follow a link", 5, p.followLink}, {"acknowledge", 8, p.acknowledge},
		{"correct", 10, p.correct}, {"hold", 6, p.hold}, {"narrate", 8, p.narrate}, {"declare", 9, p.declare}, {"amend", 6, p.amend},
		{"approve", 12, p.approveDraft}, {"read and approve", 7, p.readAndApprove}, {"undo", 5, p.undoRound}, {"send the last form again", 6, p.resend},
		{"edit a sheet", 3, p.editSheet}, {"edit the episode's sheet", 2, p.editInEpisode}, {"rename", 2, p.rename},
		{"delete and restore a sheet", 1, p.deleteSheet}, {"remove and restore", 1, p.removeAndRestore}, {"close", 2, p.close},
	}
	if p.closed {
		moves = []move{{"reopen", 2, p.reopen}, {"post", 1, p.newPost}, {"rename", 1, p.rename}}
	}
	var pool []move
	for _, m := range moves {
		pool = append(pool, slices.Repeat([]move{m}, m.weight)...)
	}
	chosen, who := pick(p, pool), p.IntN(len(p.gms))
	p.log = append(p.log, fmt.Sprintf("GM %d: %s", who+1, chosen.name))
	chosen.make(p.gms[who])
}

func pick[T any](p *play, among []T) T { return among[p.IntN(len(among))] }

func (p *play) unique(prefix string) string {
	p.serial++
	return fmt.Sprintf("%s%03d", prefix, p.serial)
}

func (p *play) action() string { return "[action]" + p.unique("Leap ") + "; Agility ×2[/action]" }

func (p *play) newPost(*gm) {
	p.posts, p.unpolled = append(p.posts, p.forum.AddPost(p.topic, pick(p, []string{"Jay", "Flint"}), p.action())), true
}

// inRound returns one of the posts that the open draft answers, or 0.
func (p *play) inRound() int {
	open, _ := p.drafts()
	standing := slices.DeleteFunc(open.Work.Posts, func(post storage.RoundPost) bool {
		id, _ := strconv.Atoi(post.ID)
		return !slices.Contains(p.posts, id)
	})
	if len(standing) == 0 {
		return 0
	}
	id, _ := strconv.Atoi(pick(p, standing).ID)
	p.unpolled = true
	return id
}

func (p *play) editPost(*gm) {
	if id := p.inRound(); id != 0 {
		p.forum.EditPost(id, p.action())
	}
}

func (p *play) deletePost(*gm) {
	if id := p.inRound(); id != 0 {
		p.forum.DeletePost(id)
		p.posts = slices.DeleteFunc(p.posts, func(other int) bool { return other == id })
	}
}

func (p *play) poll(*gm) {
	p.sync()
	p.unpolled = false
}

func (p *play) open(g *gm) { g.page, g.shown, g.read = g.get("/episodes/1/draft"), p.news, p.news }

// lands notes the page that a request has ended on. Any other than an open draft's is left for that.
func (p *play) lands(g *gm, page answer) {
	open, _ := p.drafts()
	p.noteNews(open)
	if g.page, g.shown = page, p.news; page.Find("#draft").Length() == 0 {
		p.open(g)
	}
}

func (p *play) followLink(g *gm) {
	if g.page.Find("#add-action").Length() > 0 {
		p.lands(g, g.page.follow("#add-action"))
	}
}

func (p *play) acknowledge(g *gm) {
	if g.page.Find("#seen").Length() > 0 {
		g.read = g.shown
		p.lands(g, g.page.follow("#seen"))
	}
}

// send presses one of the buttons that fit, if there is any, and reports whether the form went through.
func (p *play) send(g *gm, buttons string, fields ...string) bool {
	found := g.page.Find(buttons)
	if found.Length() == 0 {
		return false
	}
	page, upToDate := g.page, g.read == p.news
	found.Eq(p.IntN(found.Length())).AddClass("pressed")
	g.again = func() answer { return page.press(".pressed", fields...) }
	answer := g.again()
	if answer.status != http.StatusOK {
		g.again = nil
	}
	p.log = append(p.log, fmt.Sprintf("  %s %v: %d", strings.TrimSpace(page.Find(".pressed").Text()), fields, answer.status))
	if p.lands(g, answer); upToDate || opensDraft(page, answer) {
		g.read = max(g.read, p.ownNews(answer))
	}
	return answer.status == http.StatusOK
}

// opensDraft is true of a GM's own first change to a blank page. Whole rounds may have passed, but nothing of them is in it.
func opensDraft(from, to answer) bool {
	version := func(a answer) string { return a.Find("#draft").AttrOr("data-version", "") }
	return version(from) == "0" && version(to) == "1" && to.status == http.StatusOK
}

// ownNews is the count of the news after a GM's own change. A refusal may bring another's.
func (p *play) ownNews(a answer) int {
	if a.status == http.StatusOK || a.Find("#unread").Length() == 0 {
		return p.news
	}
	return 0
}

func (p *play) resend(g *gm) {
	if g.again == nil {
		return
	}
	news := p.news
	page := g.again()
	open, _ := p.drafts()
	if p.noteNews(open); p.news != news || page.status != http.StatusOK {
		p.fail("a form that was sent again has acted again, with status %d", page.status)
	}
}

func (p *play) correct(g *gm) {
	if p.IntN(3) == 0 {
		p.send(g, "[id^=modifier] button", "label", p.unique("wind"), "value", "-5")
	} else {
		p.send(g, ".term, .hold, .cancel, .action .restore, .stray button, .withdraw")
	}
}

func (p *play) narrate(g *gm) {
	fields := g.page.Find("[data-story]").Map(func(_ int, s *goquery.Selection) string { return s.AttrOr("name", "") })
	words, upToDate := p.unique("")+p.unique(" herons lift over "), g.read == p.news
	answer := g.page.press("#save", pick(p, fields), words)
	// Words for a draft that is decided are handed back on the page.
	if answer.Find("#draft").Length() > 0 {
		p.words = append(p.words, words)
	} else if !strings.Contains(answer.body, words) {
		p.fail("%q is not handed back", words)
	}
	upToDate = upToDate || opensDraft(g.page, answer)
	if p.lands(g, answer); upToDate {
		g.read = p.news
	}
}

func (p *play) declare(g *gm) {
	p.followLink(g)
	d := deed{who: pick(p, p.heroes), delta: pick(p, []int{-5, -3, -2, 2, 4})}
	fields := []string{"actor", d.who.name, "move", "", "text", fmt.Sprintf("change-value; strength %+d", d.delta)}
	if p.IntN(3) == 0 {
		d = deed{who: d.who, thing: p.unique(secretThing)}
		fields = []string{"actor", d.who.name, "move", "", "text", "give-item; " + d.thing, "private", "on"}
	}
	if p.send(g, "#declare .primary", fields...) {
		open, _ := p.drafts()
		p.deeds[draft.LastDeclared(open, "")] = d
	}
}

func (p *play) amend(g *gm) {
	source, fields := "-", []string{"actor", pick(p, p.heroes).name, "value", "Strength", "delta", pick(p, []string{"+20", "+2", "-1"})}
	links := g.get("/episodes/1/rounds").Find(".amend-link")
	if links.Length() > 0 && p.IntN(3) > 0 {
		for _, anchor := range links.EachIter() { // the same one each time, so that it is asked for twice
			link, _ := url.Parse(anchor.AttrOr("href", ""))
			if meant := link.Query().Get("amend"); p.deeds[meant].delta != 0 {
				source, fields = meant, []string{"revoke", "on"}
			}
		}
	}
	g.page, g.shown, g.read = g.get("/episodes/1/draft?amend="+source), p.news, p.news
	if p.send(g, "#amend .primary", append(fields, "note", "A slip.")...) && slices.Contains(fields, "+20") {
		p.fail("an amendment has gone past the bounds")
	}
}

func (p *play) approveDraft(g *gm) {
	open, _ := p.drafts()
	unseen, unpolled := g.read != p.news, p.unpolled
	looks := g.page.Find("#draft").AttrOr("data-path", "") == draftPath(open.ID) &&
		g.page.Find("#draft").AttrOr("data-version", "") == strconv.Itoa(open.Version) && g.page.Find("#approve").Length() > 0
	if !p.send(g, "#approve") {
		p.refused, p.unpolled = p.refused+1, unpolled && !looks
		return
	}
	if unseen || unpolled && p.missed(open) {
		p.fail("a draft is approved with changes that its GM has not seen")
	}
	p.approve(open)
	p.approved, p.unpolled = p.approved+1, false
	if p.IntN(2) == 0 {
		p.forum.AddPost(p.topic, "Keeper", stored(p.site, func(tx *storage.Tx) (storage.Draft, error) { return tx.Draft(open.ID) }).BBCode)
		p.sync()
	}
}

func (p *play) readAndApprove(g *gm) {
	p.poll(g)
	p.check()
	p.open(g)
	for p.send(g, ".stray button") {
		p.check()
	}
	if g.page.Find("#approve").Length() == 0 {
		return
	}
	rounds := len(p.rounds)
	if p.approveDraft(g); len(p.rounds) == rounds {
		p.fail("a draft that was read cannot be approved")
	}
}

// missed reports whether the forum's actions differ from those of the draft that was approved.
func (p *play) missed(approved storage.Draft) bool {
	for _, entry := range approved.Work.Entries {
		i := slices.IndexFunc(p.forum.Posts(p.topic), func(post localforum.Post) bool {
			return strconv.Itoa(post.ID) == entry.Post && strings.Contains(post.BBCode, entry.Text)
		})
		if !entry.ByGM && (i < 0) != entry.Gone {
			return true
		}
	}
	return false
}

func (p *play) undoRound(g *gm) {
	if len(p.rounds) == 0 {
		return
	}
	round := p.rounds[len(p.rounds)-1]
	g.get(draftPath(round.draft)).press("#undo").want(http.StatusOK)
	p.undo()
	open, _ := p.drafts()
	for _, entry := range open.Work.Entries {
		if slices.Contains(round.held, entry.Source) && !entry.Held {
			p.fail("%s is no longer held", entry.Source)
		}
	}
}

func (p *play) hold(g *gm) { p.send(g, ".hold") }

func (p *play) sheetOf(g *gm, list string, h *hero) answer {
	return g.get(list + "/cast/actor?was=" + h.name).want(http.StatusOK)
}

func (p *play) editSheet(g *gm) {
	h, typed := pick(p, p.heroes), 1+p.IntN(12)
	saved := p.sheetOf(g, "/campaigns/1", h).press("#save", "value:strength", strconv.Itoa(typed))
	if saved.status == http.StatusOK != (typed <= mostStrength) {
		p.fail("a strength of %d gets status %d", typed, saved.status)
	}
	if typed <= mostStrength && typed != h.sheet {
		h.sheet, h.strength = typed, typed
	}
}

func (p *play) editInEpisode(g *gm) {
	h := pick(p, p.heroes)
	h.strength = 1 + p.IntN(mostStrength)
	p.sheetOf(g, "/episodes/1", h).press("#save", "value:strength", strconv.Itoa(h.strength)).want(http.StatusOK)
}

func (p *play) rename(g *gm) {
	h, name := pick(p, p.heroes), pick(p, []string{"Ash", "Brin", "Cole", "Dara", "Esk"})+strings.Repeat("o", p.IntN(3))+p.unique("")
	p.sheetOf(g, "/campaigns/1", h).press("#save", "name", name).want(http.StatusOK)
	h.name = name
}

// deleteSheet gives the name to a new sheet for a while, which must have none of the old one's past.
func (p *play) deleteSheet(g *gm) {
	h := pick(p, p.heroes)
	p.sheetOf(g, "/campaigns/1", h).press("#remove").want(http.StatusOK)
	g.get("/campaigns/1/cast/actor").press("#save", "name", h.name, "value:strength", "5").want(http.StatusOK)
	if namesake := p.state(1).Actor(h.name); namesake.Values["strength"] != 5 || len(namesake.Items) > 0 {
		p.fail("a new sheet has inherited %+v", namesake)
	}
	p.sheetOf(g, "/campaigns/1", h).press("#remove").press(`[action$="` + h.id + `"] button`).want(http.StatusOK)
}

func (p *play) removeAndRestore(g *gm) {
	g.get(pick(p, []string{"/episodes/1/settings", "/campaigns/1/settings"})).press("#remove").press(".restore").want(http.StatusOK)
}

func (p *play) close(g *gm) {
	page, fields := g.get("/episodes/1/close"), []string{"drop-draft", "on"}
	for _, box := range page.Find("[name=carry]").EachIter() {
		if id := box.AttrOr("value", ""); p.IntN(3) > 0 {
			fields = append(fields, "carry", id)
			if name, ok := strings.CutSuffix(id, ":value:strength"); ok {
				p.hero(name).sheet = p.hero(name).strength
			}
		}
	}
	page.press("#close", fields...).want(http.StatusOK)
	p.closed = true
}

func (p *play) reopen(g *gm) {
	g.get("/episodes/1/close").press("#reopen").want(http.StatusOK)
	p.closed = false
}
