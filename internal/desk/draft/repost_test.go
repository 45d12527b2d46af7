package draft

import (
	"testing"
)

func TestAnUndoLeavesTheNextPostItsOwnDice(t *testing.T) {
	for _, postsFirst := range []bool{true, false} {
		tb := newTable(t)
		tb.deletePost(tb.post("Мира", jump))
		tb.post("Олег", shove)
		approved := tb.approve()
		if !postsFirst {
			tb.undo(approved)
		}
		tb.post("Мира", jump)
		own := tb.ruling(tb.open(), "p3.1").Rolls
		if postsFirst {
			tb.undo(approved)
		}
		tb.equal([]any{tb.ruling(tb.open(), "p3.1").Rolls, own[0].Round, notices(tb.open())}, []any{own, 2, "[]"})
	}
}

// Its dice on the spent key can be worked out, so they must not be on offer beside a repost's.
func TestATagThatWasGoneAtApprovalNeverReturnsOnTheSpentKey(t *testing.T) {
	tb := newTable(t)
	id := tb.post("Мира", jump)
	tb.editPost(id, "Передумала.")
	tb.post("Олег", shove)
	tb.undo(tb.approve())
	tb.editPost(id, jump)
	tb.equal(tb.ruling(tb.open(), "p1.1").Rolls[0].Round, 2)
}

func TestAnUndoLeavesAMendedTagItsDice(t *testing.T) {
	tb := newTable(t)
	id := tb.post("Мира", "[действие]Прыжок; Ловкость ×2\nОна разбежалась.")
	tb.post("Олег", shove)
	approved := tb.approve()
	tb.editPost(id, jump)
	own := tb.ruling(tb.open(), "p1.1").Rolls
	tb.equal(tb.ruling(tb.undo(approved), "p1.1").Rolls, own)
}

func TestARepostAfterADeletionHasThePublishedDice(t *testing.T) {
	tb := newTable(t)
	id := tb.post("Мира", jump)
	approved := tb.approve()
	tb.deletePost(id)
	tb.undo(approved)
	tb.post("Мира", shove)
	tb.equal(tb.ruling(tb.open(), "p1.1").Rolls, tb.ruling(approved, "p1.1").Rolls)
}

func TestOnlyTheGMLetsALaterPostEscapePublishedDice(t *testing.T) {
	for _, c := range []struct{ deletesFirst, allowed bool }{{true, true}, {true, false}, {false, true}, {false, false}} {
		tb := newTable(t)
		id := tb.post("Мира", jump)
		approved := tb.approve()
		tb.post("Мира", shove)
		own := tb.ruling(tb.open(), "p2.1").Rolls
		if c.deletesFirst {
			tb.deletePost(id)
		}
		tb.undo(approved)
		if !c.deletesFirst {
			tb.deletePost(id)
		}
		question := tb.review().Notices[0]
		tb.equal([]any{tb.ruling(tb.open(), "p2.1").Rolls, question.Rerolls}, []any{own, true})
		_, err := tb.Approve(t.Context(), Seen{ID: tb.open().ID, AtDesk: true}, true)
		tb.Refused(err, "reroll.waits")

		answer, want := Replace("p1.1", "p2.1"), tb.ruling(approved, "p1.1").Rolls
		if c.allowed {
			answer, want = Dismiss(question.ID()), own
		}
		tb.edit(answer)
		tb.refresh()
		again, err := tb.Approve(t.Context(), Seen{ID: tb.open().ID, AtDesk: true}, true)
		tb.Must(err)
		tb.equal(again.Reply.Verdict.Rolls(), want)
	}
}

func TestWhatCountsAsALikelyRepeat(t *testing.T) {
	for _, c := range []struct {
		first, again string
		repeats      bool
	}{
		{"Атака; цель: Часовой", "Атака; цель: Олег", false},
		{"Атака; цель: дверь", "Атака; цель: окно", false},
		{"Атака; цель: Олег", "Лечение; цель: Олег", false},
		{"Бьёт Часового ножом в спину; Сила ×2", "Бьёт Олега ножом в спину; Сила ×2", false},
		{"Атака; цель: Часовой", "Атака; цель: Часовой", true},
		{"Атака; цель: Часовй", "Атака; цель: Часовой", true},
		{"Атака; цель: Часовой", "Атака; цель: Часовой; оружие: нож", true},
	} {
		tb := newTable(t)
		tb.post("Мира", "[действие]"+c.first+"[/действие]")
		tb.post("Мира", "[действие]"+c.again+"[/действие]")
		if got := len(notices(tb.open())) > 0; got != c.repeats {
			t.Errorf("%q after %q: a repeat is %v", c.again, c.first, got)
		}
	}
}
