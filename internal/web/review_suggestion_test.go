package web

import (
	"net/http"
	"os"
	"strings"
	"testing"

	"arbiter/internal/castfile"
	"arbiter/internal/demo/localforum"
	"arbiter/internal/desk/watch"
	"arbiter/internal/msg"
	"arbiter/storage"
)

const shoots = "The pump coughs. [b]Orra shoots at the Lookout with her rifle.[/b]"

// percentTable is a Russian game on the documented cast: mirra plays Мирра, and Дозорный is an NPC.
func percentTable(t *testing.T) table {
	t.Helper()
	s := emptySite(t, Options{Demo: true})
	file, err := os.ReadFile("../../docs/examples/percent.cast.toml")
	must(t, err)
	cast, err := castfile.Parse("cast.toml", file)
	must(t, err)
	topic := s.forum.AddTopic("Переправа")
	s.forum.AddPost(topic, "Мастер", "Паром скрипит.")
	_, err = s.desk.Watch.Add(t.Context(), watch.Request{URL: s.forumURL + localforum.TopicPath(topic), Campaign: "Сухой сезон",
		Rules: storage.Rules{Name: "percent"}, Cast: cast, GMs: []string{"Мастер"}, Language: msg.RU})
	must(t, err)
	s.sync()
	return table{s, topic}
}

func (a answer) wantText(selector, want string) {
	a.site.t.Helper()
	var texts []string
	for _, found := range a.Find(selector).EachIter() {
		texts = append(texts, strings.Join(strings.Fields(found.Text()), " "))
	}
	if got := strings.Join(texts, "|"); got != want {
		a.site.t.Errorf("%s: %s has %q, want %q:\n%s", a.path, selector, got, want, a.words())
	}
}

func TestASuggestionShowsItsOddsAndIsDeclaredOnce(t *testing.T) {
	g := newTable(t)
	g.write("Jay", shoots)
	g.write("Flint", "The night is quiet.")
	page := g.review()
	page.wantText("#post-2 .suggestion h3", "Orra · Seize → Lookout")
	page.wantText("#post-3 .suggestion, .suggestion .die", "")
	if before := g.stored(); len(before.Reply.Verdict.Rulings) > 1 || strings.Contains(before.Markdown, "Orra") {
		t.Errorf("a suggestion is in the reply:\n%s", before.Markdown)
	}
	odds := page.Find(".suggestion figcaption").Text()

	ruled := page.press(".suggestion button").want(http.StatusOK, "Declared by the GM")
	page.press(".suggestion button").want(http.StatusOK)
	ruled.wantText(".suggestion", "")
	if got := ruled.Find("#gm1 figcaption").Text(); got != odds || odds == "" {
		t.Errorf("the suggestion's odds were %q, and the ruling's are %q", odds, got)
	}
	// Another tab has another token, and the script gives it the latest version.
	g.post("/drafts/1/suggested", "version", ruled.Find("#draft").AttrOr("data-version", ""), "declare", "2", "text", "seize").
		want(http.StatusUnprocessableEntity, "already has an action")
	if entries := g.stored().Work.Entries; len(entries) != 1 || entries[0].Post != "2" || entries[0].Private {
		t.Errorf("declared: %+v", entries)
	}
	ruled.press(".withdraw").wantText("#post-2 .suggestion h3", "Orra · Seize → Lookout")
}

func TestFurtherSuggestionsAreFolded(t *testing.T) {
	g := newTable(t)
	g.write("Jay", shoots+"\n((try to climb the wall))")
	page := g.review()
	page.wantText(".other-suggestions:not([open]) summary", "1 more suggestion")
	folded := page.Find(".other-suggestions h3").Text()
	page.press(".other-suggestions button").wantText("#post-2 h3", folded)
}

func TestASuggestionDoesNotHoldUpApproval(t *testing.T) {
	g := newTable(t)
	g.write("Jay", shoots)
	g.review().press("#approve", "opening", "Dusk.").want(http.StatusOK, "Undo the approval", "!looks like an attempt", "!Seize")
}

func TestAHiddenAttemptStaysPrivate(t *testing.T) {
	g := newTable(t)
	g.write("Jay", "Orra yawns. [hide]Orra shoots at the Lookout with her rifle.[/hide]")
	for name, declare := range map[string]func(answer) answer{
		"at once":     func(page answer) answer { return page.press(".suggestion button") },
		"by the form": func(page answer) answer { return page.follow(".suggestion .change").press("#declare button.primary") },
	} {
		ruled := declare(g.review()).want(http.StatusOK)
		if d := g.stored(); !d.Work.Entries[0].Private || strings.Contains(d.Markdown, "Lookout") {
			t.Errorf("%s: %+v\n%s", name, d.Work.Entries, d.Markdown)
		}
		ruled.press(".withdraw")
	}
}

func TestASuggestionFillsInTheForm(t *testing.T) {
	g := newTable(t)
	g.write("Jay", shoots)
	form := g.review().follow(".suggestion .change")
	form.wantText("#declare option[selected]", "Orra|Seize|Lookout")
	form.wantText("#declare textarea", "weapon: rifle")
	form.press("#declare button.primary", "target", "Vesh").wantText("#gm1 h3", "Orra · Seize → Vesh")
}

func TestASuggestionSaysWhatItLacks(t *testing.T) {
	g := percentTable(t)
	g.write("mirra", "Мирра смотрит на ворота.\nЗаявка: пытаюсь вспомнить старую песню")
	page := g.review()
	page.wantText(".suggestion button, .suggestion .odds", "")
	if page.Find(".suggestion .note").Length() != 1 {
		t.Errorf("it does not say what is missing:\n%s", page.words())
	}
	page.wantText(".stats a:first-child", "Strength ×2 8%")
	ruled := page.follow(".suggestion .stats a").press("#declare button.primary").want(http.StatusOK)
	ruled.wantText(".problem", "")
	if r := g.stored().Reply.Verdict.Rulings[0]; r.Actor != "Мирра" || r.Terms[0].ID != "strength" || !strings.Contains(r.Said, "песню") {
		t.Errorf("ruled as %+v", r)
	}
}
