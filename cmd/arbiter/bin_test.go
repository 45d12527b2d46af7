package main

import (
	"os"
	"testing"

	"arbiter/internal/demo/localforum"
	"arbiter/internal/publicjson"
)

func TestRemovingAndRestoring(t *testing.T) {
	tauRound(t)
	draft := prints(t, "", "drafts", "show", "1")
	prints(t, "arbiter episode restore 1", "episode", "remove", "1")
	if listed := statuses(t); listed != "" {
		t.Errorf("drafts in the bin are listed: %s", listed)
	}
	prints(t, "", "episode", "restore", "1")
	prints(t, `arbiter campaign restore "Мост"`, "campaign", "remove", "мост")
	if binned := succeedsWith[[]publicjson.Binned](t, "bin"); len(binned) != 1 || binned[0].Campaign != "Мост" {
		t.Errorf("the bin holds %+v", binned)
	}
	exits(t, 1, "", "cast", "export", "Мост")
	prints(t, "", "campaign", "restore", "мост", "--as", "Брод")
	prints(t, "Кайс", "cast", "export", "Брод")
	if again := prints(t, "", "drafts", "show", "1"); again != draft {
		t.Errorf("the draft was\n%s\nand is\n%s", draft, again)
	}
}

func TestMovingClosingAndReopening(t *testing.T) {
	forum, url := forumWithTopic(t)
	forum.AddPost(forum.AddTopic("Брод"), "Мастер", "Река.")
	if err := os.WriteFile("cast.toml", []byte(tauCast), 0o600); err != nil {
		t.Fatal(err)
	}
	prints(t, "", "watch", url+localforum.TopicPath(1), "--campaign", "Ошибка", "--rules", "tau", "--cast", "cast.toml", "--gm", "Мастер")
	prints(t, "", "watch", url+localforum.TopicPath(2), "--campaign", "Мост", "--rules", "tau", "--gm", "Мастер")
	prints(t, "", "episode", "adjust", "1", "--actor", "Кайс", "--change", "хиты=-2")
	prints(t, "Кайс", "episode", "set", "1", "--campaign", "мост")
	prints(t, "", "episode", "close", "1", "--carry", "all")
	if hits := kaisHits(t); hits != 4 {
		t.Errorf("after closing the sheet has %d hits", hits)
	}
	prints(t, "", "episode", "reopen", "1", "--uncarry")
	exits(t, 1, "", "episode", "reopen", "1")
	if onSheet, here := kaisHits(t), kaisHits(t, "--episode", "1"); onSheet == 4 || here != 4 {
		t.Errorf("after reopening the sheet has %d hits, and the episode %d", onSheet, here)
	}
}

func TestWordsAfterACancelledActionHoldUpApproval(t *testing.T) {
	tauRound(t)
	prints(t, "скользко +2", "drafts", "edit", "1", "--on", "p3.1", "--add", "скользко=+2%", "--after", "Доски трещат.")
	prints(t, "", "drafts", "edit", "1", "--on", "p3.1", "--cancel")
	exits(t, 1, "--words", "drafts", "approve", "1")
	prints(t, "Доски трещат.", "drafts", "edit", "1", "--on", "p3.1", "--words", "end")
	prints(t, "", "drafts", "approve", "1")
}
