package main

import (
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"arbiter/internal/demo/localforum"
	"arbiter/internal/publicjson"
	"arbiter/internal/testkit/needs"
)

// openBattle leaves draft 1 with one player's orders, the second of them unreadable.
func openBattle(t *testing.T) *localforum.Forum {
	cast := filepath.Join(needs.Root(t), "docs", "examples", "wargame.cast.toml")
	t.Chdir(t.TempDir())
	forum := localforum.New()
	server := httptest.NewServer(forum)
	t.Cleanup(server.Close)
	forum.AddPost(forum.AddTopic("Застава"), "Мастер", "Жду приказов.")
	forum.AddPost(1, "Иволга", "[приказы]Вихрь — атаковать заставу\nГаубицы — задать им перцу[/приказы]")
	succeedsWith[publicjson.Watched](t, "watch", server.URL+localforum.TopicPath(1), "--campaign", "Война", "--rules", "percent", "--cast", cast, "--gm", "Мастер")
	succeedsWith[publicjson.Sync](t, "sync")
	return forum
}

func TestAGMRunsABattle(t *testing.T) {
	openBattle(t)
	battle := func(args ...string) publicjson.Battle {
		return succeedsWith[publicjson.Battle](t, append([]string{"battle"}, args...)...)
	}
	reply := func() publicjson.ShownDraft { return succeedsWith[publicjson.ShownDraft](t, "drafts", "show", "1") }
	luck := func() string {
		_, after, _ := strings.Cut(reply().Markdown, "«Вихрь», удача")
		return strings.SplitN(after, "\n", 2)[0]
	}
	if got := battle("show", "1"); !slices.Equal(got.Awaited, []string{"Граф"}) || len(got.Problems) != 1 || got.Lines[0].Orders[0].Target != "Застава" {
		t.Fatalf("%+v", got)
	}
	rolled := luck()

	if got := battle("read", "1", "2", "Гаубицы — огонь по заставе"); len(got.Problems) != 0 || got.Lines[1].Orders[0].Move != "bombard" {
		t.Errorf("reworded: %+v", got)
	}
	if got := battle("close", "1"); len(got.Awaited) != 0 {
		t.Errorf("closed: %+v", got)
	}
	if got := succeedsWith[publicjson.Forecast](t, "battle", "forecast", "1").Units[0]; !got.Takes || got.Sector != "C-4" || got.Chance < 0.9 {
		t.Errorf("forecast: %+v", got)
	}
	battle("order", "1", "Сапёры — заминировать мост")
	battle("result", "1", "застава", "--loss", "3")
	battle("result", "1", "застава", "--sector", "d5")
	battle("event", "1", "snow")
	battle("event", "1", "reinforcements", "--new", "Резерв", "--side", "восток", "--sector", "E-5")
	battle("event", "1", "--drop", "gm1")

	got := reply()
	if strings.Contains(got.Markdown, "снег") || strings.Contains(got.Markdown, "Партизаны") || !strings.Contains(got.Markdown, "Резерв") {
		t.Errorf("reply:\n%s", got.Markdown)
	}
	if outpost := got.Actors["Застава"]; outpost.Values["strength"] != 57 || outpost.Sector != "D-5" {
		t.Errorf("overruled: %+v", outpost)
	}
	if rolled == "" || luck() != rolled {
		t.Errorf("the dice went from %q to %q", rolled, luck())
	}

	succeedsWith[publicjson.Draft](t, "drafts", "approve", "1")
	for viewer, sees := range map[string]bool{"--lang=ru": false, "--side=Запад": false, "--side=Восток": true, "--gm": true} {
		svg := arbiter(t, "", "battle", "map", "--episode", "1", viewer).out
		if !strings.Contains(svg, "Резерв") || strings.Contains(svg, "Партизаны") != sees || strings.Contains(svg, "мины") != sees {
			t.Errorf("%s:\n%s", viewer, svg)
		}
	}
}

func TestARefusedBattleCallChangesNothing(t *testing.T) {
	openBattle(t)
	before := succeedsWith[publicjson.Battle](t, "battle", "show", "1").Version
	for want, args := range map[string][]string{
		"no line 9":      {"read", "1", "9", "--strike"},
		"--restore":      {"read", "1", "1"},
		"from 0 to 60":   {"result", "1", "Застава", "--loss", "61"},
		"Choose from":    {"result", "1", "Флот", "--loss", "1"},
		"rain":           {"event", "1", "meteor"},
		"befalls nobody": {"event", "1", "panic"},
		"no event":       {"event", "1", "--drop", "gm7"},
		"infantry":       {"event", "1", "reinforcements", "--new", "Флот", "--type", "navy", "--side", "Запад"},
	} {
		if got := arbiter(t, "", append([]string{"--lang", "en", "battle"}, args...)...); got.code == 0 || !strings.Contains(got.errOut, want) {
			t.Errorf("%v: %+v", args, got)
		}
	}
	if after := succeedsWith[publicjson.Battle](t, "battle", "show", "1").Version; after != before {
		t.Errorf("version %d became %d", before, after)
	}
}
