package web

import (
	"slices"

	"arbiter/storage"
)

const roundsPerPage = 10

type roundsView struct {
	episodeHead
	Rounds []storage.Draft
	// Older is the draft that the next page goes on from, if there is one.
	Older int64
}

var roundsPage = newPage[roundsView]("episode-rounds", inCampaigns, campaignParts)

// showRounds lists the approved replies, the latest first.
func (s *Server) showRounds(v *visit) error {
	head, err := s.episode(v, "rounds")
	if err != nil {
		return err
	}
	view, before := roundsView{episodeHead: head}, v.position("before", 0)
	err = s.desk.Store.Read(v.ctx, func(tx *storage.Tx) error {
		heads, err := tx.Drafts(head.ID, storage.DraftApproved, storage.DraftPosted)
		for _, h := range slices.Backward(heads) {
			if before != 0 && h.ID >= before {
				continue
			}
			if len(view.Rounds) == roundsPerPage {
				view.Older = view.Rounds[roundsPerPage-1].ID
				break
			}
			d, err := tx.Draft(h.ID)
			if err != nil {
				return err
			}
			view.Rounds = append(view.Rounds, d)
		}
		return err
	})
	if err != nil {
		return err
	}
	return roundsPage.show(v, view)
}
