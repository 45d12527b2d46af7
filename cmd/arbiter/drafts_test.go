package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"arbiter/internal/demo/localforum"
	"arbiter/internal/publicjson"
	"arbiter/internal/testkit/needs"
)

const tauCast = `
[[actor]]
name = "Кайс"
player = "Сокол"
values = { battle = 1, guts = 1, tactic = 3 }
`

// tauRound watches a topic whose open draft, 1, holds the untagged post 2 and post 3 with two actions.
func tauRound(t *testing.T) *localforum.Forum {
	forum, url := forumWithTopic(t)
	forum.EditPost(2, "Молча курит.")
	forum.AddPost(1, "Сокол", "Бегу. [действие]under-pressure[/действие] [действие]read-situation[/действие]")
	if err := os.WriteFile("cast.toml", []byte(tauCast), 0o600); err != nil {
		t.Fatal(err)
	}
	prints(t, "", "watch", url+localforum.TopicPath(1), "--campaign", "Мост", "--rules", "tau", "--cast", "cast.toml", "--gm", "Мастер, старший")
	prints(t, "", "sync")
	return forum
}

// prints runs a command that must succeed and say want, and returns its standard output.
func prints(t *testing.T, want string, args ...string) string {
	t.Helper()
	return exits(t, 0, want, args...)
}

func exits(t *testing.T, code int, want string, args ...string) string {
	t.Helper()
	got := arbiter(t, "", args...)
	if got.code != code || !strings.Contains(got.out+got.errOut, want) {
		t.Fatalf("%v: want exit %d and %q, got exit %d:\n%s\n%s", args, code, want, got.code, got.out, got.errOut)
	}
	return got.out
}

func statuses(t *testing.T) string {
	t.Helper()
	var list []string
	for _, d := range succeedsWith[[]publicjson.Draft](t, "drafts", "list") {
		list = append(list, d.ID+":"+d.Status)
	}
	return strings.Join(list, " ")
}

func kaisHits(t *testing.T, args ...string) int {
	t.Helper()
	return succeedsWith[publicjson.Cast](t, append([]string{"cast", "export", "мост"}, args...)...).Actors["Кайс"].Values["hp"]
}

func TestARoundFromTheForumToAVerifiedReply(t *testing.T) {
	forum := tauRound(t)
	prints(t, "без заявок: Молча курит.", "drafts", "show", "1")
	if got := arbiter(t, "Мост дрожит.\r\n", "drafts", "edit", "1"); !strings.HasPrefix(got.out, "Мост дрожит.") {
		t.Fatalf("narration from standard input: %+v", got)
	}
	before := succeedsWith[publicjson.ShownDraft](t, "drafts", "show", "1")
	prints(t, "скользко", "drafts", "edit", "1", "--on", "p3.1", "--add", "скользко=-1", "--after", "Доски трещат.")
	prints(t, "6 → 5", "drafts", "edit", "1", "--declare", "take-harm; урон: 1", "--actor", "Кайса")
	after := succeedsWith[publicjson.ShownDraft](t, "drafts", "show", "1")
	if after.Rulings[0].Total != before.Rulings[0].Total-1 || after.Rulings[0].Post != "3" || after.Actors["Кайс"].Values["hp"] != 5 {
		t.Fatalf("before %+v\nafter %+v", before.Rulings[0], after)
	}

	forum.EditPost(3, "Ползу. [действие]under-pressure[/действие] [действие]read-situation[/действие]")
	prints(t, "", "sync")
	prints(t, "[-Бегу-]{+Ползу+}", "drafts", "show", "1")
	exits(t, exitFailed, "--accept-changes", "drafts", "approve", "1")
	exits(t, exitFailed, "изменился", "drafts", "approve", "1", "--accept-changes", "--version", "1")
	prints(t, "утверждён", "drafts", "approve", "1", "--accept-changes")
	if inEpisode, onSheet := kaisHits(t, "--episode", "1"), kaisHits(t); inEpisode != 5 || onSheet != 0 {
		t.Errorf("hits: %d in the episode, %d on the sheet", inEpisode, onSheet)
	}

	reply := prints(t, "[b]", "drafts", "show", "1", "--format", "bbcode")
	forum.AddPost(1, "Мастер, старший", reply)
	prints(t, "", "sync")
	if got := statuses(t); got != "1:posted" {
		t.Errorf("drafts: %s", got)
	}
	if got := arbiter(t, reply, "verify", "-"); got.code != 0 {
		t.Errorf("verify: %+v", got)
	}
	prints(t, "в черновике 2", "drafts", "undo", "1")
	prints(t, "в черновике 3", "drafts", "reject", "2")
	if got := statuses(t); got != "1:rejected 2:rejected 3:open" || kaisHits(t, "--episode", "1") != 6 {
		t.Errorf("drafts: %s", got)
	}
	prints(t, "5 → 6", "episode", "ledger", "1")
}

func TestTheGMAnswersAChoiceNowOrInALaterRound(t *testing.T) {
	tauRound(t)
	prints(t, "", "drafts", "edit", "1", "--on", "p3.1", "--outcome", "miss")
	prints(t, "", "drafts", "edit", "1", "--on", "p3.2", "--settle", "partial")
	rulings := succeedsWith[publicjson.ShownDraft](t, "drafts", "show", "1").Rulings
	answers := func(id string, choice publicjson.Choice, ruling int) {
		t.Helper()
		option := choice.Options[0].ID
		got := succeedsWith[publicjson.ShownDraft](t, "drafts", "edit", id, "--pick", choice.ID+"="+option).Rulings[ruling].Choices[0]
		if got.Pending || strings.Join(got.Chosen, " ") != option {
			t.Errorf("picked %s, got %+v", option, got)
		}
	}
	answers("1", rulings[0].Choices[0], 0)
	prints(t, "", "drafts", "approve", "1")
	prints(t, "", "episode", "declare", "1", "2d6", "--kind", "roll")
	answers("2", rulings[1].Choices[0], 1)
}

func TestAReplyByHandIsAskedAbout(t *testing.T) {
	tauRound(t).AddPost(1, "Мастер, старший", "Кайс добегает.")
	prints(t, "", "sync")
	prints(t, "arbiter drafts answer 1 4 apply|drop|wait", "drafts", "show", "1")
	prints(t, "применены", "drafts", "answer", "1", "4", "apply")
	prints(t, "отвечен вручную", "drafts", "list")
}

func TestAnEditorWritesTheNarration(t *testing.T) {
	if _, err := exec.LookPath("cp"); err != nil {
		needs.Missing(t, "cp")
	}
	tauRound(t)
	t.Setenv("VISUAL", "")
	t.Setenv("EDITOR", "")
	t.Setenv("TMPDIR", t.TempDir())
	exits(t, exitUsage, "--story", "drafts", "edit", "1")
	exits(t, exitUsage, "--on", "drafts", "edit", "1", "--hold")
	if err := os.WriteFile("story.md", []byte("Светает."), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("EDITOR", "cp story.md")
	prints(t, "Светает.", "drafts", "edit", "1")
}

func TestSheetsGoOutAndComeBack(t *testing.T) {
	tauRound(t)
	exported := prints(t, `"Кайс"`, "cast", "export", "Мост", "--episode", "1")
	if got := arbiter(t, strings.Replace(exported, "hp = 6", "hp = 4", 1), "cast", "import", "Мост", "--episode", "1"); got.code != 0 || kaisHits(t, "--episode", "1") != 4 {
		t.Errorf("%+v", got)
	}
	exits(t, exitFailed, "ничего не изменено", "cast", "import", "Мост")
	if got := arbiter(t, "[[actor]]\nnmae = 1\n", "cast", "import", "Мост"); got.code != exitFailed || !strings.Contains(got.errOut, "2") {
		t.Errorf("%+v", got)
	}
	prints(t, "tactic = 3", "cast", "export", "Мост")
}

func TestClosingAsksWhatCarriesOver(t *testing.T) {
	tauRound(t)
	prints(t, "", "episode", "adjust", "1", "--actor", "Кайс", "--change", "hp=-2", "--give", "фонарь")
	exits(t, exitUsage, "Кайс:value:hp", "episode", "close", "1")
	exits(t, exitFailed, "без ответа", "episode", "close", "1", "--carry", "all")
	prints(t, "закрыт", "episode", "close", "1", "--carry", "Кайс:value:hp", "--drop-draft")
	if sheet := prints(t, "hp = 4", "cast", "export", "Мост"); strings.Contains(sheet, "фонарь") {
		t.Errorf("the lantern carried over:\n%s", sheet)
	}
}

func TestCampaignSettingsReachTheOpenDraft(t *testing.T) {
	tauRound(t)
	exits(t, exitFailed, "--gm-dice", "drafts", "edit", "1", "--on", "p3.1", "--dice", "6,6")
	exits(t, exitFailed, "nonsense", "campaign", "set", "Мост", "--option", "nonsense=1")
	prints(t, "язык en", "campaign", "set", "Мост", "--language", "en", "--gm-dice")
	prints(t, "**13**", "drafts", "edit", "1", "--on", "p3.1", "--dice", "6,6")
	if reply := prints(t, "", "drafts", "show", "1"); strings.Contains(reply, "Итог") {
		t.Errorf("still in Russian:\n%s", reply)
	}
}

func TestABackupRestoresAndIsSearched(t *testing.T) {
	t.Chdir(t.TempDir())
	exits(t, exitFailed, "копировать нечего", "backup", "copy.db")
	tauRound(t)
	reply := prints(t, "", "drafts", "show", "1")
	prints(t, "", "backup", "copy.db")
	exits(t, exitFailed, "уже есть", "backup", "copy.db")
	if err := os.Rename("copy.db", "arbiter.db"); err != nil {
		t.Fatal(err)
	}
	prints(t, reply, "drafts", "show", "1")
	if hits := succeedsWith[[]publicjson.Hit](t, "search", "курят"); len(hits) != 1 || hits[0].Post != "2" || hits[0].Snippet != "Молча **курит**." {
		t.Errorf("%+v", hits)
	}
}
