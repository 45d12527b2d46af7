package draft

import (
	"strings"
	"testing"

	"arbiter/internal/game"
	"arbiter/storage"
)

func TestOneDraftGathersARoundInOrderEachOnTheStateBefore(t *testing.T) {
	tb := newTable(t)
	tb.post("Мира", shove)
	first := tb.open().ID
	tb.post("Мастер", wound)
	tb.post("Мира", jump+shove)
	d := tb.open()
	tb.equal(d.ID, first)
	tb.equal(sources(d), "[p1.1 p2.1 p3.1 p3.2]")
	tb.equal([]int{*tb.ruling(d, "p1.1").Chance, *tb.ruling(d, "p3.2").Chance}, "[18 12]")
	tb.equal(tb.strength(), 6) // nothing changes before approval
}

func TestAQuietPollMakesNoNewVersion(t *testing.T) {
	tb := newTable(t)
	tb.post("Мира", jump)
	was := tb.seen()
	tb.refresh()
	tb.equal(tb.seen(), was)
}

func TestWhereANewTopicIsRuledFrom(t *testing.T) {
	for since, want := range map[storage.Since]string{storage.SinceGM: "[p3.1 p4.1]", storage.SinceStart: "[p1.1 p3.1 p4.1]", storage.SinceNow: "[p4.1]"} {
		tb := newTable(t).nextEpisode(since)
		tb.arrive("Мира", "2", jump)
		tb.arrive("Мастер", "1", "Ворота закрываются.")
		tb.post("Олег", jump)
		tb.post("Мира", shove)
		tb.equal(sources(tb.open()), want)
	}
}

func TestAnEditToAnOlderPostIsOnlyArchived(t *testing.T) {
	tb := newTable(t).nextEpisode(storage.SinceGM)
	old := tb.arrive("Мира", "2", "Ждёт.")
	tb.post("Мастер", "Ворота закрываются.")
	tb.editPost(old, jump)
	tb.noDraft()
}

func TestNothingIsRuledBeforeTheFirstReadEnds(t *testing.T) {
	tb := newTable(t)
	tb.Write(func(tx *storage.Tx) error { return tx.SaveTopic(tb.episode, storage.Topic{}) })
	tb.post("Мира", jump)
	tb.noDraft()
}

func TestAnUntaggedPostIsListedAndTheGMCanDeclareForItOrAnNPC(t *testing.T) {
	tb := newTable(t)
	id := tb.post("Мира", "Мира разбегается и прыгает.")
	tb.post("Олег", shove)
	tb.equal(len(tb.review().Steps[0].Actions), 0)
	d := tb.edit(
		Declare("", game.Reading{Kind: game.ActionTag, Actor: "Часовой", Text: "Хватает; Сила"}, false),
		Declare(id, game.Reading{Kind: game.ActionTag, Text: "Прыжок; Ловкость"}, false))
	tb.equal(sources(d), "[gm2 p2.1 gm1]")
	tb.equal([]string{tb.ruling(d, "gm2").Actor, tb.ruling(d, "gm1").Actor}, "[Мира Часовой]")
	tb.equal(len(tb.review().Steps), 3)
	tb.equal(sources(tb.edit(Withdraw("gm1"))), "[gm2 p2.1]")
	tb.Refused(tb.tryEdit(Withdraw("p2.1")), "draft.not-yours")
}

func TestAGuestOrALaterOwnerOfANameActsForNobody(t *testing.T) {
	tb := newTable(t)
	tb.post("Мира", jump)
	tb.arrive("Мира", "", jump)
	tb.arrive("Мира", "99", jump)
	tb.arrive("Мира Новая", "2", shove)
	tb.refresh()
	d := tb.open()
	tb.equal(sources(d), "[p1.1 p4.1]")
	tb.equal(len(tb.edit(Waive("p4.1")).Reply.Verdict.Problems), 2)
}

func TestAnEpisodeCanHaveItsOwnGM(t *testing.T) {
	tb := newTable(t)
	tb.post("Олег", "[действие=Часовой]Хватает; Сила[/действие]")
	tb.equal(sources(tb.open()), "[]")
	tb.Must(tb.ChangeEpisode(t.Context(), tb.episode, func(s *storage.EpisodeSettings) error {
		s.GMs = []string{"#3"}
		return nil
	}))
	tb.equal(sources(tb.open()), "[p1.1]")
}

func TestAnEditKeepsTheDiceAndMakesTheDraftStaleWithADiff(t *testing.T) {
	tb := newTable(t)
	id := tb.post("Мира", "Вперёд! "+jump+shove)
	was := tb.open()
	tb.editPost(id, "Назад! "+shove+"[действие]Прыжок; Ловкость ×3[/действие]")
	tb.editPost(id, "Назад! "+shove+"[действие]Прыжок; Ловкость ×1[/действие]")
	d := tb.open()
	tb.equal(sources(d), "[p1.2 p1.1]")
	for _, source := range sources(d) {
		tb.equal(tb.ruling(d, source).Rolls, tb.ruling(was, source).Rolls)
	}
	tb.equal(*tb.ruling(d, "p1.1").Chance, 8)
	diff := tb.review().Steps[0].Diff
	if !d.Stale || !diff[0].Removed || !strings.HasPrefix(diff[0].Text, "Вперёд") || !diff[1].Added {
		t.Fatalf("stale %v, diff %+v", d.Stale, diff)
	}
	_, err := tb.Approve(t.Context(), tb.seen(), false)
	tb.Refused(err, "draft.stale")
	tb.equal(tb.edit(AcceptChanges()).Stale, false)
}

func TestSpacingAloneIsNoChange(t *testing.T) {
	tb := newTable(t)
	id := tb.post("Мира", "Вперёд! "+jump)
	tb.editPost(id, "[b]Вперёд![/b]\n\n[действие] Прыжок;  Ловкость × 2 [/действие]")
	tb.equal(tb.open().Stale, false)
	tb.editPost(id, "Вперёд! [s]"+jump+"[/s]")
	tb.equal(tb.open().Stale, true)
}

func TestATagRemovedAndPutBackHasItsOldDice(t *testing.T) {
	tb := newTable(t)
	id := tb.post("Мира", jump)
	was := tb.open()
	tb.editPost(id, "Передумала.")
	tb.equal(sources(tb.edit(AcceptChanges())), "[]")
	tb.editPost(id, shove)
	tb.equal(tb.ruling(tb.open(), "p1.1").Rolls, tb.ruling(was, "p1.1").Rolls)
}

func TestADeletedPostMakesTheDraftStaleAndItsRepostKeepsTheSlot(t *testing.T) {
	tb := newTable(t)
	id := tb.post("Мира", jump)
	was := tb.open()
	tb.deletePost(id)
	tb.equal([]any{tb.open().Stale, sources(tb.open())}, "[true []]")
	tb.post("Олег", jump)
	again := tb.post("Мира", shove)
	d := tb.open()
	tb.equal([]any{sources(d), notices(d), tb.ruling(d, "p1.1").Post}, "[[p2.1 p1.1] [reposted] 3]")
	tb.equal(tb.ruling(d, "p1.1").Rolls, tb.ruling(was, "p1.1").Rolls)
	tb.editPost(again, jump)
	tb.equal(sources(tb.open()), "[p2.1 p1.1]")
}

func TestARepostIsOfferedAsAReplacement(t *testing.T) {
	tb := newTable(t)
	first := tb.post("Мира", jump)
	was := tb.open()
	tb.post("Мира", "[действие]Прыжок; Ловкость ×3[/действие]")
	tb.equal(notices(tb.open()), "[repost]")
	d := tb.edit(Replace("p1.1", "p2.1"))
	tb.equal([]any{sources(d), notices(d), *tb.ruling(d, "p1.1").Chance}, "[[p1.1] [] 24]")
	tb.equal(tb.ruling(d, "p1.1").Rolls, tb.ruling(was, "p1.1").Rolls)
	tb.editPost(first, "Смотри ниже. "+jump)
	tb.equal(sources(tb.open()), "[p1.1]")
}

func TestAnEditToAnAnsweredTagIsFlaggedAndChangesNothing(t *testing.T) {
	tb := newTable(t)
	id := tb.post("Мира", jump)
	approved := tb.approve()
	tb.editPost(id, "Опечатка исправлена. "+jump)
	tb.noDraft()
	tb.editPost(id, "[действие]Прыжок; Ловкость ×3[/действие]")
	tb.equal([]any{sources(tb.open()), notices(tb.open()), tb.open().Stale}, "[[] [answered-edit] false]")
	tb.equal(tb.draft(approved.ID).Markdown, approved.Markdown)
	tb.edit(Dismiss(tb.open().Work.Notices[0].ID()))
	tb.noDraft()
}

func TestATagAddedToAnAnsweredPostIsOfferedAsNew(t *testing.T) {
	tb := newTable(t)
	id := tb.post("Мира", jump)
	tb.approve()
	tb.post("Олег", jump)
	tb.editPost(id, jump+"[hr]"+shove)
	d := tb.open()
	tb.equal([]any{sources(d), notices(d), d.Stale}, "[[p1.2 p2.1] [late-tag] false]")
}

func TestAProblemOffersAReadingAndNeverBlocksApproval(t *testing.T) {
	tb := newTable(t)
	tb.post("Мира", "[дейстиве]Прыжок; Ловкость ×2[/действие]")
	mended := tb.post("Олег", "[действие]Прыжок; Ловкость ×2\nОн разбежался.")
	tb.equal(sources(tb.edit(AcceptSuggestion("p1.1"))), "[p1.1]")
	_, err := tb.Approve(t.Context(), tb.seen(), false)
	tb.Must(err)
	tb.noDraft()
	tb.editPost(mended, jump)
	tb.equal(sources(tb.open()), "[p2.1]")
}

func TestALongBacklogIsSplitIntoRoundsAndNothingIsLost(t *testing.T) {
	tb := newTable(t)
	tb.Write(func(tx *storage.Tx) error {
		for tb.posts < maxPosts {
			p := tb.newPost("Олег", "3", "Ждёт.")
			tb.Must(tx.SavePosts(&p))
		}
		return nil
	})
	tb.post("Мира", jump)
	tb.equal([]int{len(tb.open().Work.Posts), len(tb.review().Warnings)}, []int{maxPosts, 1})
	tb.approve()
	tb.equal(sources(tb.open()), "[p1001.1]")
}
