package pools

import (
	"slices"

	"arbiter/internal/game"
)

const inspired = "inspired"

func inspire(p play) error {
	if err := p.needOther(); err != nil {
		return err
	}
	bonus, err := p.bonus()
	if err != nil {
		return err
	}
	if outcome, _ := decideInspire(p, bonus); outcome != success {
		return nil
	}
	choice := p.Offer("sway", 1)
	choice.Options = waysToSway(p)
	choice.Names = map[string]string{"target": p.Target.Name}
	if chosen, ok := p.Choose(choice); ok {
		sway(p, chosen)
	}
	return nil
}

func decideInspire(p play, bonus int) (string, bool) {
	if !p.gifted(p.Actor, inspiringExample) {
		return p.decideTest(bonus)
	}
	need := p.Term(p.clauseTerm("difficulty", p.Book.Number("inspire-on")))
	p.Ruling.Against = &need
	return p.decideSum(sum{2, 6, bonus}, func(total int) string { return passIf(total >= need) })
}

// waysToSway offers both lists where the sheets do not tell friend from foe.
func waysToSway(p play) []game.Option {
	forAllies := []string{"courage", "calm", "zeal"}
	sided := p.Actor.Side != "" && p.Target.Side != ""
	ally := p.Actor.Kind == game.Character && p.Target.Kind == game.Character
	if sided {
		ally = p.Actor.Side == p.Target.Side
	}
	return slices.DeleteFunc(p.Offer("sway", 1).Options, func(o game.Option) bool {
		return (ally || sided) && slices.Contains(forAllies, o.ID) != ally
	})
}

func resumeInspire(p play, answered game.Choice) error {
	target, err := p.Words().FindActor(answered.Names["target"])
	if err != nil {
		return err
	}
	p.Target, p.Ruling.Target = target, target.Name
	sway(p, answered.Chosen)
	return nil
}

func sway(p play, chosen []string) {
	for _, way := range chosen {
		switch way {
		case "courage":
			p.RemoveTag(p.Target, "afraid")
		case "calm":
			p.psyche().addStress(p.Target, -p.number("stress"))
		case "zeal":
			p.body().afflict(p.Target, inspired)
		case "flee":
			p.AddTag(p.Target, "fleeing")
		case "freeze":
			p.body().afflict(p.Target, "frozen")
		case "surrender":
			p.AddTag(p.Target, "surrendered")
		case "talk":
			p.Prompt("talk-prompt")
		default: // a house rule's option, which has said its own text
			continue
		}
		p.Say("sway-" + way)
	}
}
