package draft

import (
	"strings"
	"testing"

	"arbiter/internal/game"
	"arbiter/render"
	"arbiter/storage"
)

func TestAPlayerIsToldOfAnUnreadTagButNotOfWhatIsHidden(t *testing.T) {
	tb := newTable(t)
	tb.changeCampaign(func(c *storage.Campaign) {
		c.Sheets.Actors = append(c.Sheets.Actors, game.Actor{Name: "Засадник", Kind: game.NPC, Tags: []string{game.Hidden}},
			game.Actor{Name: "Ольга", Kind: game.Character, Players: []string{"olga"}})
	})
	tb.post("olga", "[действие=Засадниг]Жду[/действие] [hide][дейстиве]Краду ключ[/действие][/hide]")
	d := tb.open()
	if len(d.Reply.Unread) != 2 {
		t.Fatalf("unread: %+v", d.Reply.Unread)
	}
	if !strings.Contains(d.Markdown, "Жду") || strings.Contains(d.Markdown, "Засадник") || strings.Contains(d.Markdown, "Краду") {
		t.Errorf("the reply:\n%s", d.Markdown)
	}
	if private := render.PrivateMessages(d.Reply, render.Dialect{}); len(private) != 1 || !strings.Contains(private[0].Markdown, "Краду") {
		t.Errorf("private messages: %+v", private)
	}
	if d = tb.edit(Hold(d.Work.Entries[0].Source, true)); strings.Contains(d.Markdown, "Жду") {
		t.Errorf("a held tag is told of:\n%s", d.Markdown)
	}
}

func TestTheStatusGetsItsDateOnApproval(t *testing.T) {
	tb := newTable(t)
	tb.changeCampaign(func(c *storage.Campaign) { c.Settings.Status = true })
	e := tb.stored()
	e.Settings.RoundHours = 48
	tb.Write(func(tx *storage.Tx) error { return tx.SaveEpisodeSettings(e.ID, e.Settings) })
	tb.post("olga", "[бросок]1d6[/бросок]")
	if open := tb.open(); open.Reply.Status.Hours != 48 || !open.Reply.Status.Until.IsZero() {
		t.Errorf("an open draft has %+v", open.Reply.Status)
	}
	if d := tb.approve(); d.Reply.Status.Until.Sub(d.Decided).Hours() != 48 || !strings.Contains(d.Markdown, "UTC") {
		t.Errorf("approved at %v:\n%s", d.Decided, d.Markdown)
	}
}
