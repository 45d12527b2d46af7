package web

import (
	"html/template"

	"arbiter/adjudicate"
	"arbiter/internal/game"
	"arbiter/render"
)

type fieldView struct {
	episodeHead
	Units []game.UnitResult
	Map   template.HTML
	// AsPlayers is set for the map that everyone may see.
	AsPlayers bool
	Sides     []string
	Forecast  game.Forecast
}

var fieldPage = newPage[fieldView]("episode-battle", inCampaigns, campaignParts)

func showField(v *visit) error {
	head, err := episodeOf(v, "battle")
	if err != nil {
		return err
	}
	view, field := fieldView{episodeHead: head, AsPlayers: v.checked("public")}, head.Book.Field(head.State)
	view.Sides = field.Sides()
	if view.AsPlayers {
		field = field.SeenBy(game.Everyone)
	}
	view.Units, view.Map = field.Units, template.HTML(render.Map(field, v.lang))
	if head.Draft.ID != 0 && !view.AsPlayers {
		review, err := v.desk.Drafts.Review(v.ctx, head.Draft.ID)
		if err == nil && review.Reply.Verdict.Battle != nil {
			view.Forecast, err = review.Forecast(adjudicate.UsualRuns)
		}
		if err != nil {
			return err
		}
	}
	return fieldPage.show(v, view)
}
