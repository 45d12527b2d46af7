package draft

import (
	"testing"

	"arbiter/internal/game"
	"arbiter/storage"
)

func TestTheShelfKeepsOneBookForEachSetOfAliases(t *testing.T) {
	var shelf bookshelf
	rules := storage.Rules{Name: "percent", Options: map[string]string{"roll": "high"}}
	aliases := []game.Alias{{Word: "zip", Means: "agility"}}
	plain, plainErr := shelf.get(rules, nil)
	taught, taughtErr := shelf.get(rules, aliases)
	again, err := shelf.get(rules, aliases)
	if plainErr != nil || taughtErr != nil || err != nil {
		t.Fatal(plainErr, taughtErr, err)
	}
	if taught != again || taught == plain {
		t.Errorf("without aliases %p, with them %p and then %p", plain, taught, again)
	}
}
