package main

import (
	"bytes"
	"image/png"
	"os"
	"regexp"
	"strings"
	"testing"

	"arbiter/internal/publicjson"
)

func TestTheMapIsAPictureForAllOrForOneSide(t *testing.T) {
	openBattle(t)
	pictures := map[string]bool{}
	for _, viewer := range [][]string{{"1"}, {"1", "--side=Восток"}, {"1", "--gm"}, {"--episode=1"}} {
		command := append([]string{"battle", "map"}, viewer...)
		succeedsWith[publicjson.Path](t, append(command, "--out", "map.PNG")...)
		file, _ := os.ReadFile("map.PNG")
		if _, err := png.Decode(bytes.NewReader(file)); err != nil || pictures[string(file)] {
			t.Errorf("%v has no picture of its own: %v", viewer, err)
		}
		pictures[string(file)] = true
	}
	piped := arbiter(t, "", "battle", "map", "1", "--format", "png").out
	inJSON := succeedsWith[publicjson.Picture](t, "battle", "map", "1", "--format", "png").PNG
	if !pictures[piped] || string(inJSON) != piped {
		t.Error("the picture differs in a pipe or in JSON")
	}
	got := arbiter(t, "", "battle", "map", "1", "--format", "svg", "--out", "map.png")
	if got.code != 2 || !strings.Contains(got.errOut, "map.png") {
		t.Errorf("an SVG went into a .png file: %+v", got)
	}
}

func TestTheReplyCanCarryTheMapAsText(t *testing.T) {
	openBattle(t)
	reply := func() string { return succeedsWith[publicjson.ShownDraft](t, "drafts", "show", "1").Markdown }
	if got := reply(); strings.Contains(got, "```") {
		t.Errorf("a grid that nobody asked for:\n%s", got)
	}
	succeedsWith[publicjson.Campaign](t, "campaign", "set", "Война", "--map-grid")
	if got := reply(); !strings.Contains(got, "```\n.   A  B  C  D  E\n") || strings.Contains(got, "Партизаны") {
		t.Errorf("reply:\n%s", got)
	}
	succeedsWith[publicjson.Draft](t, "drafts", "approve", "1")
	posted := succeedsWith[publicjson.ShownDraft](t, "drafts", "show", "1").BBCode
	if got := arbiter(t, posted, "--lang", "en", "verify", "-"); got.code != 0 || !regexp.MustCompile(`match: [5-9] of`).MatchString(got.out) {
		t.Errorf("the reply does not verify: %+v", got)
	}
}
