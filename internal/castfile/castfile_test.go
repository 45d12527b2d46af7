package castfile

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/testkit/needs"
)

const loose = `
[[actor]]
name = ' Корпус  "Гром" '
kind = "Unit"
player = ["anna", "boris"]
side = "Север"
sector = "C-7"
values = { strength = 60, Боевой дух = -1 }

[[actor]]
name = "Кайс"
player = "vera"
aliases = "Kais"
gender = "Муж."
epithets = "воин  огня"
items = ["нож", "нож"]

[[actor]]
name = "Часовой"

[[item]]
name = "нож"
tags = ["melee"]
[item.values]
harm = 2

[[place]]
name = "мост"
sector = "D-5"
`

func TestParse(t *testing.T) {
	want := game.Cast{
		Actors: []game.Actor{
			{
				Name: `Корпус "Гром"`, Kind: game.Unit, Players: []string{"anna", "boris"}, Side: "Север", Sector: "C-7",
				Values: map[string]int{"strength": 60, "Боевой дух": -1},
			},
			{
				Name: "Кайс", Kind: game.Character, Players: []string{"vera"}, Aliases: []string{"Kais"}, Items: []string{"нож", "нож"},
				Gender: game.Male, Epithets: []string{"воин огня"},
			},
			{Name: "Часовой", Kind: game.NPC},
		},
		Items:  []game.Item{{Name: "нож", Tags: []string{"melee"}, Values: map[string]int{"harm": 2}}},
		Places: []game.Place{{Name: "мост", Sector: "D-5"}},
	}
	got, err := Parse("cast.toml", []byte(loose))
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Fatal(err, diff)
	}
}

func TestAPlaceCoversManySectors(t *testing.T) {
	for _, written := range []string{"sectors = ['D-1', 'D-2']", "sector = 'D-1'\nsectors = 'D-2'"} {
		cast, err := Parse("cast.toml", []byte("[[place]]\nname = 'река'\n"+written))
		if diff := cmp.Diff([]game.Place{{Name: "река", Sector: "D-1", Sectors: []string{"D-2"}}}, cast.Places); err != nil || diff != "" {
			t.Fatal(err, diff)
		}
		roundTrip(t, cast)
	}
}

func TestGenderIsReadInEitherLanguage(t *testing.T) {
	for written, want := range map[string]game.Gender{
		"M": game.Male, "м": game.Male, "Мужской": game.Male, "F": game.Female, "жен.": game.Female, "she/her": game.Female, " ": "",
	} {
		cast, err := Parse("cast.toml", []byte("[[actor]]\nname = 'a'\ngender = '"+written+"'"))
		if err != nil || cast.Actors[0].Gender != want {
			t.Errorf("%q: got %+v, %v", written, cast, err)
		}
	}
}

func TestFaultsAreRefusedByLine(t *testing.T) {
	for _, c := range []struct{ text, key, says string }{
		{"[[actor]]\nname = 'Пётр'\n[[actor]]\nname = 'петp'", "castfile.same-name", "line 4: The name “петp” is already taken on line 2"},
		{"\n[[item]]\ntags = []", "castfile.no-name", "line 2"},
		{"[[actor]]\nname = 'a'\nkind = 'charcter'", "castfile.misspelt-kind", "“character”"},
		{"[[actor]]\nname = 'a'\nkind = 'дракон'", "castfile.unknown-kind", "line 3"},
		{"[[actor]]\nname = 'a'\ngender = 'mael'", "castfile.unknown-gender", "line 3"},
		{"[[actor]]\nname = 'a'\nepithets = [7]", "file.want-text", "line 3"},
		{"[[actor]]\nname = 'a'\nplayer = 7", "file.want-text", "line 3"},
		{"[[actor]]\nname = 'a'\nplayers = ['b']", "file.misspelt-key", "“player”"},
		{"[[actors]]\nname = 'a'", "file.misspelt-key", "“actor”"},
		{"[[actor]]\nname = 'a'\nvalues = { hp = 1, HP = 2 }", "castfile.same-value", "line 3"},
		{"[[actor]]\nname = 'a'\nvalues = { '' = 1 }", "castfile.unnamed-value", "line 3"},
		{"[[actor]]\nname = 'a'\nvalues = { hp = 1.5 }", "file.want-whole", "line 3"},
		{"[[actor]]\nname = 'a'\nvalues = { hp = 9999999999 }", "castfile.huge-value", "line 3"},
	} {
		if _, err := Parse("cast.toml", []byte(c.text)); !msg.Is(err, c.key) || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%q: got %v, want %s saying %q", c.text, err, c.key, c.says)
		}
	}
}

func roundTrip(t *testing.T, cast game.Cast) {
	t.Helper()
	again, err := Parse("formatted", Format(cast))
	if diff := cmp.Diff(cast, again); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
	}
}

func TestTheCasesCastsRoundTrip(t *testing.T) {
	for _, path := range needs.Cases(t, "*.cast.toml") {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		cast, err := Parse(path, data)
		if err != nil || len(cast.Actors) != strings.Count(string(data), "[[actor]]") {
			t.Errorf("%s: %d actors, %v", path, len(cast.Actors), err)
		}
		roundTrip(t, cast)
	}
}

func FuzzRoundTrip(f *testing.F) {
	f.Add(loose)
	f.Add("[[place]]\nname = \"a\\\\b\\u0007и\\u0306\"")
	f.Fuzz(func(t *testing.T, text string) {
		if cast, err := Parse("cast.toml", []byte(text)); err == nil {
			roundTrip(t, cast)
		}
	})
}

func TestIDsAndSecretsRoundTrip(t *testing.T) {
	const sheet = "[[actor]]\nname = 'Nora'\nid = 'a1'\ntags = ['cursed']\nitems = ['vial', 'vial']\nvalues = { hp = 4, doom = 2 }\n"
	cast, err := Parse("cast.toml", []byte(sheet+"secrets = [{ tag = 'cursed' }, { item = 'vial', by = 1 }, { value = 'hp', by = -2 }, { value = 'doom' }]"))
	if err != nil {
		t.Fatal(err)
	}
	want := game.Actor{ID: "a1", Name: "Nora", Kind: game.NPC, Items: []string{"vial"}, Values: map[string]int{"hp": 6}}
	if diff := cmp.Diff(want, cast.Actors[0].Public(), cmpopts.EquateEmpty()); diff != "" {
		t.Error(diff)
	}
	roundTrip(t, cast)
	if _, err := Parse("cast.toml", []byte(sheet+"secrets = [{ tag = 'blessed' }]")); err == nil || !strings.Contains(err.Error(), "blessed") {
		t.Errorf("a secret that the sheet lacks: %v", err)
	}
}
