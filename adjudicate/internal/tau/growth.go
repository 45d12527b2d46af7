package tau

import (
	"slices"

	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

func (a act) gainXP(who *game.Actor, points int) {
	sum := who.Values[xp] + points
	if earned := sum / a.Growth.Advance; earned > 0 {
		a.Change(who, advances, earned)
		a.Say("advances", "who", who.Name)
		sum %= a.Growth.Advance
	}
	a.Set(who, xp, sum)
}

// wrapHx brings Hx back within its limit, and counts how often it turned over.
func (g growthRules) wrapHx(value int, carry bool) (wrapped, turns int) {
	sign := 1
	if value < 0 {
		sign, value = -1, -value
	}
	if value < g.HxLimit {
		return sign * value, 0
	}
	if !carry {
		return sign * g.HxRestart, 1
	}
	over, lap := value-g.HxLimit, g.HxLimit-g.HxRestart
	return sign * (g.HxRestart + over%lap), 1 + over/lap
}

// shiftHx changes how well someone knows another.
func (a act) shiftHx(who *game.Actor, other string, by int) {
	key := keyOf(hx, other)
	value, turns := a.Growth.wrapHx(who.Values[key]+by, a.Book.Setting("hx-overflow") == "carry")
	a.Set(who, key, value)
	if turns > 0 {
		a.Say("hx-turns", "who", who.Name, "other", other, "value", msg.Signed(value))
		a.gainXP(who, turns)
	}
}

func (a act) changeHx() error {
	if err := a.fit(a.Actor, "not-a-character", game.Character); err != nil {
		return err
	}
	if err := a.fitTarget("not-a-character", game.Character); err != nil {
		return err
	}
	by := a.Term(game.Term{ID: "points", Label: a.Line("term-points"), Value: a.Number("points", 1), Claimed: true})
	a.Say("said", "points", msg.Signed(by))
	a.shiftHx(a.Actor, a.Target.Name, by)
	return nil
}

// bestKnown lists the comrades with whom a character has the highest Hx.
func (a act) bestKnown(who *game.Actor) []*game.Actor {
	others := slices.DeleteFunc(a.characters(), func(other *game.Actor) bool { return other == who })
	most := -rulebook.MaxNumber
	for _, other := range others {
		most = max(most, who.Values[keyOf(hx, other.Name)])
	}
	return slices.DeleteFunc(others, func(other *game.Actor) bool { return who.Values[keyOf(hx, other.Name)] < most })
}

// highlight is for the comrade whom the target knows best, once an episode. The GM is not held to either.
func (a act) highlight() error {
	who := a.subjects()[0]
	if err := a.fit(who, "not-a-character", game.Character); err != nil {
		return err
	}
	if best := a.bestKnown(who); !a.Author.GM && !slices.Contains(best, a.Actor) {
		return a.Refuse("not-best-known", "who", who.Name, "best", nameList(best))
	}
	if !a.Author.GM && who.Has("highlight-set") {
		return a.Refuse("highlight-set", "who", who.Name)
	}
	if len(a.Stats) == 0 {
		return a.askHighlight(a.Actor, who)
	}
	a.setHighlight([]*game.Actor{who}, a.Stats[0].ID)
	return nil
}

func (a act) askHighlight(picker, who *game.Actor) error {
	c := listing(a.offerTo(picker, "highlight"), []*game.Actor{who})
	c.Prompt = c.Prompt.Fill("other", who.Name)
	return a.ask(c)
}

func (a act) setHighlight(actors []*game.Actor, stat string) {
	for _, who := range actors {
		for _, old := range members(who.Tags, highlighted) {
			if old != stat {
				a.RemoveTag(who, keyOf(highlighted, old))
			}
		}
		a.AddTag(who, keyOf(highlighted, stat))
		a.AddTag(who, "highlight-set")
		a.Say("highlighted", "who", who.Name, "stat", a.Book.ValueLabel(who.Kind, stat))
	}
}

// startEpisode asks for the highlights that are missing. The others may be changed, once.
func (a act) startEpisode() error {
	a.Say("said")
	for _, who := range a.characters() {
		a.RemoveTag(who, "highlight-set")
		best := a.bestKnown(who)
		switch {
		case len(best) == 0:
		case members(who.Tags, highlighted) != nil:
			a.Say("may-change", "who", who.Name, "best", nameList(best))
		default:
			if err := a.askHighlight(best[0], who); err != nil {
				return err
			}
		}
	}
	return nil
}

// endEpisode has each character choose one other, who comes to know them better.
func (a act) endEpisode() error {
	a.Say("said")
	for _, who := range a.characters() {
		a.RemoveTag(who, "highlight-set")
		c := a.offerTo(who, "open-up")
		for _, other := range a.characters() {
			if other != who {
				c.Options = append(c.Options, actorOption(other))
			}
		}
		if err := a.ask(c); err != nil {
			return err
		}
	}
	return nil
}
