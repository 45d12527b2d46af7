package web

import (
	"strings"

	"arbiter/internal/desk/draft"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

type campaignSettingsView struct {
	campaignHead
	Tags    []tagNaming
	Version formVersion
}

type tagNaming struct {
	Kind  game.TagKind
	Usual msg.Text
	Own   string
}

var campaignSettingsPage = newPage[campaignSettingsView]("campaign-settings", inCampaigns, campaignParts)

func usualTagName(kind game.TagKind) msg.Text { return msg.T("campaigns.tag-" + string(kind)) }

func settingsOf(c storage.Campaign) []any { return []any{c.Name, c.Settings} }

func (s *Server) showCampaignSettings(v *visit) error {
	head, err := s.campaign(v, "settings")
	if err != nil {
		return err
	}
	view := campaignSettingsView{campaignHead: head, Version: v.versionOf(settingsOf(head.Campaign), head.path("/settings"))}
	for _, kind := range draft.TagKinds {
		view.Tags = append(view.Tags, tagNaming{kind, usualTagName(kind), strings.Join(head.Settings.TagNames[kind], ", ")})
	}
	return campaignSettingsPage.show(v, view)
}

func (s *Server) saveCampaignSettings(v *visit) error {
	return s.changeCampaign(v, "/settings", s.showCampaignSettings, func(c *storage.Campaign) error {
		if err := v.hasSeen(settingsOf(*c)); err != nil {
			return err
		}
		c.Name = v.field("name")
		settings := &c.Settings
		settings.Language, settings.GMs = v.language("language"), v.list("gms")
		settings.NoProof, settings.GMDice, settings.ForumDice = !v.checked("proof"), v.checked("gm-dice"), v.checked("forum-dice")
		for _, kind := range draft.TagKinds {
			if err := draft.RenameTag(settings, kind, v.field("tag-"+string(kind))); err != nil {
				return err
			}
		}
		return nil
	})
}

// changeCampaign changes the route's campaign, and goes on to a page of it, or shows the form again.
func (s *Server) changeCampaign(v *visit, next string, form handler, change func(*storage.Campaign) error) error {
	if err := s.desk.Drafts.ChangeCampaign(v.ctx, v.id(), change); err != nil {
		return v.refuse(err, form)
	}
	return v.done("/campaigns/"+v.r.PathValue("id")+next, msg.T("web.saved"))
}
