package web

import (
	"fmt"
	"slices"

	"arbiter/internal/msg"
	"arbiter/storage"
)

type sectionView struct {
	storage.Section
	Game   storage.Campaign
	Topics []storage.SectionTopic
}

var sectionPage = newPage[sectionView]("section", inCampaigns, campaignParts)

func (s *Server) sectionView(v *visit) (sectionView, error) {
	return storage.Get(v.ctx, s.desk.Store, func(tx *storage.Tx) (view sectionView, err error) {
		if view.Section, err = tx.Section(v.id()); err != nil {
			return view, err
		}
		if view.Game, err = tx.Campaign(view.Campaign); err != nil {
			return view, err
		}
		view.Topics, err = tx.SectionTopics(view.ID)
		slices.Reverse(view.Topics)
		return view, err
	})
}

func (s *Server) showSection(v *visit) error {
	view, err := s.sectionView(v)
	if err != nil {
		return err
	}
	return sectionPage.show(v, view)
}

// saveSection changes only the ticks that this GM changed, whatever happened to the list meanwhile.
func (s *Server) saveSection(v *visit) error {
	was, now := v.values("was"), v.values("follow")
	only := func(these, notThose []string) []string {
		return slices.DeleteFunc(slices.Clone(these), func(id string) bool { return slices.Contains(notThose, id) })
	}
	err := s.desk.FollowTopics(v.ctx, v.id(), only(now, was), true)
	if err == nil {
		err = s.desk.FollowTopics(v.ctx, v.id(), only(was, now), false)
	}
	if err == nil && v.checked("new") != v.checked("was-new") {
		err = s.desk.FollowNewTopics(v.ctx, v.id(), v.checked("new"))
	}
	if err != nil {
		return v.refuse(err, s.showSection)
	}
	s.desk.Poke()
	return v.done(v.r.URL.Path, msg.T("web.saved"))
}

func (s *Server) removeSection(v *visit) error {
	view, err := s.sectionView(v)
	if err == nil {
		err = s.desk.RemoveSection(v.ctx, view.ID)
	}
	if err != nil {
		return err
	}
	return v.done(fmt.Sprintf("/campaigns/%d", view.Campaign), msg.T("campaigns.section-removed"))
}
