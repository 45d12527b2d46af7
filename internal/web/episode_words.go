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

func showEarlierWords(v *visit) (err error) {
	var view earlierWordsView
	if view.episodeHead, err = episodeOf(v, "rounds"); err != nil {
		return err
	}
	if view.Words, err = v.desk.Drafts.EarlierWords(v.ctx, view.ID); err != nil {
		return err
	}
	if view.SetAside, err = v.desk.Reviews.List(v.ctx, view.ID, storage.DraftRejected); err != nil {
		return err
	}
	return earlierWordsPage.show(v, view)
}

func takeUpWords(v *visit) error {
	edited, err := v.desk.Drafts.EditEpisode(v.ctx, v.id(), draft.TakeUpWords(v.position("words", 0)))
	if err != nil {
		return v.refuse(err, showEarlierWords)
	}
	return v.redirect(pathOf(edited) + "#story")
}
