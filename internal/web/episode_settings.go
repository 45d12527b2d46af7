package web

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"arbiter/internal/desk/login"
	"arbiter/internal/msg"
	"arbiter/storage"
)

type episodeSettingsView struct {
	episodeHead
	Commitment string
	Version    formVersion
	// Others are the campaigns that it can move to.
	Others  []storage.Campaign
	Seats   []login.Seat
	IsAdmin bool
}

var episodeSettingsPage = newPage[episodeSettingsView]("episode-settings", inCampaigns, campaignParts)

func showEpisodeSettings(v *visit) error {
	head, err := episodeOf(v, "settings")
	if err != nil {
		return err
	}
	campaigns, err := v.desk.Campaigns.All(v.ctx)
	if err != nil {
		return err
	}
	line, err := v.desk.Episodes.DiceLine(v.ctx, head.ID)
	if err != nil {
		return err
	}
	seats, err := v.desk.Logins.Seats(v.ctx, head.Game, head.Episode)
	if err != nil {
		return err
	}
	others := slices.DeleteFunc(campaigns, func(c storage.Campaign) bool {
		return c.ID == head.Game.ID || v.mayMove(head.Game.ID, c.ID) != nil
	})
	return episodeSettingsPage.show(v, episodeSettingsView{
		episodeHead: head, Version: v.versionOf(head.Settings, head.path("/settings")),
		Commitment: line, Others: others, Seats: seats, IsAdmin: v.isAdmin(),
	})
}

// mayMove refuses a GM who plays in either campaign, since a move takes sheets from one to the other.
func (v *visit) mayMove(from, to int64) error {
	return cmp.Or(v.may.WholeCampaign(from), v.may.WholeCampaign(to))
}

// ticked lists all the names of those who are ticked as playing, so that they still play if their login goes.
func ticked(v *visit, seats []login.Seat) (playing []string) {
	for _, name := range v.values("playing") {
		if i := slices.IndexFunc(seats, func(s login.Seat) bool { return s.Names[0] == name }); i >= 0 {
			playing = append(playing, seats[i].Names...)
		} else if name != "" {
			playing = append(playing, name)
		}
	}
	return playing
}

func saveEpisodeSettings(v *visit) error {
	head, err := episodeOf(v, "settings")
	if err != nil {
		return err
	}
	seats, err := v.desk.Logins.Seats(v.ctx, head.Game, head.Episode)
	if err != nil {
		return err
	}
	err = v.desk.Drafts.ChangeEpisode(v.ctx, head.ID, func(settings *storage.EpisodeSettings) (err error) {
		if err := v.hasSeen(*settings); err != nil {
			return err
		}
		if v.checked("roles") {
			settings.Playing, settings.Unsealed = ticked(v, seats), v.checked("unsealed")
		}
		settings.StoryDate, settings.GMs, settings.Unlisted = v.field("story-date"), v.list("gms"), v.checked("unlisted")
		settings.RoundHours, err = v.number("round-hours")
		return err
	})
	if err != nil {
		return v.refuse(err, showEpisodeSettings)
	}
	if v.may, err = v.desk.Logins.Rights(v.ctx, v.gm); err != nil {
		return err
	}
	if !v.seesEpisode(head.ID) {
		return v.done(fmt.Sprintf("/campaigns/%d", head.Game.ID), msg.T("web.saved"))
	}
	return v.done(v.r.URL.Path, msg.T("web.saved"))
}

func moveStart(v *visit) error {
	if err := v.desk.Drafts.MoveStart(v.ctx, v.id(), storage.Since(v.field("since"))); err != nil {
		return v.refuse(err, showEpisodeSettings)
	}
	return v.done(openDraftPath(v.id()), msg.T("web.saved"))
}

func moveEpisode(v *visit) error {
	head, err := episodeOf(v, "settings")
	if err != nil {
		return err
	}
	to := v.position("campaign", -1)
	if err := v.mayMove(head.Game.ID, to); err != nil {
		return err
	}
	copied, err := v.desk.Drafts.Move(v.ctx, head.ID, to)
	if err != nil {
		return v.refuse(err, showEpisodeSettings)
	}
	said := []msg.Text{msg.T("episode.moved")}
	if copied != nil {
		said = append(said, msg.T("episode.copied", "names", strings.Join(copied, ", ")))
	}
	return v.done(fmt.Sprintf("/episodes/%d", v.id()), msg.Join(said, " "))
}
