package tau

import (
	"slices"
	"strconv"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// ask offers a choice, and goes on with the move if it is answered at once. So
// a move ends by the same code whenever its answer comes.
func (a act) ask(c game.Choice) error {
	chosen, ok := a.Choose(c)
	if !ok || len(chosen) == 0 {
		return nil
	}
	c.Chosen = chosen
	return a.resume(c)
}

// resume does what an answered choice says. Options that are only words need nothing here.
func (a act) resume(c game.Choice) error {
	who := a.State.Actor(c.Actor)
	if who == nil {
		return nil
	}
	if c.Names["target"] != "" {
		a.Ruling.Target = c.Names["target"]
	}
	if other := a.State.Actor(c.Names["target"]); other != nil {
		return resumeAgainst(a, who, other, c)
	}
	if a.Kind == game.ChooseTag && (c.Move == "take-harm" || c.Move == "lose-morale") {
		a.Ruling.Target = "" // the target of the move that caused it is not the one who suffers
	}
	switch c.Kind {
	case "wound":
		return a.wounds().woundChosen(who, c)
	case "hold":
		return a.wounds().holdChosen(who, c)
	case "harm":
		return a.wounds().harmChosen(c)
	case "hard-move":
		return hardMoveChosen(a, who, c)
	case "drain":
		return drainChosen(a, who, c)
	case "harm-effect":
		return harmEffectChosen(a, who, c)
	case "trauma":
		return traumaChosen(a, who, c)
	case "breakdown", "rout":
		a.nerves().breakDown(who, c.Chosen[0])
	case "haul":
		a.purse().shareOut(numberOf(c), a.listedIn(c))
	case "price":
		priceChosen(a, who, c)
	case "shelter":
		return shelterChosen(a, who, c)
	case "enemy-shelter":
		shelter(a, a.listedIn(c), c.Chosen)
	case "highlight":
		setHighlight(a, a.listedIn(c), c.Chosen[0])
	case "open-up":
		if other := a.State.Actor(c.Chosen[0]); other != nil {
			a.Say("opens-up", "who", who.Name, "other", other.Name)
			a.growth().shiftHx(other, who.Name, 1)
		}
	case "finds":
		findsChosen(a, c)
	}
	return nil
}

// resumeAgainst finishes the moves that have a target.
func resumeAgainst(a act, who, target *game.Actor, c game.Choice) error {
	switch c.Kind {
	case "seize":
		return seizeChosen(a, who, target, c)
	case "seize-miss":
		return seizeMissed(a, c.Chosen[0], blowsOf(c))
	case "force":
		if c.Chosen[0] == "suffer" {
			return a.wounds().land(blowsOf(c))
		}
	case "exposed":
		return exposedChosen(a, who, target, c)
	case "task":
		return taskChosen(a, target, c)
	case "damage":
		return damageChosen(a, target, c)
	case "top-up":
		if c.Chosen[0] == "more" {
			topUp(a, target, a.listedIn(c))
		}
	}
	return nil
}

// offerTo is Offer for someone other than the one who acts. The GM chooses for those whom no player does.
func (a act) offerTo(who *game.Actor, kind string) game.Choice {
	c := a.Offer(kind, 1)
	c.Actor, c.Prompt = who.Name, c.Prompt.Fill("who", who.Name)
	c.ForGM = c.ForGM || who.Kind != game.Character && len(who.Players) == 0
	return c
}

// offerAgainst is Offer for a move that needs its target to finish.
func (a act) offerAgainst(target *game.Actor, kind string, picks int) game.Choice {
	return noting(a.Offer(kind, picks), "target", target.Name)
}

// under makes a choice belong to a move of this mechanic, whichever move caused it.
func under(move string, c game.Choice) game.Choice {
	c.Move = move
	return c
}

func noting(c game.Choice, key, value string) game.Choice {
	if c.Names == nil {
		c.Names = map[string]string{}
	}
	c.Names[key] = value
	return c
}

func counting(c game.Choice, key string, value int) game.Choice {
	if c.Numbers == nil {
		c.Numbers = map[string]int{}
	}
	c.Numbers[key] = value
	return c
}

// listing notes the actors whom a choice concerns, for listedIn.
func listing(c game.Choice, actors []*game.Actor) game.Choice {
	for i, who := range actors {
		c = noting(c, "actor-"+strconv.Itoa(i), who.Name)
	}
	return c
}

func (a act) listedIn(c game.Choice) []*game.Actor {
	var actors []*game.Actor
	for i := range len(c.Names) {
		if who := a.State.Actor(c.Names["actor-"+strconv.Itoa(i)]); who != nil {
			actors = append(actors, who)
		}
	}
	return actors
}

// keeping drops the options that are not on offer this time.
func keeping(c game.Choice, open func(id string) bool) game.Choice {
	c.Options = slices.DeleteFunc(slices.Clone(c.Options), func(o game.Option) bool { return !open(o.ID) })
	return c
}

// numberOf reads the answer to a choice whose options are numbers. Any other option is 0.
func numberOf(c game.Choice) int {
	n, _ := phrase.ReadNumber(c.Chosen[0])
	return n
}

func actorOption(who *game.Actor) game.Option {
	return game.Option{Named: game.Named{ID: who.Name, Name: msg.Raw(who.Name)}, Aliases: who.Aliases}
}
