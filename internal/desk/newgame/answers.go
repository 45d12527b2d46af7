// Package newgame writes the rulebook file of a small game from a GM's answers to a few questions.
package newgame

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"arbiter/internal/idle"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// Dice is how a game rolls.
type Dice string

// The ways to roll. A pool has as many dice as the stat, and counts those that succeed.
const (
	OneDie Dice = "die"
	Sum    Dice = "sum"
	Pool   Dice = "pool"
)

// Sides lists the dice that a game can have.
var Sides = []int{4, 6, 8, 10, 12, 20, 100}

// Answers describe a game.
type Answers struct {
	Name string
	Dice Dice
	// Count is the number of dice in a Sum.
	Sides, Count int
	// Low is set if low rolls are good.
	Low   bool
	Stats []string
	// Least and Most bound every stat.
	Least, Most int
	Outcomes    int
	// HitPoints are what everybody starts with. With none, the game has no attack either.
	HitPoints int
}

// Usual are the answers that the questions open with.
func Usual(name string, lang msg.Lang) Answers {
	stats := strings.Split(msg.T("newgame.usual-stats").In(lang), ", ")
	return Answers{Name: name, Dice: Sum, Sides: 6, Count: 2, Stats: stats, Least: 0, Most: 3, Outcomes: 3, HitPoints: 10}
}

const (
	longestName   = 200
	mostStats     = 12
	mostInSum     = 6
	mostInPool    = 20
	greatestStat  = 100
	mostHitPoints = 1000
)

// statName is what a tag can name with no doubt of where it ends.
var statName = idle.Regexp(`^\pL[\pL -]{0,28}\pL$`)

// check finds the first answer that no game can be made of.
func (a Answers) check() error {
	switch {
	case a.Name == "" || utf8.RuneCountInString(a.Name) > longestName || strings.ContainsFunc(a.Name, unicode.IsControl):
		return msg.Err("newgame.bad-name", "most", longestName)
	case !slices.Contains([]Dice{OneDie, Sum, Pool}, a.Dice) || !slices.Contains(Sides, a.Sides):
		return msg.Err("newgame.bad-dice")
	case a.Dice == Sum && (a.Count < 2 || a.Count > mostInSum):
		return msg.Err("newgame.bad-count", "most", mostInSum)
	case len(a.Stats) == 0 || len(a.Stats) > mostStats:
		return msg.Err("newgame.bad-stats", "most", mostStats)
	case a.Least >= a.Most || a.Least < -greatestStat || a.Most > greatestStat:
		return msg.Err("newgame.bad-range", "most", greatestStat)
	case outcomes[a.Outcomes] == nil:
		return msg.Err("newgame.bad-outcomes")
	case a.Dice == Pool && (a.Least < 0 || a.Most > mostInPool):
		return msg.Err("newgame.bad-pool", "most", mostInPool)
	case a.Dice == Pool && a.Most < a.Outcomes-1:
		return msg.Err("newgame.small-pool", "outcomes", a.Outcomes, "least", a.Outcomes-1)
	case a.HitPoints < 0 || a.HitPoints > mostHitPoints:
		return msg.Err("newgame.bad-hit-points", "most", mostHitPoints)
	}
	for i, stat := range a.Stats {
		if !statName().MatchString(stat) {
			return msg.Err("newgame.bad-stat", "name", msg.Excerpt(stat, 40))
		}
		if isAmong(stat, a.Stats[:i]...) {
			return msg.Err("newgame.stat-twice", "name", stat)
		}
	}
	return nil
}

func isAmong(name string, names ...string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return words.Same(name, other) })
}

// middling is the stat for which the thresholds are set.
func (a Answers) middling() int {
	middle := a.Least + (a.Most-a.Least)/2
	if a.Dice == Pool {
		return max(middle, 1)
	}
	return middle
}
