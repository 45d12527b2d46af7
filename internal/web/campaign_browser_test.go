package web

import (
	"fmt"
	"net/url"
	"testing"

	"arbiter/internal/msg"
)

// campaignPages names a page of each kind in the demo, whose five games have the ids 1 to 5.
func campaignPages(s *site) [][2]string {
	sheet := func(list string) string {
		return s.get(list).want(200).Find(".sheet-cards h3 a").First().AttrOr("href", "")
	}
	return [][2]string{
		{"start", "/start"}, {"welcome", "/episodes/1/welcome"}, {"campaigns", "/campaigns"}, {"campaign", "/campaigns/1"},
		{"campaign-settings", "/campaigns/1/settings"}, {"rules", "/campaigns/2/rules"}, {"sheets", "/campaigns/2/cast"},
		{"sheet", sheet("/campaigns/1/cast")}, {"item", "/campaigns/3/cast/item"}, {"place", "/campaigns/5/cast/place"},
		{"settings", "/settings"}, {"board", boardPath(s.forumURL + "/")}, {"search", "/search?q=" + url.QueryEscape(msg.T("campaigns.tag-action").In(s.desk.Config.Language))},
		{"story", "/episodes/1"}, {"scene", "/episodes/1/scene"}, {"field", "/episodes/5/battle"}, {"cast", "/episodes/5/cast"},
		{"unit", sheet("/episodes/5/cast")}, {"rounds", "/episodes/5/rounds"}, {"episode-settings", "/episodes/1/settings"}, {"close", "/episodes/5/close"},
	}
}

func TestBrowserFitsCampaignPagesOnAPhoneAndADesktop(t *testing.T) {
	for _, lang := range []msg.Lang{msg.RU, msg.EN} {
		s := demoSite(t, lang)
		s.sync()
		pages := campaignPages(s)
		for _, page := range pages {
			s.get(page[1]).want(200)
		}
		b := s.browse()
		for _, page := range pages {
			b.open(page[1])
			b.look(fmt.Sprint(page[0], "-", lang))
		}
	}
}
