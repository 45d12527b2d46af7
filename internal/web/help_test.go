package web

import (
	"io/fs"
	"maps"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"github.com/pelletier/go-toml/v2"

	"arbiter/docs"
	"arbiter/internal/msg"
	"arbiter/templates"
)

// manualPages lists the pages that match a pattern, by their names.
func manualPages(t *testing.T, pattern string) (names []string) {
	files, err := fs.Glob(docs.FS, pattern)
	if err != nil || len(files) == 0 {
		t.Fatalf("no page is like %s: %v", pattern, err)
	}
	for _, file := range files {
		names = append(names, strings.TrimSuffix(strings.TrimSuffix(file, ".md"), ".ru"))
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func manualPage(t *testing.T, name string, lang msg.Lang) *goquery.Document {
	t.Helper()
	page, err := help.Page(name, lang)
	if err != nil {
		t.Fatalf("%s in %s: %v", name, lang, err)
	}
	document, err := goquery.NewDocumentFromReader(strings.NewReader(string(page.HTML)))
	must(t, err)
	return document
}

func hasAnchor(page *goquery.Document, anchor string) bool {
	return anchor == "" || page.Find(`[id="`+anchor+`"]`).Length() > 0
}

func TestHelpHasASectionForEveryPageOfTheDesk(t *testing.T) {
	files, err := fs.Glob(templates.FS, "web/pages/*.html")
	must(t, err)
	unused := maps.Clone(helpByPage)
	for _, file := range files {
		name := strings.TrimSuffix(path.Base(file), ".html")
		if helpByPage[name] == "" {
			t.Errorf("%s has no row in helpByPage", file)
		}
		delete(unused, name)
	}
	if len(unused) > 0 {
		t.Errorf("these rows are for no page: %v", unused)
	}
	sections := slices.Collect(maps.Values(helpByPage))
	for _, about := range slices.AppendSeq(sections, maps.Values(helpByErrand)) {
		name, anchor, _ := strings.Cut(about, "#")
		for _, lang := range []msg.Lang{msg.RU, msg.EN} {
			if page, err := help.Page(name, lang); err != nil || page.Lang != lang || !hasAnchor(manualPage(t, name, lang), anchor) {
				t.Errorf("there is no %s in %s", about, lang)
			}
		}
	}
}

func TestHelpLinksFindTheirSections(t *testing.T) {
	for _, lang := range []msg.Lang{msg.RU, msg.EN} {
		pages := map[string]*goquery.Document{}
		for _, name := range append(manualPages(t, "*.md"), manualPages(t, "*/*.md")...) {
			pages[help.Root+name] = manualPage(t, name, lang)
		}
		for at, page := range pages {
			for _, link := range page.Find(`a[href*="#"]`).EachIter() {
				to, err := (&url.URL{Path: at}).Parse(link.AttrOr("href", ""))
				must(t, err)
				if pages[to.Path] == nil || !hasAnchor(pages[to.Path], to.Fragment) {
					t.Errorf("%s in %s links to %s#%s, which is not there", at, lang, to.Path, to.Fragment)
				}
			}
		}
	}
}

func TestHelpHasEachGuidePageInBothLanguages(t *testing.T) {
	levels := func(name string, lang msg.Lang) []string {
		return manualPage(t, name, lang).Find("h1, h2, h3, h4").Map(func(_ int, h *goquery.Selection) string { return goquery.NodeName(h) })
	}
	for _, name := range append(manualPages(t, "guide/*.md"), "tags") {
		if page, err := help.Page(name, msg.RU); err != nil || page.Lang != msg.RU {
			t.Errorf("%s lacks its twin", name)
			continue
		}
		if ru, en := levels(name, msg.RU), levels(name, msg.EN); !slices.Equal(ru, en) {
			t.Errorf("%s has the headings %v in Russian and %v in English", name, ru, en)
		}
		for _, lang := range []msg.Lang{msg.RU, msg.EN} {
			if name != helpContents && manualPage(t, helpContents, lang).Find(`a[href="`+help.Root+name+`"]`).Length() == 0 {
				t.Errorf("the contents in %s lack %s", lang, name)
			}
		}
	}
}

// deskLabels returns every message in a language, up to its first placeholder.
func deskLabels(t *testing.T, lang msg.Lang) map[string]bool {
	labels, tail := map[string]bool{}, regexp.MustCompile(`[ :«“(]*\{.*`)
	var gather func(table map[string]any)
	gather = func(table map[string]any) {
		for key, value := range table {
			if inner, ok := value.(map[string]any); ok {
				gather(inner)
			} else if words, ok := value.(string); ok && key == string(lang) {
				labels[tail.ReplaceAllString(words, "")] = true
			}
		}
	}
	files, err := fs.Glob(templates.FS, "messages/*.toml")
	must(t, err)
	for _, file := range files {
		data, err := templates.FS.ReadFile(file)
		must(t, err)
		var table map[string]any
		must(t, toml.Unmarshal(data, &table))
		gather(table)
	}
	return labels
}

func TestHelpNamesButtonsAsTheDeskDoes(t *testing.T) {
	for _, lang := range []msg.Lang{msg.RU, msg.EN} {
		labels := deskLabels(t, lang)
		for _, name := range manualPages(t, "guide/*.md") {
			for _, bold := range manualPage(t, name, lang).Find("strong").EachIter() {
				for label := range strings.SplitSeq(strings.Join(strings.Fields(bold.Text()), " "), " → ") {
					if !labels[label] {
						t.Errorf("%s in %s names %q, which the desk does not have", name, lang, label)
					}
				}
			}
		}
	}
}

func TestHelpOpensBeforeSigningIn(t *testing.T) {
	s := emptySite(t, Options{})
	link := s.get("/").Find("a[rel=help]").AttrOr("href", "")
	s.get(link).want(http.StatusOK, "The first run")
	s.get("/help").want(http.StatusOK, "The GM's guide")
	if s.get("/help/dice").Find(".untranslated").Length() != 0 {
		t.Error("an English page is marked for an English reader")
	}

	s.get("/language/ru")
	s.get(link).want(http.StatusOK, "Первый запуск")
	s.get("/help/dice").want(http.StatusOK, "только на английском", "Notation")
	picture := s.get(s.get("/help/guide/round").Find(".manual img").AttrOr("src", ""))
	if picture.header.Get("Content-Type") != "image/png" || !strings.HasPrefix(picture.body, "\x89PNG") {
		t.Errorf("the picture is %d %s", picture.status, picture.header.Get("Content-Type"))
	}
	s.get("/help/examples/d20.cast.toml").want(http.StatusOK, "[[actor]]")
	for _, missing := range []string{"nothing", "guide", "nothing.png", "docs.go", "..%2Fconfig.example.toml"} {
		s.get("/help/" + missing).want(http.StatusNotFound)
	}
}
