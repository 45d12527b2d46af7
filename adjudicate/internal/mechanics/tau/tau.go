// Package tau rules moves of 2d6 and a stat, and the harm, morale and supplies
// that they spend.
package tau

import (
	"slices"

	"arbiter/adjudicate/internal/rulebook"
	"arbiter/adjudicate/internal/rules"
	"arbiter/internal/game"
)

// act is a declaration together with the rulebook's figures.
type act struct {
	*rules.Act
	*Section
}

type rule func(act) error

// statRolls are the moves that read their outcomes and stats from the rulebook.
var statRolls = map[string]rule{
	"under-pressure": rolled(underPressure),
	"use-force":      rolled(useForce),
	"seize":          byCharacter(seize),
	"manipulate":     rolled(manipulate),
	"read-situation": rolled(readSituation),
	"read-person":    rolled(readPerson),
	"improvise":      rolled(rollAndPick),
	"fog-of-war":     rolled(rollAndPick),
	"help":           rolled(help),
	"hinder":         rolled(hinder),
	"lead":           rolled(lead),
	"cover-ally":     rolled(coverAlly),
	"suppress":       rolled(suppress),
	"assign-task":    rolled(assignTask),
	"attack-armor":   rolled(attackArmor),
	"resupply":       rolled(resupply),
	"scavenge":       risky(scavenge),
	"seek-cover":     risky(seekCover),
}

// harmRolls have outcomes but no stat.
var harmRolls = map[string]rule{
	"harm-effect": byCharacter(harmEffect),
	"trauma":      byCharacter(trauma),
}

var withoutDice = map[string]rule{
	"keep-low":      keepLow,
	"hold-fire":     holdFire,
	"open-fire":     openFire,
	"take-cover":    takeCover,
	"leave-cover":   leaveCover,
	"stimulant":     useStimulant,
	"stabiliser":    useStabiliser,
	"produce-item":  produceItem,
	"give-resource": giveResource,
	"move-supplies": moveSupplies,
	"pack-supplies": packSupplies,
	"convert":       convert,
	"change-hx":     changeHx,
	"highlight":     highlightStat,

	"take-harm":      takeHarm,
	"deal-harm":      dealHarm,
	"lose-morale":    loseMorale,
	"restore-morale": restoreMorale,
	"heal":           heal,
	"rest":           rest,
	"time-passes":    timePasses,
	"repair":         repair,
	"soft-move":      softMove,
	"hard-move":      hardMove,
	"start-episode":  startEpisode,
	"end-episode":    endEpisode,
}

// New checks the section, noting mistakes in the book, and returns the mechanic.
func New(book *rulebook.Book, section *Section) rules.Mechanic {
	section.check(book)
	// These two take over "target:" in their moves, which needs them to be tried before it.
	for _, id := range []string{"situation", "targets"} {
		if i := slices.Index(rulebook.IDs(book.Clauses), id); i >= 0 {
			book.Clauses = slices.Concat(book.Clauses[i:i+1], book.Clauses[:i], book.Clauses[i+1:])
		}
	}
	on := func(a *rules.Act) act { return act{a, section} }
	m := rules.Mechanic{
		Moves:      map[string]func(*rules.Act) error{},
		Resume:     func(a *rules.Act, c game.Choice) error { return on(a).resume(c) },
		Prepare:    section.prepare,
		CheckSheet: func(a *rules.Act, sheet *game.Actor) { checkSheet(on(a), sheet) },
		Allow:      func(a *rules.Act) error { return allow(on(a)) },
		BeforeRoll: func(a *rules.Act, _ string) int { return on(a).standingTerms() },
		AfterRoll:  func(a *rules.Act, stat, outcome string) { on(a).afterRoll(stat, outcome) },
		Changed:    func(a *rules.Act, who *game.Actor, key string, _ int) { on(a).settle(who, key) },
		EndTurn:    func(a *rules.Act) { endTurn(on(a)) },
		NewScene:   func(a *rules.Act) { newScene(on(a)) },
		NewDay:     func(a *rules.Act) { a.Prompt("new-day") },
	}
	for _, moves := range []map[string]rule{statRolls, harmRolls, withoutDice} {
		for id, rule := range moves {
			m.Moves[id] = func(a *rules.Act) error { return rule(on(a)) }
		}
	}
	return m
}

// byCharacter refuses a roll for anyone whom the GM plays.
func byCharacter(move rule) rule {
	return func(a act) error {
		if a.Actor.Kind != game.Character {
			return a.Refuse("only-players-roll")
		}
		return move(a)
	}
}

// risky lets the GM answer a miss with a hard move.
func risky(move rule) rule {
	return func(a act) error {
		if err := move(a); err != nil || a.Ruling.Outcome.ID != miss {
			return err
		}
		return hardMove(a)
	}
}

func rolled(move rule) rule { return byCharacter(risky(move)) }

// allow keeps those in a stalemate from acting until they give up its safety.
func allow(a act) error {
	switch {
	case a.Move.GM || a.Move.Numbers["passive"] > 0 || !a.Actor.Has(stalemate):
	case a.Has("break-cover"):
		a.RemoveTag(a.Actor, stalemate)
	default:
		return a.Refuse("in-stalemate")
	}
	return nil
}

// settle draws the consequences of a value that something outside the mechanic changed.
func (a act) settle(who *game.Actor, key string) {
	switch key {
	case hp, morale:
		a.nerves().settleClocks(who)
	case resource:
		a.purse().settleResource(who)
	case xp:
		a.growth().gainXP(who, 0)
	case serious, minor:
		settleVehicle(a, who)
	default:
		if other, ok := member(key, hx); ok {
			a.growth().shiftHx(who, other, 0)
		}
	}
}

func endTurn(a act) {
	for _, who := range a.characters() {
		if who.Has(rage) {
			a.purse().spend(who, a.Morale.RageCost)
		}
	}
}

func newScene(a act) {
	for _, who := range a.Everyone() {
		a.Set(who, cover, 0)
	}
}
