package web

import (
	"net/url"

	"arbiter/adjudicate"
	"arbiter/internal/desk/campaign"
	"arbiter/internal/desk/dryrun"
	"arbiter/internal/desk/ruleform"
	"arbiter/internal/msg"
	"arbiter/storage"
)

type ruleListView struct {
	campaignHead
	Query   string
	Shelves []ruleform.Shelf
}

type ruleView struct {
	campaignHead
	Form    *ruleform.Form
	Address string
	Version formVersion
	// Words are the GM's own action to try.
	Words  string
	Sample dryrun.Sample
	Notes  []msg.Text
}

var (
	ruleListPage = newPage[ruleListView]("rules-list", inCampaigns, campaignParts)
	rulePage     = newPage[ruleView]("rules-form", inCampaigns, campaignParts)
)

func openRules(v *visit) (campaignHead, *ruleform.Book, error) {
	head, err := campaignOf(v, "rules")
	if err != nil {
		return head, nil, err
	}
	book, err := ruleform.Open(head.Rules, v.lang)
	return head, book, err
}

func showRuleList(v *visit) error {
	head, book, err := openRules(v)
	if err != nil {
		return err
	}
	return ruleListPage.show(v, ruleListView{head, v.field("q"), book.Search(v.field("q"))})
}

// ruleForm finds the route's thing. A form that is sent for one that has since been removed is shown as a new thing's.
func ruleForm(v *visit) (view ruleView, err error) {
	head, book, err := openRules(v)
	if err != nil {
		return view, err
	}
	kind, id := v.r.PathValue("kind"), v.text("thing")
	view = ruleView{campaignHead: head, Words: v.field("trial-words")}
	if view.Form, err = book.Form(kind, id); err != nil && v.r.PostForm.Has("unsaved") {
		view.Form, err = book.Form(kind, "")
	}
	if err != nil {
		return view, err
	}
	view.Address = head.path("/rules/edit/" + kind + "?thing=" + url.QueryEscape(view.Form.ID))
	view.Version, v.back = v.versionOf(view.Form.Stored, view.Address), view.Address
	return view, nil
}

func showRule(v *visit) error {
	view, err := ruleForm(v)
	if err != nil {
		return err
	}
	if view.Form.ID != "" || view.Form.Kind.Single {
		v.refusal = view.try(v, view.Book)
	}
	return rulePage.show(v, view)
}

// changeRule tries, saves or removes a thing, by the button that was pressed.
func changeRule(v *visit) error {
	view, err := ruleForm(v)
	if err != nil {
		return err
	}
	if err := view.Form.Read(v.text("unsaved"), v.r.PostForm); err != nil {
		return err
	}
	check, saves := view.Form.Check, v.field("do") != "try"
	if v.field("do") == "remove" {
		check = view.Form.Remove
	}
	change, err := check()
	view.Notes, v.notice = change.Notes, msg.Join(change.Notes, " ")
	if err == nil && saves {
		if err = saveRule(v, view, change); err == nil {
			return v.done(view.path("/rules/edit"), msg.T("web.saved"))
		}
	}
	if v.refusal = err; err == nil {
		v.refusal = view.try(v, change.Book)
	}
	v.r.Form = nil // the form is drawn anew from what was typed, and its rows may have moved
	return rulePage.show(v, view)
}

func saveRule(v *visit, view ruleView, change ruleform.Change) error {
	if err := v.hasSeen(view.Form.Stored); err != nil {
		return err
	}
	if change.None {
		return msg.Err("editor.no-change")
	}
	unchanged := campaign.Provided(func(c storage.Campaign) error {
		if fingerprint(c.Rules) != fingerprint(view.Rules) {
			return msg.Err("campaigns.changed")
		}
		return nil
	})
	_, err := v.desk.Campaigns.Edit(v.ctx, view.ID, unchanged, campaign.HouseRules("", change.Text))
	return err
}

func (view *ruleView) try(v *visit, book *adjudicate.Rulebook) (err error) {
	subject := dryrun.Subject{Words: view.Words}
	switch id := view.Form.ThingID(); view.Form.Kind.ID {
	case "move", "table":
		subject.Move = id
	case "value":
		subject.Value = id
	case "tag":
		subject.Tag = id
	case "item":
		subject.Item = id
	case "percent.skill":
		subject.Skill = id
	default:
		subject.Clause = id
	}
	view.Sample, err = dryrun.SampleOf(book, view.Sheets, subject, v.lang)
	return err
}
