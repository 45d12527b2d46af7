package battle

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"arbiter/adjudicate/internal/battlefield"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// A part is some of a unit, with the places in its line of the commands that it was given.
type part struct {
	battlefield.Part
	commands []int
	size     int
}

// offered is what a round's earlier lines ask of a unit: so many parts, of which those not yet made have this strength.
type offered struct{ parts, unmade int }

// addressees returns the unit that each command of a line goes to, or nil while its part is not split off.
func (s *staff) addressees(line *game.OrderLine, commands []battlefield.Command) []*battlefield.Unit {
	units := make([]*battlefield.Unit, len(commands))
	var divided []*battlefield.Unit
	for i, c := range commands {
		if c.Part == nil {
			units[i] = c.Unit
		} else if !slices.Contains(divided, c.Unit) {
			divided = append(divided, c.Unit)
		}
	}
	for _, u := range divided {
		leaving, staying := s.divide(u, partsOf(u, commands))
		made := s.split(line, u, leaving)
		for i, detachment := range made {
			for _, c := range leaving[i].commands {
				units[c] = detachment
			}
		}
		// An order to the rest must not move the whole.
		if len(made) > 0 || len(leaving) == 0 && s.offered[u].unmade == 0 {
			for _, c := range staying.commands {
				units[c] = u
			}
		}
	}
	return units
}

// partsOf gathers a line's commands to the parts of one unit. One with a condition is to the part last called by its words.
func partsOf(u *battlefield.Unit, commands []battlefield.Command) (parts []part) {
	latest := map[battlefield.Part]int{}
	for i, c := range commands {
		if c.Unit != u || c.Part == nil {
			continue
		}
		if _, known := latest[*c.Part]; !known || c.Condition == "" && !c.Part.Rest {
			size := cmp.Or(c.Part.Strength, int(math.Round(c.Part.Share*float64(u.Strength+u.Detached))))
			latest[*c.Part], parts = len(parts), append(parts, part{Part: *c.Part, size: size})
		}
		p := &parts[latest[*c.Part]]
		p.commands = append(p.commands, i)
	}
	return parts
}

// divide picks the part that stays the unit itself, and proposes a size for each of the others.
// Where the parts plainly leave some of the unit over, that stays, and has no commands.
func (s *staff) divide(u *battlefield.Unit, parts []part) (leaving []part, staying part) {
	left, named, unsized := u.Strength-s.offered[u].unmade, 0, 0
	for _, p := range parts {
		named += p.size
		if p.size == 0 {
			unsized++
		}
	}
	takeAll := named >= left-len(parts) // give or take rounding
	keeper := slices.IndexFunc(parts, func(p part) bool { return p.Rest })
	if keeper < 0 && (len(parts) > 1 && (takeAll || unsized > 0) || takeAll && s.offered[u].parts > 0) {
		keeper = 0
	}
	if keeper >= 0 {
		staying = parts[keeper]
		parts = slices.Delete(parts, keeper, keeper+1)
	} else {
		const partsInAUnit = 3 // as companies in a battalion
		unsized = partsInAUnit
	}
	total := 0
	for i := range parts {
		if parts[i].size == 0 {
			parts[i].size = max((left-named)/unsized, 1)
		}
		total += parts[i].size
	}
	if total >= left {
		for i := range parts {
			parts[i].size = left / (len(parts) + 1)
		}
	}
	return parts, staying
}

// split offers the parts in the line, and returns them as units if the GM has made them.
func (s *staff) split(line *game.OrderLine, u *battlefield.Unit, parts []part) (made []*battlefield.Unit) {
	if len(parts) == 0 {
		return nil
	}
	before, called := s.offered[u], s.calls.PartsAt(line.Address(u.Name))
	split := game.Split{Unit: u.Name, Rest: u.Strength, Made: len(called) == len(parts)}
	if flaw := s.splitFlaw(u, called); split.Made && !flaw.IsZero() {
		s.Problems = append(s.Problems, badCall(msg.T("fight.bad-split", "unit", u.Name, "what", flaw)))
		split.Made = false
	}
	if !split.Made && parts[0].size < 1 {
		s.raise(line, u, "detachment", msg.T("fight.too-small", "unit", u.Name))
		return nil
	}
	for i, p := range parts {
		d := game.Detachment{Words: p.Words, Strength: p.size}
		before.parts++
		if split.Made {
			d.Name, d.Strength = called[i].Name, called[i].Strength
			made = append(made, s.detach(u, d, before.parts))
		} else {
			d.Name = s.proposeName(u)
			before.unmade += d.Strength
		}
		split.Parts, split.Rest = append(split.Parts, d), split.Rest-d.Strength
	}
	if !split.Made {
		s.raise(line, u, "detachment", msg.T("fight.unsplit", "unit", u.Name, "part", parts[0].Words))
	}
	s.offered[u], line.Splits = before, append(line.Splits, split)
	return made
}

func (s *staff) splitFlaw(u *battlefield.Unit, parts []game.Detachment) msg.Text {
	left := u.Strength
	for i, d := range parts {
		twin := slices.ContainsFunc(parts[:i], func(other game.Detachment) bool { return words.Key(other.Name) == words.Key(d.Name) })
		if d.Name == "" || twin || isTaken(s.Field, d.Name) {
			return msg.T("wargame.name-taken", "name", d.Name)
		}
		// The unit, and each part after this one, keeps at least 1.
		if most := left - (len(parts) - i); d.Strength < 1 || d.Strength > most {
			return msg.T("wargame.out-of-bounds", "value", d.Strength, "low", 1, "high", most)
		}
		left -= d.Strength
	}
	return msg.Text{}
}

// isTaken reports whether somebody goes by a name.
func isTaken(f *battlefield.Field, name string) bool {
	key := words.Key(name)
	isIt := func(other string) bool { return words.Key(other) == key }
	return slices.ContainsFunc(f.State.Actors, func(a game.Actor) bool { return slices.ContainsFunc(a.Names(), isIt) }) ||
		slices.ContainsFunc(f.Units, func(u *battlefield.Unit) bool { return u.Parent != nil && isIt(u.Name) })
}

// proposeName numbers the unit's name, inside its quotation marks if it has any: «Вихрь-2».
func (s *staff) proposeName(u *battlefield.Unit) string {
	stem := strings.TrimRight(u.Name, `»"”“`)
	for n := 2; ; n++ {
		name := fmt.Sprintf("%s-%d%s", stem, n, u.Name[len(stem):])
		if !isTaken(s.Field, name) && !slices.Contains(s.proposed, name) && !isDetachment(s.calls, name) {
			s.proposed = append(s.proposed, name)
			return name
		}
	}
}

// isDetachment reports whether the GM has given a part this name, in a split that may since have lapsed.
func isDetachment(calls game.BattleCalls, name string) bool {
	return slices.ContainsFunc(calls.Splits, func(split game.SplitCall) bool {
		return slices.ContainsFunc(split.Parts, func(d game.Detachment) bool { return d.Name == name })
	})
}

// detach puts the nth part of a unit on the field.
func (s *staff) detach(u *battlefield.Unit, d game.Detachment, nth int) *battlefield.Unit {
	sheet := u.Clone()
	sheet.ID, sheet.Name, sheet.Aliases, sheet.Epithets, sheet.Items, sheet.Reserve = "", d.Name, nil, nil, nil, false
	sheet.Secrets = slices.DeleteFunc(sheet.Secrets, func(secret game.Secret) bool {
		return secret.Kind == game.ItemEffect || secret.Key == battlefield.StrengthKey
	})
	sheet.Fill(battlefield.StrengthKey, 0)
	sheet.Values[battlefield.StrengthKey] = d.Strength
	// Its dice do not hang on the name or the size that the GM gives it.
	sheet.DiceName = fmt.Sprintf("%s/%d/%d", u.Source(), s.State.Scene.Values[game.BattleRoundKey]+1, nth)
	for slices.ContainsFunc(s.State.Actors, func(a game.Actor) bool { return a.DiceName == sheet.DiceName }) {
		sheet.DiceName += "+" // a part from an earlier battle has these
	}
	detachment := s.NewUnit(&sheet, len(s.Units))
	detachment.Parent, s.Units = u, append(s.Units, detachment)
	u.Strength, u.Detached = u.Strength-d.Strength, u.Detached+d.Strength
	return detachment
}
