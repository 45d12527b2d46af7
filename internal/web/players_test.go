package web

import (
	"net/url"
	"strings"
	"testing"

	"arbiter/internal/desk/campaign"
	"arbiter/internal/desk/draft"
	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// player is a visitor with no login at the same desk.
func (s *site) player() *site {
	return serveSite(s.t, s.desk, Options{}, s.forum, s.forumURL)
}

func TestPlayersPagesOpenOnlyByTheLatestLink(t *testing.T) {
	s := begun(t, "percent")
	p := s.player()
	p.get("/play/1").want(404, "does not work")
	first := share(s, "1")
	p.get(first).want(200, "Mirra", "!Settings")
	s.get("/campaigns/1/players").press("#share")
	second := share(s, "1")
	p.get(first + "/sheets").want(404)
	p.get(second+"/sheets").want(200, "Mirra")
	s.get("/episodes/1/settings").press("#save", "unlisted", "on").want(200)
	p.get(second+"/sheets?episode=1").want(200, "!Mirra", "!Harbour")
	s.get("/campaigns/1/players").press("#revoke").want(200, "Make a link")
	p.get(second).want(404)
}

func TestPlayersLearnNoSecret(t *testing.T) {
	s := begun(t, "d20")
	p, root := s.player(), share(s, "1")
	setSentry := func(ac int, tags ...string) {
		c, err := s.desk.Campaigns.Get(t.Context(), 1)
		must(t, err)
		c.Sheets.Actors = append(c.Sheets.Actors[:2],
			game.Actor{Name: "Sentry", Kind: game.NPC, Tags: tags, Items: []string{"doomblade"}, Values: map[string]int{"ac": ac, "hp": 100 + ac}},
			game.Actor{Name: "Assassin", Kind: game.Character, Players: []string{"Flint"}, Tags: []string{game.Hidden}},
			game.Actor{Name: "Duke", Kind: game.Character, Players: []string{"keeper"}, Values: map[string]int{"hp": 7777 + ac}})
		c.Sheets.Items = []game.Item{{Name: "doomblade", Values: map[string]int{"dice": ac, "sides": 6}}}
		c.Sheets.Places = []game.Place{{Name: "Lair", Sector: "A-1", Tags: []string{game.Hidden}}}
		_, err = s.desk.Campaigns.Edit(t.Context(), 1, campaign.ReplaceCast(c.Sheets))
		must(t, err)
	}
	everything := func() string {
		text := "[action]melee; target: Sentry[/action] [action]melee; target: Asassin[/action] [odds]melee; target: Duke; weapon: doomblad[/odds] [roll]1d100[/roll]"
		checked := p.get(root+"/post").press("#check", "account", "Jay", "text", text).want(200, "%", "1d100")
		built := p.get(root+"?move=melee&actor=Mirra&clause:target=Sentry").want(200, "target: Sentry", "understood", "%")
		return checked.body + built.body + p.get(root+"/sheets").want(200).body + p.get(root+"/rules").want(200).body
	}
	setSentry(12)
	before := everything()

	setSentry(19, "prone")
	must(t, s.desk.Drafts.Adjust(t.Context(), 1, "", []game.Effect{{Kind: game.TagEffect, Actor: "Mirra", Key: "stunned", Delta: 1, Private: true}}))
	_, err := s.desk.Drafts.EditEpisode(t.Context(), 1, draft.Declare("", game.Reading{Kind: game.ActionTag, Actor: "Mirra", Text: "give-item; unapproved lamp"}, false))
	must(t, err)
	if after := everything(); after != before {
		t.Error("the players' pages changed with what players may not know")
	}
	episode := stored(s, func(tx *storage.Tx) (storage.Episode, error) { return tx.Episode(1) })
	for _, secret := range []string{"Assassin", "doomblade", "Lair", "7789", "Climb", string(episode.Seed), string(dice.RoundKey(episode.Seed, 1)), string(dice.PrivateKey(episode.Seed))} {
		if strings.Contains(before, secret) {
			t.Errorf("the players' pages show %q", secret)
		}
	}
}

func TestBuilderWritesTagsThatTheRulesRead(t *testing.T) {
	for _, lang := range []msg.Lang{msg.RU, msg.EN} {
		s := demoSite(t, lang)
		for _, campaign := range []string{"1", "2", "3", "4"} {
			root := share(s, campaign)
			for _, move := range s.get(root).Find("[name=move] option").EachIter() {
				page := s.get(root + "?move=" + url.QueryEscape(move.AttrOr("value", ""))).want(200)
				if read := page.Find("#built .prose h3"); read.Length() > 0 && !strings.Contains(read.Text(), move.Text()) || page.Find("#built .badge, #built .note").Length() == 0 {
					t.Errorf("%s is read as: %s", move.Text(), page.Find("#built").Text())
				}
			}
		}
	}
	s := begun(t, "percent")
	s.get(mirrasSheet).press("#save", "value:agility", "9").want(200)
	s.get(share(s, "1")).press("#build", "words", "Leap", "stat:agility", "×2", "clause:fog", "on", "extra", "tired -5").
		want(200, "[action=Mirra]Leap; Agility ×2; fog; tired -5[/action]", "understood", "Chance")
}

func TestDiceCheckerGoesByThePastedTextAlone(t *testing.T) {
	s := begun(t, "percent")
	s.get(mirrasSheet).press("#save", "value:agility", "9").want(200)
	hash := s.get("/episodes/1/settings").Find("#dice-line").Text()
	reply := s.get("/episodes/1/draft").press("#approve").Find("#bbcode-1").Text()
	page := s.player().get(share(s, "1") + "/dice")
	if good := page.press("#check", "text", hash+"\n\n"+reply); good.Find(".note.good").Length() != 2 {
		t.Errorf("an honest reply: %s", good.words())
	}
	key := draft.SpentKeys(stored(s, func(tx *storage.Tx) (storage.Episode, error) { return tx.Episode(1) }))[0]
	if bad := page.press("#check", "text", hash+"\n\n"+strings.Replace(reply, string(key), strings.Repeat("0", len(key)), 1)); bad.Find(".note.bad").Length() == 0 {
		t.Errorf("another key: %s", bad.words())
	}
	requests := len(s.forum.Requests())
	page.press("#check", "text", s.forumURL+"/viewtopic.php?t=1").want(200, msg.Desk.T("verify.nothing").EN)
	if len(s.forum.Requests()) > requests {
		t.Error("the checker fetched an address")
	}
}

func TestOrdersAreCheckedWithoutHiddenUnits(t *testing.T) {
	s := demoSite(t, msg.EN)
	root, p := share(s, "5"), s.player()
	p.get(root+"/sheets").want(200, "Marines", "!Foresters")
	form := p.get(root + "/post")
	form.press("#check", "account", "Jay", "text", "[orders]Marines - attack C-4[/orders]").want(200, "understood", "Marines: attack: C-4")
	form.press("#check", "account", "Flint", "text", "[orders]Forester - hold[/orders]").want(200, "Hidden units are not known", "!Foresters")
}
