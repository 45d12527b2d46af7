package roster

import (
	"reflect"
	"slices"
	"testing"

	"arbiter/internal/game"
)

func TestJoinAddsNoNameTwiceInAnySpelling(t *testing.T) {
	cast := game.Cast{Actors: []game.Actor{{Name: "Пётр", Side: "север"}}, Items: []game.Item{{Name: "Лазган"}}}
	kept := Join(&cast, game.Cast{
		Actors: []game.Actor{{Name: "петр"}, {Name: "Мира"}},
		Items:  []game.Item{{Name: "лазган"}}, Places: []game.Place{{Name: "мост"}},
	})
	want := game.Cast{
		Actors: []game.Actor{{Name: "Пётр", Side: "север"}, {Name: "Мира"}},
		Items:  []game.Item{{Name: "Лазган"}}, Places: []game.Place{{Name: "мост"}},
	}
	if !reflect.DeepEqual(cast, want) || !slices.Equal(kept, []string{"петр"}) {
		t.Errorf("got %+v, keeping %v", cast, kept)
	}
}
