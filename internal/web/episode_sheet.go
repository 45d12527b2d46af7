package web

import (
	"fmt"

	"arbiter/internal/desk/campaign"
	"arbiter/internal/desk/roster"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

func (s *Server) showEpisodeSheet(v *visit) error {
	head, err := s.episode(v, "cast")
	if err != nil {
		return err
	}
	stored, shown, err := sheetAsked(v, head.Book, head.State.Cast, roster.Actor)
	if err != nil {
		return err
	}
	form := newSheetForm(v, head.Book, head.path("/cast"), roster.Actor, stored, shown)
	form.Within, form.Sheets, form.Closed = head.Name(), fmt.Sprintf("/campaigns/%d/cast", head.Game.ID), !head.Open()
	common, _ := game.CutNumber(stored.Name)
	form.Keepable = stored.Name != "" && stored.Kind != game.Character && roster.Template.Find(head.Game.Sheets, common).Name == ""
	if form.History, err = s.history(v, roster.Actor, head.Game.ID, head.ID, stored); err != nil {
		return err
	}
	return sheetPage.show(v, form)
}

func (s *Server) saveEpisodeSheet(v *visit) error {
	head, err := s.episode(v, "cast")
	if err != nil {
		return err
	}
	was := v.text("was")
	if v.checked("keep") {
		if _, err := s.desk.Campaigns.Edit(v.ctx, head.Game.ID, campaign.KeepAsTemplate(head.ID, was)); err != nil {
			return v.refuse(err, s.showEpisodeSheet)
		}
		return v.done(head.path("/cast"), msg.T("npcs.kept"))
	}
	if v.checked("remove") {
		err = s.desk.Campaigns.RemoveActor(v.ctx, head.ID, v.gm.Name, was, func(cast game.Cast) error {
			_, err := seenSheet(v, head.Book, cast, roster.Actor)
			return err
		})
	} else {
		err = s.desk.Campaigns.PutActor(v.ctx, head.ID, v.gm.Name, was, typedSheet(v, head.Book, roster.Actor))
	}
	if err != nil {
		return v.refuse(err, s.showEpisodeSheet)
	}
	return v.done(head.path("/cast"), msg.T("web.saved"))
}

func (s *Server) bringBack(v *visit) error {
	if err := s.desk.Drafts.BringBack(v.ctx, v.id(), v.gm.Name, v.field("sheet")); err != nil {
		return v.refuse(err, s.showEpisodeCast)
	}
	return v.done(fmt.Sprintf("/episodes/%d/cast", v.id()), msg.T("web.saved"))
}
