package ruleform

import (
	"slices"
	"strings"

	"arbiter/internal/msg"
	"arbiter/internal/rawtoml"
)

var periods = []string{"turn", "scene", "day"}

// options lists the entries of a kind that players can see, less the numbers of mass battles and bookkeeping.
func (b *Book) options(kind string) (options []Option) {
	for _, entry := range (Kind{ID: kind}).list(b.whole) {
		if !rawtoml.Get[bool](entry, "quiet") && (kind != "value" || !isBookkeeping(rawtoml.ID(entry))) {
			options = append(options, Option{rawtoml.ID(entry), rawtoml.Name(entry)})
		}
	}
	return options
}

// isBookkeeping reports whether a value is every game's, or stands in for another on one kind of actor, as "npc.hp" does.
func isBookkeeping(id string) bool { return isCommon("value", id) || strings.Contains(id, ".") }

// isCommon reports whether every game has the thing.
func isCommon(kind, id string) bool { return rawtoml.Find(Kind{ID: kind}.list(ground()), id) != nil }

func (b *Book) stats() []Option {
	values := rawtoml.List(b.whole, "value")
	return slices.DeleteFunc(b.options("value"), func(o Option) bool { return !rawtoml.Get[bool](rawtoml.Find(values, o.ID), "stat") })
}

// fill gives a thing's form its fields.
func (g *Group) fill(k Kind) {
	switch {
	case k.ID == "item":
		g.line("name")
		g.aliases()
	case k.ID == gameKind:
		g.text("name", Line)
		g.text("about", Area)
		g.choose("default-move", append([]Option{{Name: msg.Raw("—")}}, g.book.options("move")...))
	case !k.Single:
		g.text("name", Line)
		g.aliases()
	}
	if fill := forms[k.ID]; fill != nil {
		fill(g)
	}
	g.rest("", nil)
}

var forms = map[string]func(*Group){
	"value": (*Group).value, "percent.skill": (*Group).skill, "percent.factor": (*Group).factor, "d20.circumstance": (*Group).circumstance,
	"move": (*Group).move, "tag": (*Group).condition, "item": (*Group).item, "clause": (*Group).clause,
	"table": (*Group).rollTable, "clock": (*Group).clock,
}

func (g *Group) numbers(keys ...string) {
	for _, key := range keys {
		g.number(key)
	}
}

func (g *Group) value() {
	g.numbers("min", "max", "default", "down-at")
	g.check("stat")
}

func (g *Group) skill() {
	g.number("untrained")
	stats := g.fold(msg.T("editor.skill-stats"))
	stats.Open = true
	for _, stat := range g.book.stats() {
		stats.number("stats." + stat.ID).named(stat.Name)
	}
}

func (f *Field) named(label msg.Text) { f.Label, f.Hint = label, msg.Text{} }

func (g *Group) factor() {
	f := g.number("value")
	write := f.write
	// A figure that the GM gives is the game's own: it is no longer a default, nor asked for each time.
	f.write = func(typed string) {
		write(typed)
		g.set("fixed", true)
		g.set("asks", nil)
	}
	g.check("scene")
	g.check("sheet")
	g.fold(msg.T("editor.only-skills")).ticks("skills", g.book.options("percent.skill"))
}

func (g *Group) circumstance() {
	g.pick("about", "attacker", "target", "scene").worded("subject")
	g.numbers("melee", "ranged", "cover", "conceals")
}

func (g *Group) condition() {
	g.pick("lasts", periods...)
	g.check("blocks")
	g.check("down")
	g.check("scene")
	g.amount("dice")
}

func (g *Group) item() {
	for _, value := range withChosen(g.book.options("item-value"), sortedKeys(rawtoml.At(g.t, "values"))...) {
		g.number("values." + value.ID).named(value.Name)
	}
	g.ticks("tags", g.book.options("item-tag"))
}

func (g *Group) clause() {
	g.pick("kind", "number", "text")
	g.numbers("min", "max", "default")
	g.amount("dice")
	g.check("gm")
}

func (g *Group) clock() {
	g.number("size")
	g.text("text", Area).worded("filled")
}

func (g *Group) rollTable() {
	g.line("roll")
	g.check("gm")
	g.each("row", func(row *Group, i int) {
		row.Title, row.Open = msg.T("editor.row", "n", i+1), true
		if i > 0 || row.t["from"] != nil {
			row.number("from")
		}
		row.text("text", Area)
		row.effects()
	})
	g.finish = append(g.finish, func() { sortByThreshold(rawtoml.List(g.t, "row")) })
}

// rest gives a field to every number, name and alias under a key that has none yet, whatever mechanic it is for.
func (g *Group) rest(under string, labels []msg.Text) {
	t := g.t
	if under != "" {
		t = rawtoml.At(g.get(strings.TrimSuffix(under, ".")))
	}
	for _, key := range sortedKeys(t) {
		if g.shown[under+key] || strings.Contains(key, ".") {
			continue
		}
		labels := append(slices.Clone(labels), g.book.label(key))
		switch value := t[key].(type) {
		case int64:
			g.number(under + key).named(msg.Join(labels, " › "))
		case string:
			if g.book.wasNumber[g.prefix+under+key] {
				g.number(under + key).named(msg.Join(labels, " › "))
			}
		case table:
			g.rest(under+key+".", labels)
		case []any:
			g.restOfList(under+key, value, msg.Join(labels, " › "))
		}
	}
}

func (g *Group) restOfList(key string, list []any, label msg.Text) {
	if len(list) > 0 && rawtoml.At(list[0]) == nil && rawtoml.List(list[0]) == nil && hasNumbers(list) {
		g.field(key, Line, strings.Join(stringsOf(list), ", "), func(typed string) {
			var numbers []any
			for _, part := range trimmed(strings.Split(typed, ",")) {
				numbers = append(numbers, numberOrText(part))
			}
			g.set(key, numbers)
		}).named(label)
	}
	for i, entry := range list {
		t := rawtoml.At(entry)
		if t == nil {
			continue
		}
		row := g.within(key, i, t)
		row.Title = rawtoml.Name(t)
		if t["name"] == nil {
			row.Title = msg.Join([]msg.Text{label, g.book.label(row.at[len(row.at)-1])}, " › ")
		} else if rawtoml.At(t, "name") != nil {
			row.text("name", Line)
			row.aliases()
		}
		row.rest("", nil)
		if len(row.Fields)+len(row.Groups) == 0 {
			g.Groups = g.Groups[:len(g.Groups)-1]
		}
	}
}

// label names a mechanic's key by the thing that has it as an id, or by the catalogue.
func (b *Book) label(key string) msg.Text {
	for _, kind := range []string{"value", "outcome", "tag", "item-value"} {
		if entry := rawtoml.Find(rawtoml.List(b.whole, kind), key); entry["name"] != nil {
			return rawtoml.Name(entry)
		}
	}
	return word("field-"+key, key)
}
