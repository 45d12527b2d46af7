package d20_test

import (
	"math"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"arbiter/adjudicate"
	"arbiter/adjudicate/internal/mechanics/d20"
	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/testkit/scenario"
)

func TestScenarios(t *testing.T) { scenario.Run(t, "testdata/*.toml") }

func TestDocs(t *testing.T) {
	scenario.Docs(t, "docs/rulebooks/d20.md", "d20", "docs/examples/d20.cast.toml")
}

func builtin(t testing.TB) (*adjudicate.Rulebook, d20.Section) {
	t.Helper()
	book, err := adjudicate.Builtin("d20")
	if err != nil {
		t.Fatal(err)
	}
	var file struct{ D20 d20.Section }
	source, err := adjudicate.Source("d20")
	if err == nil {
		err = toml.Unmarshal(source, &file)
	}
	if err != nil {
		t.Fatal(err)
	}
	return book, file.D20
}

// duel rules one action of Vera's, with attack +5, against armour class 14 and Dexterity +2.
func duel(book *adjudicate.Rulebook, text string, faces ...int) (game.Verdict, error) {
	cast := book.Prepare(game.Cast{Actors: []game.Actor{
		{Name: "Vera", Kind: game.Character, Values: map[string]int{"attack": 5}},
		{Name: "Sentry", Kind: game.NPC, Sector: "B-2", Values: map[string]int{"ac": 14, "dex": 2}},
	}})
	return book.Rule(game.Round{
		State: game.State{Cast: cast}, Dice: &dice.Table{Script: &dice.Script{Faces: faces}},
		Declarations: []game.Declaration{scenario.ByGM(game.ActionTag, "Vera", text)},
	})
}

func TestTheTableInTheDocsHolds(t *testing.T) {
	book, _ := builtin(t)
	page, err := os.ReadFile("../../../../docs/rulebooks/d20.md")
	if err != nil {
		t.Fatal(err)
	}
	rows := regexp.MustCompile(`(?m)^\| ([^|]+) \| ([^|]+) \| ([+−]?\d+|†) \| ([+−]?\d+|†) \|`).FindAllStringSubmatch(string(page), -1)
	if len(rows) != 17 {
		t.Fatalf("found %d rows", len(rows))
	}
	for _, row := range rows {
		for move, cell := range map[string]string{"melee": row[3], "shoot": row[4], "throw": row[4]} {
			total, against := 15, 12
			if bonus, err := strconv.Atoi(strings.Replace(cell, "−", "-", 1)); err == nil {
				total, against = 15+bonus, 14
			}
			for _, name := range row[1:3] {
				verdict, err := duel(book, move+"; target: Sentry; "+name, 10)
				if move == "throw" && row[2] == "attacker prone" {
					continue // Vera has nothing small to throw
				}
				if err != nil || len(verdict.Rulings) != 1 || *verdict.Rulings[0].Total != total || *verdict.Rulings[0].Against != against {
					t.Errorf("%s; %s: want %d against %d, got %+v, %v", move, name, total, against, verdict, err)
				}
			}
		}
	}
}

// wordings lists every way that the rulebook offers to write a row.
func wordings(section d20.Section, row d20.Circumstance) []string {
	all := row.Names()
	for _, grade := range row.Grades {
		all = append(all, "cover: "+grade)
	}
	for _, said := range row.Says {
		russian := func(s string) bool { return s[0] >= 0x80 }
		for _, subject := range section.Subjects {
			for _, who := range subject.Aliases {
				if subject.ID == row.About && russian(who) == russian(said) {
					all = append(all, who+" "+said)
				}
			}
		}
		if name := map[string]string{"attacker": "Vera", "target": "Sentry"}[row.About]; name != "" {
			all = append(all, name+" "+said)
		}
	}
	return all
}

func TestEveryWordingMeansItsOwnRow(t *testing.T) {
	book, section := builtin(t)
	reading := func(wording string) (terms []game.Term, problems []string) {
		verdict, err := duel(book, "shoot; target: Sentry; position: B-2; "+wording, 1)
		if err != nil {
			t.Fatal(err)
		}
		for _, r := range verdict.Rulings {
			terms = r.Terms
		}
		for _, p := range verdict.Problems {
			problems = append(problems, p.Code)
		}
		return terms, problems
	}
	for _, row := range section.Circumstances {
		wantTerms, wantProblems := reading(row.ID)
		if slices.Contains(wantProblems, "unknown-clause") {
			t.Errorf("%s is not known", row.ID)
		}
		for _, wording := range wordings(section, row) {
			if terms, problems := reading(wording); !slices.Equal(terms, wantTerms) || !slices.Equal(problems, wantProblems) {
				t.Errorf("%q is not read as %s: %v %v", wording, row.ID, terms, problems)
			}
		}
	}
}

// hitChance rules the act on every face of the d20, and of the d100 if it asks for one.
func hitChance(t *testing.T, book *adjudicate.Rulebook, text string) (p float64) {
	hits := func(faces ...int) (hit float64, short bool) {
		verdict, err := duel(book, text, faces...)
		if msg.Is(err, "dice.ran-out") {
			return 0, true
		} else if err != nil {
			t.Fatal(err)
		}
		if outcome := verdict.Rulings[0].Outcome.ID; outcome == "hit" || outcome == "success" {
			return 1, false
		}
		return 0, false
	}
	var concealed []int
	for face := 1; face <= 20; face++ {
		hit, short := hits(face)
		if p += hit / 20; short {
			concealed = append(concealed, face)
		}
	}
	// All 2,000 pairs would be slow, so those faces take turns to meet the d100.
	for face := 1; face <= 100 && concealed != nil; face++ {
		hit, _ := hits(concealed[face%len(concealed)], face)
		p += hit / 100 * float64(len(concealed)) / 20
	}
	return p
}

func TestOddsAgreeWithEnumeratingTheDice(t *testing.T) {
	base, section := builtin(t)
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(options ...string) string { return options[random.IntN(len(options))] }
	for ruled := 0; ruled < 40; {
		book, err := base.With(map[string]string{
			"ties": pick("attacker", "defender"), "natural-1": pick("on", "off"), "natural-20": pick("on", "off"),
			"natural-saves": pick("on", "off"), "concealment": pick("worst", "sum"), "helpless-concealed": pick("on", "off"),
		})
		if err != nil {
			t.Fatal(err)
		}
		text := "save; DC " + strconv.Itoa(random.IntN(30)) + "; cover: " + pick("none", "1/2", "9/10", "full")
		if random.IntN(4) > 0 {
			text = pick("melee", "shoot", "throw") + "; target: Sentry; position: " + pick("B-2", "B-2", "C-4") + "; luck " + pick("−15", "+1", "+15")
			for range 2 {
				text += "; " + section.Circumstances[random.IntN(len(section.Circumstances))].ID
			}
		}
		verdict, err := duel(book, text, 1, 1)
		if err != nil {
			t.Fatal(err)
		}
		if len(verdict.Rulings) == 0 {
			continue
		}
		ruled++
		odds := verdict.Rulings[0].Odds
		if want := hitChance(t, book, text); math.Abs(odds[1].P-want) > 1e-12 || math.Abs(odds[0].P+odds[1].P-1) > 1e-12 {
			t.Errorf("%s: odds %v, but the dice give %v", text, odds, want)
		}
	}
}

func TestMistakesInTheTableAreReportedByLine(t *testing.T) {
	for _, line := range []string{`about = "nobody"`, `rule = "flying"`, `conceals = 101`} {
		_, err := adjudicate.Parse("house.toml", []byte("extends = \"d20\"\n[[d20.circumstance]]\nid = \"rain\"\n"+line))
		if err == nil || !strings.Contains(err.Error(), "line 4") {
			t.Errorf("%s: got %v", line, err)
		}
	}
}

func BenchmarkAttack(b *testing.B) {
	book, _ := builtin(b)
	for b.Loop() {
		if _, err := duel(book, "Выстрел; цель: Sentry; цель лежит; на ходу; укрытие: 1/4; ливень", 19, 50); err != nil {
			b.Fatal(err)
		}
	}
}
