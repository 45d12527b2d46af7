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

func (s *Server) showAliases(v *visit) error {
	head, err := s.campaign(v, "aliases")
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

func (s *Server) addAlias(v *visit) error {
	return s.changeCampaign(v, "/aliases", s.showAliases, campaign.Remember(readAlias(v)))
}

func (s *Server) removeAlias(v *visit) error {
	return s.changeCampaign(v, "/aliases", s.showAliases, campaign.Forget(v.field("word")))
}

// rememberInDraft takes up the offer under a reworded action. What that changes in the draft comes back marked.
func (s *Server) rememberInDraft(v *visit) error {
	page, err := s.review(v)
	if err != nil {
		return err
	}
	if err := v.may.WholeCampaign(page.Campaign.ID); err != nil {
		return v.refuse(err, s.showDraft)
	}
	alias := readAlias(v)
	if _, err := s.desk.Campaigns.Edit(v.ctx, page.Campaign.ID, campaign.Remember(alias)); err != nil {
		return v.refuse(err, s.showDraft)
	}
	back := readPath(v, page.Draft, seen(v).Version, v.field("source"))
	return v.done(back, msg.T("alias.remembered", "word", alias.Word, "means", alias.Means))
}
