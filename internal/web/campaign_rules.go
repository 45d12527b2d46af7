package web

import (
	"cmp"
	"slices"
	"strings"

	"arbiter/adjudicate"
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

func (s *Server) changeRules(v *visit, change func(*storage.Rules) error) error {
	return s.changeCampaign(v, "/rules", s.showRules, func(c *storage.Campaign) error {
		if err := v.hasSeen(c.Rules); err != nil {
			return err
		}
		return change(&c.Rules)
	})
}

func (s *Server) saveRulebook(v *visit) error {
	return s.changeRules(v, func(rules *storage.Rules) error {
		return s.desk.Drafts.ReplaceRules(rules, storage.Rules{Name: v.field("rules")})
	})
}

// saveHouseRules takes an uploaded file, or else the text as it was edited.
func (s *Server) saveHouseRules(v *visit) error {
	name, text, err := v.uploadedText("file")
	if err != nil {
		return v.refuse(err, s.showRules)
	}
	if name != "" {
		v.r.Form.Set("text", text) // so that its mistakes can be mended on the page
	} else {
		text = v.text("text")
	}
	return s.changeRules(v, func(rules *storage.Rules) error {
		if strings.TrimSpace(text) == "" {
			return msg.Err("campaigns.no-house-rules")
		}
		if name == "" && rules.Text != "" {
			name = rules.Name
		}
		return s.desk.Drafts.ReplaceRules(rules, storage.Rules{Name: cmp.Or(name, "house-rules.toml"), Text: text})
	})
}

// saveRuleOptions stores only what differs from the rulebook's own.
func (s *Server) saveRuleOptions(v *visit) error {
	return s.changeRules(v, func(rules *storage.Rules) error {
		rules.Options = map[string]string{}
		book, err := s.desk.Drafts.Rulebook(*rules)
		if err != nil {
			return err
		}
		for _, setting := range book.Describe().Settings {
			if value := v.field("option:" + setting.ID); !slices.Contains([]string{"", setting.Value}, value) {
				rules.Options[setting.ID] = value
			}
		}
		return nil
	})
}
