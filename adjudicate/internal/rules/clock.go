package rules

import (
	"cmp"
	"slices"
	"strings"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
	"arbiter/internal/idle"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// A clock is two counters of the scene, under the rulebook's id for it or the GM's name.
const (
	clockSize   = "clock size:"
	clockFilled = "clock filled:"
	// ClockClause is the id of the clause that names a clock.
	ClockClause = "named-clock"
	// MostClockParts bounds a clock's size.
	MostClockParts = 24
)

// Clocks is the mechanic of the GM's move that starts, moves and removes a clock.
func Clocks() Mechanic {
	return Mechanic{Common: true, Moves: map[string]func(*Act) error{"set-clock": setClock}}
}

// Clock finds one of the rulebook's clocks, or one that the GM has started, with the parts that are filled.
func (a *Act) Clock(written string) (clock rulebook.Clock, filled int, found bool) {
	calls := func(name string) bool { return name == written || words.Same(name, written) }
	if i := slices.IndexFunc(a.Book.Clocks, func(c rulebook.Clock) bool { return slices.ContainsFunc(c.Names(), calls) }); i >= 0 {
		clock = a.Book.Clocks[i]
	}
	for _, name := range a.startedClocks() {
		if clock.ID == "" && calls(name) {
			clock.ID = name
		}
	}
	scene := a.Scene().Values
	clock.Size = cmp.Or(scene[clockSize+clock.ID], clock.Size)
	return clock, scene[clockFilled+clock.ID], clock.ID != ""
}

func (a *Act) startedClocks() (names []string) {
	for _, key := range rulebook.SortedKeys(a.Scene().Values) {
		if name, isClock := strings.CutPrefix(key, clockSize); isClock {
			names = append(names, name)
		}
	}
	return names
}

// RefuseClock says that there is no such clock, and which is nearest.
func (a *Act) RefuseClock(written string, suggestion *game.Reading) error {
	known := a.startedClocks()
	for _, c := range a.Book.Clocks {
		known = append(known, c.Label().In(a.Words().Lang()))
	}
	name := phrase.Short(written)
	text := phrase.Hint(msg.T("turn.no-clock", "name", name), words.Nearest(written, known))
	return a.RefusePrompting("unknown-clock", text, msg.T("turn.start-clock", "name", name), suggestion)
}

// Tick fills so many parts of a clock, or empties them, and says how it stands.
func (a *Act) Tick(name string, by int) {
	clock, before, _ := a.Clock(name)
	now := min(max(before+by, 0), clock.Size)
	a.count(a.Scene(), clockFilled+clock.ID, now)
	face := strings.Repeat("●", now) + strings.Repeat("○", clock.Size-now)
	a.Tell(msg.T("turn.clock", "name", clock.Label(), "face", face, "filled", now, "size", clock.Size))
	if now == clock.Size && before < now {
		a.Tell(cmp.Or(clock.Text, msg.T("turn.clock-full")))
	}
}

var clockOrder = idle.Regexp(`^(.*?\pL.*?)[\s;:,]+(?:([+−–-]?)\s*(\d{1,4})|(?i:нет|убрать|off|no|remove))$`)

func setClock(a *Act) error {
	order := clockOrder().FindStringSubmatch(phrase.Trim(strings.Join(a.Rest, "; ")))
	if order == nil {
		return a.Refuse("bad-clause")
	}
	name, _ := phrase.Unquote(phrase.Trim(order[1]))
	n, _ := words.Number(order[2] + order[3])
	clock, filled, found := a.Clock(name)
	switch isSize := order[2] == "" && order[3] != ""; {
	case isSize && (n < 1 || n > MostClockParts):
		return a.RefuseWith("bad-clause", msg.T("turn.clock-size", "most", MostClockParts), nil)
	case isSize:
		name = cmp.Or(clock.ID, name)
		a.count(a.Scene(), clockSize+name, n)
		a.count(a.Scene(), clockFilled+name, min(filled, n))
		a.Tick(name, 0)
	case !found:
		return a.RefuseClock(name, nil)
	case order[3] == "":
		a.count(a.Scene(), clockSize+clock.ID, 0)
		a.count(a.Scene(), clockFilled+clock.ID, 0)
		a.Say("removed", "name", clock.Label())
	default:
		a.Tick(name, n)
	}
	return nil
}
