package battlemap

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/pelletier/go-toml/v2"
)

// A sign stands for a type of unit or of terrain. signs.toml explains its keys.
type sign struct {
	IDs         []string
	Line, Solid path
	As, Mark    string
	// letters stand in for a picture.
	letters string
}

// How the sectors of a terrain join up.
const (
	stream     = "stream"
	way        = "way"
	bridge     = "bridge"
	ford       = "ford"
	water      = "water"
	settlement = "settlement"
)

//go:embed signs.toml
var signsFile []byte

var signs = sync.OnceValue(func() (all struct{ Unit, Terrain []sign }) {
	if err := toml.Unmarshal(signsFile, &all); err != nil {
		panic(err) // the file is embedded, and a test reads it
	}
	return all
})

// UnmarshalText reads a path of signs.toml.
func (p *path) UnmarshalText(text []byte) (err error) {
	for in := strings.NewReader(string(text)); in.Len() > 0 && err == nil; {
		var op string
		var s segment
		var radius float64
		_, _ = fmt.Fscan(in, &op) // a missing letter is refused below
		switch op {
		case "M", "L":
			_, err = fmt.Fscan(in, &s.to.x, &s.to.y)
		case "Q":
			_, err = fmt.Fscan(in, &s.via.x, &s.via.y, &s.to.x, &s.to.y)
		case "O":
			_, err = fmt.Fscan(in, &s.to.x, &s.to.y, &radius)
			*p = append(*p, circle(s.to, radius)...)
			continue
		case "Z":
		default:
			return fmt.Errorf("%q is no step of a path", op)
		}
		s.op = op[0]
		*p = append(*p, s)
	}
	return err
}

// signFor returns the sign of an id, or else two letters of its name that are not among those taken.
func signFor(id, name string, known, taken []sign) sign {
	if i := slices.IndexFunc(known, func(s sign) bool { return slices.Contains(s.IDs, id) }); i >= 0 {
		isTaken := slices.ContainsFunc(taken, func(s sign) bool { return slices.Contains(s.IDs, id) })
		if !isTaken || known[i].As != "" {
			return known[i]
		}
	}
	letters := slices.DeleteFunc([]rune(strings.ToLower(name+id)), func(r rune) bool { return !unicode.IsLetter(r) })
	own := sign{letters: "?", Mark: "?"}
	for i := 1; i < len(letters); i++ {
		own.letters, own.Mark = string([]rune{unicode.ToUpper(letters[0]), letters[i]}), string([]rune{letters[0], letters[i]})
		if !slices.ContainsFunc(taken, func(s sign) bool { return s.letters == own.letters }) {
			break
		}
	}
	return own
}

// draw draws the sign in a square of the given side.
func (s sign) draw(c canvas, at point, side float64, colour string) {
	if s.letters != "" {
		c.text(at, s.letters, font{size: side * 0.8, colour: colour, bold: true, anchor: centred})
		return
	}
	c.shape(s.Line.placed(at, side/20), style{stroke: colour, width: side / 8})
	c.shape(s.Solid.placed(at, side/20), style{fill: colour})
}
