package web

import "arbiter/internal/desk/episode"

const roundsPerPage = 10

type roundsView struct {
	episodeHead
	Page episode.Rounds
}

var roundsPage = newPage[roundsView]("episode-rounds", inCampaigns, campaignParts)

// showRounds lists the approved replies, the latest first.
func showRounds(v *visit) error {
	head, err := episodeOf(v, "rounds")
	if err != nil {
		return err
	}
	page, err := v.desk.Episodes.Rounds(v.ctx, head.ID, v.position("before", 0), roundsPerPage)
	if err != nil {
		return err
	}
	return roundsPage.show(v, roundsView{head, page})
}
