package tau

import (
	"slices"

	"arbiter/internal/game"
	"arbiter/internal/msg"
)

var breakdowns = []string{paralysis, terror, rage}

// nerves keeps the morale of actors, and what its loss does to them.
type nerves struct{ act }

func (a act) nerves() nerves { return nerves{a} }

func (m nerves) penalty(id string) string { return msg.Signed(m.Bonuses[id]) }

func loseMorale(a act) error {
	for _, who := range a.subjects() {
		if err := a.fit(who, "has-no-morale", game.Character, game.Squad); err != nil {
			return err
		}
		if err := a.nerves().shake(who, a.points()); err != nil {
			return err
		}
	}
	return nil
}

func restoreMorale(a act) error {
	for _, who := range a.subjects() {
		if err := a.fit(who, "has-no-morale", game.Character, game.Squad); err != nil {
			return err
		}
		a.nerves().hearten(who, a.points())
	}
	return nil
}

// shake takes morale from a squad or a character.
func (m nerves) shake(who *game.Actor, points int) error {
	switch {
	case points <= 0 || who.Has(mad):
		return nil
	case who.Kind != game.Character:
		return m.wounds().shakeSquad(who, points)
	}
	beyond := points > who.Values[morale]
	m.Change(who, morale, -points)
	m.RemoveTag(who, comforted)
	if beyond {
		m.AddTag(who, mad)
		m.Say("goes-mad", "who", who.Name)
		return nil
	}
	left := who.Values[morale]
	m.wounds().sayStep(morale, who, left)
	if n := m.Morale.doses(left) - who.Values[stabilisers]; n > 0 {
		m.Say("needs-stabilisers", "who", who.Name, "doses", n, "penalty", m.penalty("fear"))
	}
	if left > 0 {
		return nil
	}
	return m.ask(under("lose-morale", m.offerTo(who, "breakdown")))
}

// breakDown gives the tag that was chosen, unless morale has come back while the choice waited.
func (m nerves) breakDown(who *game.Actor, tag string) {
	if who.Values[morale] > 0 {
		m.Say("recovered", "who", who.Name)
		return
	}
	m.AddTag(who, tag)
	m.purse().settleResource(who)
}

// hearten gives morale back.
func (m nerves) hearten(who *game.Actor, points int) {
	if who.Kind != game.Character && who.Kind != game.Squad {
		return
	}
	if gained := m.Change(who, morale, points); gained > 0 {
		m.Say("heartened", "who", who.Name, "points", gained)
	} else {
		m.Say("in-good-heart", "who", who.Name)
	}
	tend(m.act, who, morale, m.Morale.clock, comforted)
	m.settleClocks(who)
}

// talkRound is help or manipulation that has worked: it restores morale unless
// the fear is too deep for the move, and even then stops it from growing.
func (m nerves) talkRound() (restored bool) {
	if m.Target.Has(terror) && m.Target.Values[keyOf(hx, m.Actor.Name)] < m.Morale.TerrorHx {
		m.Prompt("distrusts")
	}
	if m.Target.Values[morale] < m.Move.Numbers["reaches"] {
		m.Say("too-deep")
		tend(m.act, m.Target, morale, m.Morale.clock, comforted)
		return false
	}
	m.hearten(m.Target, m.Move.Numbers[morale])
	return true
}

// comfort rules the help move when it has the clause "morale".
func (m nerves) comfort() error {
	if err := m.fitTarget("not-a-character", game.Character); err != nil {
		return err
	}
	outcome, ok := rollHx(m.act)
	if !ok {
		return nil
	}
	m.Say("morale-" + outcome)
	if outcome != miss {
		m.talkRound()
	}
	return m.shake(m.Actor, m.figure("toll", outcome))
}

// reassure rules the manipulate move when it has the clause "morale".
func (m nerves) reassure() error {
	if err := m.fitTarget("not-a-character", game.Character); err != nil {
		return err
	}
	outcome, ok := m.rollStat()
	if !ok {
		return nil
	}
	m.Say("morale-" + outcome)
	if outcome != miss && m.talkRound() {
		m.Prompt("relapse-" + outcome)
	}
	return m.shake(m.Target, m.figure("toll", outcome))
}

// settleClocks drops what no longer applies to someone whose hits or morale have come back.
func (m nerves) settleClocks(who *game.Actor) {
	hits, heart := who.Values[hp], who.Values[morale]
	m.Set(who, stimulants, min(who.Values[stimulants], m.Harm.doses(hits)))
	m.Set(who, stabilisers, min(who.Values[stabilisers], m.Morale.doses(heart)))
	if hits > m.Harm.Worsening {
		m.RemoveTag(who, tended)
	}
	if heart > m.Morale.Worsening {
		m.RemoveTag(who, comforted)
	}
	if heart > 0 {
		for _, tag := range slices.Concat(breakdowns, routs) {
			m.RemoveTag(who, tag)
		}
	}
}
