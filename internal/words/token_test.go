package words

import (
	"fmt"
	"strings"
	"testing"
)

func TestTokens(t *testing.T) {
	for text, want := range map[string]string{
		"Шас'Ла бьёт, не целясь — «Гром» x2.": "^шас'ла бьет ,не целясь -^\"гром x 2",
		"Kais’s rifle won't fire\nD-7":        "^kais+ rifle won't fire .^d 7",
		"'so' по\u00adка за́мок":              "so пока замок",
	} {
		var got []string
		for _, token := range Tokens(text) {
			flag := func(on bool, sign string) string { return map[bool]string{true: sign}[on] }
			got = append(got, []string{"", "-", ",", "."}[token.Pause]+flag(token.Capital, "^")+flag(token.Quoted, `"`)+token.Text+flag(token.Possessive, "+"))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: %q, want %q", text, got, want)
		}
	}
}

func TestNamesAreFoundInRunningText(t *testing.T) {
	var index Index[string]
	for _, name := range []string{"Доктор Вейс", "Шас'Ла", "Лев", "Гоблин 1", "Гоблин 2", "пульс-винтовка"} {
		index.Add(name, name)
	}
	for text, want := range map[string]string{
		"доктору Вейсу в ногу": "[Доктор Вейс] 2", "Вейса": "[Доктор Вейс] 1", "доктор, Вейс": "[Доктор Вейс] 1", "Шас Ла": "[Шас'Ла] 2", "льва": "[Лев] 1",
		"гоблина 2 раза": "[Гоблин 2] 2", "гоблина": "[Гоблин 1 Гоблин 2] 1", "пульс-винтовки": "[пульс-винтовка] 2", "левее": "[] 0",
	} {
		if found, length := index.At(Tokens(text)); fmt.Sprint(found, length) != want {
			t.Errorf("%q: %v %d, want %s", text, found, length, want)
		}
	}
}

func TestANameSoundsAlikeInTheOtherAlphabet(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"Культист", "cultist"}: true, {"Химера", "chimera"}: true, {"Арбитр", "arbitrator"}: true, {"Gregor", "грегора"}: true,
		{"Вася", "vase"}: false, {"Химера", "hammered"}: false, {"Культист", "культист"}: false,
	} {
		if SoundsLike(pair[0], pair[1]) != want {
			t.Errorf("%v: want %v", pair, want)
		}
	}
}
