package pools

import (
	"math"
)

const hampered, crippled, severed = "hampered", "crippled", "severed"

func injury(dice, hits int, critical bool) string {
	switch {
	case critical:
		return severed
	case hits > dice-hits:
		return crippled
	case hits > 0:
		return hampered
	}
	return miss
}

func aim(p play) error {
	sort := isRanged
	if p.Has("weapon") {
		sort = isWeapon
	}
	weapon, err := p.armoury().weapon(sort)
	if err != nil {
		return err
	}
	shot := isRanged(*weapon)
	at, err := p.combat().declare(means{weapon: weapon, shot: shot, inMelee: !shot || p.combat().atArmsLength()}, p.number("fewer"), 1)
	if err != nil {
		return err
	}
	outcome, ok := p.Decide(p.Odds(injuryOdds(p, at)), func() string {
		p.combat().rollAttack(at, "attack", p.Book.On("aim-wounds"))
		p.Ruling.Total = new(at.hits)
		return injury(at.count, at.hits, at.critical)
	})
	if !ok {
		return nil
	}
	if outcome == miss {
		at.fit(miss)
	} else if !at.defence.immune {
		p.AddTag(p.Target, outcome)
		if p.Has("part") {
			p.Say("injury-"+outcome, "part", p.Clause("part").Text)
		} else {
			p.Tell(p.Book.Texts[outcome])
		}
		p.Prompt("injury-prompt")
	}
	at.critical = at.critical && outcome == severed
	p.Ruling.Damage = new(at.damage)
	p.combat().land(at)
	return nil
}

func injuryOdds(p play, at *attack) map[string]float64 {
	odds := chances(at.dist(), func(hits int) string { return injury(at.count, hits, false) })
	if at.need <= 6 && at.count >= p.Book.Number("critical-dice") {
		allSixes, otherwise := math.Pow(1.0/6, float64(at.count)), injury(at.count, at.count, false)
		odds[severed], odds[otherwise] = allSixes, max(odds[otherwise]-allSixes, 0)
	}
	return odds
}
