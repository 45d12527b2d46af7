package battlemap

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// A Grid is a map in plain text.
type Grid struct {
	// Sheets want a fixed-width font. They hold figures, marks and letters, and never a name.
	Sheets []string
	// Legend has a line for each side, then for the marks and the places. It holds users' names as they are.
	Legend []string
}

const (
	// A phone shows about sheetWidth fixed-width characters, and a sheet of sheetRows fits any forum's post.
	sheetWidth = 39
	sheetRows  = 25

	emptyMark = "."
	crowdMark = "++"
	minesMark = "!"
	ruinMark  = "×"
)

// TextGrid writes all that it is given. A large map is cut into sheets, and those with no units are left out.
func TextGrid(b *game.Battle, lang msg.Lang) Grid {
	f := newField(b, lang)
	mined := map[spot]bool{}
	for _, m := range f.Mines {
		if s, ok := f.spot(m.Sector); ok {
			mined[s] = true
		}
	}
	w := gridWriter{field: f, mined: mined, cell: max(len(strconv.Itoa(len(f.units))), 2)}
	across := (sheetWidth - 2) / (w.cell + 1)
	var grid Grid
	for row := f.low.row; row <= f.high.row; row += sheetRows {
		for col := f.low.col; col <= f.high.col; col += across {
			first, last := spot{col, row}, f.nearest(spot{col + across - 1, row + sheetRows - 1})
			if w.hasUnits(first, last) {
				grid.Sheets = append(grid.Sheets, w.sheet(first, last))
			}
		}
	}
	grid.Legend = w.legend()
	return grid
}

type gridWriter struct {
	*field
	mined map[spot]bool
	// cell is how many characters a sector takes.
	cell int
	// marks explains those written so far.
	marks []string
}

func (w *gridWriter) hasUnits(first, last spot) bool {
	for s := range w.standing {
		if s.col >= first.col && s.col <= last.col && s.row >= first.row && s.row <= last.row {
			return true
		}
	}
	return false
}

func (w *gridWriter) sheet(first, last spot) string {
	var out strings.Builder
	out.WriteString(emptyMark + " ") // forums trim the spaces that a block opens with
	for col := first.col; col <= last.col; col++ {
		fmt.Fprintf(&out, " %*s", w.cell, w.letter(col))
	}
	for row := first.row; row <= last.row; row++ {
		fmt.Fprintf(&out, "\n%-2d", row)
		for col := first.col; col <= last.col; col++ {
			fmt.Fprintf(&out, " %*s", w.cell, w.mark(spot{col, row}))
		}
	}
	return out.String()
}

// mark shows what matters most in a sector: units, then mines, then a crossing, then the terrain laid last.
func (w *gridWriter) mark(s spot) string {
	explained := func(mark, meaning string) string {
		if entry := mark + " " + meaning; !slices.Contains(w.marks, entry) {
			w.marks = append(w.marks, entry)
		}
		return mark
	}
	living := slices.DeleteFunc(slices.Clone(w.standing[s]), func(u *unit) bool { return !u.isAlive() })
	ground := w.ground[s]
	switch {
	case len(living) == 1:
		return strconv.Itoa(living[0].number)
	case len(living) > 1:
		return explained(crowdMark, w.word("picture.key-crowd"))
	case w.mined[s]:
		return explained(minesMark, w.word("battle.key-mines"))
	case len(ground) == 0:
		return emptyMark
	}
	t := ground[len(ground)-1]
	if i := slices.IndexFunc(ground, (*terrain).isCrossing); i >= 0 {
		t = ground[i]
	}
	return explained(t.Mark, t.name)
}

func (w *gridWriter) legend() (lines []string) {
	for _, units := range w.bySide() {
		var listed []string
		for _, u := range units {
			if u.isAlive() {
				listed = append(listed, fmt.Sprintf("%d — %s (%s)", u.number, u.Name, w.where(u)))
			}
		}
		if listed != nil {
			lines = append(lines, strings.Join(msg.NonEmpty(units[0].Side, strings.Join(listed, ", ")), ": ")+".")
		}
	}
	if slices.ContainsFunc(w.places(), func(p *place) bool { return p.Destroyed }) {
		w.marks = append(w.marks, ruinMark+" "+w.word("picture.key-ruined"))
	}
	if w.marks != nil {
		lines = append(lines, w.word("picture.grid-marks", "marks", strings.Join(w.marks, "; ")))
	}
	var places []string
	for _, p := range w.places() {
		sectors := p.Sector
		if len(p.spots) > 1 {
			last := p.spots[len(p.spots)-1]
			sectors += fmt.Sprintf(" … %s-%d", w.letter(last.col), last.row)
		}
		places = append(places, p.label()+" ("+sectors+")")
	}
	if places != nil {
		lines = append(lines, w.word("picture.grid-places", "places", strings.Join(places, ", ")))
	}
	return lines
}
