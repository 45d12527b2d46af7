package web

import (
	"io"

	"arbiter/internal/desk/campaign"
	"arbiter/internal/msg"
)

type versionsView struct {
	campaignHead
	Version  formVersion
	Versions []versionRow
	// Next, if set, is where the list goes on.
	Next int64
}

// versionRow shows a version's first few changes, and folds the rest.
type versionRow struct {
	campaign.Version
	More []msg.Text
}

const changesShown = 5

var versionsPage = newPage[versionsView]("rules-versions", inCampaigns, campaignParts)

func showRulesVersions(v *visit) error {
	head, err := campaignOf(v, "rules")
	if head.ID == 0 { // rules that no longer load can be replaced here
		return err
	}
	versions, next, err := v.desk.Campaigns.Versions(v.ctx, head.Campaign, v.position("after", 0))
	if err != nil {
		return err
	}
	view := versionsView{campaignHead: head, Version: formVersion{Value: fingerprint(head.Rules)}, Next: next}
	for _, version := range versions {
		row, n := versionRow{Version: version}, min(len(version.Changes), changesShown)
		row.Changes, row.More = version.Changes[:n], version.Changes[n:]
		view.Versions = append(view.Versions, row)
	}
	return versionsPage.show(v, view)
}

func restoreRules(v *visit) error {
	if _, err := v.desk.Campaigns.Edit(v.ctx, v.id(), rulesSeen(v), campaign.RestoreRules(v.position("restore", 0))); err != nil {
		return v.refuse(err, showRulesVersions)
	}
	return v.done(v.r.URL.Path, msg.T("versions.restored"))
}

func downloadRules(v *visit) error {
	head, err := campaignOf(v, "rules")
	if err != nil {
		return err
	}
	name, text, err := campaign.RulesFile(head.Rules, head.Book)
	if err != nil {
		return err
	}
	v.sendAs(name, "application/toml; charset=utf-8")
	_, _ = io.WriteString(v.w, text) // fails only if the visitor has left
	return nil
}
