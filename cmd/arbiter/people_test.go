package main

import (
	"slices"
	"strings"
	"testing"
	"time"

	"arbiter/internal/publicjson"
)

func nextWeek() string { return time.Now().AddDate(0, 0, 7).Format(time.DateOnly) }

func TestAPlayerWhoIsAwayOwesNoPost(t *testing.T) {
	forum := tauRound(t)
	owes := func() bool {
		debts := succeedsWith[publicjson.Owed](t, "people", "owed", "мост").Debts
		return slices.ContainsFunc(debts, func(d publicjson.Debt) bool { return d.Player == "Сокол" })
	}
	prints(t, "", "drafts", "approve", "1")
	forum.AddPost(1, "Мастер, старший", prints(t, "", "publish", "text", "1"))
	prints(t, "", "sync")
	if !owes() {
		t.Fatal("the player is not awaited after the GM's answer")
	}
	prints(t, "Сокол", "people", "owed", "мост")
	prints(t, "[url=", "people", "owed", "мост", "--bbcode")

	exits(t, 1, "is not a date", "--lang=en", "people", "away", "мост", "Сокол", "soon")
	exits(t, 1, "is over", "--lang=en", "people", "away", "мост", "Сокол", "2001-01-01")
	exits(t, 1, "has no player", "--lang=en", "people", "away", "мост", "Никто", nextWeek())
	prints(t, "Сокол is away through", "--lang=en", "people", "away", "мост", "Кайс", nextWeek())
	away := succeedsWith[publicjson.People](t, "people", "show", "мост").Away
	if len(away) != 1 || away[0].Player != "Сокол" || away[0].Through != nextWeek() || owes() {
		t.Errorf("away: %+v; still owes: %v", away, owes())
	}
	prints(t, "Nobody is away", "--lang=en", "people", "back", "мост", "Сокол")
	exits(t, 1, "is not marked as away", "--lang=en", "people", "back", "мост", "Сокол")
	if !owes() {
		t.Error("the player is not awaited on coming back")
	}
}

func TestACharacterIsHandedOverAndTakenBack(t *testing.T) {
	tauRound(t)
	players := func() string {
		return strings.Join(succeedsWith[publicjson.Character](t, "people", "character", "мост", "Кайс").Players, ", ")
	}
	exits(t, 1, "no character or unit", "--lang=en", "people", "hand", "мост", "Некто", "Игрок")
	for _, until := range []string{nextWeek(), ""} {
		handed := succeedsWith[publicjson.People](t, "people", "hand", "мост", "Кайс", "Игрок", "--until="+until).Handed
		if len(handed) != 1 || handed[0].To != "Игрок" || handed[0].Through != until || players() != "Игрок" {
			t.Errorf("until %q: %+v, and the players are %s", until, handed, players())
		}
		prints(t, "", "people", "take-back", "мост", "Кайс")
		if players() != "Сокол" {
			t.Errorf("taken back, the character is played by %s", players())
		}
	}
	exits(t, 1, "nothing to take back", "--lang=en", "people", "take-back", "мост", "Кайс")
}

func TestACharactersPageListsItsChanges(t *testing.T) {
	tauRound(t)
	prints(t, "", "episode", "adjust", "1", "--actor", "Кайс", "--give", "фонарь")
	page := prints(t, "Played by Сокол", "--lang=en", "people", "character", "мост", "Кайс")
	if !strings.Contains(page, "Мост — posts: 1") || !strings.Contains(page, "фонарь") {
		t.Errorf("the page reads:\n%s", page)
	}
}
