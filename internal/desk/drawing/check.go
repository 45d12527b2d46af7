package drawing

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// mostStrength keeps every product of a battle far from overflowing.
const mostStrength = 1_000_000

var keyShape = regexp.MustCompile(`^` + game.KeyMark + `[^:\s]+$`)

// Checked returns a drawing with its names tidied, or its first fault. now is the field that it is to replace.
func Checked(d, now game.Drawing, palette game.Palette) (game.Drawing, error) {
	c := checker{Drawing: d, now: now, palette: palette, ground: d.Ground()}
	if widest := len([]rune(c.ground.Columns())); d.Width < 2 || d.Width > widest || d.Height < 2 || d.Height > game.LastRow {
		return d, msg.Err("map.bad-size", "width", widest, "height", game.LastRow)
	}
	c.Units, c.Places, c.Mines = slices.Clone(d.Units), slices.Clone(d.Places), slices.Clone(d.Mines)
	err := cmp.Or(c.units(), c.patches(), c.places(), c.mines())
	return c.Drawing, err
}

type checker struct {
	game.Drawing
	now     game.Drawing
	palette game.Palette
	ground  game.Ground
	sides   []string
}

func tidy(text string) string { return strings.Join(strings.Fields(text), " ") }

// SideAmong returns the known side that was meant, so that «запад» is no enemy of «Запад».
func SideAmong(written string, known []string) string {
	if i := slices.IndexFunc(known, func(side string) bool { return words.Key(side) == words.Key(written) }); i >= 0 && written != "" {
		return known[i]
	}
	return written
}

func (c *checker) side(written string) string {
	if slices.Contains(c.sides, written) {
		return written
	}
	side := SideAmong(tidy(written), c.sides)
	c.sides = append(c.sides, side)
	return side
}

func (c *checker) within(what any, squares ...game.Square) error {
	for _, at := range squares {
		if !c.ground.Holds(at) {
			return msg.Err("map.beyond-edge", "what", what, "sector", cmp.Or(c.ground.Sector(at), c.now.Ground().Sector(at)))
		}
	}
	return nil
}

func (c *checker) terrain(id string) error {
	if !slices.ContainsFunc(c.palette.Terrain, func(p game.Paint) bool { return p.ID == id }) {
		return msg.Err("map.no-terrain", "terrain", id)
	}
	return nil
}

func (c *checker) units() error {
	known := slices.Concat(c.now.Units, c.palette.Reserves)
	for _, u := range known {
		c.sides = append(c.sides, u.Side)
	}
	sheets, stood, holders := byKey(known, unitKey), byKey(c.now.Units, unitKey), map[game.Square]game.DrawnUnit{}
	for i, drawn := range c.Units {
		u, err := c.unit(drawn, sheets)
		c.Units[i] = u
		if err != nil {
			return err
		}
		if u.At == (game.Square{}) {
			continue
		}
		if err := c.within(u.Name, u.At); err != nil {
			return err
		}
		other, taken := holders[u.At]
		if isOld := stood[u.ID].At == u.At && stood[other.ID].At == u.At; taken && other.Side != u.Side && !isOld {
			return msg.Err("map.enemies-together", "unit", u.Name, "other", other.Name, "sector", c.ground.Sector(u.At))
		}
		holders[u.At] = u
	}
	return nil
}

func (c *checker) unit(u game.DrawnUnit, sheets map[string]game.DrawnUnit) (game.DrawnUnit, error) {
	if u.ID != "" {
		sheet, ok := sheets[u.ID]
		sheet.At = u.At
		if !ok {
			return u, msg.Err("map.unit-gone", "unit", u.Name)
		}
		return sheet, nil
	}
	u.Name, u.Side = tidy(u.Name), c.side(u.Side)
	switch {
	case u.Side == "":
		return u, msg.Err("map.unit-side", "unit", u.Name)
	case u.Strength < 1 || u.Strength > mostStrength:
		return u, msg.Err("map.unit-strength", "unit", u.Name, "most", mostStrength)
	case !slices.ContainsFunc(c.palette.Types, func(t game.Named) bool { return t.ID == u.Type }):
		return u, msg.Err("map.unit-type", "unit", u.Name, "type", u.Type)
	}
	return u, nil
}

// patches lets paint beyond the edge go, as a sheet of paper that is cut does.
func (c *checker) patches() error {
	c.Patches = slices.DeleteFunc(slices.Clone(c.Patches), func(p game.Patch) bool { return !c.ground.Holds(p.At) })
	for _, p := range c.Patches {
		if err := c.terrain(p.Terrain); err != nil {
			return err
		}
	}
	return nil
}

// places cuts a place at the edge, but lets none be lost whole.
func (c *checker) places() error {
	named := map[string]bool{}
	for i := range c.Places {
		p := &c.Places[i]
		p.Name, p.Side = tidy(p.Name), c.side(p.Side)
		switch key := words.Key(p.Name); {
		case len(p.Squares) == 0:
			return msg.Err("map.place-nowhere", "place", p.Name)
		case !slices.ContainsFunc(p.Squares, c.ground.Holds):
			return c.within(p.Name, p.Squares...)
		case key == "" || !keyShape.MatchString(p.Key):
			return msg.Err("map.place-unnamed", "sector", c.ground.Sector(p.Squares[0]))
		case strings.ContainsAny(p.Name, "[];†"):
			return msg.Err("sheets.bad-name", "name", p.Name)
		case named[key]:
			return msg.Err("map.place-twice", "place", p.Name)
		default:
			named[key] = true
		}
		p.Squares = slices.DeleteFunc(slices.Clone(p.Squares), func(at game.Square) bool { return !c.ground.Holds(at) })
		if err := c.terrain(p.Terrain); p.Terrain != "" && err != nil {
			return err
		}
	}
	return nil
}

// mines lets a field be nobody's only if a cast file made it so.
func (c *checker) mines() error {
	old := byKey(c.now.Mines, minesKey)
	for i := range c.Mines {
		m := &c.Mines[i]
		m.Side = c.side(m.Side)
		if _, lay := old[minesKey(*m)]; m.Side == "" && !lay {
			return msg.Err("map.mines-side", "sector", c.ground.Sector(m.At))
		}
		if err := c.within(msg.T("map.minefield"), m.At); err != nil {
			return err
		}
	}
	return nil
}
