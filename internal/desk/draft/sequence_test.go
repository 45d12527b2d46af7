package draft

import (
	"strings"
	"testing"
	"time"

	"arbiter/internal/game"
	"arbiter/storage"
)

const guardJump = "[действие=Часовой]Прыжок; Ловкость ×2[/действие]"

func TestTagsMergedIntoAReplyAreToldAndNotRuled(t *testing.T) {
	tb := newTable(t)
	tb.post("Мира", jump)
	tb.edit(story("Пишите так: " + shove))
	reply := tb.approve().BBCode
	id := tb.post("Мастер", reply)
	tb.editPost(id, reply+"[hr]Забыл сказать: смеркается.")
	tb.noDraft()
	tb.editPost(id, reply+"[hr]"+guardJump)
	tb.equal(notices(tb.open()), []storage.NoticeKind{storage.MergedTag})
	tb.equal(tb.open().Work.Notices[0].After, "Прыжок; Ловкость ×2")
	tb.equal(len(tb.open().Work.Entries), 0)
}

func TestAnAnswerByHandKeepsItsOwnTags(t *testing.T) {
	tb := newTable(t)
	tb.post("Мира", jump)
	id := tb.post("Мастер", "Допрыгнула. "+guardJump)
	tb.equal(notices(tb.open()), []storage.NoticeKind{storage.ByHand})
	tb.Must(tb.AnswerByHand(t.Context(), tb.seen(), id, ApplyEffects))
	tb.equal(sources(tb.open()), []string{"p2.1"})
	tb.editPost(id, "Допрыгнула.")
	tb.equal(tb.open().Stale, true)
}

func TestUndoShowsAnEditThatCameWithAnAddedTag(t *testing.T) {
	tb := newTable(t)
	id := tb.post("Мира", jump)
	approved := tb.approve()
	tb.editPost(id, strings.Replace(jump, "×2", "×3", 1)+shove)
	tb.equal(tb.undo(approved).Stale, true)
}

func TestNarrationOutlivesItsAction(t *testing.T) {
	tb := newTable(t)
	tb.post("Мира", jump)
	id := tb.post("Олег", shove)
	tb.edit(Declare("", game.Reading{Kind: game.ActionTag, Actor: "Часовой", Text: "Прыжок; Ловкость ×2"}, false),
		NarrateAfter("gm1", "Скрипит настил."), Withdraw("gm1"), NarrateAfter("p2.1", "Створка дрожит."), Hold("p2.1", true))
	tb.deletePost(id)
	tb.equal(StrayWords(tb.open()), []string{"gm1", "p2.1"})
	tb.edit(PlaceWords("p2.1", ToEnd), PlaceWords("gm1", ToEnd))
	approved := tb.approve()
	for _, d := range []storage.Draft{approved, tb.undo(approved)} {
		tb.equal(d.Reply.Story.Closing, "Скрипит настил.\n\nСтворка дрожит.")
	}
}

func TestPrivateNarrationNeverMovesIntoTheReply(t *testing.T) {
	tb := newTable(t)
	hidden := "[hide]" + jump + "[/hide]"
	tb.post("Мира", hidden)
	second := tb.post("Мира", hidden)
	tb.edit(NarrateAfter("p2.1", "Тайник пуст."), Replace("p1.1", "p2.1"))
	tb.equal(tb.open().Story.After, map[string]string{"p1.1": "Тайник пуст."})
	tb.deletePost(second)
	tb.post("Мира", shove)
	tb.edit(Declare("", game.Reading{Kind: game.ActionTag, Actor: "Часовой", Text: "Прыжок; Ловкость ×2"}, true), NarrateAfter("gm1", "Тайник пуст."))
	tb.equal(strings.Contains(tb.edit(Withdraw("gm1")).Markdown, "Тайник"), false)
	_, err := tb.Approve(t.Context(), tb.seen(), true)
	tb.Refused(err, "draft.stray-words")
	tb.edit(PlaceWords("gm1", Discard), PlaceWords("p1.1", Discard))
	tb.equal(strings.Contains(tb.approve().Markdown, "Тайник"), false)
}

func TestAMisspeltGMIsPointedOut(t *testing.T) {
	tb := newTable(t)
	tb.changeCampaign(func(c *storage.Campaign) { c.Settings.GMs = []string{"Мас тёр"} })
	tb.post("Мастер", "Начали.")
	tb.equal(len(tb.review().Warnings), 1)

	tb = tb.nextEpisode(storage.SinceGM)
	tb.arrive("Мира", "2", jump)
	tb.arrive("Мастер", "1", "Допрыгнула.")
	tb.arrive("Олег", "3", shove)
	tb.Refused(tb.Refresh(t.Context(), tb.episode), "draft.not-begun")
	tb.changeCampaign(func(c *storage.Campaign) { c.Settings.GMs = []string{"#1"} })
	tb.refresh()
	tb.equal(sources(tb.open()), []string{"p3.1"})
}

func TestAReplyIsRecognisedAfterItsEpisodeCloses(t *testing.T) {
	tb := newTable(t)
	inPlay := func(tx *storage.Tx) (bool, error) { return InPlay(tx, tb.stored()) }
	tb.post("Мира", jump)
	approved := tb.approve()
	tb.Must(tb.Close(t.Context(), tb.episode, Closing{}))
	tb.equal(get(tb, inPlay), true)
	tb.equal(get(tb, func(tx *storage.Tx) (bool, error) {
		tx.Now = tx.Now.Add(2 * lingering)
		return inPlay(tx)
	}), false)
	tb.post("Олег", shove)
	tb.post("Мастер", approved.BBCode)
	tb.equal(tb.draft(approved.ID).Status, storage.DraftPosted)
	tb.equal(get(tb, inPlay), false)
	tb.noDraft()
}

func TestSinceNowMeansSinceTheWatch(t *testing.T) {
	tb := newTable(t).nextEpisode(storage.SinceNow)
	watched := tb.stored().Created
	tb.store.Now = func() time.Time { return watched.Add(time.Hour) }
	for _, after := range []time.Duration{-time.Minute, time.Minute} {
		p := tb.newPost("Мира", "2", jump)
		p.Time = watched.Add(after)
		tb.Write(func(tx *storage.Tx) error { return tx.SavePosts(&p) })
	}
	tb.refresh()
	tb.equal(len(tb.open().Work.Entries), 1)
	tb.equal(tb.open().Work.Entries[0].Post, "2")
}
