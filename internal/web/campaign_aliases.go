package web

import (
	"arbiter/internal/desk/campaign"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

type aliasesView struct {
	campaignHead
	Aliases []aliasView
}

type aliasView struct {
	game.Alias
	// Lost is set once the rules or the sheets no longer have what it means.
	Lost bool
}

var aliasesPage = newPage[aliasesView]("campaign-aliases", inCampaigns, campaignParts)

func showAliases(v *visit) error {
	head, err := campaignOf(v, "aliases")
	if err != nil {
		return err
	}
	view := aliasesView{campaignHead: head}
	for _, alias := range head.Settings.Aliases {
		view.Aliases = append(view.Aliases, aliasView{alias, head.Book.Meanings(head.Sheets, alias.Means) == nil})
	}
	return aliasesPage.show(v, view)
}

func readAlias(v *visit) game.Alias {
	return game.Alias{Word: v.field("word"), Means: v.field("means")}
}

func addAlias(v *visit) error {
	return changeCampaign(v, "/aliases", showAliases, campaign.Remember(readAlias(v)))
}

func removeAlias(v *visit) error {
	return changeCampaign(v, "/aliases", showAliases, campaign.Forget(v.field("word")))
}

// rememberInDraft takes up the offer under a reworded action. What that changes in the draft comes back marked.
func rememberInDraft(v *visit) error {
	page, err := reviewOf(v)
	if err != nil {
		return err
	}
	if err := v.may.WholeCampaign(page.Campaign.ID); err != nil {
		return v.refuse(err, showDraft)
	}
	alias := readAlias(v)
	if _, err := v.desk.Campaigns.Edit(v.ctx, page.Campaign.ID, campaign.Remember(alias)); err != nil {
		return v.refuse(err, showDraft)
	}
	back := readPath(v, page.Draft, seen(v).Version, v.field("source"))
	return v.done(back, msg.T("alias.remembered", "word", alias.Word, "means", alias.Means))
}
