package tau

import (
	"encoding/json"
	"slices"
	"strconv"

	"arbiter/adjudicate/internal/reading/action"
	"arbiter/internal/game"
)

// blow is harm on its way. It waits inside a pending choice, so its JSON is a stored format.
type blow struct {
	From string `json:"from,omitempty"`
	To   string `json:"to"`
	// Harm is what is left after armour. It stays negative until it lands, since options may add to it.
	Harm int `json:"harm"`
	// Own is the acting side's blow, whose harm is the ruling's damage.
	Own bool `json:"own,omitempty"`
	// Answer comes after a first strike, from what is left of a striker who was of Size.
	Answer bool `json:"answer,omitempty"`
	Size   int  `json:"size,omitempty"`
	// Area strips concealment, an Accident teaches the victim nothing of the
	// striker, and Agony leaves an NPC alive at the step that would kill.
	Area     bool `json:"area,omitempty"`
	Accident bool `json:"accident,omitempty"`
	Agony    bool `json:"agony,omitempty"`
	// Lethal kills an NPC, whatever its harm. Safety is what keeps it off the victim altogether.
	Lethal bool   `json:"lethal,omitempty"`
	Safety string `json:"safety,omitempty"`
}

func carrying(c game.Choice, blows []blow) game.Choice {
	data, _ := json.Marshal(blows) // plain fields cannot fail
	return noting(c, "blows", string(data))
}

func blowsOf(c game.Choice) []blow {
	var blows []blow
	if json.Unmarshal([]byte(c.Names["blows"]), &blows) != nil {
		return nil
	}
	return blows
}

// shot is one side's fire before it meets anyone's protection.
type shot struct {
	// id opens the ids of its terms.
	id   string
	from *game.Actor
	arms arms
	edge edge
	// cover is the clause that stands in for the victim's own.
	cover action.Given
	// blind leaves the weapon out, for the GM to name its harm later.
	blind bool
}

// gunnery reckons what a shot does through armour and cover, before any harm is dealt.
type gunnery struct{ act }

func (a act) gunnery() gunnery { return gunnery{a} }

// harmTerm adds a term to the harm that someone takes, unless it is worth nothing and nobody claims so.
func (g gunnery) harmTerm(id, what string, to *game.Actor, value int, claimed bool) int {
	if value == 0 && !claimed {
		return 0
	}
	return g.Term(game.Term{
		ID: id + "." + what, Label: g.Line("term-" + what), Value: value, Claimed: claimed,
		Sum: g.Line("sum-harm", "who", to.Name), Of: to.Name,
	})
}

// aim reckons what a shot does to one victim, a term for each step.
func (g gunnery) aim(s shot, to *game.Actor) blow {
	b := blow{To: to.Name, Area: s.arms.has(area), Accident: g.Has("accident"), Agony: g.Has(agony)}
	if s.from != nil {
		b.From, b.Size = s.from.Name, g.sizes().sizeOf(s.from)
	}
	if !s.blind {
		b.Harm = g.Term(s.arms.term(s.id, g.Line("sum-harm", "who", to.Name), to))
		if s.arms.guessed {
			g.Prompt("no-figure", "weapon", s.arms.name, "who", to.Name)
		}
	}
	b.Harm += g.harmTerm(s.id, size, to, s.edge.steps, s.edge.claimed)
	b.Harm += g.protection(s, to)
	b.Safety = g.safety(s, to)
	return g.spare(s.id, b, to)
}

// spare takes all the harm out of a blow that cannot reach its victim. If the GM strikes out that term, the blow can.
func (g gunnery) spare(id string, b blow, to *game.Actor) blow {
	if b.Safety != "" && b.Harm > 0 {
		if b.Harm += g.harmTerm(id, b.Safety, to, -b.Harm, false); b.Harm > 0 {
			b.Safety = ""
		}
	}
	return b
}

// protection is armour and cover, less what the weapon ignores of them.
func (g gunnery) protection(s shot, to *game.Actor) int {
	ignore := func(tag string, held int) int {
		if !s.arms.has(tag) || held == 0 {
			return held
		}
		return held + g.harmTerm(s.id, tag, to, -held, slices.Contains(s.arms.claimed, tag))
	}
	worn, behind := g.harmTerm(s.id, armor, to, -to.Values[armor], false), to.Values[cover]
	if s.cover.HasNumber {
		behind = s.cover.Number
	}
	shelter := ignore(fire, g.harmTerm(s.id, cover, to, -behind, behind != to.Values[cover]))
	if g.Has("no-shelter") || g.Book.Setting("area-cover") == "ignored" {
		shelter = ignore(area, shelter)
	} else if shelter != 0 && s.arms.has(area) && !s.arms.has(piercing) {
		g.Prompt("area-and-cover", "who", to.Name)
	}
	return ignore(piercing, worn+shelter)
}

// safety names what keeps an enemy's fire off the victim altogether, if anything.
func (g gunnery) safety(s shot, to *game.Actor) string {
	switch {
	case to.Has(stalemate):
		return stalemate
	case s.from != nil && s.from.Has(suppressed):
		return suppressed
	case to.Has(covered):
		if s.from == nil || g.Has(melee) {
			g.Prompt("is-covered", "who", to.Name)
		}
		return covered
	}
	return ""
}

// aimAll aims a shot at each of a party: all are wounded at once, each through their own armour.
func (g gunnery) aimAll(s shot, party []*game.Actor) []blow {
	blows, id := make([]blow, len(party)), s.id
	for i, who := range party {
		if i > 0 {
			s.id = id + "-" + strconv.Itoa(i+1)
		}
		blows[i] = g.aim(s, who)
	}
	return blows
}

// incoming aims the tag's danger at the victims. If it names none, the blows lack the weapon's harm.
func (g gunnery) incoming(victims ...*game.Actor) (blows []blow, known bool) {
	from, w, known := g.armoury().danger()
	for i, who := range victims {
		s := shot{id: "taken", from: from, arms: w, cover: g.Clause(cover), blind: !known}
		if i > 0 {
			s.id += "-" + strconv.Itoa(i+1)
		}
		if from != nil {
			s.edge = g.sizes().edgeOver([]*game.Actor{who}, from).reversed()
		}
		blows = append(blows, g.aim(s, who))
	}
	return blows, known
}

// comeUnderFire deals the victims the enemy's full harm, asking the GM for it if need be.
func (w wounds) comeUnderFire(victims ...*game.Actor) error {
	blows, known := w.gunnery().incoming(victims...)
	if !known {
		return w.askHarm(blows)
	}
	return w.land(blows)
}

func (w wounds) askHarm(blows []blow) error {
	return w.ask(under("take-harm", carrying(w.Offer("harm", 1), blows)))
}

func (w wounds) harmChosen(c game.Choice) error {
	figure, blows := numberOf(c), blowsOf(c)
	if figure == 0 {
		return nil
	}
	for i := range blows {
		if to := w.State.Actor(blows[i].To); to != nil {
			blows[i].Harm += w.gunnery().harmTerm("taken", harm, to, figure, false)
			blows[i] = w.gunnery().spare("taken", blows[i], to)
		}
	}
	return w.land(blows)
}

// land deals blows in order. A victim's own answer waits for whatever the victim must choose.
func (w wounds) land(blows []blow) error {
	for len(blows) > 0 {
		b := blows[0]
		var answers, rest []blow
		for _, later := range blows[1:] {
			if later.Answer && later.From == b.To {
				answers = append(answers, later)
			} else {
				rest = append(rest, later)
			}
		}
		if err := w.strike(b, answers); err != nil {
			return err
		}
		blows = rest
	}
	return nil
}

// strike lands one blow, and then the answers to it.
func (w wounds) strike(b blow, answers []blow) error {
	to := w.State.Actor(b.To)
	if to == nil || to.Has(dead) || to.Has(destroyed) {
		return nil
	}
	if from := w.State.Actor(b.From); b.Answer && from != nil {
		if gone(from) || from.Has(agony) {
			w.Say("no-answer", "who", from.Name)
			return nil
		}
		b.Harm += w.gunnery().harmTerm("answer", "thinned", to, min(w.sizes().sizeOf(from)-b.Size, 0), false)
	}
	b.Harm = max(b.Harm, 0)
	if b.Own && w.Ruling.Damage == nil {
		w.Ruling.Damage = new(b.Harm)
	}
	if b.Area && w.RemoveTag(to, concealed) {
		w.Say("unmasked", "who", to.Name)
	}
	if b.Lethal && b.Safety == "" && to.Kind == game.NPC {
		b.Harm = max(b.Harm, to.Values[hp]-w.Harm.NPCDead, 1)
	}
	switch {
	case b.Harm == 0:
		w.Ruling.TellOf(to.Name, w.Line("unhurt", "who", to.Name))
	case to.Kind == game.Character, to.Kind == game.NPC && !b.Lethal: // a squad's losses are told in other words
		w.Ruling.TellOf(to.Name, w.Line("hurt", "who", to.Name, "harm", b.Harm))
	}
	switch {
	case to.Kind == game.Character:
		return w.woundCharacter(to, b, answers)
	case b.Harm == 0:
	case to.Kind == game.Squad:
		return w.woundSquad(to, b, answers)
	default:
		w.woundNPC(to, b)
	}
	return w.land(answers)
}
