package castfile_test

import (
	"reflect"
	"testing"

	"arbiter/internal/castfile"
	"arbiter/internal/game"
)

func TestTemplatesSurviveExportAndImport(t *testing.T) {
	goblin := game.Actor{Name: "Гоблин", Kind: game.NPC, Items: []string{"лук"}, Usual: "Выстрел; оружие: лук", Values: map[string]int{"hp": 7}}
	cast := game.Cast{Actors: []game.Actor{goblin}, Templates: []game.Actor{goblin}}
	read, err := castfile.Parse("cast.toml", castfile.Format(cast))
	if err != nil || !reflect.DeepEqual(read, cast) {
		t.Errorf("read back %+v, %v", read, err)
	}
}
