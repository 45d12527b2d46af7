package battlemap

import (
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"arbiter/internal/game"
	"arbiter/internal/msg"
)

func TestAMapIsPlainSVGWhateverTheNames(t *testing.T) {
	const name = `<script>&'`
	alive := game.Change{Before: 9, After: 5}
	svg := Map(&game.Battle{
		Columns: "ABC",
		Units: []game.UnitResult{
			{Name: name, Side: name, From: "A-1", To: "B-2", Strength: alive, DugIn: 2, Steps: []game.Step{{Sector: "C-99"}, {Target: "Guns"}}},
			{Name: "Twin", Side: "other", From: "B-2", To: "B-2", Hidden: true, Steps: []game.Step{{Target: "Twin"}}},
			{Name: "Guns", Side: "other", Strength: alive},
		},
		Landmarks: []game.Landmark{{Name: name, Sector: "C-3", Colour: `"><style>`}},
		Mines:     []game.Minefield{{Sector: "A-3"}},
	}, msg.EN)

	var shown string
	for decoder := xml.NewDecoder(strings.NewReader(svg)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			t.Fatalf("%v in\n%s", err, svg)
		}
		switch token := token.(type) {
		case xml.CharData:
			shown += string(token) + "\n"
		case xml.StartElement:
			styled := slices.ContainsFunc(token.Attr, func(a xml.Attr) bool { return a.Name.Local == "style" || strings.Contains(a.Value, "NaN") })
			if styled || !slices.Contains([]string{"svg", "title", "g", "rect", "path", "text", "tspan"}, token.Name.Local) {
				t.Errorf("unwanted: %v", token)
			}
		}
	}
	for _, want := range []string{name, "−4", "off the map", "undiscovered mines"} {
		if !strings.Contains(shown, want) {
			t.Errorf("the map lacks %q", want)
		}
	}
	if strings.Contains(shown, "\n99\n") {
		t.Error("a far goal stretched the map")
	}
}
