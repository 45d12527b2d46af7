package tau

import (
	"cmp"

	"arbiter/adjudicate/internal/rules"
	"arbiter/internal/dice"
	"arbiter/internal/game"
)

const diceCount, diceSides = 2, 6

var twoDice = dice.Sum(diceCount, diceSides)

// tier returns the best of the move's outcomes that the total reaches.
func (a act) tier(total int) string {
	outcome := a.Move.Outcomes[0]
	for _, id := range a.Move.Outcomes[1:] {
		if total >= a.Tiers[id] {
			outcome = id
		}
	}
	return outcome
}

// throw rolls the dice with the bonus and any modifiers. If ok is false, only the odds were wanted.
func (a act) throw(bonus int) (outcome string, ok bool) {
	bonus += a.ModifierTerms()
	a.Ruling.Formula = rules.Formula("2d6", bonus)
	chances := map[string]float64{}
	for _, chance := range twoDice {
		chances[a.tier(chance.Value+bonus)] += chance.P
	}
	odds := a.Odds(chances)
	for i := range odds {
		// Where a high roll is bad, the move has its own names for the tiers.
		odds[i].Name = cmp.Or(a.Move.Texts["name-"+odds[i].ID], odds[i].Name)
	}
	return a.Decide(odds, func() string {
		a.Ruling.Total = new(rules.Sum(a.Roll("move", diceCount, diceSides)) + bonus)
		return a.tier(*a.Ruling.Total)
	})
}

// roll is throw for something the actor does: their condition counts, and they learn from it.
func (a act) roll(stat string, bonus int) (outcome string, ok bool) {
	bonus += a.standingTerms()
	dropRestated(a, stat)
	if outcome, ok = a.throw(bonus); ok {
		a.afterRoll(stat, outcome)
	}
	return outcome, ok
}

// rollStat rolls the move's own stat.
func (a act) rollStat() (outcome string, ok bool) {
	stat := a.Move.Stats[0]
	return a.roll(stat, a.ValueTerm(a.Actor, stat))
}

// figure returns the move's number for an outcome: "picks-full".
func (a act) figure(name, outcome string) int { return a.Move.Numbers[name+"-"+outcome] }

// picks puts into the ruling how many options the outcome allows.
func (a act) picks(outcome string) int {
	a.Ruling.Picks = new(a.figure("picks", outcome))
	return *a.Ruling.Picks
}

// term adds a term that the text "term-ID" names, unless it is worth nothing.
func (a act) term(id string, value int, claimed bool) int {
	if value == 0 {
		return 0
	}
	return a.Term(game.Term{ID: id, Label: a.Line("term-" + id), Value: value, Claimed: claimed})
}

func (a act) bonusIf(applies bool, id string) int {
	if !applies {
		return 0
	}
	return a.term(id, a.Bonuses[id], false)
}

// standingTerms adds what the actor's condition gives to any roll, and spends
// the bonuses that serve once. One that the GM strikes out is kept.
func (a act) standingTerms() int {
	who, sum := a.Actor, 0
	if who == nil {
		return 0
	}
	if who.Values[forward] != 0 {
		if sum = a.ValueTerm(who, forward); sum != 0 {
			a.changeForward(who, -who.Values[forward])
		}
	}
	if who.Values[ongoing] != 0 {
		sum += a.ValueTerm(who, ongoing)
	}
	if a.Has(informed) {
		sum += a.term(informed, a.Bonuses[informed], !who.Has(informed))
	}
	if a.Target != nil && a.Move.Numbers["hostile"] > 0 {
		sum += a.spendTag(keyOf(weakSpot, a.Target.Name), weakSpot)
	}
	if a.Has(melee) || who.Has(melee) {
		sum += a.term(melee, a.peopleOf(who).Melee, false)
	}
	if who.Kind != game.Character {
		return sum
	}
	return sum +
		a.bonusIf(who.Values[stimulants] < a.Harm.doses(who.Values[hp]), "pain") +
		a.bonusIf(who.Values[hp] <= 0, "dying") +
		a.bonusIf(who.Values[stabilisers] < a.Morale.doses(who.Values[morale]), "fear") +
		a.bonusIf(who.Has(terror) && who.Values[resource] < a.Morale.TerrorResource, terror)
}

// changeForward keeps the change out of the reply's list: a sentence tells of the bonus, and a term of its use.
func (a act) changeForward(who *game.Actor, delta int) {
	if a.Change(who, forward, delta) != 0 {
		a.Ruling.Effects[len(a.Ruling.Effects)-1].Quiet = true
	}
}

// spendTag trades one of the actor's tags for the bonus of that id.
func (a act) spendTag(tag, id string) int {
	bonus := a.bonusIf(a.Actor.Has(tag), id)
	if bonus != 0 {
		a.RemoveTag(a.Actor, tag)
	}
	return bonus
}

// afterRoll gives xp, tells the helpers who shared the risk their fate, and
// reminds the GM of what only a GM can judge.
func (a act) afterRoll(stat, outcome string) {
	who := a.Actor
	if who == nil || who.Kind != game.Character {
		return
	}
	if who.Has(keyOf(highlighted, stat)) {
		a.growth().gainXP(who, 1)
	}
	for _, helper := range a.characters() {
		if a.RemoveTag(helper, keyOf(sharesRisk, who.Name)) && outcome == miss {
			a.Say("risk-shared", "who", helper.Name)
		}
	}
	if who.Values[resource] <= 0 && (outcome == miss || outcome == partial) {
		a.Prompt("may-run-dry")
	}
	if who.Values[hp] <= 0 {
		a.Prompt("only-crawls")
	}
	for _, breakdown := range breakdowns {
		if who.Has(breakdown) {
			a.Prompt("mind-" + breakdown)
		}
	}
}

// points is the amount that a tag names, whichever way it is signed.
func (a act) points() int {
	n := a.Number("points", 1)
	return max(n, -n)
}
