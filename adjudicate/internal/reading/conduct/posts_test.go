package conduct_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"arbiter/adjudicate"
	"arbiter/internal/game"
)

type labelledPost struct {
	Author, Text, Code, About, Quote string
	Missed                           bool
}

func labelledPosts(t testing.TB) []labelledPost {
	var file struct{ Post []labelledPost }
	if err := toml.Unmarshal(must(os.ReadFile("testdata/posts.toml")), &file); err != nil || len(file.Post) == 0 {
		t.Fatal("no posts: ", err)
	}
	return file.Post
}

func passageBy(account, bbcode string) game.Passage {
	p := passage(bbcode)
	p.Author = game.Author{Name: account, Accounts: []string{account}}
	return p
}

// The reader was tuned on these posts, so the test guards against regressions and measures nothing.
func TestWholePostsGetTheirFindingAndNoOther(t *testing.T) {
	book, state := must(adjudicate.Builtin("percent")), stateOf("story.cast.toml")
	for _, p := range labelledPosts(t) {
		found := book.Conduct(state, passageBy(p.Author, p.Text))
		isQuoted := func(f game.Finding) bool { return p.Code != "" && strings.Contains(f.Quote, p.Quote) }
		isLabelled := func(f game.Finding) bool { return isQuoted(f) && f.Code == p.Code && f.About == p.About }
		if want := p.Code != "" && !p.Missed; slices.ContainsFunc(found, isLabelled) != want {
			t.Errorf("%s: want %s about %s to be %v, got %v", p.Quote, p.Code, p.About, want, summary(found))
		}
		if rest := slices.DeleteFunc(found, isQuoted); len(rest) > 0 {
			t.Errorf("false alarm: %s: %v", rest[0].Quote, summary(rest))
		}
	}
}

func summary(findings []game.Finding) string {
	var all []string
	for _, f := range findings {
		all = append(all, f.Rule+" "+f.About)
	}
	return strings.Join(all, ", ")
}

func TestWhosePostItIs(t *testing.T) {
	state := game.State{Cast: game.Cast{Actors: []game.Actor{
		{Name: "Jordan", Aliases: []string{"Джордан"}, Players: []string{"jo"}, Gender: game.Male, Epithets: []string{"наёмник", "scout"}},
		{Name: "Deel", Aliases: []string{"Дил"}, Players: []string{"de"}, Gender: game.Male, Epithets: []string{"старый механик", "Duros"}},
		{Name: "Arty", Aliases: []string{"Арти"}, Players: []string{"ar"}, Gender: game.Female},
		{Name: "Эйлин", Players: []string{"ei"}},
	}}}
	book := must(adjudicate.Builtin("percent"))
	for text, want := range map[string]string{
		"As Deel speaks, he turns away.":                              "",
		"Jordan looks at Deel. He smiles. His face goes red.":         "",
		"Jordan looks at Arty. She smiles.":                           "M4 Arty",
		"Jordan looks at Arty. The woman smiles.":                     "M4 Arty",
		"Jordan looks at Arty. Rain falls. Wind howls. She smiles.":   "",
		"I look at Deel. He smiles.":                                  "M4 Deel",
		"The Duros nods.":                                             "M4 Deel",
		"The scout breaks his leg.":                                   "",
		"He grins at Deel and Arty and leans back.":                   "",
		"He wants to jump out and cut the guard down.":                "",
		"Старый механик кивнул.":                                      "M4 Deel",
		"Наёмник упал замертво.":                                      "",
		"Джордан зарезал наёмника.":                                   "M3 наёмника",
		"Джордан подошёл к Эйлин. Она улыбнулась.":                    "M4 Эйлин",
		"Подхожу и обнимаю Эйлин.":                                    "",
		"Джордан обернулся и виновато улыбнулся Эйлин.":               "",
		"Эйлин точила нож.":                                           "",
		"Эйлин завидовала ему.":                                       "M4 Эйлин",
		"Джордан схватил Дила за шиворот.":                            "M4 Deel",
		"Спутники расхохотались.":                                     "M4 Спутники",
		"Главарь свистнул. Его спутники расхохотались.":               "",
		"Мост рухнул ещё весной.":                                     "",
		"Заявка: убиваю часового.":                                    "",
		"У ворот лежали три трупа.":                                   "",
		"Через минуту у его ног лежали три трупа.":                    "M3 трупа",
		"Ещё удар, и ворота разлетятся в щепки.":                      "",
		"Таран разнесёт ворота вдребезги, а часовой упадёт замертво.": "",
	} {
		if got := summary(book.Conduct(state, passageBy("jo", text))); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

// BenchmarkPost reads posts with no finding, since a reader that has found twenty does less.
func BenchmarkPost(b *testing.B) {
	book, state := must(adjudicate.Builtin("percent")), stateOf("story.cast.toml")
	var ordinary strings.Builder
	for _, p := range labelledPosts(b) {
		if p.Code == "" {
			ordinary.WriteString(p.Text + "\n")
		}
	}
	for _, size := range []int{5_000, 50_000} {
		p := passageBy("radomir", strings.Repeat(strings.ToValidUTF8(ordinary.String()[:5_000], "")+"\n", size/5_000))
		b.Run(fmt.Sprint(size/1000, "KB"), func(b *testing.B) {
			b.SetBytes(int64(len(p.Prose)))
			for b.Loop() {
				book.Conduct(state, p)
			}
		})
	}
}
