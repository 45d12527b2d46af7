package pools

import (
	"slices"
	"strconv"

	"arbiter/adjudicate/internal/reading/action"
	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

func test(p play) error {
	bonus, err := p.bonus()
	if err != nil {
		return err
	}
	if p.Has("machine") && p.gifted(p.Actor, omnissiahTouch) {
		p.Claim()
		p.decideCertain(omnissiahTouch)
		return nil
	}
	p.decideTest(bonus)
	return nil
}

func (p play) decideTest(bonus int) (string, bool) {
	difficulty := p.Term(p.clauseTerm("difficulty", p.Book.Number("difficulty")))
	p.Ruling.Against = &difficulty
	return p.decideSum(sum{1, 20, bonus}, func(total int) string {
		return passIf(total > difficulty || total == difficulty && p.Book.On("meet-difficulty"))
	})
}

// bonus adds up the tag's modifiers and the perks that it names. A perk on the
// sheet counts for what the sheet says, and is no mere claim.
func (p play) bonus() (int, error) {
	own := ownPerks(p.Book, p.Actor)
	perks := words.IndexOf(own)
	var named []string
	for _, given := range p.All("perk") {
		found := perks.Find(given.Text)
		if len(found) != 1 {
			near := perks.Nearest(given.Text)
			return 0, p.RefuseWith("no-such-perk",
				phrase.Hint(p.Line("no-such-perk", "perk", given.Text), near), p.Words().Reword(given.Text, near))
		}
		named = append(named, found[0])
	}
	p.Modifiers = slices.DeleteFunc(p.Modifiers, func(m action.Modifier) bool {
		found := perks.FindWhole(m.Label)
		if len(found) != 1 {
			return false
		}
		if value := p.Actor.Values[found[0]]; value != m.Value {
			p.Doubt("wrong-perk", p.Line("wrong-perk", "perk", found[0], "value", msg.Signed(value),
				"said", msg.Signed(m.Value)), p.Words().Reword(m.Written, found[0]))
		}
		named = append(named, found[0])
		return true
	})
	total := 0
	for _, perk := range own {
		if slices.Contains(named, perk) {
			total += p.Term(game.Term{ID: "perk:" + perk, Label: msg.Raw(perk), Value: p.Actor.Values[perk]})
		}
	}
	return total + p.ModifierTerms(), nil
}

func story(p play) error {
	if _, ok := p.decideSum(sum{1, 6, 0}, func(face int) string { return "face-" + strconv.Itoa(face) }); ok {
		p.Prompt("story-prompt")
	}
	return nil
}

// contest rolls the actor's dice and then the same for the opponent.
func contest(p play, count, sides int, winsTies bool) (string, bool) {
	own, theirs := sum{count, sides, p.ModifierTerms()}, sum{count, sides, 0}
	outcome := func(lead int) string { return passIf(lead > 0 || lead == 0 && winsTies) }
	leads := own.dist().Combine(theirs.dist(), func(a, b int) int { return a - b })
	p.Ruling.Formula = own.String()
	return p.Decide(p.Odds(chances(leads, outcome)), func() string {
		p.Ruling.Total, p.Ruling.Against = new(p.throw("own", own)), new(p.throw("opponent", theirs))
		return outcome(*p.Ruling.Total - *p.Ruling.Against)
	})
}

// winsTies gives a tie to the player's side, and to the actor if both sides are alike.
func winsTies(p play) bool {
	return p.Actor.Kind == game.Character || p.Target == nil || p.Target.Kind != game.Character
}

func playDead(p play) error {
	if !p.Actor.Has(down) {
		return p.Refuse("not-down")
	}
	if outcome, _ := contest(p, 1, 6, winsTies(p)); outcome == success {
		p.AddTag(p.Actor, playingDead)
	} else {
		p.RemoveTag(p.Actor, playingDead)
	}
	return nil
}

func strikeUnseen(p play) error {
	if err := p.within(p.Book.Number("melee-reach")); err != nil {
		return err
	}
	if outcome, _ := contest(p, 1, 20, winsTies(p)); outcome == failure {
		p.AddTag(p.Actor, "lost-turn")
	}
	return nil
}

func chase(p play) error {
	if err := p.needOther(); err != nil {
		return err
	}
	contest(p, 2, 6, false)
	p.guard().dropCover(p.Actor)
	return nil
}
