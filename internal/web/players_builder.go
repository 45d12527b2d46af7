package web

import (
	"fmt"
	"slices"
	"strings"

	"arbiter/adjudicate"
	"arbiter/internal/desk/players"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// builderView is a form that writes an action's tag. It is all in the address, and stores nothing.
type builderView struct {
	tableHead
	Actor game.Actor
	Moves []adjudicate.Move
	Move  adjudicate.Move
	// Described is set for a move that opens with the player's own words.
	Described    bool
	Words, Extra string
	Stats        []builderField
	// Main are the clauses that most actions have, and Rare and Flags the rest.
	Main, Rare, Flags []builderField
	Unfolded          bool

	Tag     string
	Checked []players.Checked
}

type builderField struct {
	// Field names it in the form, and Typed is what it holds.
	Field, Label, Typed string
	// Choices are all that it may hold, and Hints some of it.
	Choices, Hints []string
}

var builderPage = playersPage[builderView]("builder")

func showBuilder(v *visit) error {
	head, err := tableOf(v, "")
	if err != nil {
		return err
	}
	view := builderView{tableHead: head, Words: v.field("words"), Extra: v.field("extra")}
	if len(head.Played) > 0 {
		view.Actor = head.Played[max(0, slices.IndexFunc(head.Played, func(a game.Actor) bool { return a.Name == v.text("actor") }))]
		view.Moves = slices.DeleteFunc(head.moves(), func(m adjudicate.Move) bool { return !head.Book.Allows(m.ID, view.Actor) })
	}
	if len(view.Moves) == 0 {
		return builderPage.show(v, view)
	}
	view.Move = view.Moves[max(0, slices.IndexFunc(view.Moves, func(m adjudicate.Move) bool { return m.ID == v.field("move") }))]
	view.Described = view.Move.ID == head.Book.Describe().DefaultMove
	clauses := slices.Concat(view.opening(v), view.stats(v), view.clauses(v), []string{view.Extra})
	name := head.TagName(game.ActionTag)
	view.Tag = fmt.Sprintf("[%s=%s]%s[/%[1]s]", name, view.Actor.Name,
		strings.Join(slices.DeleteFunc(clauses, func(c string) bool { return c == "" }), "; "))
	if v.r.Form.Has("move") {
		view.Checked, v.refusal = head.Check(view.Actor.Players[0], view.Tag)
	}
	return builderPage.show(v, view)
}

func (view *builderView) opening(v *visit) []string {
	if view.Described && view.Words != "" {
		return []string{strings.ReplaceAll(view.Words, ";", ",")}
	}
	return []string{view.Move.Name.In(v.lang)}
}

// stats are named bare, with a multiplier in a move that the player describes. A move with one stat needs none named.
func (view *builderView) stats(v *visit) (clauses []string) {
	if len(view.Move.Stats) < 2 {
		return nil
	}
	if !view.Described {
		field := builderField{Field: "stat", Label: msg.T("players.stat").In(v.lang), Choices: namesIn(view.Move.Stats, v.lang)}
		view.Main = append(view.Main, field.filled(v))
		return []string{field.filled(v).Typed}
	}
	for _, stat := range view.Move.Stats {
		field := builderField{Field: "stat:" + stat.ID, Label: stat.Name.In(v.lang), Choices: []string{"×1", "×2", "×3"}}.filled(v)
		view.Stats = append(view.Stats, field)
		if field.Typed != "" {
			clauses = append(clauses, field.Label+" "+field.Typed)
		}
	}
	return clauses
}

func (view *builderView) clauses(v *visit) (clauses []string) {
	for _, clause := range view.Move.Clauses {
		field := view.fieldFor(clause, v.lang).filled(v)
		switch {
		case clause.ID == "choose" && len(view.Move.Options) == 0:
			continue
		case clause.Kind == "flag":
			view.Flags = append(view.Flags, field)
		case clause.Required || slices.Contains([]string{"target", "weapon", "skill", "intent", "choose"}, clause.ID):
			view.Main = append(view.Main, field)
		default:
			view.Rare = append(view.Rare, field)
		}
		if field.Typed == "" {
			continue
		}
		view.Unfolded = view.Unfolded || !slices.ContainsFunc(view.Main, func(f builderField) bool { return f.Field == field.Field })
		if clause.Kind == "flag" {
			clauses = append(clauses, field.Label)
		} else {
			clauses = append(clauses, field.Label+": "+field.Typed)
		}
	}
	return clauses
}

func (view *builderView) fieldFor(clause adjudicate.Clause, lang msg.Lang) builderField {
	field := builderField{Field: "clause:" + clause.ID, Label: clause.Name.In(lang), Choices: namesIn(clause.Options, lang)}
	var actors []string
	for _, actor := range view.State.Actors {
		actors = append(actors, actor.Name)
	}
	switch {
	case clause.Kind == "actor":
		field.Choices = actors
	case clause.Kind == "actors", clause.Kind == "anything":
		field.Hints = actors
	case strings.Contains(clause.Kind, "item"), clause.ID == "weapon":
		field.Hints = slices.Compact(slices.Sorted(slices.Values(view.Actor.Items)))
	case clause.ID == "choose":
		field.Hints = namesIn(view.Move.Options, lang)
	case clause.ID == "skill":
		for _, value := range view.Book.ActorForm(view.Actor).Values {
			if _, has := view.Actor.Values[value.ID]; has && !value.Stat {
				field.Hints = append(field.Hints, value.Name.In(lang))
			}
		}
	}
	return field
}

// filled drops a choice that was made for another move.
func (f builderField) filled(v *visit) builderField {
	if typed := v.field(f.Field); f.Choices == nil || slices.Contains(f.Choices, typed) {
		f.Typed = typed
	}
	return f
}

func namesIn(named []game.Named, lang msg.Lang) (names []string) {
	for _, n := range named {
		names = append(names, n.Name.In(lang))
	}
	return names
}
