package tau

import (
	"slices"

	"arbiter/internal/game"
)

// scavengeStat returns the stat that the tag names, or else the usual one of the actor's people.
func scavengeStat(a act) (string, error) {
	allowed := a.peopleOf(a.Actor).Scavenges
	switch {
	case a.Actor.Kind != game.Character:
		allowed = []string{experience}
	case len(allowed) == 0:
		allowed = a.Move.Stats
	}
	stats := namedStats(a)
	if len(stats) == 0 {
		return allowed[0], nil
	}
	if named := stats[0]; !slices.Contains(allowed, named.ID) {
		return "", a.RefuseWith("wrong-stat",
			a.Line("wrong-stat", "stat", a.Book.ValueLabel("", named.ID)), a.Words().Without(named.Written))
	}
	return stats[0].ID, nil
}

func scavenge(a act) error {
	if err := a.fit(a.Actor, "has-no-hits", fighters...); err != nil {
		return err
	}
	stat, err := scavengeStat(a)
	if err != nil {
		return err
	}
	searcher := a.Actor
	if _, own := searcher.Values[experience]; stat == experience && (!own || followers(a) != nil) {
		if searcher = followers(a); searcher == nil {
			return a.Refuse("whose-experience")
		}
	}
	outcome, ok := a.roll(stat, a.ValueTerm(searcher, stat))
	if !ok {
		return nil
	}
	picks := a.picks(outcome)
	if outcome != miss {
		if err := a.ask(a.Offer("finds", picks)); err != nil {
			return err
		}
		return a.ask(listing(a.Offer("haul", 1), a.purse().receivers()))
	}
	return nil
}

// followers returns the NPCs whom the tag has the actor act through, or nil.
func followers(a act) *game.Actor {
	for _, who := range append(a.party(a.Actor)[1:], a.Target) {
		if who != nil && (who.Kind == game.Squad || who.Kind == game.NPC) && !gone(who) {
			return who
		}
	}
	return nil
}

// findsChosen reminds the GM of what the options left out have let in.
func findsChosen(a act, c game.Choice) {
	for _, id := range []string{"quick", "safe"} {
		if !slices.Contains(c.Chosen, id) {
			a.Prompt("not-" + id)
		}
	}
	if slices.Contains(c.Chosen, "curious") {
		a.Prompt("curious")
	}
}
