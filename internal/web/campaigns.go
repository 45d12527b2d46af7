package web

import (
	"fmt"
	"slices"

	"arbiter/adjudicate"
	"arbiter/internal/desk/campaign"
	"arbiter/internal/desk/episode"
	"arbiter/storage"
)

// campaignParts are the templates that the pages of campaigns and episodes share.
const campaignParts = "campaign/*.html"

// campaignHead is what every page of a campaign begins with.
type campaignHead struct {
	storage.Campaign
	Book *adjudicate.Rulebook
	// Tab is the page's own, in campaign/heads.html.
	Tab string
}

func (c campaignHead) path(rest string) string { return fmt.Sprintf("/campaigns/%d%s", c.ID, rest) }

// campaignOf finds the route's campaign.
func campaignOf(v *visit, tab string) (head campaignHead, err error) {
	head.Tab = tab
	if head.Campaign, err = v.desk.Campaigns.Get(v.ctx, v.id()); err != nil {
		return head, err
	}
	head.Book, err = v.desk.Drafts.Rulebook(head.Rules)
	return head, err
}

type campaignCard struct {
	campaignHead
	campaign.Contents
	// Played are the episodes in which the GM plays, of which the card tells nothing more.
	Played []storage.Episode
}

func campaignCards(v *visit, campaigns ...storage.Campaign) (cards []campaignCard, err error) {
	contents, err := v.desk.Campaigns.Contents(v.ctx, campaigns...)
	for i, held := range contents {
		unseen := func(line episode.Line) bool { return !v.seesEpisode(line.ID) }
		held.Open, held.Closed = slices.DeleteFunc(held.Open, unseen), slices.DeleteFunc(held.Closed, unseen)
		cards = append(cards, campaignCard{campaignHead{Campaign: campaigns[i], Tab: "episodes"}, held, v.may.Played(campaigns[i].ID)})
	}
	return cards, err
}

var (
	campaignsPage = newPage[[]campaignCard]("campaigns", inCampaigns, campaignParts)
	campaignPage  = newPage[campaignCard]("campaign", inCampaigns, campaignParts)
)

func showCampaigns(v *visit) error {
	campaigns, err := campaignsOf(v)
	if err != nil {
		return err
	}
	if len(campaigns) == 0 {
		return v.redirect("/start")
	}
	cards, err := campaignCards(v, campaigns...)
	if err != nil {
		return err
	}
	return campaignsPage.show(v, cards)
}

func showCampaign(v *visit) error {
	c, err := v.desk.Campaigns.Get(v.ctx, v.id())
	if err != nil {
		return err
	}
	cards, err := campaignCards(v, c)
	if err != nil {
		return err
	}
	return campaignPage.show(v, cards[0])
}
