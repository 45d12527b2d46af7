package game

import (
	"hash/crc32"
	"maps"
	"regexp"
	"slices"
	"sync"

	"arbiter/internal/msg"
)

// Legend is what a battle's map needs beyond the things that stand on it.
type Legend struct {
	// Colours gives each side its #rrggbb, and Terrain each terrain's id its name.
	Colours map[string]string   `json:"colours,omitempty"`
	Terrain map[string]msg.Text `json:"terrain,omitempty"`
	// Seen is set by SeenBy, and Viewer is the side that it was given. Without Seen the map is the GM's.
	Seen   bool   `json:"seen,omitempty"`
	Viewer string `json:"viewer,omitempty"`
}

// NewLegend colours the sides. They come in the cast's order, dead and hidden ones too, so that no round changes a colour.
func NewLegend(sides []string) Legend {
	return Legend{Colours: Legend{}.ColoursWith(sides), Terrain: map[string]msg.Text{}}
}

// sideColours each carry white. The first commonColours differ most, for the colour-blind too.
var sideColours = []struct{ colour, called string }{
	{"#1b5fae", `син(ие|ий|яя)|голуб(ые|ой|ая)|blues?`},
	{"#c03a14", `красн(ые|ый|ая)|ал(ые|ый|ая)|reds?`},
	{"#00735c", `зел[её]н(ые|ый|ая)|greens?`},
	{"#2b2f36", `ч[её]рн(ые|ый|ая)|blacks?`},
	{"#9a3d9e", `фиолетов(ые|ый|ая)|purple`},
	{"#a07400", `ж[её]лт(ые|ый|ая)|золот(ые|ой|ая)|yellows?|gold(en)?`},
	{"#767c85", `бел(ые|ый|ая)|сер(ые|ый|ая)|whites?|gr[ae]ys?`},
	{"#6b4226", `коричнев(ые|ый|ая)|browns?`},
	{"#c2366f", `розов(ые|ый|ая)|pink`},
	{"#0b87a8", `бирюзов(ые|ый|ая)|cyan`},
}

const commonColours = 5

// ColoursWith returns the legend's colours, with one for each of these sides that has none.
//
// A colour comes from the side's name and not from its place in the list, where a gap would tell of a hidden side.
// Only when two names want one colour does the later take the next.
func (l Legend) ColoursWith(sides []string) map[string]string {
	colours := map[string]string{}
	maps.Copy(colours, l.Colours)
	give := func(side string, wanted int) {
		taken := slices.Collect(maps.Values(colours))
		for step := range sideColours {
			colours[side] = sideColours[(wanted+step)%len(sideColours)].colour
			if !slices.Contains(taken, colours[side]) {
				return
			}
		}
	}
	for _, side := range sides {
		if _, has := colours[side]; !has {
			if wanted := colourNamedIn(side); wanted >= 0 {
				give(side, wanted)
			}
		}
	}
	for _, side := range sides {
		if _, has := colours[side]; !has {
			give(side, int(crc32.ChecksumIEEE([]byte(side))%commonColours))
		}
	}
	return colours
}

// colourNamedIn finds the colour that a side is called by, as "the Reds" are. It is -1 for any other side.
func colourNamedIn(side string) int {
	return slices.IndexFunc(colourNames(), func(called *regexp.Regexp) bool { return called.MatchString(side) })
}

var colourNames = sync.OnceValue(func() (names []*regexp.Regexp) {
	for _, c := range sideColours {
		names = append(names, regexp.MustCompile(`(?i)(^|\PL)(`+c.called+`)($|\PL)`))
	}
	return names
})
