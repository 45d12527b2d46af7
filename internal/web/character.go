package web

import (
	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/moderate"
	"arbiter/internal/desk/people"
	"arbiter/internal/desk/roster"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

type characterView struct {
	people.Character
	Game campaignHead
	// Form is the path of its sheet, for a GM who may open that.
	Form     string
	Absences []msg.Text
}

// Tell words a change, even one that no reply showed.
func (characterView) Tell(e game.Effect) msg.Text { return draft.EffectText(e) }

var characterPage = newPage[characterView]("character", inCampaigns)

func showCharacter(v *visit) error {
	head, err := campaignOf(v, "people")
	if err != nil {
		return err
	}
	view := characterView{Game: head}
	isWhole := v.may.WholeCampaign(head.ID) == nil
	if view.Character, err = v.desk.People.Character(v.ctx, head.ID, v.r.PathValue("sheet"), v.seesEpisode, isWhole); err != nil {
		return err
	}
	if isWhole {
		view.Form = sheetPath(head.path("/cast"), roster.Actor, view.Name)
	}
	for _, absence := range view.Away {
		view.Absences = append(view.Absences, moderate.AwayText(absence, view.Now.Location()))
	}
	return characterPage.show(v, view)
}
