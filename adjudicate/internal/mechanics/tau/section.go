package tau

import (
	"cmp"
	"slices"

	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// Section is the [tau] table of a rulebook file.
type Section struct {
	// Tiers gives the least total of each outcome but the worst.
	Tiers map[string]int `toml:"tiers"`
	// Bonuses are the standing modifiers of rolls, by the id of their term.
	Bonuses  map[string]int `toml:"bonuses"`
	Growth   growthRules    `toml:"growth"`
	Harm     harmRules      `toml:"harm"`
	Morale   moraleRules    `toml:"morale"`
	Squads   squadRules     `toml:"squads"`
	Vehicles vehicleRules   `toml:"vehicles"`
	Peoples  []people       `toml:"people"`
	Presets  []preset       `toml:"preset"`
}

type growthRules struct {
	// Advance is its price in xp. Hx that reaches ±HxLimit starts again from ±HxRestart.
	Advance   int `toml:"advance"`
	HxLimit   int `toml:"hx-limit"`
	HxRestart int `toml:"hx-restart"`
	// A new character's stats usually lie between these.
	UsualLeast int `toml:"usual-least"`
	UsualMost  int `toml:"usual-most"`
}

// clock is a track of hits or morale, by the points left on it.
type clock struct {
	Full int `toml:"full"`
	// From Lasting down a loss needs a dose and does not pass by itself; from Worsening down it grows.
	Lasting   int `toml:"lasting"`
	Worsening int `toml:"worsening"`
	DoseCost  int `toml:"dose-cost"`
}

// doses is how many injections keep the penalty off with so many points left.
func (c clock) doses(left int) int { return max(c.Lasting+1-left, 0) }

type harmRules struct {
	clock
	Unarmed int `toml:"unarmed"`
	// Stray is what someone takes who hides and holds their fire.
	Stray int `toml:"stray"`
	// An NPC heals to NPCFull unless its sheet gave more, and dies with NPCDead hits left or fewer.
	NPCFull int `toml:"npc-full"`
	NPCDead int `toml:"npc-dead"`
}

type moraleRules struct {
	clock
	// Horrors is the morale from which the GM has the terrifying move.
	Horrors int `toml:"horrors"`
	// Terror costs ongoing below TerrorResource, and trusts only from TerrorHx.
	TerrorResource int `toml:"terror-resource"`
	TerrorHx       int `toml:"terror-hx"`
	RageCost       int `toml:"rage-cost"`
}

type squadRules struct {
	// Party is the size of characters who fight together.
	Party int `toml:"party"`
	// A commander may pay HoldPrice morale to keep HoldAt hits.
	HoldAt    int `toml:"hold-at"`
	HoldPrice int `toml:"hold-price"`
	// Shrinks lists the shares of morale, in per cent, whose loss each costs a size.
	Shrinks []int      `toml:"shrinks"`
	Losses  []loss     `toml:"losses"`
	Upsets  []disorder `toml:"upsets"`
}

// loss costs a squad a point of morale when it falls to Left hits.
type loss struct {
	Left   int      `toml:"left"`
	Unless []string `toml:"unless"`
}

// disorder is a tag or clause that stops a squad from counting as one.
type disorder struct {
	Tag    string `toml:"tag"`
	Unless string `toml:"unless"`
}

type vehicleRules struct {
	// Limits are the serious and minor damage that put a vehicle out, and Sturdy what tags add to both.
	Limits map[string]int `toml:"limits"`
	Sturdy map[string]int `toml:"sturdy"`
}

// people is what differs between those who have the tag ID.
type people struct {
	ID    string `toml:"id"`
	Melee int    `toml:"melee"`
	// Scavenges lists the stats that they may roll for it, the usual one first.
	Scavenges []string `toml:"scavenges"`
}

// preset gives default values to actors of Kinds with its name as their own, a tag or an item.
type preset struct {
	rulebook.Entry
	Kinds  []game.ActorKind `toml:"kinds"`
	Values map[string]int   `toml:"values"`
}

func (s *Section) peopleOf(who *game.Actor) people {
	if i := slices.IndexFunc(s.Peoples, func(p people) bool { return who.Has(p.ID) }); i >= 0 {
		return s.Peoples[i]
	}
	return people{}
}

func (s *Section) check(b *rulebook.Book) {
	tags, values := rulebook.IDs(b.Tags), rulebook.IDs(b.Values)
	for _, id := range rulebook.SortedKeys(s.Tiers) {
		b.Expect(id, rulebook.IDs(b.Outcomes), "tau", "tiers", id)
	}
	for _, p := range s.Peoples {
		for _, stat := range p.Scavenges {
			b.Expect(stat, values, "tau", "people", p.ID, "scavenges")
		}
	}
	for _, p := range s.Presets {
		for _, key := range rulebook.SortedKeys(p.Values) {
			b.Expect(key, values, "tau", "preset", p.ID, "values")
		}
	}
	for _, upset := range s.Squads.Upsets {
		b.Expect(upset.Tag, tags, "tau", "squads", "upsets")
		b.Expect(upset.Unless, tags, "tau", "squads", "upsets")
	}
	if s.Growth.Advance < 1 || s.Growth.HxRestart < 0 || s.Growth.HxLimit <= s.Growth.HxRestart {
		b.Mistake(msg.T("tau.bad-growth"), "tau", "growth")
	}
	for _, move := range b.Moves {
		s.checkMove(b, move)
	}
}

// checkMove makes sure that a move ruled by a roll has what the roll reads.
func (s *Section) checkMove(b *rulebook.Book, move rulebook.Move) {
	id := cmp.Or(move.Like, move.ID)
	if len(move.Tiers) > 0 || statRolls[id] == nil && harmRolls[id] == nil {
		return
	}
	if len(move.Outcomes) == 0 {
		b.Mistake(msg.T("rulebook.missing", "key", "outcomes"), "move", move.ID)
		return
	}
	for _, outcome := range move.Outcomes[1:] {
		b.Expect(outcome, rulebook.SortedKeys(s.Tiers), "move", move.ID, "outcomes")
	}
	if len(move.Stats) == 0 && statRolls[id] != nil {
		b.Mistake(msg.T("rulebook.missing", "key", "stats"), "move", move.ID)
	}
}
