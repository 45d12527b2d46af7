package main

import (
	"encoding/json"
	"os/exec"
	"strings"
	"testing"

	"arbiter/internal/publicjson"
	"arbiter/internal/testkit/needs"
)

func suggestionsOf(t *testing.T) []publicjson.Attempt {
	t.Helper()
	var shown publicjson.Round
	if err := json.Unmarshal([]byte(prints(t, `"suggestions"`, "drafts", "show", "1", "--json")), &shown); err != nil {
		t.Fatal(err)
	}
	return shown.Suggestions
}

func TestDraftsShowGivesASuggestionItsCommand(t *testing.T) {
	forum := tauRound(t)
	forum.AddPost(1, "Сокол", "Кайс медлит.\nЗаявка: пытаюсь перебежать мост д'Арка за $HOME")
	prints(t, "", "sync")
	if all := suggestionsOf(t); len(all) != 1 || all[0].Post != "4" || all[0].Actor != "Кайс" {
		t.Fatalf("suggestions: %+v", all)
	}
	text := suggestionsOf(t)[0].Text

	_, command, _ := strings.Cut(arbiter(t, "", "drafts", "show", "1").errOut, "arbiter drafts edit 1 --post")
	command, _, _ = strings.Cut(command, "\n")
	if _, err := exec.LookPath("sh"); err != nil {
		needs.Missing(t, "sh")
	}
	args, err := exec.CommandContext(t.Context(), "sh", "-c", `printf '%s\n' drafts edit 1 --post`+command).Output()
	if err != nil || !strings.Contains(string(args), "\n"+text+"\n") {
		t.Fatalf("a shell reads %s as %s: %v", command, args, err)
	}
	prints(t, "gm1", strings.Split(strings.TrimSpace(string(args)), "\n")...)
	if all := suggestionsOf(t); len(all) != 0 {
		t.Errorf("still suggested: %+v", all)
	}
}

func TestCampaignSetKeepsAliases(t *testing.T) {
	tauRound(t)
	prints(t, "шустрый=Кайс", "campaign", "set", "Мост", "--alias", "шустрый=кайс")
	prints(t, `"шустрый": "Кайс"`, "campaign", "list", "--json")
	exits(t, 1, "лазер", "campaign", "set", "Мост", "--unalias", "шустрый", "--alias", "пукалка=лазер")
	exits(t, 1, "--alias пукалка", "campaign", "set", "Мост", "--alias", "пукалка")
	if out := prints(t, "", "campaign", "set", "Мост", "--unalias", "Шустрый"); strings.Contains(out, "шустрый") {
		t.Errorf("not forgotten: %s", out)
	}
	exits(t, 1, "шустрый", "campaign", "set", "Мост", "--unalias", "шустрый")
}
