package game

import (
	"maps"
	"slices"
	"strings"

	"arbiter/internal/msg"
)

// Vitals are an actor's hit points and conditions.
type Vitals struct {
	Actor string    `json:"actor"`
	Kind  ActorKind `json:"kind"`
	// Health is the value that counts hit points. It is zero if the sheet has none.
	Health Named `json:"health,omitzero"`
	Left   int   `json:"left,omitempty"`
	// Full is the ceiling if Capped, and otherwise what the actor began the episode with.
	Full       int        `json:"full,omitempty"`
	Capped     bool       `json:"capped,omitempty"`
	Dead       bool       `json:"dead,omitempty"`
	Conditions []msg.Text `json:"conditions,omitempty"`
}

// Dead is the tag of those who are past healing.
const Dead = "dead"

// Wound is all that players know of an NPC's hit points.
type Wound struct {
	Actor string   `json:"actor"`
	Grade msg.Text `json:"grade"`
}

// Line says it as a sentence.
func (w Wound) Line() msg.Text { return msg.T("reply.graded", "who", w.Actor, "grade", w.Grade) }

// grade is coarse on purpose: finer steps, with the dice in view, would give the total away.
func (v Vitals) grade() msg.Text {
	key := "reply.grade-"
	if v.Kind == Vehicle {
		key = "reply.grade-vehicle-"
	}
	switch {
	case v.Health.ID == "":
		return msg.Text{}
	case v.Left <= 0 || v.Dead:
		return msg.T("reply.grade-down")
	case 2*v.Left <= v.Full:
		return msg.T(key + "bad")
	case v.Left < v.Full:
		return msg.T(key + "light")
	}
	return msg.T(key + "whole")
}

// Veil holds, by name, those whose numbers are the GM's, as they stand before a round.
type Veil map[string]Vitals

// isGMs reports whether an actor is an NPC, or a squad or vehicle that no player has and no character sides with.
func (c Cast) isGMs(a Actor) bool {
	if a.Kind != Squad && a.Kind != Vehicle {
		return a.Kind == NPC
	}
	isAlly := func(other Actor) bool { return other.Kind == Character && a.Side != "" && other.Side == a.Side }
	return len(a.Players) == 0 && !slices.ContainsFunc(c.Actors, isAlly)
}

// NewVeil covers the GM's actors of a cast, and those whom the effects bring in.
func NewVeil(cast Cast, effects []Effect, vitals func(Actor) Vitals) Veil {
	veil, actors := Veil{}, slices.Clone(cast.Actors)
	for _, e := range joins(effects) {
		if e.Delta > 0 {
			actors = append(actors, *e.Joiner)
		}
	}
	for _, a := range actors {
		if cast.isGMs(a) {
			veil[a.Name] = vitals(a)
		}
	}
	return veil
}

func (v Veil) covers(actor string) bool {
	_, covered := v[actor]
	return covered
}

// Veiled returns the reply with nothing from which an NPC's armour or hit points could be worked out,
// and with grades of wounds instead. Die faces stay, so that rolls can be checked.
func (r Reply) Veiled() Reply {
	if len(r.Veil) == 0 {
		return r
	}
	before, known := r.Veil, maps.Clone(r.Veil)
	r.Veil, r.Amendments, r.Verdict.Rulings = nil, slices.Clone(r.Amendments), slices.Clone(r.Verdict.Rulings)
	for i, a := range r.Amendments {
		known.follow(Public(a.Effects))
		r.Amendments[i].Effects = known.Effects(a.Effects)
	}
	for i, ruling := range r.Verdict.Rulings {
		seen, effects := known, Public(ruling.Effects)
		if ruling.Private { // a secret wound is known to its player alone
			seen, effects = maps.Clone(known), ruling.Effects
		}
		seen.follow(effects)
		r.Verdict.Rulings[i] = seen.ruling(ruling, effects)
	}
	for _, name := range slices.Sorted(maps.Keys(known)) {
		if grade := known[name].grade(); grade != before[name].grade() && !known[name].Dead { // its tag says so
			r.Wounds = append(r.Wounds, Wound{name, grade})
		}
	}
	r.Waiting = known.choices(r.Waiting)
	if r.Status != nil {
		r.Status = new(*r.Status)
		r.Status.Choices = known.choices(r.Status.Choices)
	}
	return r
}

func (v Veil) follow(effects []Effect) {
	for _, e := range effects {
		npc, covered := v[e.Actor]
		switch {
		case !covered:
			continue
		case e.Kind == ValueEffect && e.Key == npc.Health.ID:
			npc.Left += e.Delta
		case e.Kind == TagEffect && e.Key == Dead:
			npc.Dead = e.Delta > 0
		}
		v[e.Actor] = npc
	}
}

// ruling takes the figures out of a ruling, given those of its effects that its reader knows of.
func (v Veil) ruling(r Ruling, effects []Effect) Ruling {
	isBy, isAgainst := v.covers(r.Actor), v.covers(r.Target)
	isGMs := func(t Term) bool { return v.covers(t.Of) || isBy && t.Sum.IsZero() }
	dropped := without(r.Terms, func(t Term) bool { return !isGMs(t) })
	r.Terms = without(r.Terms, isGMs)
	if slices.ContainsFunc(dropped, func(t Term) bool { return t.Sum.IsZero() }) {
		r.Formula, r.Total, r.Chance = "", nil, nil // less the faces, they would give what was added
	}
	if isBy || isAgainst || len(dropped) > 0 {
		r.Odds, r.NoOdds, r.Damage = nil, false, nil
		if r.Kind == OddsTag && r.Chance == nil {
			r.Result = append(slices.Clone(r.Result), msg.T("reply.odds-veiled"))
		}
	}
	if isAgainst && r.Against != nil {
		r.Against = nil
		r.Formula, _, _ = strings.Cut(r.Formula, " ≤") // a roll under a number names it
	}
	if r.Bookkeeping && (isBy || isAgainst) {
		r.Said, r.Changes = "", nil // both quote the GM's words: "hp 3"
	}
	r.Changes = withoutTerms(r.Changes, dropped)
	r.Result, r.Telling = v.result(r, effects), nil
	r.Choices, r.Effects = v.choices(r.Choices), v.Effects(r.Effects)
	return r
}

// withoutTerms still owns up to a correction of a veiled term, but not to its figures.
func withoutTerms(changes []msg.Text, terms []Term) []msg.Text {
	kept := without(changes, func(change msg.Text) bool {
		return slices.ContainsFunc(terms, func(t Term) bool {
			return (t.ByGM || t.Off) && strings.Contains(change.EN, t.Public().Label.In(msg.EN))
		})
	})
	if len(kept) < len(changes) {
		kept = append(kept, msg.T("reply.changed-veiled"))
	}
	return kept
}

// result ends with a grade for each NPC who was struck or healed. A blow that armour stopped reads like any other.
func (v Veil) result(r Ruling, effects []Effect) []msg.Text {
	var touched []string
	lines := slices.Clone(r.Result)
	for _, telling := range r.Telling {
		if v.covers(telling.Of) && slices.Contains(r.Result, telling.Line) {
			lines = without(lines, func(line msg.Text) bool { return line == telling.Line })
			touched = append(touched, telling.Of)
		}
	}
	for _, e := range effects {
		if e.Kind == ValueEffect && v.covers(e.Actor) && e.Key == v[e.Actor].Health.ID {
			touched = append(touched, e.Actor)
		}
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(touched))) {
		if grade := v[name].grade(); !grade.IsZero() {
			lines = append(lines, Wound{name, grade}.Line())
		}
	}
	return lines
}

// Effects returns effects without the values of those under the veil.
func (v Veil) Effects(effects []Effect) (kept []Effect) {
	for _, e := range effects {
		switch {
		case e.Kind == ValueEffect && v.covers(e.Actor):
			continue
		case e.Joiner != nil:
			e.Joiner = new(v.sheet(*e.Joiner))
		case e.Choice != nil:
			e.Choice = new(v.choice(*e.Choice))
		}
		kept = append(kept, e)
	}
	return kept
}

// sheet leaves of a veiled sheet who it is and where. Its items may be armour, and its tags a class with known figures.
func (v Veil) sheet(a Actor) Actor {
	if !v.covers(a.Name) {
		return a
	}
	tags := without(a.Tags, func(tag string) bool { return tag != Hidden && tag != Dead })
	return Actor{
		ID: a.ID, Name: a.Name, Kind: a.Kind, Aliases: a.Aliases, Side: a.Side, Sector: a.Sector, Reserve: a.Reserve,
		Gender: a.Gender, Tags: tags,
	}
}

// State returns a state with such sheets.
func (v Veil) State(s State) State {
	s = s.Clone()
	for i, a := range s.Actors {
		s.Actors[i] = v.sheet(a)
	}
	s.Choices = v.choices(s.Choices)
	return s
}

func (v Veil) choices(choices []Choice) []Choice {
	choices = slices.Clone(choices)
	for i, c := range choices {
		choices[i] = v.choice(c)
	}
	return choices
}

// choice drops what a mechanic has noted about an NPC for later, such as harm after armour.
func (v Veil) choice(c Choice) Choice {
	isAbout := v.covers(c.Actor) || v.covers(c.Target)
	for name := range v {
		for _, note := range c.Names {
			isAbout = isAbout || strings.Contains(note, name)
		}
	}
	if isAbout && !c.IsCall() {
		c.Names, c.Numbers = nil, nil
	}
	return c
}
