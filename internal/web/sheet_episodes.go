package web

import (
	"strconv"

	"arbiter/adjudicate"
	"arbiter/internal/desk/campaign"
	"arbiter/internal/game"
)

// appearance is how an open episode differs from a sheet, and so what saving the sheet may overwrite there.
type appearance struct {
	Episode int64
	Title   string
	Figures []episodeFigure
}

type episodeFigure struct {
	game.Named
	Now int
	// OnSheet is what the field holds until the GM changes it.
	OnSheet string
}

func appearancesOf(book *adjudicate.Rulebook, sheet game.Actor, all []campaign.Appearance) (views []appearance) {
	prepared := book.Prepare(game.Cast{Actors: []game.Actor{sheet}}).Actors[0]
	for _, one := range all {
		view := appearance{Episode: one.Episode.ID, Title: one.Episode.Name()}
		for _, value := range book.ActorForm(one.Actor).Values {
			if now := one.Values[value.ID]; now != prepared.Values[value.ID] {
				view.Figures = append(view.Figures, episodeFigure{value.Named, now, strconv.Itoa(prepared.Values[value.ID])})
			}
		}
		views = append(views, view)
	}
	return views
}
