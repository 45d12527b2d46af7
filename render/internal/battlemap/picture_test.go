package battlemap

import (
	"bytes"
	"fmt"
	"image/color"
	"image/png"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"arbiter/internal/game"
	"arbiter/internal/msg"
)

const latin = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

func paint(b *game.Battle, name, terrain, called, colour, sectors string) {
	b.Legend.Terrain[terrain] = msg.Raw(called)
	for sector := range strings.FieldsSeq(sectors) {
		b.Landmarks = append(b.Landmarks, game.Landmark{Name: name, Sector: sector, Terrain: terrain, Colour: colour})
	}
}

func muster(b *game.Battle, name, side, kind, called, from, to string, lost int) *game.UnitResult {
	b.Units = append(b.Units, game.UnitResult{
		Name: name, Side: side, Type: game.Named{ID: kind, Name: msg.Raw(called)}, From: from, To: to,
		Strength: game.Change{Before: 100, After: 100 - lost},
	})
	return &b.Units[len(b.Units)-1]
}

// valley is a usual battle, with a little of everything.
func valley() *game.Battle {
	b := &game.Battle{Columns: latin, Width: 12, Height: 8, Legend: game.NewLegend([]string{"Запад", "Восток"})}
	paint(b, "Чёрный бор", "forest", "лес", "#4d9a4d", "A-1 B-1 A-2 B-2 C-1 B-3")
	paint(b, "Быстрица", "river", "река", "#4f9be0", "F-1 F-2 G-3 G-4 G-5 F-5 F-6 F-7 G-7 H-7")
	paint(b, "", "water", "вода", "#2f6fc0", "I-7 I-8 J-7 J-8")
	paint(b, "", "road", "дорога", "#b8a888", "A-5 B-5 C-5 D-4 E-4 F-4 H-4 I-4 J-3")
	paint(b, "Старый мост", "bridge", "мост", "#a8794a", "G-4")
	paint(b, "", "ford", "брод", "#7fc4d8", "F-6")
	paint(b, "Заречье", "town", "застройка", "#a08ab0", "K-3 K-2")
	paint(b, "Высота 214", "hill", "высота", "#c9a545", "I-1")
	paint(b, "Очень длинное название одного склада", "depot", "склад", "#d98f4e", "L-5")
	paint(b, "", "lava", "лава", "#e04a20", "A-8 B-8")
	muster(b, "Бронегруппа «Вихрь»", "Запад", "armor", "бронетехника", "C-4", "E-4", 12).Steps = []game.Step{{Sector: "H-5"}}
	shell := game.Step{Move: game.Named{ID: "bombard"}, Target: "Застава"}
	muster(b, "Гаубицы", "Запад", "artillery", "артиллерия", "C-2", "C-2", 0).Steps = []game.Step{shell}
	for i := range 6 {
		muster(b, fmt.Sprintf("%d-й гвардейский стрелковый полк имени основателя города", i+1), "Запад", "infantry", "пехота", "C-6", "C-6", 0)
	}
	muster(b, "Гусары", "Запад", "cavalry", "конница", "D-7", "E-7", 100)
	muster(b, "Партизаны", "Восток", "recon", "разведка", "A-2", "A-2", 0).Hidden = true
	muster(b, "Застава", "Восток", "infantry", "пехота", "H-4", "H-4", 25).DugIn = 2
	muster(b, "Лучники", "Восток", "archers", "лучники", "K-3", "K-3", 0)
	muster(b, "Големы", "Восток", "golems", "големы", "K-4", "K-3", 0)
	muster(b, "Эскадрилья", "Восток", "air", "авиация", "", "", 3)
	b.Mines = []game.Minefield{{Sector: "F-4", Side: "Восток"}, {Sector: "H-3", Side: "Восток", Found: true}}
	return b
}

// continent is the largest map, with the valley's ground all over it.
func continent(units int) *game.Battle {
	b, tile := clutter(units), valley()
	b.Landmarks, b.Legend.Terrain = nil, tile.Legend.Terrain
	for i := range 3 * 13 {
		for _, l := range tile.Landmarks {
			if col, row := int(l.Sector[0]-'A')+i%3*12, int(l.Sector[2]-'0')+i/3*8; col < b.Width && row <= b.Height {
				l.Sector = fmt.Sprintf("%c-%d", latin[col], row)
				b.Landmarks = append(b.Landmarks, l)
			}
		}
	}
	return b
}

// clutter is the largest map, painted at random and full of units.
func clutter(units int) *game.Battle {
	random := rand.New(rand.NewPCG(1, 2))
	b := &game.Battle{Columns: latin, Width: 26, Height: 99, Legend: game.NewLegend(nil)}
	sector := func(i int) string { return fmt.Sprintf("%c-%d", latin[i%26], i/26+1) }
	for i := range 26 * 99 {
		id, name := signs().Terrain[random.IntN(len(signs().Terrain))].IDs[0], ""
		if i%9 == 0 {
			name = fmt.Sprint("Место ", random.IntN(1e6))
		}
		paint(b, name, id, id, fmt.Sprintf("#%06x", random.IntN(1<<24)), sector(i))
	}
	for i := range units {
		id, at := signs().Unit[random.IntN(len(signs().Unit))].IDs[0], random.IntN(26*97)
		name := fmt.Sprintf("Отряд %x %x", random.Uint64(), random.Uint64())
		muster(b, name, fmt.Sprint("Сторона ", i%7), id, id, sector(at+26*random.IntN(3)), sector(at), random.IntN(101))
	}
	return b
}

// picture draws a PNG, and keeps it to be looked at if ARBITER_PICTURES names a folder.
func picture(t *testing.T, name string, b *game.Battle) []byte {
	t.Helper()
	file, err := PNG(b, msg.RU)
	if err != nil {
		t.Fatal(err)
	}
	if folder := os.Getenv("ARBITER_PICTURES"); folder != "" {
		if err := os.WriteFile(filepath.Join(folder, name+".png"), file, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return file
}

func TestAnyMapFitsAnAttachment(t *testing.T) {
	for name, c := range map[string]struct {
		battle     *game.Battle
		leastWidth int
	}{
		"valley": {valley(), 1170}, "empty": {&game.Battle{}, 1170}, "continent": {continent(300), 600},
		"listed": {clutter(mostListed), 260}, "host": {clutter(600), 260},
	} {
		file := picture(t, name, c.battle)
		size, err := png.DecodeConfig(bytes.NewReader(file))
		t.Logf("%s: %d bytes, %d × %d", name, len(file), size.Width, size.Height)
		if err != nil || len(file) >= 128_000 || size.Width < c.leastWidth {
			t.Errorf("%s is too large a file or too small a picture: %v", name, err)
		}
	}
}

func TestThePNGShowsWhatIsLaidOut(t *testing.T) {
	b := valley().SeenBy(game.Everyone)
	image, err := png.Decode(bytes.NewReader(picture(t, "public", b)))
	if err != nil {
		t.Fatal(err)
	}
	d := newDrawing(b, msg.RU)
	scale := float64(image.Bounds().Dx()) / d.width
	at := func(from, to string) color.Color {
		a, _ := d.spot(from)
		b, _ := d.spot(to)
		p := d.square(a).plus(d.square(b).point).times(scale / 2)
		return image.At(int(p.x), int(p.y))
	}
	river := rgb(mixed("#4f9be0", white, 0.2))
	for _, between := range [][2]string{{"F-1", "F-2"}, {"F-2", "G-3"}, {"G-7", "H-7"}, {"H-7", "I-7"}} {
		if got := at(between[0], between[1]); got != river {
			t.Errorf("the river breaks at %v: %v", between, got)
		}
	}
	if got := at("G-4", "G-4"); got != rgb(mixed("#a8794a", white, 0.35)) {
		t.Errorf("no bridge: %v", got)
	}
	if got := at("L-8", "L-8"); got != rgb(paper) {
		t.Errorf("the empty corner of a sized map is %v", got)
	}
}

func TestNamesAreWrittenOnceAndOverlapNothing(t *testing.T) {
	b := valley()
	for i := range 4 {
		paint(b, fmt.Sprint("Хутор ", i), "town", "застройка", "#a08ab0", "K-3")
	}
	svg, d := Map(b, msg.RU), newDrawing(b, msg.RU)
	for _, p := range d.places() {
		if n := strings.Count(svg, p.Name); n != 1 {
			t.Errorf("%s is written %d times", p.Name, n)
		}
	}
	for i, l := range d.labels {
		if slices.ContainsFunc(d.labels[:i], func(other label) bool { return l.overlaps(other.box) }) {
			t.Errorf("%s covers another name", l.words)
		}
		for u, counter := range d.counters {
			if l.overlaps(counter) {
				t.Errorf("%s covers %s", l.words, u.Name)
			}
		}
	}
}

func TestASecretMapSaysWhoseItIs(t *testing.T) {
	b := valley()
	picture(t, "side", b.SeenBy("Восток"))
	if !strings.Contains(Map(b, msg.EN), "not for players") || !strings.Contains(Map(b.SeenBy("Восток"), msg.EN), "for “Восток” only") {
		t.Error("a secret map is not marked")
	}
	if public := Map(b.SeenBy(game.Everyone), msg.EN); strings.Contains(strings.ToLower(public), "not for") {
		t.Error("the players' map is marked as a secret")
	}
}

func TestASideKeepsItsColour(t *testing.T) {
	sides := []string{"Лес", "Север", "Синие", "Юг", "the Reds", "Орда"}
	whole := &game.Battle{Columns: latin, Legend: game.NewLegend(sides)}
	for _, side := range sides {
		muster(whole, side, side, "infantry", "пехота", "A-1", "A-1", 0)
	}
	want := newDrawing(whole, msg.RU).colours
	if len(slices.Compact(slices.Sorted(maps.Values(want)))) != len(sides) || want["Синие"] != "#1b5fae" || want["the Reds"] != "#c03a14" {
		t.Errorf("colours: %v", want)
	}
	for i, side := range sides {
		hiding, later := *whole, *whole
		hiding.Units, later.Units = slices.Clone(whole.Units), slices.Delete(slices.Clone(whole.Units), i, i+1)
		hiding.Units[i].Hidden = true
		for _, b := range []*game.Battle{hiding.SeenBy(game.Everyone), later.SeenBy(game.Everyone), hiding.SeenBy(side)} {
			got := newDrawing(b, msg.RU).colours
			for _, seen := range b.Sides() {
				if got[seen] != want[seen] {
					t.Errorf("without %s, %s changes colour", side, seen)
				}
			}
			if len(got) != len(b.Sides()) {
				t.Errorf("the legend tells of %s", side)
			}
		}
	}
}

func TestTypesOfTheGMsOwnAreToldApart(t *testing.T) {
	b := &game.Battle{Columns: latin, Legend: game.NewLegend(nil)}
	for i, id := range append([]string{"golems", "goblins"}, signs().Unit[0].IDs...) {
		muster(b, id, "", id, id, "", fmt.Sprint("A-", i+1), 0)
	}
	drawn := map[string]bool{}
	for _, s := range newDrawing(b, msg.EN).signs {
		drawn[fmt.Sprint(s.letters, s.Line, s.Solid)] = true
	}
	if len(drawn) != len(b.Units) {
		t.Errorf("%d signs for %d types", len(drawn), len(b.Units))
	}
}

func TestATextGridFitsAPhone(t *testing.T) {
	grid := TextGrid(valley().SeenBy(game.Everyone), msg.RU)
	if len(grid.Sheets) != 1 || !strings.Contains(grid.Sheets[0], "\n4   .  .  .  -  1  -  = 10  -  .  .  .\n") {
		t.Errorf("sheets:\n%s", strings.Join(grid.Sheets, "\n\n"))
	}
	for _, sheet := range TextGrid(clutter(600), msg.RU).Sheets {
		for row := range strings.Lines(sheet) {
			if len([]rune(strings.TrimSpace(row))) > sheetWidth {
				t.Fatalf("too wide: %s", row)
			}
		}
	}
}
