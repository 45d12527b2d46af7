package web

import (
	"fmt"
	"slices"
	"strings"

	"arbiter/internal/msg"
	"arbiter/storage"
)

type episodeSettingsView struct {
	episodeHead
	Commitment string
	Version    formVersion
	// Others are the campaigns that it can move to.
	Others []storage.Campaign
}

var episodeSettingsPage = newPage[episodeSettingsView]("episode-settings", inCampaigns, campaignParts)

func (s *Server) showEpisodeSettings(v *visit) error {
	head, err := s.episode(v, "settings")
	if err != nil {
		return err
	}
	campaigns, err := s.desk.Campaigns.All(v.ctx)
	if err != nil {
		return err
	}
	line, err := s.desk.Episodes.DiceLine(v.ctx, head.ID)
	if err != nil {
		return err
	}
	return episodeSettingsPage.show(v, episodeSettingsView{
		Others:      slices.DeleteFunc(campaigns, func(c storage.Campaign) bool { return c.ID == head.Game.ID }),
		episodeHead: head, Version: v.versionOf(head.Settings, head.path("/settings")),
		Commitment: line,
	})
}

func (s *Server) saveEpisodeSettings(v *visit) error {
	err := s.desk.Drafts.ChangeEpisode(v.ctx, v.id(), func(settings *storage.EpisodeSettings) (err error) {
		if err := v.hasSeen(*settings); err != nil {
			return err
		}
		settings.StoryDate, settings.GMs, settings.Unlisted = v.field("story-date"), v.list("gms"), v.checked("unlisted")
		settings.RoundHours, err = v.number("round-hours")
		return err
	})
	if err != nil {
		return v.refuse(err, s.showEpisodeSettings)
	}
	return v.done(v.r.URL.Path, msg.T("web.saved"))
}

func (s *Server) moveStart(v *visit) error {
	if err := s.desk.Drafts.MoveStart(v.ctx, v.id(), storage.Since(v.field("since"))); err != nil {
		return v.refuse(err, s.showEpisodeSettings)
	}
	return v.done(fmt.Sprintf("/episodes/%d/draft", v.id()), msg.T("web.saved"))
}

func (s *Server) moveEpisode(v *visit) error {
	copied, err := s.desk.Drafts.Move(v.ctx, v.id(), v.position("campaign", -1))
	if err != nil {
		return v.refuse(err, s.showEpisodeSettings)
	}
	said := []msg.Text{msg.T("episode.moved")}
	if copied != nil {
		said = append(said, msg.T("episode.copied", "names", strings.Join(copied, ", ")))
	}
	return v.done(fmt.Sprintf("/episodes/%d", v.id()), msg.Join(said, " "))
}
