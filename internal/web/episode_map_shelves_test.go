package web

import (
	"testing"

	"arbiter/adjudicate"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

func TestTheEditorListsWhatIsCommonFirst(t *testing.T) {
	book, err := adjudicate.Builtin("percent")
	if err != nil {
		t.Fatal(err)
	}
	_, palette := book.Drawing(game.State{})
	shelves := shelve(palette, msg.EN)
	if common := shelves[0]; common.Name != "" || len(common.Types) != 6 || len(common.Terrain) != 13 {
		t.Errorf("common: %+v", common)
	}
	for i, age := range palette.Ages {
		if s := shelves[i+1]; len(s.Types) != len(age.Types) || len(s.Terrain) != len(age.Terrain) {
			t.Errorf("%+v lists what the rulebook lacks: %+v", age, s)
		}
	}
}
