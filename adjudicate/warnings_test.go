package adjudicate

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestWarningsPointAtWhatHasNoEffect(t *testing.T) {
	const plainMove = "[[move]]\nid = 'dig'\nroll = '1d6'\n"
	for _, c := range []struct{ base, text, want, says string }{
		{"percent", "[[percent.factor]]\nid = 'дождь'\nvalue = -15", "3 percent.factor.дождь.id", `id = "rain"`},
		{"percent", "[[percent.factor]]\nid = 'wet'\nname.ru = 'Ливень'", "4 percent.factor.wet.name", `id = "rain"`},
		{"percent", "[[percent.factor]]\nid = 'snow'\naliases = ['туман']", "4 percent.factor.snow.aliases", "“fog”"},
		{"percent", "[[percent.factor]]\nid = 'rain'\naliases = ['ливень']", "4 percent.factor.rain.aliases", "already"},
		{"percent", "[[percent.factor]]\nid = 'rain'\nvalue = -5", "4 percent.factor.rain.value", "changes nothing"},
		{"percent", "[[percent.factor]]\nid = 'rain'\nfixed = false", "4 percent.factor.rain.fixed", "changes nothing"},
		{"percent", "[[percent.factor]]\nid = 'rain'", "2 percent.factor.rain", "changes nothing"},
		{"percent", "[[percent.skill]]\nid = 'Shooting'", "3 percent.skill.Shooting.id", `id = "Стрельба"`},
		{"percent", "[[percent.skill]]\nid = 'Ловкость'", "3 percent.skill.Ловкость.id", "agility"},
		{"percent", "[[value]]\nid = 'Сила'\nmax = 12", "3 value.Сила.id", `id = "strength"`},
		{"percent", "[[tag]]\nid = 'лед'", "3 tag.лед.id", "ice"},
		{"percent", "[options]\nroll = 'low'", "3 options.roll", "changes nothing"},
		{"percent", "[options]\nconduct-turns = 'да'", "3 options.conduct-turns", "changes nothing"},
		{"", "[[percent.factor]]\nid = 'rain'", "2 percent", "percent"},
		{"", "item = [{ name = 'меч' },\n{ name = 'сабля', aliases = ['Меч'] }]", "3 item.сабля.aliases", "меч"},
		{"", "[[clause]]\nid = 'deep'\n" + plainMove, "2 clause.deep", "No move takes"},
		{"", "[[clause]]\nid = 'deep'\n" + plainMove + "clauses = ['deep']", "2 clause.deep", "no formula"},
		{"", "[[choice]]\nid = 'price'\nprompt.en = 'Pay'", "2 choice.price", "offers"},
		{"", "[[clause]]\nid = 'цель'\nkind = 'text'\n" + plainMove + "clauses = ['цель']", "3 clause.цель.id", `id = "target"`},
		{"", "[[outcome]]\nid = 'fluke'", "2 outcome.fluke", "No move"},
		{"", "[cue.brew]\naliases = ['brew/']", "2 cue.brew", "No move"},

		{"percent", "[[percent.factor]]\nid = 'rain'\nvalue = -15\nname = { ru = 'дождь', en = 'drizzle' }", "", ""},
		{"percent", "drop = ['percent.factor.rain']\n[[percent.factor]]\nid = 'дождь'\nvalue = -15", "", ""},
		{"percent", "[options]\nroll = 'high'", "", ""},
		{"", "[[clause]]\nid = 'тип'\nkind = 'text'\n" + plainMove + "clauses = ['тип']", "", ""},
		{"", "[[clause]]\nid = 'deep'\nname.ru = 'очень глубоко'\n" + plainMove +
			"clauses = ['deep']\nadd = ['очень_глубоко?1:0']", "", ""},
		{"", plainMove + "only = ['Ivo']\nname.en = 'New day'", "", ""},
		{"", plainMove + "name.en = 'Next turn'", "", ""},
	} {
		data := fmt.Appendf(nil, "extends = %q\n%s", c.base, c.text)
		_, warnings, err := Review("ours.toml", data)
		if err != nil {
			t.Errorf("%s\ndoes not load: %v", data, err)
		}
		var got []string
		for _, w := range warnings {
			got = append(got, fmt.Sprint(w.Line, " ", strings.Join(w.Path, ".")))
			if !strings.Contains(w.Located.EN, c.says) {
				t.Errorf("%s\nsays %q, want %q", data, w.Located.EN, c.says)
			}
		}
		if strings.Join(got, "; ") != c.want {
			t.Errorf("%s\nwarns at %q, want %q", data, got, c.want)
		}
	}
}

func TestTheExampleRulebooksGetNoWarnings(t *testing.T) {
	for _, name := range []string{"percent-house.toml", "lighthouse.toml", "saltroad.toml"} {
		data, err := os.ReadFile(filepath.Join("..", "docs", "examples", name))
		if err != nil {
			t.Fatal(err)
		}
		_, warnings, err := Review(name, data)
		if err != nil {
			t.Error(err)
		}
		for _, w := range warnings {
			t.Error(w.Located.EN)
		}
	}
}

func TestAMistakeComesWithItsPath(t *testing.T) {
	_, mistakes, err := Review("ours.toml", []byte("[[move]]\nid = 'dig'\nroll = '1d6'\nstats = ['luck']"))
	if err == nil || len(mistakes) != 1 || mistakes[0].Line != 4 || strings.Join(mistakes[0].Path, ".") != "move.dig.stats" {
		t.Errorf("got %+v and %v", mistakes, err)
	}
}
