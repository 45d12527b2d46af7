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

func rulebookCards(v *visit, chosen string) (cards []rulebookCard, err error) {
	for _, name := range adjudicate.Names() {
		book, err := v.desk.Drafts.Rulebook(storage.Rules{Name: name})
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

func showRules(v *visit) error {
	head, err := campaignOf(v, "rules")
	if head.ID == 0 {
		return err
	}
	view := rulesView{campaignHead: head, Version: v.versionOf(head.Rules, head.path("/rules"))}
	if err == nil {
		view.Description = head.Book.Describe()
	} else if v.refusal == nil {
		v.refusal = err // rules that no longer load are mended here
	}
	if view.Rulebooks, err = rulebookCards(v, head.Rules.Name); err != nil {
		return err
	}
	return rulesPage.show(v, view)
}

// rulesSeen refuses a form that was made from other rules than the campaign now has.
func rulesSeen(v *visit) campaign.Edit {
	return campaign.Provided(func(c storage.Campaign) error { return v.hasSeen(c.Rules) })
}

func changeRules(v *visit, edit campaign.Edit) error {
	return changeCampaign(v, "/rules", showRules, rulesSeen(v), edit)
}

func saveRulebook(v *visit) error {
	return changeRules(v, campaign.SwitchRules(storage.Rules{Name: v.field("rules")}))
}

// saveHouseRules takes an uploaded file, or else the text as it was edited.
func saveHouseRules(v *visit) error {
	name, text, err := v.uploadedText("file")
	if err != nil {
		return v.refuse(err, showRules)
	}
	save := campaign.UploadRules
	if name != "" {
		v.r.Form.Set("text", text) // so that its mistakes can be mended on the page
	} else {
		save, text = campaign.HouseRules, v.text("text")
	}
	v.warnOfRules(name, text)
	return changeRules(v, save(name, text))
}

func saveRuleOptions(v *visit) error {
	return changeRules(v, campaign.ChooseOptions(func(id string) string { return v.field("option:" + id) }))
}
