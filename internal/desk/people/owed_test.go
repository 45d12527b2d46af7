package people_test

import (
	"testing"

	"arbiter/internal/desk/draft"
	"arbiter/internal/msg"
	"arbiter/render"
)

func TestAGMsPostThatIsNoReplyMakesNoDebts(t *testing.T) {
	g := newTable(t, character("Мира", "mira"), character("Олег", "oleg"))
	g.post("Мастер", "Начали.")
	g.post("mira", jump)
	g.post("oleg", jump)
	line := render.Commitment(draft.Commitment(g.draft().Episode), msg.RU)
	g.post("Мастер", line)
	g.owe("GM")
	if notices := g.draft().Work.Notices; len(notices) > 0 {
		t.Errorf("the hash line raised %v", notices)
	}

	g.post("Мастер", line+" Отвечу завтра.")
	g.owe("mira", "oleg", "GM")
	g.Must(g.Drafts.AnswerByHand(t.Context(), draft.Seen{ID: g.draft().ID}, "5", draft.KeepWaiting))
	g.owe("GM")

	g.post("Мастер", "Оба перепрыгнули.")
	g.Must(g.Drafts.AnswerByHand(t.Context(), draft.Seen{ID: g.draft().ID}, "6", draft.ApplyEffects))
	g.owe("mira", "oleg")
}
