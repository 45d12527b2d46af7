package words

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestFold(t *testing.T) {
	for written, want := range map[string]string{
		"  Плазмомётчик\u00a0\u00a0Ёж ": "плазмометчик еж",
		"Kaйc":                   "кайс",
		"Cкат":                   "скат",
		"Tаrgеt":                 "target",
		"cop сор":                "cop сор",
		"С‑7, Е10 и в 7 часов":   "c-7, e10 и в 7 часов",
		"2к6":                    "2к6",
		"Шас’Ла":                 "шас'ла",
		"корпус «Гром»":          `корпус "гром"`,
		"@Вася и a@b":            "вася и a@b",
		"Сила × 3 — 1 − 2":       "сила * 3 - 1 - 2",
		"Ка\u200bи\u0306\u00adс": "кайс",
		"за\u0301мок\tе\u0308ж":  "замок еж",
	} {
		if got := Fold(written); got != want {
			t.Errorf("Fold(%q) = %q, want %q", written, got, want)
		}
	}
}

func TestKeyEquatesWholeWordLookAlikes(t *testing.T) {
	if Key("CKAT") != Key("Скат") || Key("Скат") == Key("Скит") {
		t.Errorf("keys: %q %q %q", Key("CKAT"), Key("Скат"), Key("Скит"))
	}
}

func TestSplit(t *testing.T) {
	want := []string{"шас'ла", "берет", "пульс", "винтовку", "2"}
	if got := Split("'Шас’Ла' берёт пульс-винтовку (2)!"); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestStem(t *testing.T) {
	for word, want := range map[string]string{"Мечами": "меч", "пулемётов": "пулемет", "Running": "run", "вeликого": "велик", "": ""} {
		for range 2 { // the second answer is a remembered one
			if got := Stem(word); got != want {
				t.Errorf("Stem(%q) = %q, want %q", word, got, want)
			}
		}
	}
}

var inflections = map[string][]string{
	"Иван":              {"Ивана", "Ивану", "Иваном", "Иване"},
	"Кайс":              {"Кайса", "@Кайсу", "Kaйcoм"},
	"Кассандра":         {"Кассандре", "Кассандрой", "Кассандру", "Кассандры"},
	"Часовой":           {"часового", "часовому", "часовым", "часовых"},
	"Варнский":          {"Варнского", "Варнским"},
	"Варнская":          {"Варнской", "Варнскую"},
	"Шас'Ла":            {"шас’ла", "Шас Ла", "шасла", "Шас'Лу"},
	"Стрелок":           {"стрелка", "стрелком"},
	"Боец":              {"бойца", "бойцу"},
	"Лев":               {"Льва"},
	"огонь":             {"огня", "огнём"},
	"Вася":              {"Васю", "Васей", "Васи"},
	"Мария":             {"Марии", "Марией"},
	"Андрей":            {"Андрея", "Андреем"},
	"Василий":           {"Василия", "Василию"},
	"Петров":            {"Петровым"},
	"Ополчение":         {"ополчению", "ополчением", "ополчении"},
	"Миротворцы":        {"миротворцев", "миротворцам"},
	"Инженерные войска": {"инженерных войск", "инженерными войсками"},
	"силовой меч":       {"силовым мечом"},
	"пульс-винтовка":    {"пульс винтовкой", "пульс–винтовок"},
	"атаковать":         {"атакую", "атакует"},
	"C-7":               {"С-7", "с7", "c — 7"},
	"Kais":              {"Kais's", "Kais’", "Kais'у"},
	"sentry":            {"sentries", "sentry's"},
	"guardsman":         {"guardsmen"},
	"knife":             {"knives"},
	"stab":              {"stabbing"},
}

func TestInflectedNamesFindOnlyTheirOwner(t *testing.T) {
	var index Index[string]
	for name := range inflections {
		index.Add(name, name)
	}
	for name, forms := range inflections {
		for _, form := range forms {
			if got := index.Find(form); !slices.Equal(got, []string{name}) {
				t.Errorf("Find(%q) = %q, want %q", form, got, name)
			}
			if !Same(name, form) || !Same(form, name) {
				t.Errorf("%q and %q are not the same", name, form)
			}
		}
	}
	if !Same("Ивану", "Иваном") {
		t.Error("two oblique cases of one name differ")
	}
}

func TestDifferentNamesStayApart(t *testing.T) {
	for _, pair := range [][2]string{
		{"Иван", "Иванов"}, {"Иван", "Ива"}, {"Мара", "Мария"}, {"Марк", "Мара"}, {"Крук", "Круг"}, {"Александра", "Александр"},
		{"Александра", "Александром"}, {"Ян", "Яков"}, {"Варнский", "Варнская"}, {"Юлий", "Юлиан"}, {"Культист 1", "Культист 2"},
		{"C-7", "C-8"}, {"Отряд 1-12", "Отряд 11-2"}, {"Jam", "James"}, {"Mar", "Mary"}, {"Fred", "Freed"}, {"Kais", "Kaisa"},
		{"Волк", "Волков"}, {"Мороз", "Морозко"}, {"Вера", "Верона"},
	} {
		var index Index[int]
		index.Add(pair[0], 1)
		plural := pair[1] == pair[0]+"ов" // spelt as a genitive plural: only an exact name can tell
		if plural {
			index.Add(pair[1], 2)
		}
		if got := index.Find(pair[1]); slices.Contains(got, 1) {
			t.Errorf("%q finds %q", pair[1], pair[0])
		}
	}
}

func TestFindRanksAndReportsAmbiguity(t *testing.T) {
	var index Index[string]
	for _, name := range []string{"Александр", "Александра", `Танковый корпус "Гром"`, "Культист 1", "Культист 2", "граната", "фотонная граната", "Рыцарь в латах"} {
		index.Add(name, name)
	}
	index.Add("Культистка", "Культист 2")
	index.Add("Гром-1", `Танковый корпус "Гром"`)
	for written, want := range map[string]string{
		"Александра":  "Александра",
		"Александру":  "Александр|Александра",
		"Александром": "Александр",
		"Грому":       `Танковый корпус "Гром"`,
		"культиста":   "Культист 1|Культист 2",
		"культиста 2": "Культист 2",
		"гранату":     "граната",
		"фотонную":    "фотонная граната",
		"в":           "",
		"2":           "",
		"":            "",
	} {
		if got := strings.Join(index.Find(written), "|"); got != want {
			t.Errorf("Find(%q) = %q, want %q", written, got, want)
		}
	}
	if got := index.FindWhole("Гром"); got != nil {
		t.Errorf("FindWhole took a part of a name: %q", got)
	}
	if got := index.Nearest("Алексндр"); got != "Александр" {
		t.Errorf("Nearest = %q", got)
	}
}

func TestNearest(t *testing.T) {
	candidates := []string{"Кайс", "Кассандра", "силовой меч", "password_env", "url"}
	for written, want := range map[string]string{
		"Касандра": "Кассандра", "Кйас": "Кайс", "силавой": "силовой меч", "password": "password_env", "ulr": "url",
		"Кайс справа": "Кайс", "дракон": "", "": "",
	} {
		if got := Nearest(written, candidates); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", written, got, want)
		}
	}
}

func FuzzAnyNameFindsItself(f *testing.F) {
	f.Add("Шас'Ла", "шас’лой")
	f.Add("@ С-7\u200b", "'s")
	f.Fuzz(func(t *testing.T, name, other string) {
		var index Index[int]
		index.Add(name, 1)
		if Key(name) != "" && len(index.Find(name)) != 1 {
			t.Errorf("%q does not find itself", name)
		}
		if Same(name, other) != Same(other, name) {
			t.Errorf("Same(%q, %q) depends on the order", name, other)
		}
		if near := index.Nearest(other); near != "" && near != name {
			t.Errorf("Nearest invented %q", near)
		}
	})
}

func BenchmarkStem(b *testing.B) {
	var vocabulary []string
	for i := range 20_000 {
		vocabulary = append(vocabulary, fmt.Sprintf("пере%c%c%cовавшими", 'а'+i%32, 'а'+i/32%32, 'а'+i/1024))
	}
	for i := 0; b.Loop(); i++ {
		Stem(vocabulary[i*i%len(vocabulary)])
	}
}
