package web

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"strings"
	"sync"
	"testing"

	"arbiter/internal/msg"
)

// campaignPages names a page of each kind in the demo, whose five games have the ids 1 to 5.
func campaignPages(s *site) [][2]string {
	sheet := func(list string) string {
		return s.get(list).want(200).Find(".sheet-cards h3 a").First().AttrOr("href", "")
	}
	play := func(campaign, rest string) string { return share(s, campaign) + rest }
	return [][2]string{
		{"builder", play("1", "?move=check")}, {"builder-moves", play("2", "?move=seize")}, {"sharing", "/campaigns/1/players"}, {"play-post", play("3", "/post")},
		{"play-sheets", play("4", "/sheets")}, {"play-rules", play("3", "/rules")}, {"play-dice", play("5", "/dice")},
		{"start", "/start"}, {"welcome", "/episodes/1/welcome"}, {"campaigns", "/campaigns"}, {"campaign", "/campaigns/1"},
		{"campaign-settings", "/campaigns/1/settings"}, {"rules", "/campaigns/2/rules"}, {"sheets", "/campaigns/2/cast"},
		{"sheet", sheet("/campaigns/1/cast")}, {"item", "/campaigns/3/cast/item"}, {"place", "/campaigns/5/cast/place"},
		{"settings", "/settings"}, {"board", boardPath(s.forumURL + "/")}, {"search", "/search?q=" + url.QueryEscape(msg.T("campaigns.tag-action").In(s.desk.Config.Language))},
		{"story", "/episodes/1"}, {"scene", "/episodes/1/scene"}, {"field", "/episodes/5/battle"}, {"cast", "/episodes/5/cast"},
		{"unit", sheet("/episodes/5/cast")}, {"rounds", "/episodes/1/rounds"}, {"episode-settings", "/episodes/1/settings"}, {"close", "/episodes/5/close"},
		{"moderation", "/episodes/1/conduct"}, {"archive", "/episodes/1/archive"}, {"chronology", "/campaigns/1/chronology"}, {"logins", "/logins"},
	}
}

func TestBrowserFitsCampaignPagesOnAPhoneAndADesktop(t *testing.T) {
	languages := []msg.Lang{msg.RU} // its words are the longer
	if os.Getenv("ARBITER_SCREENSHOTS") != "" {
		languages = append(languages, msg.EN)
	}
	for _, lang := range languages {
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

// share returns the path of a campaign's pages for players, making a link if there is none.
func share(s *site, campaign string) string {
	page := s.get("/campaigns/" + campaign + "/players").want(200)
	if page.Find("#link").Length() == 0 {
		page = page.press("#share").want(200)
	}
	return strings.TrimPrefix(page.Find("#link").Text(), s.url)
}

func TestBrowserGoesFromFirstRunToAnApprovedReply(t *testing.T) {
	s, address := harbour(t, Options{})
	b := s.browse()
	b.open("/")
	b.fill("[name=name]", "Keeper")
	b.fill("[name=password]", password)
	b.fill("[name=password-again]", password)
	b.click("form button")
	b.fill("[name=address]", address)
	b.click("#look")
	b.see(".peek", "Climb the wall")
	b.fill("[name='character:Jay']", "Mirra")
	b.look("start-found")
	b.click("#watch")
	b.see("#progress", "Reading the topic")
	b.look("start-reading")

	daemon, err := s.desk.Daemon.Claim()
	must(t, err)
	ctx, stop := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { daemon.Run(ctx) })
	defer func() { stop(); running.Wait(); daemon.Close() }()
	b.see("#progress", "The sheets come first")
	b.look("start-sheets")

	b.click("#progress .primary")
	b.look("start-sheet")
	b.fill("[name='value:agility']", "9")
	b.click("#save")
	b.see("#progress", "is ready")
	b.click("#progress .primary")
	b.see("main", "Agility")
	b.click("#approve")
	b.until(`/Mirra[^]*Climb the wall/.test(document.querySelector("#bbcode-1").textContent)`)

	b.open("/campaigns/1/players")
	b.click("#share")
	b.see("#link", "/play/")
	b.open(strings.TrimPrefix(evaluate[string](b, `document.querySelector("#link").textContent`), s.url))
	b.fill("[name=words]", "Leap")
	b.see("#built", "[action=Mirra]Leap[/action]")
}
