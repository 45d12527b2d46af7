package ruleform

import (
	"math/rand/v2"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"arbiter/adjudicate"
	"arbiter/internal/msg"
	"arbiter/internal/rawtoml"
	"arbiter/storage"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func fieldsOf(g *Group) []*Field {
	fields := append([]*Field{}, g.Fields...)
	for _, inner := range g.Groups {
		fields = append(fields, fieldsOf(inner)...)
	}
	return fields
}

// send fills in some fields, given as pairs of a name and a value, and leaves the rest as shown.
func send(t *testing.T, f *Form, typed ...string) {
	t.Helper()
	sent := url.Values{}
	for _, field := range fieldsOf(f.Group) {
		if sent.Has(field.Name) {
			t.Errorf("%s %s has two fields named %s", f.Kind.ID, f.ID, field.Name)
		}
		sent.Set(field.Name, field.Value)
	}
	for i := 0; i < len(typed); i += 2 {
		if !sent.Has(typed[i]) {
			t.Fatalf("%s %s has no field %s", f.Kind.ID, f.ID, typed[i])
		}
		sent.Set(typed[i], typed[i+1])
	}
	if err := f.Read(must(f.Unsaved()), sent); err != nil {
		t.Fatal(err)
	}
}

func everyBook() (all []storage.Rules) {
	for _, name := range adjudicate.Names() {
		all = append(all, storage.Rules{Name: name})
	}
	for _, name := range []string{"lighthouse.toml", "saltroad.toml", "percent-house.toml"} {
		all = append(all, storage.Rules{Name: name, Text: string(must(os.ReadFile("../../../docs/examples/" + name)))})
	}
	return all
}

func formsOf(b *Book) (forms []*Form) {
	for _, shelf := range b.Search("") {
		for _, thing := range shelf.Things {
			forms = append(forms, must(b.Form(shelf.ID, thing.ID)))
		}
	}
	return forms
}

func TestAFormSentAsShownChangesNothing(t *testing.T) {
	for _, rules := range everyBook() {
		for _, f := range formsOf(must(Open(rules, msg.RU))) {
			send(t, f)
			if diff := cmp.Diff(f.Stored, any(f.t)); diff != "" || f.Faulty() {
				t.Errorf("%s, %s %s: faulty %v\n%s", rules.Name, f.Kind.ID, f.ID, f.Faulty(), diff)
			}
		}
	}
}

func TestTheFileSaysWhatTheFormDidAndNothingElseChanges(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, rules := range everyBook() {
		for range 6 {
			b := must(Open(rules, msg.RU))
			forms := formsOf(b)
			f := forms[r.IntN(len(forms))]
			var typed []string
			for _, field := range fieldsOf(f.Group) {
				switch {
				case r.IntN(2) == 0:
				case field.Control == Number && field.Value != "":
					typed = append(typed, field.Name, "−3")
				case field.Name == "aliases":
					typed = append(typed, field.Name, []string{"", "иначе", field.Value + "\nиначе"}[r.IntN(3)])
				case strings.HasSuffix(field.Name, "remove") && r.IntN(3) == 0:
					typed = append(typed, field.Name, "on")
				}
			}
			send(t, f, typed...)
			rules.Text = must(b.with(f.Kind, f.ID, f.t))
			after := must(Open(rules, msg.RU))
			for _, other := range forms {
				if diff := cmp.Diff(other.t, after.thing(other.Kind, other.ID)); diff != "" {
					t.Fatalf("%s: after %s %s got %q, %s %s differs:\n%s",
						rules.Name, f.Kind.ID, f.ID, typed, other.Kind.ID, other.ID, diff)
				}
			}
		}
	}
}

func TestABuiltInGameGetsOnlyWhatDiffers(t *testing.T) {
	rules := storage.Rules{Name: "percent"}
	edit := func(kind, id string, typed ...string) {
		t.Helper()
		f := must(must(Open(rules, msg.RU)).Form(kind, id))
		check := f.Remove
		if send(t, f, typed...); typed != nil {
			check = f.Check
		}
		rules = storage.Rules{Name: "ours.toml", Text: must(check()).Text}
	}
	edit("percent.factor", "rain", "value", "−15")
	edit("percent.factor", "fog", "aliases", "мгла")
	edit("percent.factor", "snow")
	edit("percent.skill", "", "name", "Вышивание крестом", "stats.agility", "2")
	edit("item", "", "name", "Аркан", "values.bonus", "5")
	edit("item", "Аркан", "name", "Лассо")
	want := `extends = "percent"
drop = ["percent.factor.fog.aliases", "percent.factor.snow"]

[[percent.factor]]
id = "rain"
fixed = true
value = -15

[[percent.factor]]
id = "fog"
aliases = ["мгла"]

[[percent.skill]]
id = "Вышивание крестом"
name = { ru = "Вышивание крестом" }
stats = { agility = 2 }

[[item]]
name = "Лассо"
values = { bonus = 5 }
`
	if diff := cmp.Diff(want, rules.Text); diff != "" {
		t.Error(diff)
	}
}

func TestAMistakeIsShownAtItsFieldWithWhatWasTyped(t *testing.T) {
	for _, c := range []struct{ kind, id, field, typed string }{
		{"percent.factor", "rain", "value", "много"},
		{"percent.factor", "rain", "aliases", "ливень, туман"},
		{"percent.factor", "", "name", "Дождь"},
		{"percent.factor", "", "name", "Сила"},
		{"percent", "", "most-stats", "три"},
		{"value", "luck", "name", ""},
		{"move", "", "name", "Конец хода"},
		{"move", "", "roll", "2d"},
		{"move", "", "against", "12"},
		{"move", "", "tier.1.if", "Силла > 3"},
		{"move", "", "tier.1.margin", "чуть"},
		{"move", "", "tier.1.from", ""},
	} {
		f := must(must(Open(storage.Rules{Name: "percent"}, msg.RU)).Form(c.kind, c.id))
		typed := []string{c.field, c.typed}
		if c.kind == "move" {
			typed = append([]string{"name", "Рывок"}, typed...)
		}
		if c.field == "tier.1.margin" {
			typed = append(typed, "against", "8")
		}
		send(t, f, typed...)
		if _, err := f.Check(); !msg.Is(err, "editor.mistakes") {
			t.Errorf("%v: got %v", c, err)
		}
		for _, field := range fieldsOf(f.Group) {
			if own := field.Name == c.field; own != (field.Mistakes != nil) || own && field.Value != c.typed {
				t.Errorf("%v: %s holds %q with mistakes %v; on top: %v", c, field.Name, field.Value, field.Mistakes, f.Mistakes)
			}
		}
	}
}

func TestANewOutcomeFindsItsPlace(t *testing.T) {
	f := must(must(Open(storage.Rules{Name: "percent"}, msg.RU)).Form("move", ""))
	send(t, f, "name", "Рывок", "tier.1.from", "10", "tier.2.name", "с трудом", "tier.2.from", "7",
		"tier.2.effects.0.what", "set:luck", "tier.2.effects.0.amount", "1")
	must(f.Check())
	effects := []any{table{"set": "luck", "to": int64(1)}}
	want := table{"id": "с-трудом", "name": table{"ru": "с трудом"}, "from": int64(7), "effects": effects}
	if diff := cmp.Diff(any(want), rawtoml.List(f.t, "tier")[1]); diff != "" {
		t.Error(diff)
	}
}

func TestABonusKeepsItsLabelWhenAnotherGoes(t *testing.T) {
	f := must(must(Open(storage.Rules{Name: "ours.toml", Text: `
clause = [{ id = "from-above", name.ru = "сверху" }]
tag = [{ id = "усталость", name.ru = "Усталость" }]
move = [{ id = "jump", roll = "2d6", add = ["1"], text.add-1.ru = "разбег" }]
`}, msg.RU)).Form("move", "jump"))
	send(t, f, "bonus:from_above", "+2", "bonus:has('усталость')", "−1")
	must(f.Check())
	send(t, f, "bonus:from_above", "")
	want := table{
		"id": "jump", "roll": "2d6", "add": []any{"1", "has('усталость') ? -1 : 0"}, "clauses": []any{"from-above"},
		"text": table{"add-1": table{"ru": "разбег"}, "add-2": table{"ru": "Усталость"}},
	}
	if diff := cmp.Diff(want, f.t); diff != "" {
		t.Error(diff)
	}
}

func TestAClockATableAndAConditionCanBeAdded(t *testing.T) {
	rules := storage.Rules{Name: "ours.toml", Text: `move = [{ id = "jump", roll = "2d6" }]`}
	add := func(kind string, rounds ...[]string) {
		t.Helper()
		f := must(must(Open(rules, msg.RU)).Form(kind, ""))
		for _, typed := range rounds {
			send(t, f, typed...)
		}
		rules.Text = must(f.Check()).Text
	}
	add("clock", []string{"name", "Тревога", "size", "4"})
	add("tag", []string{"name", "Кураж", "dice", "1d4"})
	add("table", []string{"name", "Беда", "row.0.text", "Тихо."},
		[]string{"row.1.from", "5", "row.1.text", "Шум.", "row.1.effects.0.what", "tick:тревога", "row.1.effects.0.amount", "2"})
	for _, want := range []string{"size = 4", `dice = "1d4"`, `{ effects = [{ by = 2, tick = "тревога" }], from = 5,`} {
		if !strings.Contains(rules.Text, want) {
			t.Errorf("no %s in:\n%s", want, rules.Text)
		}
	}
}
