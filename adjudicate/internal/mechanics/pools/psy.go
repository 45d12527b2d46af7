package pools

import (
	"slices"
	"strings"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/words"
)

const (
	// power opens the keys of known powers, whose values are what they cost to learn.
	power = "power:"
	// gambled marks a pool of psy that has been doubled or halved.
	gambled = "psy-gambled"
	perils  = "perils"
)

func powersOf(who *game.Actor) []string {
	var names []string
	for _, key := range rulebook.SortedKeys(who.Values) {
		if name, ok := strings.CutPrefix(key, power); ok && who.Values[key] > 0 {
			names = append(names, name)
		}
	}
	return names
}

func spentOnPowers(who *game.Actor) int {
	spent := 0
	for _, name := range powersOf(who) {
		spent += who.Values[power+name]
	}
	return spent
}

func (p play) schoolsOf(who *game.Actor) []string {
	return slices.DeleteFunc(slices.Clone(p.Schools), func(school string) bool { return !who.Has(school) })
}

func (p play) powerPoints(who *game.Actor) int { return p.valueOrSetting(who, "power-points") }

// valueOrSetting is a figure that is the same for all, until a sheet says otherwise.
func (p play) valueOrSetting(who *game.Actor, key string) int {
	if value := who.Values[key]; value > 0 {
		return value
	}
	return p.Book.Number(key)
}

// needGift refuses anyone but a psyker and those whom the GM has given powers or psy.
func needGift(p play) error {
	if p.gifted(p.Actor, warpTouch) || len(powersOf(p.Actor))+len(p.schoolsOf(p.Actor))+p.Actor.Values[psy] > 0 {
		return nil
	}
	return p.Refuse("not-a-psyker")
}

func channelled(ones, successes int) string {
	if ones >= 2 {
		return perils
	}
	return passIf(successes > 0)
}

func channel(p play) error {
	if err := needGift(p); err != nil {
		return err
	}
	if p.Has("in-melee") || p.Used(p.Actor, attacked, rulebook.Turn) || p.Used(p.Actor, parried, rulebook.Turn) {
		return p.Refuse("not-at-rest")
	}
	figure := func(key string) game.Term {
		label := p.Book.ValueLabel(p.Actor.Kind, key)
		return game.Term{ID: key, Label: label, Sum: label, Value: p.valueOrSetting(p.Actor, key)}
	}
	focus := pool{p.Term(figure("psy-dice")) + p.ModifierTerms(), max(p.Term(threshold(figure("psy-hit"))), 2)} // a 1 is never a success
	if err := p.combat().checkPool(focus); err != nil {
		return err
	}
	p.Ruling.Formula = focus.String()
	gained := 0
	outcome, ok := p.Decide(p.Odds(channelOdds(focus)), func() string {
		faces := p.Roll("roll", focus.count, 6)
		gained = focus.successes(faces)
		return channelled(countFaces(faces, func(face int) bool { return face == 1 }), gained)
	})
	if ok {
		gather(p, outcome, gained)
	}
	return nil
}

func channelOdds(focus pool) map[string]float64 {
	odds := map[string]float64{}
	for _, ones := range dice.Successes(focus.count, 1.0/6) {
		for _, successes := range dice.Successes(focus.count-ones.Value, min(focus.chance()*6/5, 1)) {
			odds[channelled(ones.Value, successes.Value)] += ones.P * successes.P
		}
	}
	return odds
}

func gather(p play, outcome string, gained int) {
	switch outcome {
	case success:
		gained = max(gained, 1)
	case failure:
		gained = 0
	}
	p.Ruling.Points = new(gained)
	if gained > 0 {
		p.Say("gained", "n", gained)
	}
	if !p.Book.On("psy-accumulates") {
		gained -= p.Actor.Values[psy]
	}
	p.Change(p.Actor, psy, gained)
	if outcome == success {
		p.RemoveTag(p.Actor, gambled)
	}
	if outcome == perils {
		p.body().wound(p.Actor, p.number("wound"))
		p.psyche().addStress(p.Actor, p.number("stress"))
	}
}

func doublePsy(p play) error {
	if err := needGift(p); err != nil {
		return err
	}
	held := p.Actor.Values[psy]
	switch {
	case held == 0:
		return p.Refuse("nothing-to-double")
	case p.Actor.Has(gambled):
		return p.Refuse("already-doubled")
	}
	outcome, _ := p.decideSum(sum{1, 9, 0}, func(face int) string { return passIf(face%2 == 1) })
	switch {
	case outcome == success:
		held *= 2
	case p.Book.Setting("halve-psy") == "up":
		held = (held + 1) / 2
	default:
		held /= 2
	}
	p.Set(p.Actor, psy, held)
	p.AddTag(p.Actor, gambled)
	return nil
}

func usePower(p play) error {
	if err := needGift(p); err != nil {
		return err
	}
	written, known := p.Clause("power").Text, words.IndexOf(powersOf(p.Actor))
	found := known.Find(written)
	if len(found) != 1 {
		near := known.Nearest(written)
		return p.RefuseWith("unknown-power", phrase.Hint(p.Line("unknown-power", "power", written), near), p.Words().Reword(written, near))
	}
	usual := 1
	if p.Book.Setting("power-cost") == "by-kind" {
		usual = p.Actor.Values[power+found[0]]
	}
	cost := max(p.Term(p.clauseTerm("points", usual)), 0)
	if held := p.Actor.Values[psy]; cost > held {
		return p.Refuse("no-psy", "n", cost, "held", held)
	}
	p.Change(p.Actor, psy, -cost)
	p.Say("done", "power", found[0])
	p.Prompt("power-prompt", "power", found[0])
	return nil
}

// learnPower is also how the GM gives powers to one who is no psyker.
func learnPower(p play) error {
	if err := needGift(p); err != nil && !p.Author.GM {
		return err
	}
	name, school, schools := p.Clause("power").Text, p.Clause("school").Text, p.schoolsOf(p.Actor)
	cost, left := p.number(p.Clause("power-kind").Text), p.powerPoints(p.Actor)-spentOnPowers(p.Actor)
	switch {
	case school == "" && len(schools) == 0:
		return p.Words().Missing("school")
	case school != "" && len(schools) > 0 && !slices.Contains(schools, school):
		return p.Refuse("other-school", "school", p.Book.TagLabel(schools[0]))
	case words.IndexOf(powersOf(p.Actor)).FindWhole(name) != nil:
		return p.Refuse("known-power", "power", name)
	case cost > left:
		return p.Refuse("no-power-points", "n", cost, "left", max(left, 0))
	}
	if school != "" {
		p.AddTag(p.Actor, school)
	}
	p.Set(p.Actor, power+name, cost)
	p.Say("done", "power", name, "left", left-cost)
	return nil
}
