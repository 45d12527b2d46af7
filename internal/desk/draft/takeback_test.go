package draft

import (
	"slices"
	"testing"

	"arbiter/internal/game"
	"arbiter/storage"
)

func TestUndoHoldsAgainWhatWasHeldOnItsOldDice(t *testing.T) {
	for _, noProof := range []bool{false, true} {
		tb := newTable(t)
		tb.changeCampaign(func(c *storage.Campaign) { c.Settings.NoProof = noProof })
		tb.post("Мира", jump)
		tb.post("Олег", shove)
		before := tb.ruling(tb.open(), "p2.1").Rolls
		tb.edit(Hold("p2.1", true))
		approved := tb.approve()

		again := tb.undo(approved)
		tb.equal(sources(again), []string{"p1.1"})
		tb.equal(again.Reply.Held, approved.Reply.Held)
		tb.equal(tb.ruling(tb.edit(Hold("p2.1", false)), "p2.1").Rolls, before)
	}
}

func TestAnUndoneReplyGetsOneNoteWheneverItTurnsUp(t *testing.T) {
	tb := newTable(t)
	tb.post("Мира", jump)
	pasted := tb.approve()
	tb.equal(len(tb.undo(pasted).Work.Amendments), 0)
	reply := tb.post("Мастер", pasted.BBCode)
	tb.equal(len(tb.open().Work.Amendments), 1)

	second := tb.approve()
	tb.post("Мастер", second.BBCode)
	tb.equal(len(tb.undo(second).Work.Amendments), 1)

	// Once the players have been told, an edit to the old reply tells them nothing more.
	tb.approve()
	tb.editPost(reply, pasted.BBCode+" Отменено.")
	tb.noDraft()
}

func TestAPlayersActionCannotBeTakenForTheReply(t *testing.T) {
	tb := newTable(t)
	tb.post("Мира", jump)
	approved := tb.approve()
	next := tb.post("Олег", shove)
	tb.Refused(tb.MarkPosted(t.Context(), approved.ID, next, Part{}), "draft.players-post")
	tb.equal(sources(tb.open()), []string{"p2.1"})
}

func TestAnAnsweredPostThatComesBackAsItWasNeedsNoNotice(t *testing.T) {
	tb := newTable(t)
	id := tb.post("Мира", jump)
	tb.approve()
	for _, dismissed := range []bool{false, true} {
		tb.editPost(id, "Скрыто.")
		tb.equal(notices(tb.open()), []storage.NoticeKind{storage.AnsweredEdit})
		if dismissed {
			tb.edit(Dismiss(tb.open().Work.Notices[0].ID()))
		}
		tb.editPost(id, jump)
		tb.noDraft()
	}
}

func TestClosingOffersABattlesLosses(t *testing.T) {
	tb := newTable(t)
	tb.changeCampaign(func(c *storage.Campaign) {
		c.Sheets.Actors = []game.Actor{
			{Name: "Гром", Kind: game.Unit, Players: []string{"Мира"}, Side: "Север", Sector: "C-3"},
			{Name: "Клинок", Kind: game.Unit, Players: []string{"Олег"}, Side: "Юг", Sector: "C-4"},
		}
	})
	tb.post("Мира", "[приказы]Гром — атаковать Клинок[/приказы]")
	tb.approve()
	ended, err := tb.State(t.Context(), tb.episode, Whole)
	tb.Must(err)

	carries, err := tb.Carries(t.Context(), tb.episode)
	tb.Must(err)
	var ids []string
	for _, carry := range carries {
		ids = append(ids, carry.ID)
	}
	if !slices.Contains(ids, "Клинок:value:strength") {
		t.Fatalf("offered %v", ids)
	}
	tb.Must(tb.Close(t.Context(), tb.episode, Closing{Carry: ids}))
	next, err := tb.State(t.Context(), tb.nextEpisode(storage.SinceStart).episode, Whole)
	tb.Must(err)
	tb.equal(next.Actors, ended.Actors)
}
