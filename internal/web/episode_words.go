package web

import (
	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/review"
	"arbiter/storage"
)

// earlierWordsView is all the narration of an episode that no reply holds.
type earlierWordsView struct {
	episodeHead
	Words    []storage.EarlierWords
	SetAside []review.Listed
}

var earlierWordsPage = newPage[earlierWordsView]("episode-words", inCampaigns, campaignParts)

func (s *Server) showEarlierWords(v *visit) (err error) {
	var view earlierWordsView
	if view.episodeHead, err = s.episode(v, "rounds"); err != nil {
		return err
	}
	if view.Words, err = s.desk.Drafts.EarlierWords(v.ctx, view.ID); err != nil {
		return err
	}
	if view.SetAside, err = s.desk.Reviews.List(v.ctx, view.ID, storage.DraftRejected); err != nil {
		return err
	}
	return earlierWordsPage.show(v, view)
}

func (s *Server) takeUpWords(v *visit) error {
	edited, err := s.desk.Drafts.EditEpisode(v.ctx, v.id(), draft.TakeUpWords(v.position("words", 0)))
	if err != nil {
		return v.refuse(err, s.showEarlierWords)
	}
	return v.redirect(pathOf(edited) + "#story")
}
