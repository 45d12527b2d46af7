package web

import (
	"cmp"

	"arbiter/internal/msg"
)

type sharingView struct {
	campaignHead
	// Link is empty unless the campaign is shared. Local is set if it leads only to this machine.
	Link  string
	Local bool
}

var sharingPage = newPage[sharingView]("campaign-players", inCampaigns, campaignParts)

func showSharing(v *visit) error {
	head, err := campaignOf(v, "players")
	if err != nil {
		return err
	}
	secret, err := v.desk.Campaigns.ShareSecret(v.ctx, head.ID)
	if err != nil {
		return err
	}
	view := sharingView{campaignHead: head, Local: isLoopback(v.r.Host)}
	site := cmp.Or(v.r.Header.Get("X-Forwarded-Proto"), "http") + "://" + v.r.Host
	if hosts := v.desk.Config.Hosts; view.Local && len(hosts) > 0 {
		view.Local, site = false, "https://"+hosts[0]
	}
	if secret != "" {
		view.Link = site + "/play/" + secret
	}
	return sharingPage.show(v, view)
}

func saveSharing(v *visit) error {
	if err := v.desk.Campaigns.Share(v.ctx, v.id(), v.checked("share")); err != nil {
		return err
	}
	return v.done(v.r.URL.Path, msg.T("web.saved"))
}
