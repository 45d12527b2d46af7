package adjudicate_test

import (
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"arbiter/adjudicate"
	"arbiter/internal/game"
	"arbiter/internal/testkit/scenario"
)

const twoValues = "value = [{ id = \"might\" }, { id = \"hp\" }]\n[[move]]\nid = \"go\"\n"

// Each file marks with "#!" the line that the error must name.
func TestMistakesAreReportedByLine(t *testing.T) {
	for file, want := range map[string]string{
		"name.en = 'x'\nextends = 'persent' #!":                                        "percent",
		"extends = 'percent'\nmechanic = 'dice' #!":                                    "pools",
		"extends = 'percent'\n[options]\nroll = 'up' #!":                               "low, high",
		"extends = 'percent'\ndrop = ['move.fly'] #!":                                  "move.fly",
		"extends = 'percent'\n[[percent.factor]]\nid = 'rain'\nvalu = 3 #!":            "value",
		"extends = 'percent'\n[[percent.skill]]\nid = 'x'\nstats = { lucky = 2 } #!":   "luck",
		"extends = 'percent'\n[[move]] #!\nid = 'check'\neffects = [{ give = 'x' }]":   "built-in rule",
		"[[value]] #!\nid = 'hp'\nmin = 3\nmax = 1":                                    "rising order",
		"[[value]]\nid = 'hp'\n[[value]] #!\nid = 'hp'":                                "twice",
		"[[tag]] #!\nname.en = 'dazed'":                                                "no id",
		"[[tag]]\nid = 'dazed'\nlasts = 'week' #!":                                     "scene",
		"[[move]] #!\nid = 'go'":                                                       "no rule",
		"[[move]] #!\nid = 'go'\nroll = '1d6'\naliases = ['End turn']":                 "end-turn",
		twoValues + "name = 'Go' #!":                                                   "{ en =",
		twoValues + "text.said.en = '{hero} goes' #!":                                  "hero",
		twoValues + "roll = 'd100'\nunder = true #!":                                   "against",
		twoValues + "roll = '2d' #!":                                                   "roll",
		twoValues + "roll = '1d20 vs 10' #!":                                           "against",
		twoValues + "roll = '1d20 + mihgt' #!":                                         "might",
		twoValues + "roll = '1d6'\nstats = ['mihgt'] #!":                               "might",
		twoValues + "roll = '1d6'\nneeds = ['wepon'] #!":                               "weapon",
		twoValues + "like = 'go' #!":                                                   "another move",
		twoValues + "roll = '1d6'\nadd = [\n'hp',\n'mihgt', #!\n]":                     "Did you mean “might”",
		twoValues + "roll = '1d6'\nadd = ['1d4'] #!":                                   "only in effects",
		twoValues + "roll = '1d6'\nadd = ['total'] #!":                                 "after the roll",
		twoValues + "roll = '1d6'\nadd = ['hp > 1'] #!":                                "must give a number",
		twoValues + "roll = '1d6'\nadd = ['hp + (hp > 1)'] #!":                         "mixes",
		twoValues + "roll = '1d6'\nadd = ['(hp + '] #!":                                "cannot be read",
		twoValues + "roll = '1d6'\nadd = ['enemy.hp'] #!":                              "target",
		twoValues + "roll = '1d6'\n[[move.tier]] #!\nid = 'a'\nfrom = 2":               "first tier",
		twoValues + "roll = '1d6'\n[[move.tier]]\nid = 'a'\nchoice = 'x' #!":           "“x”",
		twoValues + "effects = [\n{ give = 'x' },\n{ change = 'hp' }, #!\n]":           "by is missing",
		twoValues + "effects = [{ change = 'hp', by = 1, give = 'x' }] #!":             "one thing",
		twoValues + "effects = [{ tag = 'dazed' }] #!":                                 "[[tag]]",
		twoValues + "no-actor = true\neffects = [{ change = 'hp', by = 1 }] #!":        "no actor",
		twoValues + "roll = '1d6'\nadd = ['" + strings.Repeat("1+", 300) + "1'] #!":    "500",
		twoValues + "roll = '1d6'\ntier = [{ id = 'a' },\n{ id = 'b', if = 'hp' }] #!": "must be a condition",

		twoValues + "roll = '1d6'\ntier = [{ id = 'a' }, { id = 'b', from = 5 },\n{ id = 'c', from = 3 }] #!": "must rise",
	} {
		line := 1 + strings.Count(file[:strings.Index(file, "#!")], "\n")
		_, err := adjudicate.Parse("ours.toml", []byte(file))
		if err == nil || !strings.Contains(err.Error(), "ours.toml, line "+strconv.Itoa(line)+":") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\nwant line %d and %q, got: %v", file, line, want, err)
		}
	}
}

func TestFormulasCannotLoopOrReachOut(t *testing.T) {
	for _, formula := range []string{
		"sum(1..1000, sum(1..1000, sum(1..1000, #)))", "len(1..999999999)", "len(repeat('a', 999999999))", "9 ** 9 ** 9",
		"let x = 1; x", "now().Year()", "[1, 2][0]", "{a: 1}.a", "$env.v0", "'a' matches '(a+)+' ? 1 : 0", "hp | abs() | string()",
	} {
		if _, err := adjudicate.Parse("ours.toml", []byte(twoValues+"roll = '1d6'\nadd = [\""+formula+"\"]")); err == nil {
			t.Errorf("%s was accepted", formula)
		}
	}
}

func TestExtendingLeavesTheBuiltinAlone(t *testing.T) {
	house, err := adjudicate.Parse("ours.toml", []byte("extends = 'percent'\ndrop = ['percent.factor.rain']\n[[move]]\nid = 'check'\naliases = ['тест']"))
	if err != nil {
		t.Fatal(err)
	}
	hasRain := func(book *adjudicate.Rulebook) bool {
		return slices.ContainsFunc(book.Describe().Factors, func(n game.Named) bool { return n.ID == "rain" })
	}
	if check := house.Describe().Moves[0]; hasRain(house) || check.Name.EN != "Check" || !slices.Contains(check.Aliases, "тест") {
		t.Errorf("merged wrongly: %+v", check)
	}
	if !hasRain(openSample(t, "percent").book) {
		t.Error("the built-in rulebook lost a factor")
	}
}

// FuzzParse demands a rulebook that can rule its own moves, or an error.
func FuzzParse(f *testing.F) {
	for _, name := range []string{"lighthouse", "saltroad", "percent-house"} {
		data, err := os.ReadFile("../docs/examples/" + name + ".toml")
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data)
	}
	s := openSample(f, "saltroad")
	f.Fuzz(func(t *testing.T, data []byte) {
		book, err := adjudicate.Parse("ours.toml", data)
		if err != nil {
			return
		}
		s := sample{book: book, state: game.State{Cast: book.Prepare(s.state.Cast)}}
		for _, move := range book.Describe().Moves {
			s.rule(t, s.round(scenario.ByGM(game.ActionTag, "Zarina", move.ID+"; target: Raider")))
		}
	})
}
