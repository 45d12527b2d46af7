package web

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"

	"arbiter/internal/desk/moderate"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// conductRoutes adds an episode's page of pacing, findings, permissions and the log.
func (rt *router) conductRoutes() {
	const base = "/episodes/{id}/conduct"
	rt.private("GET "+base, showConduct)
	for name, change := range map[string]func(*visit) error{
		"finding": decideFinding,
		"pace":    savePace,
		"skip":    func(v *visit) error { return v.desk.Moderation.Skip(v.ctx, v.id(), v.gm.Name, v.field("who")) },
		"remove": func(v *visit) error {
			return v.desk.Moderation.Remove(v.ctx, v.id(), v.gm.Name, v.field("who"), v.field("reason"))
		},
		"reinstate": func(v *visit) error { return v.desk.Moderation.Reinstate(v.ctx, v.id(), v.gm.Name, v.field("who")) },
		"permit": func(v *visit) error {
			grant := v.desk.Moderation.Permit
			if v.field("kind") == string(storage.Consented) {
				grant = v.desk.Moderation.Consent
			}
			return grant(v.ctx, v.id(), v.gm.Name, v.field("player"), v.field("about"), v.field("remark"))
		},
		"revoke": func(v *visit) error {
			id, err := v.number("permission")
			if err != nil {
				return err
			}
			return v.desk.Moderation.Revoke(v.ctx, v.id(), v.gm.Name, int64(id))
		},
	} {
		rt.private("POST "+base+"/"+name, func(v *visit) error {
			if err := change(v); err != nil {
				return v.refuse(err, showConduct)
			}
			return v.done(fmt.Sprintf("/episodes/%d/conduct", v.id()), msg.T("conduct-web.done"))
		})
	}
}

type conductView struct {
	episodeHead
	Docket   moderate.Docket
	Findings []findingView
	Paces    []paceView
	// Players are all whom the forms can name.
	Players          []string
	Permissions, Log []logView
}

type paceView struct {
	Pace       storage.Pace
	Name, Hint msg.Text
}

type logView struct {
	storage.Moderation
	Text msg.Text
	// Counts marks the entry by which a finding now counts against its player.
	Counts bool
}

var conductPage = newPage[conductView]("episode-conduct", inCampaigns, campaignParts)

func showConduct(v *visit) (err error) {
	var view conductView
	if view.episodeHead, err = episodeOf(v, "conduct"); err != nil {
		return err
	}
	if view.Docket, err = v.desk.Moderation.DocketOf(v.ctx, view.ID); err != nil {
		return err
	}
	if view.Players, err = v.desk.Moderation.Players(v.ctx, view.Game, view.Episode); err != nil {
		return err
	}
	for _, f := range view.Docket.Findings {
		view.Findings = append(view.Findings, findingView{f, view.path("/conduct/finding?finding=" + url.QueryEscape(f.ID))})
	}
	for _, pace := range moderate.Paces {
		view.Paces = append(view.Paces, paceView{pace, moderate.PaceName(pace), msg.T("conduct-web.hint-" + cmp.Or(string(pace), "free"))})
	}
	view.Permissions, view.Log = newestFirst(view.Docket.Permissions), newestFirst(view.Docket.Log)
	return conductPage.show(v, view)
}

func newestFirst(log []storage.Moderation) (views []logView) {
	decided := map[string]bool{}
	for _, m := range slices.Backward(log) {
		counts := !decided[m.FindingID] && (m.Measure == storage.Upheld || m.Measure == storage.Rewrite)
		views, decided[m.FindingID] = append(views, logView{m, moderate.EntryText(m), counts}), true
	}
	return views
}

func savePace(v *visit) error {
	hours, err := v.number("hours")
	if err != nil {
		return err
	}
	return v.desk.Moderation.Pace(v.ctx, v.id(), v.gm.Name, func(plan *moderate.Plan) {
		*plan = moderate.Plan{Pace: storage.Pace(v.field("pace")), Order: v.list("order"), Tactical: v.checked("tactical"), Hours: hours}
	})
}
