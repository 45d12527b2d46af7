package web

import (
	"slices"

	"arbiter/adjudicate"
	"arbiter/internal/desk/draft"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

type sceneView struct {
	episodeHead
	sheetFields
	Version formVersion
}

var scenePage = newPage[sceneView]("episode-scene", inCampaigns, campaignParts)

func showScene(v *visit) error {
	head, err := episodeOf(v, "scene")
	if err != nil {
		return err
	}
	if !head.Open() && v.refusal == nil {
		return v.redirect(head.path(""))
	}
	scene := head.State.Scene
	return scenePage.show(v, sceneView{
		head, fieldsOf(v, head.Book.SceneForm(head.State), scene, scene), v.versionOf(scene, head.path("/scene")),
	})
}

func saveScene(v *visit) error {
	head, err := episodeOf(v, "scene")
	if err != nil {
		return err
	}
	err = v.desk.Campaigns.SetScene(v.ctx, head.Overview, v.gm.Name, func(was game.Actor, form adjudicate.Form) (game.Actor, error) {
		if err := v.hasSeen(was); err != nil {
			return was, err
		}
		return readFields(v, form, was, func(name string) (string, error) { return adjudicate.ModifierKey(name), nil })
	})
	if err != nil {
		return v.refuse(err, showScene)
	}
	return v.done(head.path("/scene"), msg.T("web.saved"))
}

// passTime puts the start of a scene or a day in the draft, for the GM to approve with the rest.
func passTime(v *visit) error {
	move := v.field("move")
	if !slices.Contains([]string{"new-scene", "new-day"}, move) {
		return noPage()
	}
	head, err := episodeOf(v, "scene")
	if err != nil {
		return err
	}
	for _, known := range head.Book.Describe().Moves {
		if known.ID == move {
			move = known.Name.In(v.lang)
		}
	}
	edited, err := v.desk.Drafts.EditEpisode(v.ctx, head.ID, draft.Declare("", game.Reading{Kind: game.ActionTag, Text: move}, false))
	if err != nil {
		return v.refuse(err, showScene)
	}
	return v.redirect(draftPath(edited.ID))
}
