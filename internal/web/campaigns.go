package web

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"arbiter/adjudicate"
	"arbiter/internal/desk/poll"
	"arbiter/internal/msg"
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

// campaign finds the route's campaign.
func (s *Server) campaign(v *visit, tab string) (head campaignHead, err error) {
	head.Tab = tab
	if head.Campaign, err = storage.Get(v.ctx, s.desk.Store, func(tx *storage.Tx) (storage.Campaign, error) { return tx.Campaign(v.id()) }); err != nil {
		return head, err
	}
	head.Book, err = s.desk.Drafts.Rulebook(head.Rules)
	return head, err
}

// episodeLine is an episode with how it stands. It holds the seed, so it is never for players.
type episodeLine struct {
	storage.Episode
	poll.Standing
	// Draft is the open draft, if it has an id.
	Draft storage.DraftHead
}

// Open reports whether the episode is still played.
func (e episodeLine) Open() bool { return e.Closed.IsZero() }

func lineOf(tx *storage.Tx, e storage.Episode) (line episodeLine, err error) {
	line.Episode = e
	if !line.Open() {
		return line, nil
	}
	line.Standing, err = poll.StandingOf(tx, e)
	drafts, draftsErr := tx.Drafts(e.ID, storage.DraftOpen)
	if len(drafts) > 0 {
		line.Draft = drafts[0]
	}
	return line, errors.Join(err, draftsErr)
}

type campaignCard struct {
	campaignHead
	Rulebook     msg.Text
	Open, Closed []episodeLine
	Sections     []storage.Section
}

func (s *Server) cardOf(tx *storage.Tx, c storage.Campaign) (card campaignCard, err error) {
	card.Campaign, card.Tab, card.Rulebook = c, "episodes", msg.Raw(c.Rules.Name)
	// Rules that no longer load must not hide the way to mend them.
	if book, err := s.desk.Drafts.Rulebook(c.Rules); err == nil {
		card.Rulebook = cmp.Or(book.Describe().Name, card.Rulebook)
	}
	episodes, err := tx.Episodes(c.ID)
	if err != nil {
		return card, err
	}
	for _, e := range slices.Backward(episodes) {
		if line, err := lineOf(tx, e); err != nil {
			return card, err
		} else if line.Open() {
			card.Open = append(card.Open, line)
		} else {
			card.Closed = append(card.Closed, line)
		}
	}
	sections, err := tx.Sections()
	card.Sections = slices.DeleteFunc(sections, func(s storage.Section) bool { return s.Campaign != c.ID })
	return card, err
}

var (
	campaignsPage = newPage[[]campaignCard]("campaigns", inCampaigns, campaignParts)
	campaignPage  = newPage[campaignCard]("campaign", inCampaigns, campaignParts)
)

func (s *Server) showCampaigns(v *visit) error {
	cards, err := storage.Get(v.ctx, s.desk.Store, func(tx *storage.Tx) ([]campaignCard, error) {
		campaigns, err := tx.Campaigns()
		if err != nil {
			return nil, err
		}
		cards := make([]campaignCard, len(campaigns))
		for i, c := range campaigns {
			if cards[i], err = s.cardOf(tx, c); err != nil {
				return nil, err
			}
		}
		return cards, nil
	})
	if err != nil {
		return err
	}
	if len(cards) == 0 {
		return v.redirect("/start")
	}
	return campaignsPage.show(v, cards)
}

func (s *Server) showCampaign(v *visit) error {
	card, err := storage.Get(v.ctx, s.desk.Store, func(tx *storage.Tx) (campaignCard, error) {
		c, err := tx.Campaign(v.id())
		if err != nil {
			return campaignCard{}, err
		}
		return s.cardOf(tx, c)
	})
	if err != nil {
		return err
	}
	return campaignPage.show(v, card)
}
