package tau

import (
	"slices"

	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
)

// seekCover is rolled by a character, or on the experience of allied NPCs.
func seekCover(a act) error {
	if err := a.fit(a.Actor, "has-no-hits", fighters...); err != nil {
		return err
	}
	seeker, stat := a.Actor, a.Move.Stats[0]
	if a.Target != nil {
		if err := a.fitTarget("not-a-squad", game.Squad, game.NPC); err != nil {
			return err
		}
		seeker = a.Target
	}
	if seeker.Kind != game.Character {
		stat = experience
	}
	if a.Used(seeker, a.Move.ID, rulebook.Scene) {
		return a.Refuse("used-up", "who", seeker.Name)
	}
	outcome, ok := a.roll(stat, a.ValueTerm(seeker, stat))
	if !ok {
		return nil
	}
	a.Use(seeker, a.Move.ID, rulebook.Scene)
	points, gmPoints := a.figure("points", outcome), a.figure("gm-points", outcome)
	a.Ruling.Points, a.Ruling.GMPoints = &points, &gmPoints
	a.Say("points", "points", points, "gm", gmPoints)
	c := counting(listing(priceList(a, "shelter", points), a.party(seeker)), "gm-points", gmPoints)
	if enemy := a.Clause("from").Actor; enemy != nil {
		c = noting(c, "enemy", enemy.Name)
	}
	return a.ask(c)
}

// priceList offers what so many points can buy.
func priceList(a act, kind string, points int) game.Choice {
	c := a.Offer(kind, points)
	c.Options = slices.DeleteFunc(c.Options, func(o game.Option) bool { return o.Cost > points })
	return c
}

// shelterChosen puts the seeker behind what they bought, and lets the GM spend in turn.
func shelterChosen(a act, who *game.Actor, c game.Choice) error {
	party, gmPoints := a.listedIn(c), c.Numbers["gm-points"]
	if !slices.Contains(c.Chosen, "widen") {
		party = party[:min(len(party), 1)]
	}
	shelter(a, party, c.Chosen)
	for _, id := range c.Chosen {
		if id == "initiative" {
			gmPoints -= a.Move.Numbers[id]
		}
	}
	a.Prompt("describe-it")
	reply := priceList(a, "enemy-shelter", gmPoints)
	if enemy := a.State.Actor(c.Names["enemy"]); enemy != nil && enemy != who {
		reply = listing(reply, []*game.Actor{enemy})
	}
	return a.ask(reply)
}

// shelter gives a party the kinds of cover among the options.
func shelter(a act, party []*game.Actor, options []string) {
	for _, who := range party {
		for _, id := range options {
			if id == concealed || id == stalemate {
				a.AddTag(who, id)
			} else if level := a.Move.Numbers[id]; id != "initiative" && level > who.Values[cover] {
				a.Set(who, cover, level)
			}
		}
	}
}

func takeCover(a act) error {
	if !a.Has(cover) && !a.Has(concealed) && !a.Has(stalemate) {
		return a.Words().Missing(cover)
	}
	a.Claim()
	a.Say("said")
	for _, who := range a.party(a.Actor) {
		a.Set(who, cover, a.Number(cover, who.Values[cover]))
		for _, tag := range []string{concealed, stalemate} {
			if a.Has(tag) {
				a.AddTag(who, tag)
			}
		}
	}
	return nil
}

func leaveCover(a act) error {
	a.Set(a.Actor, cover, 0)
	a.RemoveTag(a.Actor, concealed)
	a.RemoveTag(a.Actor, stalemate)
	if len(a.Ruling.Effects) == 0 {
		return a.Refuse("in-the-open")
	}
	a.Say("said")
	return nil
}

// hide begins a move made from concealment. If ok is false, the enemy's weapon has swept it away.
func hide(a act) (enemy arms, ok bool) {
	if !a.Actor.Has(concealed) {
		a.Claim()
	}
	if enemy = a.armoury().enemyArms(); enemy.has(area) {
		a.RemoveTag(a.Actor, concealed)
		a.Say("unmasked", "who", a.Actor.Name)
		return enemy, false
	}
	return enemy, true
}

// keepLow gives up the actor's harm to lower the enemy's, point for point.
func keepLow(a act) error {
	if a.Has("hold-fire") {
		return holdFire(a)
	}
	if err := a.fitEnemy(); err != nil {
		return err
	}
	enemy, hidden := hide(a)
	own, by := a.armoury().ownArms(), 0
	if hidden {
		steps := a.sizes().edgeOver(a.party(a.Actor), a.Target).steps
		most := max(min(own.harm+steps, enemy.harm-steps), 0)
		by = most
		if a.Has("points") {
			by = min(a.points(), most)
		}
		a.Say("said", "points", by)
	}
	blows := exchange(a, own, enemy, false)
	for i := range blows {
		id := "taken"
		if blows[i].Own {
			id = "dealt"
		}
		blows[i].Harm += a.gunnery().harmTerm(id, "keep-low", a.State.Actor(blows[i].To), -by, false)
	}
	return a.wounds().land(blows)
}

// holdFire takes a fixed harm, whoever is shooting and with what.
func holdFire(a act) error {
	if err := a.fit(a.Actor, "has-no-hits", fighters...); err != nil {
		return err
	}
	s := shot{id: "taken", from: a.Target, cover: a.Clause(cover), arms: arms{name: a.Line("term-stray"), harm: a.Harm.Stray}}
	hidden := true
	if a.Target != nil {
		var enemy arms
		if enemy, hidden = hide(a); !hidden {
			s.arms, s.edge = enemy, a.sizes().edgeOver(a.party(a.Actor), a.Target).reversed()
		}
	}
	if hidden {
		a.Say("holds-fire")
	}
	return a.wounds().land(a.gunnery().aimAll(s, a.party(a.Actor)))
}

// openFire trades concealment for the first strike.
func openFire(a act) error {
	if err := a.fitEnemy(); err != nil {
		return err
	}
	if !a.RemoveTag(a.Actor, concealed) {
		a.Claim()
	}
	a.Say("gives-away")
	return a.wounds().land(exchange(a, a.armoury().ownArms(), a.armoury().enemyArms(), true))
}
