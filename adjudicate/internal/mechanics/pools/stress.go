package pools

import (
	"math"
	"slices"

	"arbiter/internal/game"
)

// What the warp leaves of a mind at the ceiling of stress, beside dead.
const mad, corrupted, possessed = "mad", "corrupted", "possessed"

const fateDice = 4

func fate(faces []int) string {
	switch slices.Min(faces) {
	case 1:
		return dead
	case 6:
		return corrupted
	}
	return mad
}

func fateOdds() map[string]float64 {
	noOnes, allSixes := math.Pow(5.0/6, fateDice), math.Pow(1.0/6, fateDice)
	return map[string]float64{dead: 1 - noOnes, mad: noOnes - allSixes, corrupted: allSixes}
}

func gainStress(p play) error {
	if p.Actor.Has(dead) {
		return p.barredBy(dead)
	}
	points := game.Term{ID: "points", Label: p.Book.ValueLabel(p.Actor.Kind, stress), Value: p.Number("points", 1)}
	gained := p.Change(p.Actor, stress, p.Term(points))
	p.Ruling.Points = &gained
	line := "stress-now"
	if gained < 0 {
		line = "stress-eased"
	}
	p.Say(line, "n", p.Actor.Values[stress], "most", p.Actor.Values[maxStress])
	p.psyche().checkVoices(p.Actor)
	if !breaks(p.Actor) {
		return nil
	}
	p.Ruling.Formula = sum{fateDice, 6, 0}.String()
	if outcome, ok := p.Decide(p.Odds(fateOdds()), func() string { return fate(p.Roll("warp", fateDice, 6)) }); ok {
		p.psyche().meetFate(p.Actor, outcome)
	}
	return nil
}

// psyche keeps the stress of actors, and what it does to their minds.
type psyche struct{ play }

func (p play) psyche() psyche { return psyche{p} }

func (m psyche) addStress(who *game.Actor, points int) {
	m.Change(who, stress, points)
	m.checkMind(who)
}

func (m psyche) checkMind(who *game.Actor) {
	m.checkVoices(who)
	if breaks(who) {
		m.meetFate(who, fate(m.Roll("warp", fateDice, 6)))
	}
}

func (m psyche) checkVoices(who *game.Actor) {
	if who.Values[stress] < m.Book.Number("voices-at") {
		if m.RemoveTag(who, "voices") {
			m.Say("voices-fade", "who", who.Name)
		}
	} else if m.AddTag(who, "voices") {
		m.Say("voices", "who", who.Name)
		m.Prompt("voices-prompt", "who", who.Name)
	}
}

// breaks reports whether the actor is at the ceiling and has yet to roll for it.
func breaks(who *game.Actor) bool {
	ceiling, has := who.Values[maxStress]
	return has && who.Values[stress] >= ceiling && !slices.ContainsFunc([]string{dead, mad, corrupted, possessed}, who.Has)
}

func (m psyche) meetFate(who *game.Actor, fate string) {
	m.Say("fate-"+fate, "who", who.Name)
	if fate == dead {
		m.body().die(who)
		return
	}
	m.AddTag(who, fate)
	if m.gifted(who, warpTouch) && (fate == corrupted || m.Book.Setting("possession") == "any-survivor") {
		m.AddTag(who, possessed)
		m.Say("fate-possessed", "who", who.Name)
	}
	m.Prompt("fate-prompt", "who", who.Name)
}

func pray(p play) error {
	relief := game.Term{ID: "relief", Label: p.Move.Label(), Sum: p.Book.ValueLabel(p.Actor.Kind, stress), Value: -p.number("relief")}
	if holy := p.armoury().usable(p.Actor, func(item game.Item) bool { return item.Has("holy") }); len(holy) > 0 {
		relief.Label, relief.Value = p.Line("with-holy", "item", holy[0].Name), -p.number("holy-relief")
	}
	p.Say("done")
	p.psyche().addStress(p.Actor, p.Term(relief))
	return nil
}
