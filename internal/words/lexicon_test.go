package words_test

import (
	"slices"
	"testing"

	"arbiter/internal/words"
)

// firstMatch returns the first match of one pattern in a text. «Нож» is in the list of weapons.
func firstMatch(t *testing.T, roots *words.Roots, pattern, text string) words.Match[bool] {
	t.Helper()
	lexicon := words.Lexicon[bool]{Lists: []string{"people", "weapons"}, Roots: roots}
	if !lexicon.Add(pattern, true) {
		t.Fatalf("%s is refused", pattern)
	}
	tokens := words.Tokens(text)
	for i := range tokens {
		if tokens[i].Text == "нож" {
			tokens[i].Marks = 1 << 1
		}
	}
	for i := range tokens {
		if m, ok := lexicon.Longest(tokens, i); ok {
			return m
		}
	}
	return words.Match[bool]{}
}

func TestPatternsKnowTheFormsOfAWord(t *testing.T) {
	for pattern, forms := range map[string]map[string]words.Form{
		"убил/убивает/убит": {
			"убила": words.Finite, "убиваю": words.Finite, "убить": words.Infinitive, "убив": words.Gerund, "убиты": words.Participle,
			"убью": words.Future, "убьёт": words.Future, "убей": 0,
		},
		"бросился/бросается": {"бросилась": words.Finite, "бросаюсь": words.Finite, "брошусь": words.Future, "бросившись": words.Gerund},
		"/рубит":             {"рублю": words.Finite, "рубил": 0},
		"вскрыл/":            {"вскрою": words.Future},
		"//убит":             {"убита": words.Participle},
		"slay/slew/slain":    {"slays": words.Finite, "slew": words.Finite, "slain": words.Participle, "slay": words.Infinitive, "slayed": 0},
		"hop/":               {"hopping": words.Gerund, "hopped": words.Finite | words.Participle, "hoped": 0},
		"die/":               {"dying": words.Gerund, "died": words.Finite | words.Participle},
		"spy~":               {"spy": words.Nominative, "spies": words.Nominative | words.Plural, "spying": 0},
		"Наёмник~":           {"наемнику": words.Uninflected, "наёмники": words.Nominative | words.Plural},
		"вспомн*":            {"вспомнив": words.Uninflected, "вспоминал": 0},
	} {
		for word, want := range forms {
			if got := firstMatch(t, nil, pattern, word).Form; got != want {
				t.Errorf("%s in %s: form %b, want %b", pattern, word, got, want)
			}
		}
	}
	if got := firstMatch(t, nil, "не выдержал/", "не выдержит").Form; got != words.Future {
		t.Errorf("a phrase with a future in it has the form %b", got)
	}
}

func TestPatternsOfSeveralWords(t *testing.T) {
	roots := &words.Roots{
		Endings: map[string]bool{"ить": true, "ит": true}, Reflexives: []string{"ся"}, FirstPerson: []string{"ст", "щу"},
		Joins: map[string]bool{"далее": true},
	}
	for _, c := range []struct {
		roots         *words.Roots
		pattern, text string
		want          []int
	}{
		{nil, "open/ fire|up", "we opened fire", []int{1, 2}},
		{nil, "open/ fire", "open, fire", nil},
		{nil, "take/ … down", "takes the big guard down", []int{0, 4}},
		{nil, "take/ … down", "takes the very big guard down", nil},
		{nil, "take/ … down", "takes it and sits down", nil},
		{nil, "метнул/ + @weapons", "нож он метнул", []int{2}},
		{nil, "метнул/ + @weapons", "он метнул взгляд", nil},
		{nil, "@weapons в спину", "нож в спину", []int{0, 1, 2}},
		{nil, "из-за угла", "из-за угла", []int{0, 1, 2}},
		{roots, "отход~", "отход отходу отхожу", []int{2}},
		{roots, "перемест~", "переместится", []int{0}},
		{roots, "перемест~", "перемещусь", []int{0}},
		{roots, "нанос~ … удар*", "наносит и ещё удары", []int{0, 3}},
		{roots, "нанос~ … удар*", "наносит далее удары", nil},
	} {
		if got := firstMatch(t, c.roots, c.pattern, c.text).Positions(); !slices.Equal(got, c.want) {
			t.Errorf("%s in %q: got %v, want %v", c.pattern, c.text, got, c.want)
		}
	}
}

func TestTheLongestMatchWinsThenTheLongerRootThenTheLater(t *testing.T) {
	var lexicon words.Lexicon[string]
	for _, step := range []struct{ add, want string }{
		{"отбив*", "отбив*"}, {"отб*", "отбив*"}, {"отбив*|гнать", "отбив*|гнать"}, {"от* атаку", "от* атаку"}, {"отбивать", "от* атаку"},
	} {
		lexicon.Add(step.add, step.add)
		if got, _ := lexicon.Longest(words.Tokens("отбивать атаку"), 0); got.Meaning != step.want {
			t.Errorf("after adding %s: got %s, want %s", step.add, got.Meaning, step.want)
		}
	}
}

func TestMalformedPatterns(t *testing.T) {
	for _, pattern := range []string{"", "…", "a + ", "|", "a||b", "~", "a//", "/kill", "/", "a/b/c/d", "kill/~", "@nothing", "a(b)"} {
		if words.IsPattern(pattern, []string{"people"}) || new(words.Lexicon[int]).Add(pattern, 1) {
			t.Errorf("%q is taken", pattern)
		}
	}
}
