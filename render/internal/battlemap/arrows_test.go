package battlemap

import (
	"strings"
	"testing"

	"arbiter/internal/game"
	"arbiter/internal/msg"
)

func TestFireEndsOnItsTargetAndAForgoneAttackIsNotDrawn(t *testing.T) {
	alive := game.Change{Before: 9, After: 9}
	d := newDrawing(&game.Battle{Columns: "ABC", Units: []game.UnitResult{
		{Name: "Guns", From: "A-1", To: "A-1", Strength: alive, Steps: []game.Step{{Move: game.Named{ID: "bombard"}, Target: "Foot", Sector: "B-3"}}},
		{Name: "Foot", From: "C-3", To: "C-3", Strength: alive, Steps: []game.Step{{Move: game.Named{ID: "attack"}, Target: "Guns", Forgone: true}}},
	}}, msg.EN)
	if arrows, foot := d.arrows(), d.counters[d.units[1]]; len(arrows) != 1 || arrows[0].to.point != foot.point || arrows[0].to.w >= foot.w {
		t.Errorf("%+v", arrows)
	}
}

func TestTheGridExplainsARuin(t *testing.T) {
	b := &game.Battle{Columns: "ABC", Landmarks: []game.Landmark{{Name: "bridge", Sector: "A-1", Destroyed: true}}}
	if got := strings.Join(TextGrid(b, msg.EN).Legend, "\n"); !strings.Contains(got, "× destroyed") {
		t.Error(got)
	}
}
