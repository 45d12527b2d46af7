package game

import (
	"slices"

	"arbiter/internal/dice"
	"arbiter/internal/msg"
)

// Everyone is the side to give SeenBy for what may be posted in the topic.
const Everyone = ""

// SeenBy returns what one side knows of the battle: all that is public, and its
// own secrets. Private rolls and effects are left out for every side.
func (b *Battle) SeenBy(side string) *Battle {
	own := func(other string) bool { return side != Everyone && other == side }
	seen := &Battle{
		Columns:   b.Columns,
		Width:     b.Width,
		Height:    b.Height,
		Landmarks: without(b.Landmarks, func(l Landmark) bool { return l.Hidden && !own(l.Side) }),
		Mines:     without(b.Mines, func(m Minefield) bool { return !m.Found && !own(m.Side) }),
		Events:    without(b.Events, func(e BattleEvent) bool { return e.Dropped || e.Secret && !own(e.Side) }),
		Rolls:     without(b.Rolls, func(r dice.Roll) bool { return r.Private }),
		Effects:   Public(b.Effects),
	}
	for i := range seen.Events {
		seen.Events[i].ID = "" // it may be made from a hidden unit's name
	}
	sides := make(map[string]string, len(b.Units))
	for _, u := range b.Units {
		sides[u.Name] = u.Side
	}
	for _, u := range b.Units {
		if !own(u.Side) {
			if u.Hidden {
				continue
			}
			u.Steps = without(u.Steps, func(s Step) bool { return s.Secret })
			u.Notes = without(u.Notes, func(n UnitNote) bool { return n.Secret })
		}
		u.Losses = slices.Clone(u.Losses)
		for i, loss := range u.Losses {
			if loss.Unseen && !own(sides[loss.By]) {
				u.Losses[i] = Loss{Cause: loss.Cause, Amount: loss.Amount, Unseen: true}
			}
		}
		seen.Units = append(seen.Units, u)
	}
	seen.Legend = b.legendOf(seen, side)
	return seen
}

// legendOf keeps of the legend only what explains the things that a side sees.
func (b *Battle) legendOf(seen *Battle, viewer string) Legend {
	legend := Legend{Colours: map[string]string{}, Terrain: map[string]msg.Text{}, Seen: true, Viewer: viewer}
	colours := b.Legend.ColoursWith(b.Sides())
	for _, u := range seen.Units {
		legend.Colours[u.Side] = colours[u.Side]
	}
	for _, l := range seen.Landmarks {
		if name, ok := b.Legend.Terrain[l.Terrain]; ok {
			legend.Terrain[l.Terrain] = name
		}
	}
	return legend
}

// Sides lists the sides of the battle's units, each once.
func (b *Battle) Sides() []string {
	var sides []string
	for _, u := range b.Units {
		if !slices.Contains(sides, u.Side) {
			sides = append(sides, u.Side)
		}
	}
	return sides
}

// HasSecrets reports whether the unit's own side knows more of it than the others do.
func (u UnitResult) HasSecrets() bool {
	return u.Hidden ||
		slices.ContainsFunc(u.Steps, func(s Step) bool { return s.Secret }) ||
		slices.ContainsFunc(u.Notes, func(n UnitNote) bool { return n.Secret })
}

func without[T any](list []T, drop func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), drop)
}
