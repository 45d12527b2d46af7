package order_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"arbiter/adjudicate"
	"arbiter/internal/castfile"
	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/testkit/scenario"
)

// A sample is a tag of orders, with the cast that it is for and how it must be read.
type sample struct{ cast, text, want string }

func samples(t *testing.T) (all []sample) {
	data, err := os.ReadFile("testdata/orders.txt")
	if err != nil {
		t.Fatal(err)
	}
	cast := ""
	for row := range strings.Lines(string(data)) {
		row = strings.TrimSpace(row)
		if name, ok := strings.CutPrefix(row, "cast "); ok {
			cast = name
		} else if want, ok := strings.CutPrefix(row, "="); ok {
			all[len(all)-1].want = strings.TrimSpace(want)
		} else if row != "" && row[0] != '#' {
			all = append(all, sample{cast: cast, text: strings.ReplaceAll(row, `\n`, "\n")})
		}
	}
	return all
}

func castOf(t *testing.T, name string) game.Cast {
	data, err := os.ReadFile("testdata/" + name + ".cast.toml")
	if err != nil {
		t.Fatal(err)
	}
	cast, err := castfile.Parse(name, data)
	if err != nil {
		t.Fatal(err)
	}
	return cast
}

// rule plays a round with one tag of orders, by the player of the cast's first unit.
func rule(t *testing.T, cast game.Cast, text string) game.Verdict {
	t.Helper()
	book, err := adjudicate.Builtin("percent")
	if err != nil {
		t.Fatal(err)
	}
	player := cast.Actors[0].Players[0]
	verdict, err := book.Rule(game.Round{
		State: game.State{Cast: cast},
		Declarations: []game.Declaration{{
			Tag:    game.Tag{Reading: game.Reading{Kind: game.OrdersTag, Text: text}},
			Source: "p1", Author: game.Author{Name: player, Accounts: []string{player}},
		}},
		Dice: &dice.Table{Round: 1, Key: dice.RoundKey([]byte("x"), 1), PrivateKey: dice.PrivateKey([]byte("x"))},
	})
	if err != nil {
		t.Fatal(err)
	}
	if verdict.Battle == nil {
		t.Fatalf("%s: %s", text, verdict.Problems[0].Message.In(msg.EN))
	}
	return verdict
}

// reading words a verdict as testdata/orders.txt does.
func reading(verdict game.Verdict) string {
	var read []string
	waits := false
	for _, line := range verdict.Battle.Lines {
		for _, order := range line.Orders {
			var steps []string
			for _, s := range order.Steps {
				steps = append(steps, strings.Join(msg.NonEmpty(s.Move.ID, s.Target, s.Sector), " "))
			}
			text := order.Unit + ": " + strings.Join(steps, ", ")
			if order.Condition != "" {
				text += fmt.Sprintf(" (%s)", order.Condition)
			}
			if order.Part != "" {
				text += fmt.Sprintf(" [%s]", order.Part)
			}
			read, waits = append(read, text), waits || order.Waiting
		}
	}
	for _, p := range verdict.Problems {
		if !waits || p.Code != "conditional-order" && p.Code != "detachment" {
			read = append(read, "! "+p.Code)
		}
	}
	return strings.Join(read, "; ")
}

func TestOrders(t *testing.T) {
	for _, s := range samples(t) {
		if got := reading(rule(t, castOf(t, s.cast), s.text)); got != s.want {
			t.Errorf("%s\n\t got %s\n\twant %s", strings.ReplaceAll(s.text, "\n", `\n`), got, s.want)
		}
	}
}

func TestDocs(t *testing.T) {
	scenario.Docs(t, "docs/orders.md", "percent", "docs/examples/wargame.cast.toml")
}

func TestADetachmentAndItsUnitAreToldApart(t *testing.T) {
	cast := castOf(t, "musket")
	detachment := cast.Actors[slices.IndexFunc(cast.Actors, func(a game.Actor) bool { return a.Name == "Black Hussars" })]
	detachment.Name, detachment.Sector = "Black Hussars-2", "G-3"
	cast.Actors = append(cast.Actors, detachment)
	for text, want := range map[string]string{
		"Hussars to E-3, Hussars-2 to G-2":              "Black Hussars: move E-3; Black Hussars-2: move G-2",
		"Black Hussars-2 - rejoin the Hussars":          "Black Hussars-2: join Black Hussars",
		"Hussars-2 - join the Jaegers":                  "Black Hussars-2: move Jaegers",
		"Hussars-2 - return and merge with the Hussars": "Black Hussars-2: join Black Hussars",
		"Hussars-2 - rejoin":                            "Black Hussars-2: join Black Hussars",
		"Hussars - merge at Mill Hill":                  "Black Hussars: move E-4; Black Hussars-2: join Black Hussars",
		"Hussars - belay that":                          "Black Hussars: hold",
	} {
		if got := reading(rule(t, cast, text)); got != want {
			t.Errorf("%s\n\t got %s\n\twant %s", text, got, want)
		}
	}
}

func TestANameOutranksAType(t *testing.T) {
	cast := castOf(t, "modern")
	cast.Actors[0].Name, cast.Actors[2].Name, cast.Actors[6].Name = "12-й егерский полк", "5-я танковая бригада", "Кибердиверсанты"
	for text, want := range map[string]string{
		"Егеря — в C-2":       "12-й егерский полк: move C-2",
		"Диверсантам — в C-2": "Кибердиверсанты: move C-2",
		"5 тбр — в C-2":       "5-я танковая бригада: move C-2",
	} {
		if got := reading(rule(t, cast, text)); got != want {
			t.Errorf("%s\n\t got %s\n\twant %s", text, got, want)
		}
	}
}

func TestScrambledOrdersCommandOnlyOwnUnits(t *testing.T) {
	pools := map[string][]string{}
	for _, s := range samples(t) {
		pools[s.cast] = append(pools[s.cast], strings.Fields(s.text)...)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range []string{"fantasy", "modern", "musket", "company"} {
		cast, pool := castOf(t, name), pools[name]
		for range 400 {
			var text []string
			for range 1 + random.IntN(5) {
				at := random.IntN(len(pool) - 4)
				text = append(text, pool[at:at+1+random.IntN(4)]...)
			}
			for _, line := range rule(t, cast, strings.Join(text, " ")).Battle.Lines {
				for _, order := range line.Orders {
					i := slices.IndexFunc(cast.Actors, func(a game.Actor) bool { return a.Name == order.Unit })
					if cast.Actors[i].Side != cast.Actors[0].Side {
						t.Errorf("%s: orders %s", line.Text, order.Unit)
					}
				}
			}
		}
	}
}
