package web

import (
	"fmt"
	"slices"

	"arbiter/internal/desk/watch"
	"arbiter/internal/msg"
)

var sectionPage = newPage[watch.Listing]("section", inCampaigns, campaignParts)

func showSection(v *visit) error {
	view, err := v.desk.Watch.Section(v.ctx, v.id())
	if err != nil {
		return err
	}
	slices.Reverse(view.Topics)
	return sectionPage.show(v, view)
}

// saveSection changes only the ticks that this GM changed, whatever happened to the list meanwhile.
func saveSection(v *visit) error {
	was, now := v.values("was"), v.values("follow")
	only := func(these, notThose []string) []string {
		return slices.DeleteFunc(slices.Clone(these), func(id string) bool { return slices.Contains(notThose, id) })
	}
	err := v.desk.Watch.FollowTopics(v.ctx, v.id(), only(now, was), true)
	if err == nil {
		err = v.desk.Watch.FollowTopics(v.ctx, v.id(), only(was, now), false)
	}
	if err == nil && v.checked("new") != v.checked("was-new") {
		err = v.desk.Watch.FollowNew(v.ctx, v.id(), v.checked("new"))
	}
	if err != nil {
		return v.refuse(err, showSection)
	}
	v.desk.Daemon.Poke()
	return v.done(v.r.URL.Path, msg.T("web.saved"))
}

func removeSection(v *visit) error {
	view, err := v.desk.Watch.Section(v.ctx, v.id())
	if err == nil {
		err = v.desk.Watch.RemoveSection(v.ctx, view.ID)
	}
	if err != nil {
		return err
	}
	return v.done(fmt.Sprintf("/campaigns/%d", view.Campaign), msg.T("campaigns.section-removed"))
}
