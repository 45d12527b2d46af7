package web

import (
	"arbiter/adjudicate"
	"arbiter/internal/desk/campaign"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

type rulebookCard struct {
	tick
	About msg.Text
}

func (s *Server) rulebookCards(chosen string) (cards []rulebookCard, err error) {
	for _, name := range adjudicate.Names() {
		book, err := s.desk.Drafts.Rulebook(storage.Rules{Name: name})
		if err != nil {
			return nil, err
		}
		d := book.Describe()
		cards = append(cards, rulebookCard{tick{game.Named{ID: name, Name: d.Name}, name == chosen}, d.About})
	}
	return cards, nil
}

type rulesView struct {
	campaignHead
	adjudicate.Description
	Rulebooks []rulebookCard
	Version   formVersion
}

var rulesPage = newPage[rulesView]("campaign-rules", inCampaigns, campaignParts)

func (s *Server) showRules(v *visit) error {
	head, err := s.campaign(v, "rules")
	if head.ID == 0 {
		return err
	}
	view := rulesView{campaignHead: head, Version: v.versionOf(head.Rules, head.path("/rules"))}
	if err == nil {
		view.Description = head.Book.Describe()
	} else if v.refusal == nil {
		v.refusal = err // rules that no longer load are mended here
	}
	if view.Rulebooks, err = s.rulebookCards(head.Rules.Name); err != nil {
		return err
	}
	return rulesPage.show(v, view)
}

// rulesSeen refuses a form that was made from other rules than the campaign now has.
func rulesSeen(v *visit) campaign.Edit {
	return campaign.Provided(func(c storage.Campaign) error { return v.hasSeen(c.Rules) })
}

func (s *Server) changeRules(v *visit, edit campaign.Edit) error {
	return s.changeCampaign(v, "/rules", s.showRules, rulesSeen(v), edit)
}

func (s *Server) saveRulebook(v *visit) error {
	return s.changeRules(v, campaign.SwitchRules(storage.Rules{Name: v.field("rules")}))
}

// saveHouseRules takes an uploaded file, or else the text as it was edited.
func (s *Server) saveHouseRules(v *visit) error {
	name, text, err := v.uploadedText("file")
	if err != nil {
		return v.refuse(err, s.showRules)
	}
	save := campaign.UploadRules
	if name != "" {
		v.r.Form.Set("text", text) // so that its mistakes can be mended on the page
	} else {
		save, text = campaign.HouseRules, v.text("text")
	}
	v.warnOfRules(name, text)
	return s.changeRules(v, save(name, text))
}

func (s *Server) saveRuleOptions(v *visit) error {
	return s.changeRules(v, campaign.ChooseOptions(func(id string) string { return v.field("option:" + id) }))
}
