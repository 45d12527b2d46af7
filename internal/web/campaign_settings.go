package web

import (
	"strings"

	"arbiter/internal/desk/campaign"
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

// settingsOf is what the form is made from. Aliases have a page of their own.
func settingsOf(c storage.Campaign) []any {
	c.Settings.Aliases = nil
	return []any{c.Name, c.Settings}
}

func showCampaignSettings(v *visit) error {
	head, err := campaignOf(v, "settings")
	if err != nil {
		return err
	}
	view := campaignSettingsView{campaignHead: head, Version: v.versionOf(settingsOf(head.Campaign), head.path("/settings"))}
	for _, kind := range campaign.TagKinds {
		view.Tags = append(view.Tags, tagNaming{kind, usualTagName(kind), strings.Join(head.Settings.TagNames[kind], ", ")})
	}
	return campaignSettingsPage.show(v, view)
}

func saveCampaignSettings(v *visit) error {
	settings := campaign.Settings{
		Name: new(v.field("name")), Language: new(v.language("language")), GMs: new(v.list("gms")),
		Proof: new(v.checked("proof")), GMDice: new(v.checked("gm-dice")), ForumDice: new(v.checked("forum-dice")),
		TagNames: map[game.TagKind]string{},
	}
	if style := v.field("style"); style != "" { // a form without this part leaves it as it is
		settings.Compact, settings.VeilNPCs, settings.Status = new(style == "compact"), new(v.checked("veil-npcs")), new(v.checked("status"))
		settings.MapGrid = new(v.checked("map-grid"))
	}
	for _, kind := range campaign.TagKinds {
		settings.TagNames[kind] = v.field("tag-" + string(kind))
	}
	seen := campaign.Provided(func(c storage.Campaign) error { return v.hasSeen(settingsOf(c)) })
	return changeCampaign(v, "/settings", showCampaignSettings, seen, campaign.Set(settings))
}

// changeCampaign changes the route's campaign, and goes on to a page of it, or shows the form again.
func changeCampaign(v *visit, next string, form handler, edits ...campaign.Edit) error {
	if _, err := v.desk.Campaigns.Edit(v.ctx, v.id(), edits...); err != nil {
		return v.refuse(err, form)
	}
	return v.done("/campaigns/"+v.r.PathValue("id")+next, msg.T("web.saved"))
}
