package tau

import (
	"slices"

	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// growth keeps experience, and the history between characters.
type growth struct{ act }

func (a act) growth() growth { return growth{a} }

func (g growth) gainXP(who *game.Actor, points int) {
	sum := who.Values[xp] + points
	if earned := sum / g.Growth.Advance; earned > 0 {
		g.Change(who, advances, earned)
		g.Say("advances", "who", who.Name)
		sum %= g.Growth.Advance
	}
	g.Set(who, xp, sum)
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
func (g growth) shiftHx(who *game.Actor, other string, by int) {
	key := keyOf(hx, other)
	value, turns := g.Growth.wrapHx(who.Values[key]+by, g.Book.Setting("hx-overflow") == "carry")
	g.Set(who, key, value)
	if turns > 0 {
		g.Say("hx-turns", "who", who.Name, "other", other, "value", msg.Signed(value))
		g.gainXP(who, turns)
	}
}

func changeHx(a act) error {
	if err := a.fit(a.Actor, "not-a-character", game.Character); err != nil {
		return err
	}
	if err := a.fitTarget("not-a-character", game.Character); err != nil {
		return err
	}
	by := a.Term(game.Term{ID: "points", Label: a.Line("term-points"), Value: a.Number("points", 1), Claimed: true})
	a.Say("said", "points", msg.Signed(by))
	a.growth().shiftHx(a.Actor, a.Target.Name, by)
	return nil
}

// bestKnown lists the comrades with whom a character has the highest Hx.
func bestKnown(a act, who *game.Actor) []*game.Actor {
	others := slices.DeleteFunc(a.characters(), func(other *game.Actor) bool { return other == who })
	most := -rulebook.MaxNumber
	for _, other := range others {
		most = max(most, who.Values[keyOf(hx, other.Name)])
	}
	return slices.DeleteFunc(others, func(other *game.Actor) bool { return who.Values[keyOf(hx, other.Name)] < most })
}

// highlightStat is for the comrade whom the target knows best, once an episode. The GM is not held to either.
func highlightStat(a act) error {
	who := a.subjects()[0]
	if err := a.fit(who, "not-a-character", game.Character); err != nil {
		return err
	}
	if best := bestKnown(a, who); !a.Author.GM && !slices.Contains(best, a.Actor) {
		return a.Refuse("not-best-known", "who", who.Name, "best", nameList(best))
	}
	if !a.Author.GM && who.Has("highlight-set") {
		return a.Refuse("highlight-set", "who", who.Name)
	}
	if len(a.Stats) == 0 {
		return askHighlight(a, a.Actor, who)
	}
	setHighlight(a, []*game.Actor{who}, a.Stats[0].ID)
	return nil
}

func askHighlight(a act, picker, who *game.Actor) error {
	c := listing(a.offerTo(picker, "highlight"), []*game.Actor{who})
	c.Prompt = c.Prompt.Fill("other", who.Name)
	return a.ask(c)
}

func setHighlight(a act, actors []*game.Actor, stat string) {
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
func startEpisode(a act) error {
	a.Say("said")
	for _, who := range a.characters() {
		a.RemoveTag(who, "highlight-set")
		best := bestKnown(a, who)
		switch {
		case len(best) == 0:
		case members(who.Tags, highlighted) != nil:
			a.Say("may-change", "who", who.Name, "best", nameList(best))
		default:
			if err := askHighlight(a, best[0], who); err != nil {
				return err
			}
		}
	}
	return nil
}

// endEpisode has each character choose one other, who comes to know them better.
func endEpisode(a act) error {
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
