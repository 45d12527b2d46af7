package web

import (
	"fmt"

	"arbiter/internal/desk/access"
	"arbiter/internal/desk/campaign"
	"arbiter/internal/desk/roster"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// sheetsEpisode is the route's episode unveiled, since a form must rest on the whole sheet.
// So a GM who plays elsewhere in the campaign gets no form for a sheet with secrets.
func sheetsEpisode(v *visit) (episodeHead, error) {
	overview, err := v.desk.Episodes.Overview(v.ctx, v.id())
	if err == nil && access.HasSecrets(overview.Game.Sheets, roster.Actor.Find(overview.State.Cast, v.text("was"))) {
		err = v.may.WholeCampaign(overview.Game.ID)
	}
	return episodeHead{Overview: overview, Tab: "cast"}, err
}

func showEpisodeSheet(v *visit) error {
	head, err := sheetsEpisode(v)
	if err != nil {
		return err
	}
	stored, shown, err := sheetAsked(v, head.Book, head.State.Cast, roster.Actor)
	if err != nil {
		return err
	}
	if v.may.WholeCampaign(head.Game.ID) != nil && head.Game.Sheets.ActorByID(stored.ID) != nil {
		shown.Notes = ""
	}
	form := newSheetForm(v, head.Book, head.path("/cast"), roster.Actor, stored, shown)
	form.Within, form.Sheets, form.Closed = head.Name(), fmt.Sprintf("/campaigns/%d/cast", head.Game.ID), !head.Open()
	common, _ := game.CutNumber(stored.Name)
	form.Keepable = stored.Name != "" && stored.Kind != game.Character && roster.Template.Find(head.Game.Sheets, common).Name == ""
	if form.History, err = historyOf(v, roster.Actor, head.Game.ID, head.ID, stored); err != nil {
		return err
	}
	return sheetPage.show(v, form)
}

func saveEpisodeSheet(v *visit) error {
	head, err := sheetsEpisode(v)
	if err != nil {
		return err
	}
	was := v.text("was")
	if v.checked("keep") {
		if err := v.may.WholeCampaign(head.Game.ID); err != nil {
			return v.refuse(err, showEpisodeSheet)
		}
		if _, err := v.desk.Campaigns.Edit(v.ctx, head.Game.ID, campaign.KeepAsTemplate(head.ID, was)); err != nil {
			return v.refuse(err, showEpisodeSheet)
		}
		return v.done(head.path("/cast"), msg.T("npcs.kept"))
	}
	if v.checked("remove") {
		err = v.desk.Campaigns.RemoveActor(v.ctx, head.ID, v.gm.Name, was, func(cast game.Cast) error {
			_, err := seenSheet(v, head.Book, cast, roster.Actor)
			return err
		})
	} else {
		err = v.desk.Campaigns.PutActor(v.ctx, head.ID, v.gm.Name, was, typedSheet(v, head.Book, roster.Actor))
	}
	if err != nil {
		return v.refuse(err, showEpisodeSheet)
	}
	return v.done(head.path("/cast"), msg.T("web.saved"))
}

func bringBack(v *visit) error {
	if err := v.desk.Drafts.BringBack(v.ctx, v.id(), v.gm.Name, v.field("sheet")); err != nil {
		return v.refuse(err, showEpisodeCast)
	}
	return v.done(fmt.Sprintf("/episodes/%d/cast", v.id()), msg.T("web.saved"))
}
