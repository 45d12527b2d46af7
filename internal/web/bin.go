package web

import (
	"fmt"
	"slices"

	"arbiter/internal/msg"
	"arbiter/storage"
)

func (s *Server) binRoutes() {
	s.filtered("GET /bin", s.showBin)
	s.private("POST /episodes/{id}/remove", s.removeEpisode)
	s.private("POST /episodes/{id}/restore", s.restoreEpisode)
	s.private("POST /campaigns/{id}/remove", s.removeCampaign)
	s.private("POST /campaigns/{id}/restore", s.restoreCampaign)
}

var binPage = newPage[[]storage.Binned]("bin", inCampaigns)

// binned lists what the GM could take out of the bin.
func (s *Server) binned(v *visit) ([]storage.Binned, error) {
	all, err := s.desk.Bin.List(v.ctx)
	return slices.DeleteFunc(all, func(b storage.Binned) bool {
		if b.Episode != 0 {
			return !v.seesEpisode(b.Episode)
		}
		return v.may.WholeCampaign(b.Campaign) != nil
	}), err
}

func (s *Server) showBin(v *visit) error {
	binned, err := s.binned(v)
	if err != nil {
		return err
	}
	return binPage.show(v, binned)
}

func (s *Server) removeEpisode(v *visit) error {
	removed, err := s.desk.Bin.RemoveEpisode(v.ctx, v.id())
	if err != nil {
		return v.refuse(err, s.showBin)
	}
	return v.done("/bin", msg.T("bin.removed", "name", removed.Name()))
}

func (s *Server) removeCampaign(v *visit) error {
	c, err := s.desk.Campaigns.Get(v.ctx, v.id())
	if err == nil {
		err = s.desk.Bin.RemoveCampaign(v.ctx, c.ID)
	}
	if err != nil {
		return v.refuse(err, s.showBin)
	}
	return v.done("/bin", msg.T("bin.removed", "name", c.Name))
}

func (s *Server) restoreEpisode(v *visit) error {
	return s.restored(v, "episodes", s.desk.Bin.RestoreEpisode(v.ctx, v.id()))
}

func (s *Server) restoreCampaign(v *visit) error {
	return s.restored(v, "campaigns", s.desk.Bin.RestoreCampaign(v.ctx, v.id(), v.field("name")))
}

func (s *Server) restored(v *visit, among string, err error) error {
	if err != nil {
		return v.refuse(err, s.showBin)
	}
	s.desk.Daemon.Poke()
	return v.done(fmt.Sprintf("/%s/%d", among, v.id()), msg.T("bin.restored"))
}
