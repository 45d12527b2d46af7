package web

import (
	"slices"

	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/pass"
	"arbiter/internal/game"
	"arbiter/render"
)

// welcomeView follows a topic's first read.
type welcomeView struct {
	episodeHead
	pass.Progress
	Posts      int
	Commitment string
	// Blank are the characters whose sheets have no numbers yet.
	Blank []game.Actor
}

var welcomePage = newPage[welcomeView]("welcome", inCampaigns, campaignParts)

func (s *Server) showWelcome(v *visit) error {
	head, err := s.episode(v, "")
	if err != nil {
		return err
	}
	counts, err := s.desk.Episodes.PostCounts(v.ctx, head.ID)
	if err != nil {
		return err
	}
	return welcomePage.show(v, welcomeView{
		episodeHead: head, Progress: s.desk.Pass.Progress(head.ID), Posts: counts.Posts,
		Commitment: render.Commitment(draft.Commitment(head.Episode), head.Game.Settings.Language),
		Blank: slices.DeleteFunc(slices.Clone(head.Game.Sheets.Actors), func(a game.Actor) bool {
			return a.Kind != game.Character || len(a.Values) > 0
		}),
	})
}
