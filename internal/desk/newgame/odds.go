package newgame

import (
	"slices"

	"arbiter/internal/desk/dryrun"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// Chances is a check ruled for one value of a stat.
type Chances struct {
	Stat   int
	Ruling game.Ruling
}

const mostRows = 7

// Odds rules the game's check at values across the stats' range. The rulings have odds and no outcome.
func (g Game) Odds() (rows []Chances, err error) {
	var values []int
	for i := range mostRows {
		values = append(values, g.Least+(g.Most-g.Least)*i/(mostRows-1))
	}
	for _, value := range slices.Compact(values) {
		verdict, err := g.try("check; "+g.Stats[0], value)
		if err != nil {
			return nil, err
		}
		if len(verdict.Rulings) != 1 {
			return nil, msg.Err("newgame.stat-taken", "name", g.Stats[0])
		}
		ruling := verdict.Rulings[0]
		ruling.Outcome = game.Named{}
		rows = append(rows, Chances{value, ruling})
	}
	return rows, nil
}

// try rules a tag for a character whose every stat has this value.
func (g Game) try(tag string, value int, others ...game.Actor) (game.Verdict, error) {
	hero := game.Actor{Name: "Ivo", Kind: game.Character, Players: []string{"ivo"}, Values: map[string]int{}}
	for _, stat := range g.Stats {
		hero.Values[statID(stat)] = value
	}
	cast := g.Book.Prepare(game.Cast{Actors: append(others, hero)})
	trial := dryrun.Trial{Book: g.Book, State: game.State{Cast: cast}, Seed: "odds"}
	return trial.Rule(dryrun.Player("ivo"), game.Tag{Reading: game.Reading{Kind: game.ActionTag, Text: tag}})
}
