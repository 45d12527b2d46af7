package draft

import (
	"testing"

	"arbiter/storage"
)

func TestTheStartCanBeMovedBothWaysOnTheSameDice(t *testing.T) {
	tb := newTable(t).nextEpisode(storage.SinceGM)
	tb.arrive("Мира", accounts["Мира"], jump)
	tb.arrive("Олег", accounts["Олег"], "Молча ждёт.")
	tb.arrive("Мастер", accounts["Мастер"], "Темнеет.")
	tb.post("Олег", shove)
	move := func(since storage.Since) { tb.Must(tb.MoveStart(t.Context(), tb.episode, since)) }
	tb.equal(sources(tb.open()), []string{"p4.1"})

	move(storage.SinceStart)
	whole := tb.open()
	tb.equal(sources(whole), []string{"p1.1", "p4.1"})
	move(storage.SinceGM)
	tb.equal(sources(tb.open()), []string{"p4.1"})
	tb.equal(len(tb.open().Work.Notices), 0)
	move(storage.SinceNow)
	tb.noDraft()

	move(storage.SinceStart)
	tb.equal(tb.open().Reply.Verdict.Rolls(), whole.Reply.Verdict.Rolls())
	tb.equal(tb.open().Work.Posts, whole.Work.Posts)
	tb.equal(notices(tb.open()), notices(whole))
}

func TestTheStartStaysWhereMovingItWouldLoseSomething(t *testing.T) {
	tb := newTable(t)
	tb.post("Мира", jump)
	tb.edit(Cancel("p1.1", true))
	tb.Refused(tb.MoveStart(t.Context(), tb.episode, storage.SinceNow), "draft.start-drops-work")
	tb.Refused(tb.MoveStart(t.Context(), tb.episode, "later"), "draft.bad-start")
	tb.equal(tb.stored().Settings.Since, storage.SinceStart)
}

func TestMovingTheStartBackRulesOnlyWhatWasNeverAnswered(t *testing.T) {
	tb := newTable(t).nextEpisode(storage.SinceGM)
	tb.arrive("Мира", accounts["Мира"], jump)
	tb.arrive("Мастер", accounts["Мастер"], "Темнеет.")
	tb.arrive("Мира", accounts["Мира"], "Молча ждёт.")
	tb.post("Олег", shove)
	tb.approve()
	tb.Must(tb.MoveStart(t.Context(), tb.episode, storage.SinceStart))
	tb.equal(sources(tb.open()), []string{"p1.1"})
	tb.equal(len(tb.open().Work.Posts), 1)
}
