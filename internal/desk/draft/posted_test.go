package draft

import (
	"strings"
	"testing"

	"arbiter/internal/msg"
	"arbiter/render"
)

func TestAMarkCountsOnlyInAGMsOwnWords(t *testing.T) {
	tb := newTable(t)
	tb.post("Мира", jump)
	tb.edit(story("Пишите так: " + shove))
	d := tb.approve()
	tb.post("Олег", "[quote]"+d.BBCode+"[/quote]")
	tb.post("Мастер", "[quote]"+d.BBCode+"[/quote]")
	tb.equal(tb.draft(d.ID).Status, "approved")
	tb.post("Мастер", d.BBCode+shove)
	tb.equal([]any{tb.draft(d.ID).Status, len(tb.open().Work.Entries)}, "[posted 0]")
}

func TestAPlayerCannotPassOffAReply(t *testing.T) {
	tb := newTable(t)
	tb.post("Мира", jump)
	d := tb.approve()
	tb.post("Олег", d.BBCode)
	tb.equal(tb.draft(d.ID).Status, "approved")
}

func TestASplitReplyIsPostedWithItsLastPart(t *testing.T) {
	tb := newTable(t)
	tb.post("Мира", strings.Repeat(jump, 12))
	d := tb.approve()
	dialect := render.DialectOf("phpbb")
	dialect.MaxLength = 1500
	parts, err := render.Parts(d.Markdown, dialect)
	tb.Must(err)
	tb.equal(len(parts) > 1, true)
	for _, part := range parts {
		tb.equal(tb.draft(d.ID).Status, "approved")
		tb.post("Мастер", part)
	}
	tb.equal(tb.draft(d.ID).Status, "posted")
	tb.noDraft()
}

func TestTheGMCanPointAtTheReply(t *testing.T) {
	tb := newTable(t)
	tb.post("Мира", jump)
	d := tb.approve()
	id := tb.post("Помощник", "Своими словами: "+jump)
	tb.Must(tb.MarkPosted(t.Context(), d.ID, id, Part{}))
	tb.editPost(id, "Своими словами: "+shove)
	tb.equal(tb.draft(d.ID).Status, "posted")
	tb.noDraft()
}

func TestAPostByHandAsksWhetherItAnsweredTheRound(t *testing.T) {
	for answer, want := range map[Answer]string{
		ApplyEffects: "[posted 4 [p4.1]]",
		DropEffects:  "[rejected 6 [p4.1]]",
		KeepWaiting:  "[open 6 [p1.1 p2.1 p4.1]]",
	} {
		tb := newTable(t)
		tb.post("Мастер", wound)
		id := tb.post("Мира", jump)
		byHand := tb.post("Мастер", "Мира перелетает ров.")
		tb.post("Олег", jump)
		was := tb.open()
		tb.equal(notices(was), "[by-hand]")
		tb.Must(tb.AnswerByHand(t.Context(), tb.seen(), byHand, answer))
		tb.editPost(id, " "+jump)
		d := tb.open()
		tb.equal([]any{tb.draft(was.ID).Status, tb.strength(), sources(d)}, want)
		tb.equal([]any{notices(d), tb.ruling(d, "p4.1").Rolls}, []any{"[]", tb.ruling(was, "p4.1").Rolls})
	}
}

func TestAGMsPostWithNothingBeforeItAsksNothing(t *testing.T) {
	tb := newTable(t)
	tb.post("Мастер", "Утро.")
	tb.noDraft()
}

func TestARestoredBackupSkipsPastAKeyThatTheTopicShows(t *testing.T) {
	tb := newTable(t)
	tb.post("Мира", jump)
	restore := tb.backUp()
	lost := tb.approve()
	restore()
	tb.post("Мастер", lost.BBCode)
	tb.post("Олег", shove)
	d := tb.open()
	tb.equal([]any{notices(d), tb.ruling(d, "p3.1").Rolls[0].Round}, "[[key-shown by-hand] 2]")
	tb.equal(tb.ruling(d, "p1.1").Rolls, tb.ruling(lost, "p1.1").Rolls)
	tb.equal(tb.approve().Reply.Proof.Key.Hash(), lost.Reply.Proof.NextHash)
}

func TestTheDeskHoldsApprovalWhileAMarkedPostIsAskedAbout(t *testing.T) {
	tb := newTable(t)
	approve := func() error {
		seen := tb.seen()
		seen.AtDesk = true
		_, err := tb.Approve(t.Context(), seen, false)
		return err
	}
	tb.post("Мира", jump)
	tb.post("Мастер", "Жду остальных.")
	id := tb.post("Мастер", tb.open().BBCode)
	tb.equal(msg.Is(approve(), "draft.maybe-answered"), true)
	tb.Must(tb.AnswerByHand(t.Context(), tb.seen(), id, KeepWaiting))
	tb.equal(notices(tb.open()), "[by-hand]") // the post with no mark holds nothing up
	tb.Must(approve())
}
