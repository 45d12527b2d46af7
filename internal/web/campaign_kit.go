package web

import (
	"fmt"

	"arbiter/internal/desk/kit"
	"arbiter/render"
)

type kitView struct {
	campaignHead
	Kit   kit.Posts
	Cards []kitCard
}

// kitCard is the guide or a sheet, with a button for each of its posts.
type kitCard struct {
	render.KitText
	Parts []kitPart
}

type kitPart struct {
	Number int
	Text   string
}

var kitPage = newPage[kitView]("campaign-kit", inCampaigns, campaignParts)

func showKit(v *visit) error {
	head, err := campaignOf(v, "kit")
	if err != nil {
		return err
	}
	view := kitView{campaignHead: head}
	if view.Kit, err = v.desk.Kits.For(v.ctx, head.ID, v.position("episode", 0)); err != nil {
		return err
	}
	view.Kit.Episodes = v.seenOf(view.Kit.Episodes)
	if refusal := v.may.Episode(view.Kit.Episode.ID); refusal != nil && view.Kit.Episode.ID != 0 {
		if len(view.Kit.Episodes) == 0 {
			return refusal
		}
		return v.redirect(head.path(fmt.Sprintf("/kit?episode=%d", view.Kit.Episodes[0].ID)))
	}
	for _, text := range view.Kit.Texts {
		card := kitCard{KitText: text}
		for i, post := range text.Posts {
			card.Parts = append(card.Parts, kitPart{i + 1, post})
		}
		view.Cards = append(view.Cards, card)
	}
	return kitPage.show(v, view)
}
