package words

import (
	"slices"
	"testing"
)

func TestIrregularFormsFindTheirName(t *testing.T) {
	for name, forms := range map[string][]string{
		"Мать Тереза": {"матери Терезе", "матерью"},
		"Заяц":        {"Зайца", "зайцем"},
		"Лёд":         {"льда", "льдом"},
		"Волчонок":    {"волчата"},
		"человек":     {"люди", "людьми"},
		"Люди леса":   {"людьми леса"},
		"искать":      {"ищу", "ищет"},
		"смотреть":    {"смотрит", "смотрела"},
		"разбиться":   {"разобьётся", "разбилась"},
		"войти":       {"вошёл", "вошла"},
		"go":          {"went", "gone"},
		"Mouse":       {"mice", "mice's"},
	} {
		var index Index[string]
		index.Add(name, name)
		for _, form := range forms {
			if index.Find(form) == nil {
				t.Errorf("%q does not find %q", form, name)
			}
		}
	}
	for _, pair := range [][2]string{{"смотрит", "смотрела"}, {"льда", "льдом"}, {"людей", "человеку"}, {"went", "going"}} {
		if !Same(pair[0], pair[1]) || !Same(pair[1], pair[0]) {
			t.Errorf("%q are not the same", pair)
		}
	}
}

func TestANameIsNoFormOfAnotherWord(t *testing.T) {
	for name, written := range map[string]string{
		"пила": "пьёт", "Drew": "draw", "Стрелка": "стрелок", "Светлый": "Светлая", "стрелка": "стрелком", "сесть": "съел", "слить": "солил",
	} {
		var index Index[string]
		index.Add(name, name)
		if index.Find(written) != nil {
			t.Errorf("%q finds %q", written, name)
		}
	}
}

func TestEveryListedWordLeadsToItsDictionaryForm(t *testing.T) {
	table := irregulars()
	for word, families := range table.listed {
		if word != Fold(word) || !isFolded(word) {
			t.Errorf("%q is not folded", word)
		}
		for _, f := range families {
			head := f.forms[0]
			isExempt := f.needsPrefix || word == head || table.homographs[word] || table.homographs[head]
			if !isExempt && !slices.Contains(Forms(word), head) {
				t.Errorf("%q does not lead to %q", word, head)
			}
		}
	}
}

func FuzzALineageHasWhatFormsGives(f *testing.F) {
	for _, seed := range []string{"разобьется", "съел", "ся", "withdrew", "бойцу", "\xff"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, word string) {
		for _, form := range Forms(word) {
			if !slices.ContainsFunc(lineagesOf(word), func(l lineage) bool { return l.has(form) }) {
				t.Errorf("%q is among the forms of %q, and is not recognised", form, word)
			}
		}
	})
}
