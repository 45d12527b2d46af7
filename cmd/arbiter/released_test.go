package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"arbiter/internal/desk/verify"
	"arbiter/internal/publicjson"
	"arbiter/internal/testkit/kept"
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

// The first reply in these is split over three posts, and has a private ruling.
func TestRepliesPostedByTheFirstReleaseStillVerify(t *testing.T) {
	t.Run("database", func(t *testing.T) {
		beginWith(t, "storage/testdata/format-7-published.db", "arbiter.db")
		prints(t, "", "archive", "1", "--out", "episode.json")
		wantPostedRolls(t, "episode.json", "5:p2.1/roll[9 15 4] 6:p4.1/roll[16 20 16] 9:p8.1/roll[6 12 15]")
		prints(t, "камня", "search", "камень")
	})
	t.Run("archive", func(t *testing.T) {
		beginWith(t, "cmd/arbiter/testdata/archive-1-players.json", "episode.json")
		wantPostedRolls(t, "episode.json", "5:p2.1/roll[9 15 4] 6:p4.1/roll[16 20 16] 9:p8.1/roll[6 12 15]")
	})
}

func wantPostedRolls(t *testing.T, archive, want string) {
	t.Helper()
	var verified []string
	for _, roll := range succeedsWith[publicjson.Verification](t, "verify", archive).Rolls {
		if roll.Status == verify.Verified && !roll.BeforeHash {
			verified = append(verified, fmt.Sprint(roll.Post, ":", roll.Label, roll.Faces))
		}
	}
	if got := strings.Join(verified, " "); got != want {
		t.Errorf("verified %s, want %s", got, want)
	}
}

func TestAKeptArchiveComesOutAsItWentIn(t *testing.T) {
	files, err := filepath.Glob("testdata/archive-*.json")
	if err != nil || len(files) == 0 {
		t.Fatalf("no archives: %v", err)
	}
	for _, file := range files {
		t.Run(file, func(t *testing.T) {
			beginWith(t, "cmd/arbiter/"+file, "old.json")
			old, err := os.ReadFile("old.json")
			if err != nil {
				t.Fatal(err)
			}
			campaign := succeedsWith[publicjson.Imported](t, "import", "old.json").Campaign
			edition := fmt.Sprint("--gm=", strings.Contains(string(old), `"edition":"gm"`))
			again := prints(t, "", "archive", "--campaign", campaign, edition, "--format", "json", "--out", "-")
			if lost := kept.Lost(string(old), again); lost != nil {
				t.Error(strings.Join(lost, "\n"))
			}
		})
	}
}

// Two episodes share a dice topic. The first has a continuation and a talk topic, and the second a battle map and an open draft.
func TestAGameOfSeveralTopicsGoesOnFromItsKeptFiles(t *testing.T) {
	files := map[string]string{"storage/testdata/format-9.db": "arbiter.db", "cmd/arbiter/testdata/archive-1-topics.json": "game.json"}
	for path, name := range files {
		t.Run(name, func(t *testing.T) {
			beginWith(t, path, name)
			if name == "game.json" {
				prints(t, "", "import", name)
			}
			var roles []string
			for _, topic := range succeedsWith[[]struct{ Role string }](t, "episode", "topic", "list", "1") {
				roles = append(roles, topic.Role)
			}
			if got := strings.Join(roles, " "); got != "story dice talk story" {
				t.Errorf("the topics are %s", got)
			}
			prints(t, "Флудилка", "search", "весна")
			prints(t, "orson", "people", "show", "Курган")
			prints(t, "что лежит в кургане", "cast", "export", "Курган")
			prints(t, "Дубрава", "archive", "2", "--format", "json", "--out", "-")
			prints(t, "", "archive", "1", "--out", "episode.json")
			wantPostedRolls(t, "episode.json", "10:p7-t3.1/roll[8 19 17] 13-t5:p12-t5.1/roll[19 4 14]")

			open := map[string]string{"arbiter.db": "2", "game.json": "3"}[name]
			rulings := succeedsWith[publicjson.ShownDraft](t, "drafts", "edit", open, "--closing", "Дальше.").Rulings
			if len(rulings) == 0 || fmt.Sprint(rulings[0].Dice) != "[7 10 9]" {
				t.Errorf("the open draft rules %+v", rulings)
			}
		})
	}
}
