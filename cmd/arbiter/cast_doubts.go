package main

import (
	"arbiter/adjudicate"
	"arbiter/internal/desk/draft"
	"arbiter/internal/game"
	"arbiter/storage"
)

// doubtCast warns of likely slips in a cast file.
func (a *app) doubtCast(book *adjudicate.Rulebook, cast game.Cast) {
	for _, doubt := range book.Doubts(cast) {
		a.note(doubt)
	}
}

func (a *app) doubtCampaignCast(campaign storage.Campaign, cast game.Cast) error {
	book, err := draft.New(a.opened).Rulebook(campaign.Rules)
	if err == nil {
		a.doubtCast(book, cast)
	}
	return err
}
