package newgame

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"arbiter/adjudicate"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

func mustMake(t *testing.T, a Answers) Game {
	t.Helper()
	g, err := Make(a)
	if err != nil {
		t.Fatalf("%v\n%s", err, g.Rules.Text)
	}
	return g
}

func mustRule(t *testing.T, g Game, tag, move string, stat int) game.Ruling {
	t.Helper()
	verdict, err := g.try(tag, stat, game.Actor{Name: "Гоблин", Kind: "npc"})
	if err != nil || len(verdict.Rulings) != 1 || len(verdict.Problems) > 0 || verdict.Rulings[0].Move.ID != move {
		t.Fatalf("%s: %v, problems %+v, rulings %+v", tag, err, verdict.Problems, verdict.Rulings)
	}
	return verdict.Rulings[0]
}

func TestEveryCombinationOfAnswersIsAGame(t *testing.T) {
	for _, kind := range []Dice{OneDie, Sum, Pool} {
		for _, sides := range Sides {
			for _, low := range []bool{false, true} {
				for n := 2; n <= 4; n++ {
					for _, hp := range []int{0, 10} {
						a := Usual("Наша игра", msg.RU)
						a.Dice, a.Sides, a.Low, a.Outcomes, a.HitPoints, a.Least, a.Most = kind, sides, low, n, hp, 1, 5
						t.Run(fmt.Sprint(kind, sides, low, n, hp), func(t *testing.T) {
							t.Parallel()
							play(t, mustMake(t, a))
						})
					}
				}
			}
		}
	}
}

func play(t *testing.T, g Game) {
	weak, strong := mustRule(t, g, "Лезу на стену; Ловкость", "check", g.Least), mustRule(t, g, "Лезу на стену; Ловкость", "check", g.Most)
	if len(weak.Odds) != g.Outcomes || weak.Odds[0].P <= strong.Odds[0].P {
		t.Errorf("a better stat should fail less: %v, then %v", weak.Odds, strong.Odds)
	}
	middling := mustRule(t, g, "Проверка; Ум", "check", g.middling())
	if failure := middling.Odds[0].P; failure < 0.1 || failure > 0.6 {
		t.Errorf("a middling stat fails with a chance of %.2f", failure)
	}
	if slices.ContainsFunc(middling.Odds, func(o game.Odds) bool { return o.P == 0 }) && g.Dice != Pool {
		t.Errorf("a middling stat cannot get every outcome: %v", middling.Odds)
	}
	if g.HitPoints > 0 {
		blow := mustRule(t, g, "Бью Гоблина", "attack", g.Most)
		if hurt := blow.Damage != nil && *blow.Damage > 0; hurt == (blow.Outcome.ID == "failure") {
			t.Errorf("%s deals %v", blow.Outcome.ID, blow.Damage)
		}
	}
}

func TestFamiliarAnswersGiveFamiliarOdds(t *testing.T) {
	for _, c := range []struct {
		change func(*Answers)
		stat   int
		want   []float64
	}{
		{func(*Answers) {}, 1, []float64{10. / 36, 16. / 36, 10. / 36}},
		{func(a *Answers) { a.Dice, a.Sides, a.Low, a.Least, a.Most, a.Outcomes = OneDie, 100, true, 10, 90, 2 }, 45, []float64{.55, .45}},
		{func(a *Answers) { a.Dice, a.Least, a.Most, a.Outcomes = Pool, 1, 4, 2 }, 2, []float64{4. / 9, 5. / 9}},
	} {
		a := Usual(`The "Deep" \ {x}`, msg.EN)
		c.change(&a)
		g := mustMake(t, a)
		got := mustRule(t, g, "I climb the wall; Agility", "check", c.stat).Odds
		if !slices.EqualFunc(got, c.want, func(o game.Odds, p float64) bool { return math.Abs(o.P-p) < 1e-9 }) {
			t.Errorf("%+v gives %v, want %v", a, got, c.want)
		}
		if _, warnings, _ := adjudicate.Review("", []byte(g.Rules.Text)); len(warnings) > 0 || g.Book.Describe().Name.EN != a.Name {
			t.Errorf("%v\n%s", warnings, g.Rules.Text)
		}
		if rows, err := g.Odds(); err != nil || rows[0].Stat != a.Least || rows[len(rows)-1].Stat != a.Most {
			t.Errorf("the odds do not span the range: %v %v", err, rows)
		}
	}
}

func TestAStatMayBeCalledAttack(t *testing.T) {
	a := Usual("Арена", msg.RU)
	a.Stats = []string{"Атака", "Сила воли"}
	g := mustMake(t, a)
	mustRule(t, g, "Нападение; цель: Гоблин; Атака", "assault", 1)
	mustRule(t, g, "Терплю боль; Сила воли", "check", 1)
}

func TestABadAnswerIsNamed(t *testing.T) {
	for key, change := range map[string]func(*Answers){
		"bad-name":       func(a *Answers) { a.Name = "" },
		"bad-dice":       func(a *Answers) { a.Sides = 7 },
		"bad-count":      func(a *Answers) { a.Count = 50 },
		"bad-stats":      func(a *Answers) { a.Stats = nil },
		"bad-stat":       func(a *Answers) { a.Stats = []string{"Сила +2"} },
		"stat-twice":     func(a *Answers) { a.Stats = []string{"Сила", "сила"} },
		"stat-taken":     func(a *Answers) { a.Stats = []string{"Сила", "Здоровье"} },
		"bad-range":      func(a *Answers) { a.Least = 3 },
		"bad-outcomes":   func(a *Answers) { a.Outcomes = 9 },
		"bad-pool":       func(a *Answers) { a.Dice, a.Least = Pool, -1 },
		"small-pool":     func(a *Answers) { a.Dice, a.Most = Pool, 1 },
		"bad-hit-points": func(a *Answers) { a.HitPoints = -1 },
	} {
		a := Usual("Игра", msg.RU)
		change(&a)
		if _, err := Make(a); !msg.Is(err, "newgame."+key) {
			t.Errorf("%s: got %v", key, err)
		}
	}
}
