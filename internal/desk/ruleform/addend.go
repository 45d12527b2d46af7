package ruleform

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"arbiter/internal/msg"
	"arbiter/internal/rawtoml"
)

// whileHolds is the formula that the form writes for "so much while this holds".
var whileHolds = regexp.MustCompile(`^(\S+) \? (\S+) : 0$`)

// addends offers a number for each circumstance and condition, so that the usual bonus needs no formula.
// The group that has the move's formulas and clauses must come before this one, which adds to them.
func (g *Group) addends() {
	before, labels := stringsOf(g.t["add"]), map[string]any{}
	for i, formula := range before {
		labels[sourceOf(formula)] = g.get(labelKey(i))
	}
	bonuses := g.fold(msg.T("editor.bonuses"))
	offer := func(source string, entry table, clause string) {
		value := ""
		if i := indexOfSource(before, source); i >= 0 && before[i] != source {
			value = whileHolds.FindStringSubmatch(before[i])[2]
		}
		bonuses.field("bonus:"+source, Number, value, func(typed string) {
			g.setAddend(source, written(numberOrText(typed)))
			if labels[source] == nil {
				labels[source] = rawtoml.Clone(entry["name"])
			}
			if typed != "" && clause != "" && !slices.Contains(rawtoml.List(g.t, "clauses"), any(clause)) {
				g.t["clauses"] = append(rawtoml.List(g.t, "clauses"), clause)
			}
		}).named(rawtoml.Name(entry))
		if value != "" {
			bonuses.Fields[len(bonuses.Fields)-1].at = append(slices.Clone(g.at), "add", strconv.Itoa(indexOfSource(before, source)+1))
		}
	}
	for _, o := range g.book.ownClauses() {
		if clause := rawtoml.Find(rawtoml.List(g.book.whole, "clause"), o.ID); clause["kind"] == nil || clause["kind"] == "flag" {
			offer(strings.ReplaceAll(o.ID, "-", "_"), clause, o.ID)
		}
	}
	for _, o := range g.book.options("tag") {
		offer("has('"+o.ID+"')", rawtoml.Find(rawtoml.List(g.book.whole, "tag"), o.ID), "")
	}
	if bonuses.Fields == nil {
		g.Groups = g.Groups[:len(g.Groups)-1]
	}
	g.finish = append(g.finish, func() { g.relabel(before, labels) })
}

// sourceOf is what a formula depends on, if the form wrote it, and otherwise the whole of it.
func sourceOf(formula string) string {
	if parts := whileHolds.FindStringSubmatch(formula); parts != nil {
		return parts[1]
	}
	return formula
}

func indexOfSource(formulas []string, source string) int {
	return slices.IndexFunc(formulas, func(formula string) bool { return sourceOf(formula) == source })
}

func labelKey(i int) string { return "text.add-" + strconv.Itoa(i+1) }

func (g *Group) setAddend(source, amount string) {
	formulas := stringsOf(g.t["add"])
	switch i, formula := indexOfSource(formulas, source), source+" ? "+amount+" : 0"; {
	case i >= 0 && amount == "":
		formulas = slices.Delete(formulas, i, i+1)
	case i >= 0:
		formulas[i] = formula
	case amount != "":
		formulas = append(formulas, formula)
	}
	g.set("add", listOf(formulas))
}

// relabel keeps each label with its formula, since the file holds labels by position. A formula that is reworded in place keeps its label.
func (g *Group) relabel(before []string, labels map[string]any) {
	now := stringsOf(g.t["add"])
	if slices.Equal(before, now) {
		return
	}
	for i := range before {
		g.set(labelKey(i), nil)
	}
	for i, formula := range now {
		label, known := labels[sourceOf(formula)]
		if !known && len(now) == len(before) {
			label = labels[sourceOf(before[i])]
		}
		g.set(labelKey(i), label)
	}
}
