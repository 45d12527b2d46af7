package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"arbiter/internal/publicjson"
	"arbiter/internal/testkit/needs"
)

// The database holds the demo's games part-played: a held action, a private one, an
// amendment, an undo, a closed episode, house rules and an upheld finding.
func TestAGameInTheFirstReleasedFormatGoesOn(t *testing.T) {
	beginWith(t, "storage/testdata/format-7.db", "arbiter.db")
	if got := statuses(t); got != "1:posted 2:approved 3:approved 4:rejected 5:approved 6:approved 7:open 8:open 9:open" {
		t.Errorf("drafts: %s", got)
	}
	prints(t, "43d96fd3d938dfb54a1477dca2cfb7f5", "drafts", "show", "2")
	prints(t, "631b96bbbcaeb19a493a8b238810eede", "episode", "hash", "1")
	prints(t, "8-13c047", "moderate", "log", "1")
	prints(t, "Мирра", "search", "винтовка")

	// Editing rules each draft again, by today's rules.
	for id, want := range map[string]string{"7": "[[98]]", "8": "[]", "9": "[[11 21] [20 63] []]"} {
		dice := [][]int{}
		for _, ruling := range succeedsWith[publicjson.ShownDraft](t, "drafts", "edit", id, "--closing", "Дальше.").Rulings {
			dice = append(dice, ruling.Dice)
		}
		if got := fmt.Sprint(dice); got != want {
			t.Errorf("draft %s rolled %s, want %s", id, got, want)
		}
		prints(t, "", "drafts", "approve", id)
	}
	if hits := succeedsWith[publicjson.Cast](t, "cast", "export", "Сухой сезон", "--episode", "2").Actors["Дозорный"].Values["hp"]; hits != 1 {
		t.Errorf("after the amendment the lookout has %d hits", hits)
	}
	prints(t, "", "archive", "1", "--format", "json", "--out", "episode.json")
	prints(t, "", "verify", "episode.json")
}

// beginWith moves to an empty folder that holds one of the project's files.
func beginWith(t *testing.T, path, name string) {
	data, err := os.ReadFile(filepath.Join(needs.Root(t), path))
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	if err := os.WriteFile(name, data, 0o600); err != nil {
		t.Fatal(err)
	}
}

// The released formats knew actors by name alone.
func TestAWoundFromAReleasedFormatFollowsARenaming(t *testing.T) {
	for path, name := range map[string]string{"storage/testdata/format-7.db": "arbiter.db", "cmd/arbiter/testdata/archive-1.json": "episode.json"} {
		t.Run(name, func(t *testing.T) {
			beginWith(t, path, name)
			if name == "episode.json" {
				prints(t, "", "import", name)
			}
			sheets := prints(t, "", "cast", "export", "Сухой сезон")
			sheets = strings.NewReplacer(`name = "Дозорный"`, `name = "Часовой"`, `name = "Орра"`, `name = "Оррин"`).Replace(sheets)
			if got := arbiter(t, sheets, "cast", "import", "Сухой сезон"); got.code != 0 {
				t.Fatal(got.errOut)
			}
			now := succeedsWith[publicjson.Cast](t, "cast", "export", "Сухой сезон", "--episode", "2").Actors
			if len(now) != 4 || now["Часовой"].Values["hp"] != 2 || now["Такка"].Values["hx:Оррин"] != 2 {
				t.Errorf("after the renaming: %+v", now)
			}
			prints(t, "Часовой: Хиты 5 → 2", "episode", "ledger", "2")
		})
	}
}
