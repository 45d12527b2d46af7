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
	"under-pressure": rolled(act.underPressure),
	"use-force":      rolled(act.useForce),
	"seize":          byCharacter(act.seize),
	"manipulate":     rolled(act.manipulate),
	"read-situation": rolled(act.readSituation),
	"read-person":    rolled(act.readPerson),
	"improvise":      rolled(act.rollAndPick),
	"fog-of-war":     rolled(act.rollAndPick),
	"help":           rolled(act.help),
	"hinder":         rolled(act.hinder),
	"lead":           rolled(act.lead),
	"cover-ally":     rolled(act.coverAlly),
	"suppress":       rolled(act.suppress),
	"assign-task":    rolled(act.assignTask),
	"attack-armor":   rolled(act.attackArmor),
	"resupply":       rolled(act.resupply),
	"scavenge":       risky(act.scavenge),
	"seek-cover":     risky(act.seekCover),
}

// harmRolls have outcomes but no stat.
var harmRolls = map[string]rule{
	"harm-effect": byCharacter(act.harmEffect),
	"trauma":      byCharacter(act.trauma),
}

var withoutDice = map[string]rule{
	"keep-low":      act.keepLow,
	"hold-fire":     act.holdFire,
	"open-fire":     act.openFire,
	"take-cover":    act.takeCover,
	"leave-cover":   act.leaveCover,
	"stimulant":     act.stimulant,
	"stabiliser":    act.stabiliser,
	"produce-item":  act.produceItem,
	"give-resource": act.giveResource,
	"move-supplies": act.moveSupplies,
	"pack-supplies": act.packSupplies,
	"convert":       act.convert,
	"change-hx":     act.changeHx,
	"highlight":     act.highlight,

	"take-harm":      act.takeHarm,
	"deal-harm":      act.dealHarm,
	"lose-morale":    act.loseMorale,
	"restore-morale": act.restoreMorale,
	"heal":           act.heal,
	"rest":           act.rest,
	"time-passes":    act.timePasses,
	"repair":         act.repair,
	"soft-move":      act.softMove,
	"hard-move":      act.hardMove,
	"start-episode":  act.startEpisode,
	"end-episode":    act.endEpisode,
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
		CheckSheet: func(a *rules.Act, sheet *game.Actor) { on(a).checkSheet(sheet) },
		Allow:      func(a *rules.Act) error { return on(a).allow() },
		BeforeRoll: func(a *rules.Act, _ string) int { return on(a).standingTerms() },
		AfterRoll:  func(a *rules.Act, stat, outcome string) { on(a).afterRoll(stat, outcome) },
		Changed:    func(a *rules.Act, who *game.Actor, key string, _ int) { on(a).settle(who, key) },
		EndTurn:    func(a *rules.Act) { on(a).endTurn() },
		NewScene:   func(a *rules.Act) { on(a).newScene() },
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
		return a.hardMove()
	}
}

func rolled(move rule) rule { return byCharacter(risky(move)) }

// allow keeps those in a stalemate from acting until they give up its safety.
func (a act) allow() error {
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
		a.settleClocks(who)
	case resource:
		a.settleResource(who)
	case xp:
		a.gainXP(who, 0)
	case serious, minor:
		a.settleVehicle(who)
	default:
		if other, ok := member(key, hx); ok {
			a.shiftHx(who, other, 0)
		}
	}
}

func (a act) endTurn() {
	for _, who := range a.characters() {
		if who.Has(rage) {
			a.spend(who, a.Morale.RageCost)
		}
	}
}

func (a act) newScene() {
	for _, who := range a.Everyone() {
		a.Set(who, cover, 0)
	}
}
