package tau_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"arbiter/adjudicate"
	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/testkit/scenario"
)

// table plays at random: any move with any of its clauses, and any answer to a choice.
type table struct {
	*rand.Rand
	state game.State
	moves []adjudicate.Move
}

func anyOf[T any](t table, list []T) T { return list[t.IntN(len(list))] }

func (t table) anyone() string {
	if t.IntN(2) == 0 {
		return t.state.Actors[t.IntN(3)].Name
	}
	return anyOf(t, t.state.Actors).Name
}

func (t table) clause(c adjudicate.Clause) string {
	switch c.Kind {
	case "flag":
		return c.ID
	case "number":
		return fmt.Sprint(c.ID, ": ", t.IntN(3)*t.IntN(4))
	case "word":
		return c.ID + ": " + anyOf(t, c.Options).ID
	case "item", "any-item":
		return c.ID + ": " + anyOf(t, []string{"melta", "grenade", "pulse carbine"})
	}
	return c.ID + ": " + t.anyone()
}

func (t table) declare() game.Declaration {
	if len(t.state.Choices) > 0 && t.IntN(3) > 0 {
		c := anyOf(t, t.state.Choices)
		return scenario.ByGM(game.ChooseTag, "", c.ID+": "+anyOf(t, c.Options).ID)
	}
	move := anyOf(t, t.moves)
	pieces := []string{move.ID}
	for _, c := range move.Clauses {
		if c.Required || c.ID != "choose" && t.IntN(len(move.Clauses)) == 0 || c.ID == "target" && t.IntN(2) == 0 {
			pieces = append(pieces, t.clause(c))
		}
	}
	d := scenario.ByGM(game.ActionTag, t.anyone(), strings.Join(pieces, "; "))
	d.Correction.Picks = map[string][]string{"hard-move": {anyOf(t, []string{"trade", "inflict", "drain", "trauma"})}}
	return d
}

var limits = map[string][2]int{
	"battle": {-3, 3}, "guts": {-3, 3}, "leadership": {-3, 3}, "tactic": {-3, 3}, "hx": {-3, 3},
	"hp": {0, 6}, "morale": {0, 6}, "resource": {0, 6}, "xp": {0, 9}, "cover": {0, 2},
	"stimulants": {0, 4}, "stabilisers": {0, 4}, "supplies": {-1, math.MaxInt},
}

func outOfBounds(state game.State) string {
	for _, who := range state.Actors {
		for key, value := range who.Values {
			family, _, _ := strings.Cut(key, ":")
			if limit, ok := limits[family]; ok && (value < limit[0] || value > limit[1]) {
				return fmt.Sprintf("%s has %s %d", who.Name, key, value)
			}
		}
		if who.Kind == game.Character && who.Has("reload") != (who.Values["resource"] == 0) {
			return fmt.Sprintf("%s has tags %v at resource %d", who.Name, who.Tags, who.Values["resource"])
		}
	}
	return ""
}

func TestRandomPlayKeepsTheInvariants(t *testing.T) {
	book, start := scenario.Start(t, "tau", castPath)
	var moves []adjudicate.Move
	for _, move := range book.Describe().Moves {
		if moves = append(moves, move); move.ID == "new-day" {
			break // the rest write whatever the GM likes on a sheet
		}
	}
	const games, rounds = 10, 100
	ruled := 0
	for seed := range uint64(games) {
		play := table{rand.New(rand.NewPCG(seed, 1)), start.Clone(), moves}
		for n := range rounds {
			d, endsTurn := play.declare(), play.IntN(3) == 0
			d.Source = fmt.Sprintf("p%d.1", n)
			round := func() game.Round {
				key := dice.RoundKey([]byte{byte(seed)}, n+1)
				return game.Round{State: play.state.Clone(), Declarations: []game.Declaration{d}, Dice: &dice.Table{Round: n + 1, Key: key}, EndsTurn: endsTurn}
			}
			verdict, err := book.Rule(round())
			if err != nil {
				t.Fatal(err)
			}
			faults := scenario.Invariants(book, round, verdict)
			play.state.Apply(verdict.Effects()...)
			if fault := outOfBounds(play.state); fault != "" || faults != nil {
				t.Fatalf("game %d, round %d, %s: %s: %s %v", seed, n, d.Actor, d.Text, fault, faults)
			}
			if len(verdict.Rulings) > 0 && verdict.Rulings[0].Source == d.Source {
				ruled++
			}
		}
	}
	if ruled < games*rounds/3 {
		t.Errorf("only %d declarations of %d were ruled", ruled, games*rounds)
	}
}
