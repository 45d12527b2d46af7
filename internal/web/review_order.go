package web

import (
	"slices"
	"strings"

	"arbiter/internal/desk/draft"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// orderField marks a form of the order's card, and is that card's anchor.
const orderField = "order"

// orderView is the order in which a round is ruled, with the means to change it.
type orderView struct {
	target
	Rows []orderRow
	// Reordered is set if that is not the order of the posts, and Arranged if the GM has moved something.
	Reordered, Arranged bool
	Initiative          []string
	// HasInitiative holds even if nobody is left to list. Values are those that it can go by.
	HasInitiative bool
	Values        []msg.Text
}

type orderRow struct {
	target
	game.Ruling
	First, Last bool
}

func (r reviewer) order() orderView {
	rulings := draft.InOrder(r.Draft)
	view := orderView{
		target: r.at, Arranged: r.Work.Order != nil, Initiative: r.Reply.Verdict.Initiative, HasInitiative: r.after.HasInitiative(),
	}
	var posted []string
	for _, step := range r.Steps {
		for _, action := range step.Actions {
			if action.Ruling != nil {
				posted = append(posted, action.Source)
			}
		}
	}
	for i, ruling := range rulings {
		view.Rows = append(view.Rows, orderRow{r.at.on(ruling.Source), ruling, i == 0, i == len(rulings)-1})
		view.Reordered = view.Reordered || i < len(posted) && posted[i] != ruling.Source
	}
	for _, value := range r.rules.Values {
		onSheet := func(a game.Actor) bool { _, has := a.Values[value.ID]; return has }
		if slices.ContainsFunc(r.after.Actors, onSheet) {
			view.Values = append(view.Values, value.Name)
		}
	}
	return view
}

func readInitiative(v *visit) (draft.Edit, error) {
	rule := strings.Join(msg.NonEmpty(v.field("die"), v.field("value")), " + ")
	if v.checked("stop") {
		return draft.SetInitiative(""), nil
	} else if rule == "" {
		return nil, msg.Err("turn.need-rule")
	}
	return draft.SetInitiative(rule), nil
}
