package main

import (
	"os"
	"strings"
	"testing"

	"arbiter/internal/demo/localforum"
	"arbiter/internal/desk/moderate"
	"arbiter/internal/msg"
	"arbiter/internal/publicjson"
)

const twoPlayers = `
[[actor]]
name = "Олег"
kind = "character"
player = "Игрок"

[[actor]]
name = "Мира"
kind = "character"
player = "Мира"
`

func TestModerationFromTheCommandLine(t *testing.T) {
	forum, url := forumWithTopic(t)
	if err := os.WriteFile("cast.toml", []byte(twoPlayers), 0o600); err != nil {
		t.Fatal(err)
	}
	forum.AddPost(1, "Игрок", "Олег сломал Мире руку.")
	succeedsWith[publicjson.Watched](t, "watch", url+localforum.TopicPath(1), "--campaign", "Застава", "--gm", "Мастер, старший", "--rules", "percent", "--cast", "cast.toml")
	succeedsWith[publicjson.Sync](t, "sync")

	shown := arbiter(t, "", "drafts", "show", "1")
	if !strings.Contains(shown.errOut, "«Олег сломал Мире руку.»") || !strings.Contains(shown.errOut, "M3") || strings.Contains(shown.out, "M3") {
		t.Errorf("%+v", shown)
	}
	draft := succeedsWith[publicjson.ShownDraft](t, "drafts", "show", "1")
	if len(draft.Problems) != 1 || draft.Problems[0].Code != "decides-outcome" {
		t.Fatalf("%+v", draft.Problems)
	}
	if got := arbiter(t, "", "moderate", "rewrite", "1", draft.Moderation.Findings[0].ID); !strings.HasPrefix(got.out, "Игрок, спасибо") {
		t.Errorf("%+v", got)
	}
	if got := succeedsWith[publicjson.Docket](t, "moderate", "pace", "1", "turns", "--order", "Олег,Мира", "--hours", "24"); got.Players[0].Upheld != 1 {
		t.Errorf("%+v", got)
	}
	if got := succeedsWith[publicjson.Status](t, "status").Episodes[0].Awaited; len(got) != 1 || got[0] != "Мира" {
		t.Errorf("awaited: %v", got)
	}
	if got := arbiter(t, "", "moderate", "remind", "1"); !strings.HasPrefix(got.out, "Мира, ") {
		t.Errorf("%+v", got)
	}
	if got := arbiter(t, "", "moderate", "remove", "1", "Никто"); got.code != exitFailed || !strings.Contains(got.errOut, "Игрок, Мира") {
		t.Errorf("%+v", got)
	}
	if log := succeedsWith[[]publicjson.Measure](t, "moderate", "log", "1"); len(log) != 2 || log[0].Measure != "rewrite" {
		t.Errorf("%+v", log)
	}
}

func TestTryChecksTacticalScenes(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("cast.toml", []byte(twoPlayers), 0o600); err != nil {
		t.Fatal(err)
	}
	got := arbiter(t, "Олег атакует.", "try", "--rules", "percent", "--cast", "cast.toml", "--as", "Игрок", "--turn", "Мира", "--json")
	if !strings.Contains(got.out, `"out-of-turn"`) || !strings.Contains(got.out, `"incomplete-attack"`) {
		t.Errorf("%+v", got)
	}
}

func TestTheCommandThatRemovesAPlayerKeepsTheirName(t *testing.T) {
	docket := moderate.Docket{Episode: 1, Players: []moderate.Record{{Account: "O'Hara", SuggestRemoval: true}}}
	if got := suggestionLines(docket, msg.EN)[1]; got != `  arbiter moderate remove 1 'O'\''Hara'` {
		t.Errorf("got %s", got)
	}
}
