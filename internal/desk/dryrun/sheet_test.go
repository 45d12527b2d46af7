package dryrun

import (
	"testing"

	"arbiter/adjudicate"
	"arbiter/internal/desk/access"
	"arbiter/internal/post"
	"arbiter/storage"
)

func TestASheetThatAGMPostsIsNotTheGMsOwn(t *testing.T) {
	book, err := adjudicate.Builtin("percent")
	if err != nil {
		t.Fatal(err)
	}
	p := post.Post{Author: "Мира", AuthorID: "2", Body: post.FromBBCode("Имя: Лада\nСила: 6\nЛовкость: 8")}
	for gm, players := range map[string]int{"Мира": 0, "Олег": 1} {
		sheet, _, err := ReadSheet(storage.Campaign{}, access.Roles{GMs: []string{gm}}, book, p, "")
		if err != nil || len(sheet.Players) != players {
			t.Errorf("with %s as GM the players are %v: %v", gm, sheet.Players, err)
		}
	}
}
