package msg

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestFillAgreesWithNumbers(t *testing.T) {
	posts := Text{RU: "{n} {n|пост|поста|постов}", EN: "{n} {n|post|posts}"}
	for n, want := range map[int]Text{
		1: {RU: "1 пост", EN: "1 post"}, 3: {RU: "3 поста", EN: "3 posts"},
		11: {RU: "11 постов", EN: "11 posts"}, 21: {RU: "21 пост", EN: "21 posts"},
	} {
		if got := posts.Fill("n", n); got != want {
			t.Errorf("%d: got %v, want %v", n, got, want)
		}
	}
}

func TestFillLeavesBracesInValuesAlone(t *testing.T) {
	got := Raw("{a} {b}").Fill("a", "{b}", "b", Text{RU: "да", EN: "yes"})
	if want := (Text{RU: "{b} да", EN: "{b} yes"}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestErrorKeepsKeyCauseAndLanguages(t *testing.T) {
	err := fmt.Errorf("wrapped: %w", Err("cli.usage", "cause", io.EOF))
	if !Is(err, "cli.usage") || !errors.Is(err, io.EOF) {
		t.Errorf("key or cause lost in %v", err)
	}
	if text := Explain(err); text.RU == text.EN || !strings.Contains(text.RU, "EOF") {
		t.Errorf("explained as %v", text)
	}
}

var placeholderPattern = regexp.MustCompile(`\{([a-z_0-9]+)((?:\|[^|}]*)*)\}`)

func TestCatalogueHasBothLanguages(t *testing.T) {
	for key, e := range catalogue() {
		for _, text := range []Text{e.at(Terminal), e.at(Desk)} {
			if text.RU == "" || text.EN == "" {
				t.Errorf("%s lacks a language", key)
			}
			if ru, en := placeholders(t, key, text.RU, 3), placeholders(t, key, text.EN, 2); !slices.Equal(ru, en) {
				t.Errorf("%s: Russian has placeholders %v, English %v", key, ru, en)
			}
		}
	}
}

func TestEachFrontEndGetsItsOwnRemedyAndTheCausesCode(t *testing.T) {
	err := Err("file.in", "file", "a.toml", "cause", Err("storage.no-draft", "id", 7))
	if got, want := Terminal.Explain(err).EN, "a.toml: There is no draft 7. To list them: arbiter drafts list"; got != want {
		t.Errorf("the terminal reads %q, want %q", got, want)
	}
	if got, want := Desk.Explain(err).EN, "a.toml: There is no draft 7."; got != want {
		t.Errorf("the desk reads %q, want %q", got, want)
	}
	if code, worded := CodeOf(Err("file.in", "cause", Err("draft.changed"))); code != Conflict || !worded {
		t.Errorf("got code %q, worded %v", code, worded)
	}
}

func placeholders(t *testing.T, key, pattern string, forms int) []string {
	var names []string
	for _, m := range placeholderPattern.FindAllStringSubmatch(pattern, -1) {
		if n := strings.Count(m[2], "|"); n != 0 && n != forms {
			t.Errorf("%s: %s needs %d plural forms", key, m[0], forms)
		}
		names = append(names, m[1])
	}
	slices.Sort(names)
	return slices.Compact(names)
}

var keyPattern = regexp.MustCompile(`(?:msg\.(?:T|Err|Desk\.T)\(|help:|[{( ]t )"([a-z0-9-]+\.[a-z0-9_-]*[a-z0-9])"`)

func TestEveryKeyInUseIsInTheCatalogue(t *testing.T) {
	root, found := os.DirFS("../.."), 0
	err := fs.WalkDir(root, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !slices.Contains([]string{".go", ".html", ".tmpl"}, path.Ext(name)) {
			return err
		}
		source, err := fs.ReadFile(root, name)
		for _, m := range keyPattern.FindAllSubmatch(source, -1) {
			found++
			if !Has(string(m[1])) {
				t.Errorf("%s uses %s, which no catalogue has", name, m[1])
			}
		}
		return err
	})
	if err != nil || found == 0 {
		t.Fatalf("found %d keys: %v", found, err)
	}
}
