package ruleform

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"arbiter/internal/msg"
	"arbiter/internal/rawtoml"
	"arbiter/internal/words"
)

// isPlain reports whether a move is defined by the file, and not by a mechanic.
func isPlain(move table) bool {
	return rawtoml.Get[any](move, "text", "said") != nil ||
		slices.ContainsFunc([]string{"roll", "tier", "effects", "again"}, func(key string) bool { return move[key] != nil })
}

func (g *Group) move() {
	g.text("about", Area)
	stored := rawtoml.Find(rawtoml.List(g.book.whole, "move"), rawtoml.ID(g.t))
	plain := stored == nil || isPlain(stored)
	if plain {
		g.line("roll")
		g.ticks("stats", append(g.book.stats(), Option{"*", msg.T("editor.any-stat")}))
		g.line("against")
		g.check("under")
		g.tiers()
		always := g.fold(msg.T("editor.always"))
		always.Open = g.t["effects"] != nil
		always.text("text.said", Area)
		always.effects()
	}
	more := g.fold(msg.T("editor.more"))
	more.pick("once", periods...).Name = "how-often" // every form of the desk has a field "once" of its own
	more.check("gm")
	if !plain {
		return
	}
	more.lines("add")
	more.line("opposed")
	more.line("bonus-dice")
	more.pick("modifiers", "dice")
	more.ticks("needs", append([]Option{{"target", msg.T("editor.on-target-clause")}}, g.book.ownClauses()...))
	more.ticks("clauses", g.book.clauses())
	more.each("rolls", func(row *Group, _ int) {
		row.Title, row.Open = msg.T("editor.other-roll"), true
		row.line("if")
		row.line("roll")
	})
	more.each("requires", func(row *Group, _ int) {
		row.Title, row.Open = msg.T("editor.requirement"), true
		row.line("if")
		row.text("else", Area)
	})
	g.addends()
}

// ownClauses leaves out those of the GM's bookkeeping, which every game has.
func (b *Book) ownClauses() []Option {
	return slices.DeleteFunc(b.options("clause"), func(o Option) bool {
		return isCommon("clause", o.ID) && o.ID != "weapon"
	})
}

func (b *Book) clauses() []Option {
	if rawtoml.Get[any](b.whole, "percent", "factor") != nil {
		return append(b.ownClauses(), Option{"factors", Kind{ID: "percent.factor"}.Title()})
	}
	return b.ownClauses()
}

// byMargin is the condition that the form writes for "beats the number by at least", and any other beside it.
var byMargin = regexp.MustCompile(`^margin >= ([^ ()]+)(?: and \(([^()]*)\))?$`)

func (g *Group) tiers() {
	outcomes := rawtoml.List(g.book.whole, "outcome")
	g.each("tier", func(tier *Group, i int) {
		name := tier.text("name", Line).worded("outcome")
		if name.Value == "" && len(tier.t) > 0 {
			name.Value = rawtoml.ID(tier.t)
			if shared := rawtoml.Find(outcomes, name.Value); shared != nil {
				name.Value = rawtoml.Name(shared).In(g.book.lang)
			}
		}
		tier.Title, tier.Open = msg.T("editor.tier", "n", i+1, "name", name.Value), true
		if i > 0 || tier.t["from"] != nil || tier.t["if"] != nil {
			tier.threshold()
		}
		tier.text("text", Area)
		tier.effects()
	})
	g.finish = append(g.finish, func() {
		tiers := rawtoml.List(g.t, "tier")
		for _, tier := range tiers {
			if name := rawtoml.Name(tier).In(g.book.lang); rawtoml.ID(tier) == "" && name != "" {
				rawtoml.At(tier)["id"] = tierID(name, tiers, outcomes)
			}
		}
		sortByThreshold(tiers)
	})
}

// tierID is that of the rulebook's outcome of the same name, if the move does not use it yet.
func tierID(name string, tiers, outcomes []any) string {
	for _, outcome := range outcomes {
		if slices.Contains(namesOf(outcome), words.Fold(name)) && rawtoml.Find(tiers, rawtoml.ID(outcome)) == nil {
			return rawtoml.ID(outcome)
		}
	}
	return freshID(name, tiers)
}

func (g *Group) threshold() {
	g.number("from")
	margin, formula := "", rawtoml.Get[string](g.t, "if")
	if parts := byMargin.FindStringSubmatch(formula); parts != nil {
		margin, formula = parts[1], parts[2]
	}
	join := func() {
		switch {
		case margin == "":
			g.set("if", formula)
		case formula == "":
			g.set("if", "margin >= "+margin)
		default:
			g.set("if", "margin >= "+margin+" and ("+formula+")")
		}
	}
	f := g.field("margin", Number, margin, func(typed string) {
		margin = written(numberOrText(typed))
		join()
	})
	if margin != "" && formula == "" {
		f.at = append(slices.Clone(g.at), "if")
	}
	g.field("if", Line, formula, func(typed string) {
		formula = typed
		join()
	})
}

// sortByThreshold puts a new outcome in its place, where all go by the total alone or all by the margin alone.
func sortByThreshold(tiers []any) {
	byTotal := func(tier any) (int, bool) {
		from, ok := rawtoml.Get[any](tier, "from").(int64)
		return int(from), ok && rawtoml.Get[any](tier, "if") == nil
	}
	margin := func(tier any) (int, bool) {
		n, ok := words.Number(strings.TrimPrefix(rawtoml.Get[string](tier, "if"), "margin >= "))
		return n, ok && rawtoml.Get[any](tier, "from") == nil
	}
	for _, threshold := range []func(any) (int, bool){byTotal, margin} {
		if len(tiers) < 3 || slices.ContainsFunc(tiers[1:], func(tier any) bool { _, ok := threshold(tier); return !ok }) {
			continue
		}
		slices.SortStableFunc(tiers[1:], func(a, b any) int {
			first, _ := threshold(a)
			second, _ := threshold(b)
			return cmp.Compare(first, second)
		})
	}
}

// verb is what an effect does: its key, the kind of thing that it does it to, and the key of its amount.
type verb struct{ key, kind, amount string }

var verbs = []verb{
	{"change", "value", "by"}, {"set", "value", "to"}, {"tag", "tag", "turns"}, {"untag", "tag", "by"},
	{"give", "item", "by"}, {"take", "item", "by"}, {"tick", "clock", "by"}, {"table", "table", "by"},
}

func verbOf(effect table) verb {
	for _, v := range verbs {
		if effect[v.key] != nil {
			return v
		}
	}
	return verb{amount: "by"}
}

func (g *Group) effects() {
	g.each("effects", func(effect *Group, _ int) {
		was := verbOf(effect.t)
		object := rawtoml.Get[string](effect.t, was.key)
		what := effect.field("what", Select, strings.TrimPrefix(was.key+":"+object, ":"), func(typed string) {
			amount := effect.t[was.amount]
			delete(effect.t, was.key)
			delete(effect.t, was.amount)
			if key, id, ok := strings.Cut(typed, ":"); ok {
				effect.t[key] = id
			}
			effect.set(verbOf(effect.t).amount, amount)
		})
		what.Options = []Options{{List: []Option{{Name: msg.Raw("—")}}}}
		effect.Title = msg.T("editor.field-what")
		for _, v := range verbs {
			things := g.book.options(v.kind)
			if v.kind == "tag" { // a factor is a condition too
				things = append(things, g.book.options("percent.factor")...)
			}
			if v == was {
				things = withChosen(things, object)
			}
			choices := Options{Title: word("verb-"+v.key, v.key)}
			for _, thing := range things {
				choices.List = append(choices.List, Option{v.key + ":" + thing.ID, msg.Join([]msg.Text{choices.Title, thing.Name}, ": ")})
				if v == was && thing.ID == object {
					effect.Title = msg.Join([]msg.Text{choices.List[len(choices.List)-1].Name, msg.Raw(written(effect.t[was.amount]))}, " ")
				}
			}
			if things != nil {
				what.Options = append(what.Options, choices)
			}
		}
		effect.field("amount", Line, written(effect.t[was.amount]), func(typed string) {
			effect.set(verbOf(effect.t).amount, numberOrText(typed))
		})
		effect.pick("on", "target", "scene")
		effect.line("if")
	})
}
