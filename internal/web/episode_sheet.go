package web

import (
	"fmt"

	"arbiter/internal/desk/draft"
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
	if form.History, err = s.history(v, roster.Actor, head.Game.ID, head.ID, stored.Name); err != nil {
		return err
	}
	return sheetPage.show(v, form)
}

func (s *Server) saveEpisodeSheet(v *visit) error {
	head, err := s.episode(v, "cast")
	if err != nil {
		return err
	}
	var joiner *game.Actor
	err = s.desk.Drafts.Adjust(v.ctx, head.ID, v.gm.Name, func(state game.State) ([]game.Effect, error) {
		was := roster.Actor.Find(state.Cast, v.text("was"))
		sheet, err := typedSheet(v, head.Book, state.Cast, roster.Actor)
		if err != nil {
			return nil, err
		}
		if v.checked("remove") {
			return []game.Effect{{Kind: game.JoinEffect, Actor: was.Name, Delta: -1, Joiner: &was}}, nil
		}
		if err := roster.Actor.Put(&state.Cast, was.Name, sheet); err != nil {
			return nil, err
		}
		if sheet = head.Book.Prepare(game.Cast{Actors: []game.Actor{sheet}}).Actors[0]; was.Name != "" {
			return labelled(draft.Difference(was, sheet), head.Book.ActorForm(was), head.Book.ActorForm(sheet)), nil
		}
		joiner = &sheet
		return []game.Effect{{Kind: game.JoinEffect, Actor: sheet.Name, Delta: 1, Joiner: joiner}}, nil
	})
	if err == nil && joiner != nil {
		// Whoever had the name before has left effects in the ledger, which are evened out.
		err = s.desk.Drafts.SetCast(v.ctx, head.ID, v.gm.Name, game.Cast{Actors: []game.Actor{*joiner}})
	}
	if err != nil {
		return v.refuse(err, s.showEpisodeSheet)
	}
	return v.done(head.path("/cast"), msg.T("web.saved"))
}
