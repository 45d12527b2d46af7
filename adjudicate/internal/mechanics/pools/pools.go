// Package pools rules a survival game of d6 pools against armour saves, with
// d20 tests, stress, psychic powers and crafting.
package pools

import (
	"cmp"
	"slices"

	"arbiter/adjudicate/internal/reading/sheet"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/adjudicate/internal/rules"
	"arbiter/internal/game"
)

// Section is the [pools] table of a rulebook.
type Section struct {
	// The first of Archetypes also gives its values to actors that have none.
	Archetypes []Archetype `toml:"archetype"`
	Drains     []Drain     `toml:"drain"`
	// Schools are the tags of the psychic schools.
	Schools []string `toml:"schools"`
	// Brief are the conditions that pass by themselves.
	Brief []string `toml:"brief"`
	// Bars say what each condition forbids.
	Bars []Bar `toml:"bar"`
	// Passive moves happen to an actor, so that only death prevents them.
	Passive  []string `toml:"passive"`
	Headings Headings `toml:"headings"`
}

// Archetype is a tag that supplies a sheet's defaults.
type Archetype struct {
	rulebook.Entry
	Values map[string]int `toml:"values"`
	// Perks are tags that the archetype counts as having.
	Perks []string `toml:"perks"`
}

// Drain is a condition, by its tag, that costs hit points as turns pass.
type Drain struct {
	ID    string `toml:"id"`
	Every int    `toml:"every"`
	Loss  int    `toml:"loss"`
}

// Bar is a condition, by its tag, that forbids Moves or, if it lists none, all but Except.
type Bar struct {
	ID     string   `toml:"id"`
	Moves  []string `toml:"moves"`
	Except []string `toml:"except"`
}

// Keys of a sheet's values.
const (
	hp, maxHP         = "hp", "max-hp"
	stress, maxStress = "stress", "max-stress"
	psy               = "psy"
)

// Outcomes that many moves share.
const success, failure = "success", "failure"

// play is an act together with the tables that rule it.
type play struct {
	*rules.Act
	*Section
}

// New adds the archetypes to the book's tags, checks the tables, and returns their rules.
func New(b *rulebook.Book, s *Section) rules.Mechanic {
	for _, archetype := range s.Archetypes {
		b.Tags = append(b.Tags, rulebook.Tag{Entry: archetype.Entry})
	}
	s.check(b)
	if clause := rulebook.Find(b.Clauses, "perk"); clause != nil {
		clause.Bare.OnSheet = func(who *game.Actor) []string { return ownPerks(b, who) }
	}
	if clause := rulebook.Find(b.Clauses, "power"); clause != nil {
		clause.Bare.OnSheet = powersOf
	}
	on := func(rule func(play) error) func(*rules.Act) error {
		return func(a *rules.Act) error { return rule(play{a, s}) }
	}
	return rules.Mechanic{
		Moves: map[string]func(*rules.Act) error{
			"test": on(test), "story": on(story), "inspire": on(inspire),
			"attack": on(attackByWeapon), "shoot": on(shoot), "melee": on(melee), "burst": on(burst), "frenzy": on(frenzy),
			"aim": on(aim), "parry": on(parry), "take-cover": on(takeCover), "leave-cover": on(leaveCover),
			"charge": on(charge), "grenade": on(grenade), "disengage": on(disengage),
			"play-dead": on(playDead), "strike-unseen": on(strikeUnseen), "chase": on(chase),
			"aid": on(aid), "take-damage": on(takeDamage), "gain-stress": on(gainStress), "pray": on(pray),
			"channel": on(channel), "double-psy": on(doublePsy),
			"use-power": on(usePower), "learn-power": on(learnPower),
			"repair": on(repair), "upgrade": on(upgrade), "craft": on(craft), "quick-craft": on(quickCraft),
			"pick-up": on(pickUp), "drop": on(drop), "hand-over": on(handOver),
		},
		Resume:     func(a *rules.Act, c game.Choice) error { return resumeInspire(play{a, s}, c) },
		Prepare:    s.prepare,
		SheetLists: func(a *rules.Act) []sheet.List { return sheetLists(play{a, s}) },
		CheckSheet: func(a *rules.Act, sheet *game.Actor) { checkSheet(play{a, s}, sheet) },
		Allow:      on(allow),
		Changed:    func(a *rules.Act, who *game.Actor, key string, _ int) { play{a, s}.changed(who, key) },
		EndTurn:    func(a *rules.Act) { endTurn(play{a, s}) },
		NewScene:   func(a *rules.Act) { newScene(play{a, s}) },
	}
}

// ruledAs is the id of the move whose rule the act follows.
func ruledAs(p play) string { return cmp.Or(p.Move.Like, p.Move.ID) }

func allow(p play) error {
	if p.Move.GM {
		return nil
	}
	is := func(id string) bool { return id == p.Move.ID || id == ruledAs(p) }
	for _, bar := range p.Bars {
		barred := slices.ContainsFunc(bar.Moves, is) ||
			len(bar.Moves) == 0 && !slices.ContainsFunc(bar.Except, is) && !slices.ContainsFunc(p.Passive, is)
		if barred && p.Actor.Has(bar.ID) {
			return p.barredBy(bar.ID)
		}
	}
	if p.Actor.Has(dead) {
		return p.barredBy(dead)
	}
	return nil
}

func (p play) barredBy(tag string) error {
	return p.Refuse("cannot-act", "move", p.Move.Label(), "tag", p.Book.TagLabel(tag))
}

// helpless reports whether a condition stops the actor from doing anything.
func (s *Section) helpless(who *game.Actor) bool {
	return who.Has(dead) || slices.ContainsFunc(s.Bars, func(bar Bar) bool { return len(bar.Moves) == 0 && who.Has(bar.ID) })
}

// number returns one of the move's figures.
func (p play) number(key string) int { return p.Move.Numbers[key] }
