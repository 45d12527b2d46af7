package prose_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"arbiter/adjudicate/internal/reading/prose"
	"arbiter/internal/game"
	"arbiter/internal/words"
)

var (
	author = game.Author{Name: "ra", Accounts: []string{"ra"}}
	cast   = game.Cast{Actors: []game.Actor{
		{Name: "Радомир", Aliases: []string{"Radomir"}, Players: []string{"ra"}},
		{Name: "Мия Лунная", Aliases: []string{"Mia"}, Players: []string{"mi"}},
	}}
)

// reading returns the built-in vocabulary, and a caller's lexicon of one verb.
func reading(t testing.TB) (*prose.Vocabulary, *words.Lexicon[bool]) {
	lists := map[string][]string{}
	for _, layer := range prose.Layers() {
		var file struct {
			Conduct struct {
				Words map[string]struct{ Aliases []string }
			}
		}
		if err := toml.Unmarshal(layer, &file); err != nil {
			t.Fatal(err)
		}
		for class, list := range file.Conduct.Words {
			lists[class] = append(lists[class], list.Aliases...)
		}
	}
	verbs := new(words.Lexicon[bool])
	verbs.Add("вскрыл/вскрывает|pick/", true)
	return prose.NewVocabulary(func(class string) []string { return lists[class] }, verbs.FormOf), verbs
}

func TestMoodAndSubjectOfAVerb(t *testing.T) {
	v, verbs := reading(t)
	for _, c := range []struct {
		text    string
		mood    prose.Mood
		subject string
	}{
		{"Вскрываю замок.", prose.Fact, "Радомир"},
		{"Наёмник присел и вскрыл замок.", prose.Fact, "Радомир"},
		{"Стражник обернулся. Он вскрыл замок.", prose.Fact, "Стражник"},
		{"Пока Мия вскрывает замок, он ждёт.", prose.Background, "Мия Лунная"},
		{"Он пытается вскрыть замок.", prose.Attempt, "Радомир"},
		{"Заявка: вскрыть замок.", prose.Attempt, "Радомир"},
		{"Он присел, чтобы вскрыть замок.", prose.Aim, "Радомир"},
		{"Он не вскрыл замок.", prose.Negated, "Радомир"},
		{"Если он вскроет замок, мы уйдём.", prose.Unreal, "Радомир"},
		{"Вчера он вскрыл замок.", prose.Recalled, "Радомир"},
		{"Он видел, как Мия вскрыла замок.", prose.Recalled, "Мия Лунная"},
		{"Ветер вскрыл ставни.", prose.Fact, ""},
		{"I pick the lock.", prose.Fact, "Радомир"},
		{"He kneels and tries to pick the lock.", prose.Attempt, "Радомир"},
		{"Mia doesn't pick the lock.", prose.Negated, "Мия Лунная"},
		{"He could pick the lock.", prose.Unreal, "Радомир"},
		{"He drops his pick.", prose.Noun, "Радомир"},
	} {
		matched := 0
		for _, s := range v.Read(cast, author, c.text).Sentences {
			for _, clause := range s.Clauses {
				for i := range clause.Tokens {
					m, ok := verbs.Longest(clause.Tokens, i)
					if !ok {
						continue
					}
					matched++
					subject := ""
					if clause.Subject != nil {
						subject = clause.Subject.Name
					}
					if mood := clause.MoodOf(m.Start, m.Form); mood != c.mood || subject != c.subject {
						t.Errorf("%s: mood %d of %q, want %d of %q", c.text, mood, subject, c.mood, c.subject)
					}
				}
			}
		}
		if matched != 1 {
			t.Errorf("%s: the verb is found %d times", c.text, matched)
		}
	}
}

func TestClausesAreTheNarrationAtItsPlaceInThePost(t *testing.T) {
	v, _ := reading(t)
	for text, want := range map[string][]string{
		"— Стой! — крикнул он и побежал. — Ну же!":   {"крикнул он", "и побежал"},
		`"It's late," he says. ‘Don’t go.’ R2 beeps`: {"he says", "R2 beeps"},
		"Он ждёт ((не\nзнаю)) Мию Лунную":            {"Он ждёт ((не\nзнаю)) Мию Лунную"},
		"Тихо. Офф: меня не будет.\n> цитата\nТемно": {"Тихо", "Темно"},
		"(офф: простите) Он спит // наконец":         {"Он спит"},
		"Корпус «Гром» ушёл":                         {"Корпус «Гром» ушёл"},
	} {
		var got []string
		for _, s := range v.Read(cast, author, text).Sentences {
			for _, c := range s.Clauses {
				got = append(got, words.Written(text, c.Tokens))
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("— Прощай, — сказал он Мие Лунной. (офф: да) «Mia's \xff [ooc] x")
	v, _ := reading(f)
	f.Fuzz(func(t *testing.T, text string) {
		at := 0
		for _, s := range v.Read(cast, author, text).Sentences {
			if s.Start < at || s.End > len(text) || strings.TrimSpace(s.Written) == "" {
				t.Fatalf("sentence %+v after byte %d", s, at)
			}
			for _, c := range s.Clauses {
				if c.Tokens[0].Start < s.Start || c.Tokens[len(c.Tokens)-1].End > s.End {
					t.Fatalf("%+v lies outside %+v", c.Tokens, s)
				}
			}
			at = s.End
		}
	})
}
