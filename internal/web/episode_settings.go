package web

import (
	"fmt"

	"arbiter/internal/desk/draft"
	"arbiter/internal/msg"
	"arbiter/render"
	"arbiter/storage"
)

type episodeSettingsView struct {
	episodeHead
	Commitment string
	Version    formVersion
}

var episodeSettingsPage = newPage[episodeSettingsView]("episode-settings", inCampaigns, campaignParts)

func (s *Server) showEpisodeSettings(v *visit) error {
	head, err := s.episode(v, "settings")
	if err != nil {
		return err
	}
	return episodeSettingsPage.show(v, episodeSettingsView{
		episodeHead: head, Version: v.versionOf(head.Settings, head.path("/settings")),
		Commitment: render.Commitment(draft.Commitment(head.Episode), head.Game.Settings.Language),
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
