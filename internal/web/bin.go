package web

import (
	"fmt"
	"slices"

	"arbiter/internal/msg"
	"arbiter/storage"
)

func (rt *router) binRoutes() {
	rt.filtered("GET /bin", showBin)
	rt.private("POST /episodes/{id}/remove", removeEpisode)
	rt.private("POST /episodes/{id}/restore", restoreEpisode)
	rt.private("POST /campaigns/{id}/remove", removeCampaign)
	rt.private("POST /campaigns/{id}/restore", restoreCampaign)
}

var binPage = newPage[[]storage.Binned]("bin", inCampaigns)

// binnedOf lists what the GM could take out of the bin.
func binnedOf(v *visit) ([]storage.Binned, error) {
	all, err := v.desk.Bin.List(v.ctx)
	return slices.DeleteFunc(all, func(b storage.Binned) bool {
		if b.Episode != 0 {
			return !v.seesEpisode(b.Episode)
		}
		return v.may.WholeCampaign(b.Campaign) != nil
	}), err
}

func showBin(v *visit) error {
	binned, err := binnedOf(v)
	if err != nil {
		return err
	}
	return binPage.show(v, binned)
}

func removeEpisode(v *visit) error {
	removed, err := v.desk.Bin.RemoveEpisode(v.ctx, v.id())
	if err != nil {
		return v.refuse(err, showBin)
	}
	return v.done("/bin", msg.T("bin.removed", "name", removed.Name()))
}

func removeCampaign(v *visit) error {
	c, err := v.desk.Campaigns.Get(v.ctx, v.id())
	if err == nil {
		err = v.desk.Bin.RemoveCampaign(v.ctx, c.ID)
	}
	if err != nil {
		return v.refuse(err, showBin)
	}
	return v.done("/bin", msg.T("bin.removed", "name", c.Name))
}

func restoreEpisode(v *visit) error {
	return showRestored(v, "episodes", v.desk.Bin.RestoreEpisode(v.ctx, v.id()))
}

func restoreCampaign(v *visit) error {
	return showRestored(v, "campaigns", v.desk.Bin.RestoreCampaign(v.ctx, v.id(), v.field("name")))
}

func showRestored(v *visit, among string, err error) error {
	if err != nil {
		return v.refuse(err, showBin)
	}
	v.desk.Daemon.Poke()
	return v.done(fmt.Sprintf("/%s/%d", among, v.id()), msg.T("bin.restored"))
}
