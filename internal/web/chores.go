package web

import (
	"slices"
	"strings"

	"arbiter/internal/desk/moderate"
	"arbiter/internal/desk/people"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// choreRoutes adds the pages of a campaign's people and who owes a post.
func (rt *router) choreRoutes() {
	rt.filtered("GET /campaigns/{id}/people", showPeople)
	rt.filtered("GET /campaigns/{id}/characters/{sheet}", showCharacter)
	rt.private("POST /campaigns/{id}/people/away", changePeople(func(v *visit) error {
		return v.desk.People.Away(v.ctx, v.id(), v.field("player"), v.field("day"))
	}))
	rt.private("POST /campaigns/{id}/people/back", changePeople(func(v *visit) error {
		return v.desk.People.Back(v.ctx, v.id(), v.field("who"))
	}))
	rt.private("POST /campaigns/{id}/people/hand", changePeople(func(v *visit) error {
		to := v.field("to")
		if v.checked("as-written") {
			to = "«" + strings.TrimPrefix(to, "@") + "»"
		}
		return v.desk.People.Hand(v.ctx, v.id(), v.field("character"), to, v.field("until"))
	}))
	rt.private("POST /campaigns/{id}/people/take-back", changePeople(func(v *visit) error {
		return v.desk.People.TakeBack(v.ctx, v.id(), v.field("sheet"))
	}))
}

type peopleView struct {
	campaignHead
	Owed people.Owed
	// People is nil for a GM who plays in the campaign, and so may not change it.
	People *people.Overview
	// Played are the actors that have a player, and Others the rest.
	Played, Others []game.Actor
	ZoneName       string
	// DoubtsName is set if a handover was refused because nobody has seen its player.
	DoubtsName bool
}

// AwayText says until when a player is away.
func (p peopleView) AwayText(a storage.Absence) msg.Text {
	return moderate.AwayText(a, a.Until.Location())
}

// Part numbers the posts of the list.
func (peopleView) Part(i int) int { return i + 1 }

var peoplePage = newPage[peopleView]("campaign-people", inCampaigns, campaignParts)

func showPeople(v *visit) error {
	head, err := campaignOf(v, "people")
	if err != nil {
		return err
	}
	view := peopleView{campaignHead: head, DoubtsName: msg.Is(v.refusal, "people.stranger") || msg.Is(v.refusal, "people.misspelt")}
	if view.Owed, err = v.desk.People.Owed(v.ctx, head.ID, v.seesEpisode); err != nil {
		return err
	}
	view.ZoneName = msg.ZoneName(view.Owed.Now)
	actors := slices.Clone(head.Sheets.WithLoans(view.Owed.Now).Actors)
	if v.may.WholeCampaign(head.ID) == nil {
		overview, err := v.desk.People.Overview(v.ctx, head.ID)
		if err != nil {
			return err
		}
		view.People = &overview
	} else {
		actors = slices.DeleteFunc(actors, func(a game.Actor) bool { return a.Has(game.Hidden) })
	}
	for _, actor := range actors {
		if len(actor.Players) > 0 {
			view.Played = append(view.Played, actor)
		} else {
			view.Others = append(view.Others, actor)
		}
	}
	return peoplePage.show(v, view)
}

func changePeople(change handler) handler {
	return func(v *visit) error {
		if err := change(v); err != nil {
			return v.refuse(err, showPeople)
		}
		return v.done("/campaigns/"+v.r.PathValue("id")+"/people", msg.T("web.saved"))
	}
}
