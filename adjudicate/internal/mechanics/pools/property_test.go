package pools_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"arbiter/adjudicate"
	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/testkit/scenario"
)

func action(source, actor, text string) game.Declaration {
	d := scenario.ByGM(game.ActionTag, actor, text)
	d.Source = source
	return d
}

// enumerate rules an action on every way that its dice can fall, and adds up
// the chance of each outcome. Dice past the first decisive ones are all 1s.
func enumerate(t *testing.T, rule func(faces []int) (game.Verdict, error), faces, sides []int, chance float64, odds map[string]float64) {
	t.Helper()
	script := faces
	if len(faces) == len(sides) {
		script = append(slices.Clone(faces), slices.Repeat([]int{1}, 20)...)
	}
	verdict, err := rule(script)
	if msg.Is(err, "dice.ran-out") {
		die := sides[len(faces)]
		for face := 1; face <= die; face++ {
			enumerate(t, rule, append(slices.Clip(faces), face), sides, chance/float64(die), odds)
		}
		return
	}
	if err != nil || len(verdict.Rulings) != 1 {
		t.Fatalf("dice %v: %v %+v", faces, err, verdict.Problems)
	}
	odds[verdict.Rulings[0].Outcome.ID] += chance
}

func TestOddsAgreeWithEveryFallOfTheDice(t *testing.T) {
	d6 := func(n int) []int { return slices.Repeat([]int{6}, n) }
	book, state := scenario.Start(t, "hulk", castPath)
	state.Actor("Мутант").Values["hp"] = 2
	state.Actor("Зет").Tags = append(state.Actor("Зет").Tags, "exposed")
	state.Actor("Зет").Values["hp"], state.Actor("Зет").Values["parry"] = 4, 1
	state.Actor("Иоланта").Values["psy"] = 2
	for _, c := range []struct {
		actor, text string
		sides       []int
	}{
		{"Тимур", "test; difficulty: 15; острый нюх", []int{20}},
		{"Тимур", "story", d6(1)},
		{"Тимур", "shoot; target: Мутант; cover", d6(4)},
		{"Тимур", "melee; target: Ренегат; weapon: chainsword", d6(4)},
		{"Тимур", "shoot; target: Зет", d6(3)},
		{"Мутант", "frenzy; target: Тимур", d6(2)},
		{"Зет", "aim; target: Мутант", d6(3)},
		{"Тимур", "parry", d6(2)},
		{"Тимур", "charge; target: Ренегат; distance: 8; mud -1", d6(2)},
		{"Тимур", "grenade; target: Мутант; distance: 11", d6(3)},
		{"Хольт", "disengage; target: Мутант", d6(2)},
		{"Тимур", "chase; target: Мутант", d6(4)},
		{"Тимур", "strike-unseen; noise +2", []int{20, 20}},
		{"Тимур", "gain-stress; points: 10", d6(4)},
		{"Иоланта", "channel; focus +1", d6(3)},
		{"Иоланта", "double-psy", []int{9}},
		{"Дорн", "inspire; target: Тимур", d6(2)},
		{"Тимур", "repair; item: лазган; tools +2", []int{40}},
		{"Зет", "craft; components: пластина; kind: armour", []int{20, 40}},
		{"Тимур", "quick-craft", []int{20}},
	} {
		t.Run(c.text, func(t *testing.T) {
			var stated []game.Odds
			counted := map[string]float64{}
			enumerate(t, func(faces []int) (game.Verdict, error) {
				verdict, err := book.Rule(game.Round{
					State: state, Declarations: []game.Declaration{action("p1.1", c.actor, c.text)},
					Dice: &dice.Table{Script: &dice.Script{Faces: faces}},
				})
				if len(verdict.Rulings) > 0 {
					stated = verdict.Rulings[0].Odds
				}
				return verdict, err
			}, nil, c.sides, 1, counted)
			total := 0.0
			for _, o := range stated {
				if total += o.P; math.Abs(o.P-counted[o.ID]) > 1e-9 {
					t.Errorf("%s: stated %v, counted %v", o.ID, o.P, counted[o.ID])
				}
			}
			if math.Abs(total-1) > 1e-9 {
				t.Errorf("the odds add up to %v", total)
			}
		})
	}
}

// In these actions @ is any actor, # a number and $ one of the actor's items.
var anyAction = []string{
	"test; difficulty: #", "story", "shoot; target: @; cover: #", "shoot; target: @; in melee", "melee; target: @", "burst; target: @",
	"frenzy; target: @", "aim; target: @; luck +#", "parry", "take-cover", "leave-cover", "charge; target: @; distance: #",
	"grenade; target: @; distance: #", "disengage; target: @", "play-dead", "strike-unseen", "chase; target: @", "aid; target: @",
	"gain-stress; points: #", "pray", "channel", "double-psy", "use-power; power: огненный шар",
	"learn-power; power: Искра; kind: general; school: pyromancy", "inspire; target: @; choose: freeze, zeal",
	"repair; item: $", "upgrade; item: $", "craft; components: $, $; product: щит", "quick-craft; product: факел",
	"pick-up; item: медкомплект", "drop; item: $", "hand-over; target: @; item: $",
	"add-tag; poisoned", "add-tag; bleeding", "change-value; hp -#",
}

func randomAction(random *rand.Rand, book *adjudicate.Rulebook, state game.State, source string) game.Declaration {
	actor := state.Actors[random.IntN(len(state.Actors))]
	text := strings.NewReplacer("@", state.Actors[random.IntN(len(state.Actors))].Name, "#", strconv.Itoa(1+random.IntN(9))).
		Replace(anyAction[random.IntN(len(anyAction))])
	for len(actor.Items) > 0 && strings.Contains(text, "$") {
		text = strings.Replace(text, "$", actor.Items[random.IntN(len(actor.Items))], 1)
	}
	d := action(source, actor.Name, text)
	d.Kind = game.OddsTag
	preview, _ := book.Rule(game.Round{State: state, Declarations: []game.Declaration{d}, Dice: &dice.Table{}})
	d.Kind = game.ActionTag
	if len(preview.Rulings) > 0 && len(preview.Rulings[0].Odds) > 0 && random.IntN(3) == 0 {
		odds := preview.Rulings[0].Odds
		d.Correction = game.Correction{Outcome: odds[random.IntN(len(odds))].ID, NoDice: random.IntN(2) == 0}
	}
	return d
}

func TestRandomPlayKeepsSheetsSound(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	ruled := map[string]bool{}
	for range 25 {
		book, state := scenario.Start(t, "hulk", castPath)
		state.Actor("Иоланта").Values["psy"] = 3
		for range 12 {
			var declarations []game.Declaration
			for i := range 5 {
				declarations = append(declarations, randomAction(random, book, state, "p1."+strconv.Itoa(i+1)))
			}
			key := dice.RoundKey([]byte("hulk"), random.Int())
			round := func() game.Round {
				return game.Round{State: state.Clone(), Declarations: declarations, Dice: &dice.Table{Round: 1, Key: key}, EndsTurn: true}
			}
			verdict, err := book.Rule(round())
			if faults := scenario.Invariants(book, round, verdict); err != nil || faults != nil {
				t.Fatalf("%+v: %v %v", declarations, err, faults)
			}
			for _, ruling := range verdict.Rulings {
				ruled[ruling.Move.ID], ruled[strings.ToLower(ruling.Move.Name.EN)] = true, true
				checkOverruled(t, ruling, declarations)
			}
			state.Apply(verdict.Effects()...)
			checkBounds(t, state)
		}
	}
	for _, text := range anyAction {
		if move, _, _ := strings.Cut(text, ";"); !ruled[move] {
			t.Errorf("%s was never ruled", move)
		}
	}
}

func checkBounds(t *testing.T, state game.State) {
	t.Helper()
	for _, actor := range state.Actors {
		v := actor.Values
		negative := false
		for _, n := range v {
			negative = negative || n < 0
		}
		fallen := actor.Has("dead") || actor.Has("down") == (v["hp"] == 0)
		if negative || v["hp"] > v["max-hp"] || v["stress"] > v["max-stress"] || !fallen || actor.Has("voices") != (v["stress"] >= 5) {
			t.Fatalf("unsound sheet: %+v", actor)
		}
	}
}

func checkOverruled(t *testing.T, ruling game.Ruling, declarations []game.Declaration) {
	t.Helper()
	for _, d := range declarations {
		if set := d.Correction.Outcome; d.Source == ruling.Source && set != "" && ruling.Odds != nil && ruling.Outcome.ID != set {
			t.Errorf("%s: the GM set %s and got %s", d.Text, set, ruling.Outcome.ID)
		}
	}
}
