package conduct_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"arbiter/adjudicate"
	"arbiter/ingest"
	"arbiter/internal/castfile"
	"arbiter/internal/game"
	"arbiter/internal/post"
)

var damien = game.Author{Name: "Дэмиен", Accounts: []string{"Дэмиен"}}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func testState() game.State { return stateOf("cast.toml") }

func stateOf(file string) game.State {
	return game.State{Cast: must(castfile.Parse(file, must(os.ReadFile("testdata/"+file))))}
}

func passage(bbcode string) game.Passage {
	return game.Passage{Author: damien, Prose: ingest.Prose(post.FromBBCode(bbcode), nil)}
}

func codes(findings []game.Finding) []string {
	var all []string
	for _, f := range findings {
		all = append(all, f.Code)
	}
	return all
}

// The word lists were tuned on these sentences, so the test guards against
// regressions and says nothing of other prose.
func TestLabelledSentences(t *testing.T) {
	book := must(adjudicate.Builtin("percent"))
	for _, set := range []struct{ file, cast, account string }{
		{"russian.txt", "cast.toml", "Дэмиен"}, {"english.txt", "cast.toml", "Дэмиен"}, {"names.txt", "names.cast.toml", "Лиса"},
	} {
		state, label := stateOf(set.cast), ""
		for line := range strings.Lines(string(must(os.ReadFile("testdata/" + set.file)))) {
			switch line = strings.TrimSpace(line); line {
			case "[none]", "[" + game.DecidesOutcome + "]", "[" + game.ControlsOther + "]":
				label = strings.Trim(line, "[]")
				continue
			}
			if line == "" || line[0] == '#' {
				continue
			}
			p := passage(line)
			p.Author = game.Author{Name: set.account, Accounts: []string{set.account}}
			got := codes(book.Conduct(state, p))
			if label == "none" && got != nil || label != "none" && !slices.Contains(got, label) {
				t.Errorf("%s: want %s, got %v", line, label, got)
			}
		}
	}
}

func FuzzConduct(f *testing.F) {
	f.Add("— Прощай, — сказал он и убил часового. (офф: да) «Кассандра's")
	f.Add(`"No," she says, and the guard's head rolls off. ((ooc`)
	book, state := must(adjudicate.Builtin("percent")), testState()
	f.Fuzz(func(t *testing.T, prose string) {
		for _, finding := range book.Conduct(state, game.Passage{Author: damien, Prose: prose, Tactical: true}) {
			if finding.Quote == "" || finding.About == "Дэмиен" {
				t.Errorf("%+v", finding)
			}
		}
	})
}
