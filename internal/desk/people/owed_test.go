package people_test

import (
	"testing"

	"arbiter/internal/desk/draft"
	"arbiter/internal/msg"
	"arbiter/render"
	"arbiter/storage"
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

func TestTheGMOwesAnApprovedReplyUntilTheTopicShowsIt(t *testing.T) {
	for _, pace := range []storage.Pace{storage.Free, storage.Rounds} {
		g := newTable(t, character("Мира", "mira"), character("Олег", "oleg"))
		g.pace(pace, 0)
		g.post("Мастер", "Начали.")
		g.post("mira", jump)
		g.post("oleg", jump)
		reply := g.draft().BBCode
		g.approve()
		g.owe("GM")
		g.post("Мастер", "Ответ будет вечером.")
		g.owe("GM")
		g.post("mira", "Мира не ждёт.")
		g.owe("oleg", "GM")
		g.post("Мастер", reply)
		if pace == storage.Rounds {
			g.owe("oleg")
		} else {
			g.owe("mira", "oleg")
		}
	}
}

func TestTheQueueFollowsWhatChangesNoDraft(t *testing.T) {
	g := newTable(t, character("Мира", "mira"), character("Олег", "oleg"))
	g.post("mira", jump)
	g.post("oleg", jump)
	g.post("jan", jump) // he has no sheet
	g.reply()
	g.owe("mira", "oleg")
	g.Must(g.People.Away(t.Context(), 1, "oleg", "2030-03-02"))
	g.owe("mira")
	g.now = g.now.Add(2 * day)
	g.owe("mira", "oleg")
	g.Write(func(tx *storage.Tx) error {
		return tx.SaveLogin(&storage.Login{Name: "Мира", Accounts: []string{"mira"}})
	})
	g.owe("oleg")
}

func TestASeatPassesOnlyWithAnActorPlayedInTheEpisode(t *testing.T) {
	type step struct{ actor, to string } // to nobody is back
	for name, steps := range map[string][]step{
		"returned first":   {{"Ян", "oleg"}, {"Ян", ""}, {"Олег", "mira"}},
		"returned last":    {{"Ян", "oleg"}, {"Олег", "mira"}, {"Ян", ""}},
		"borrowed at last": {{"Олег", "mira"}, {"Ян", "oleg"}, {"Ян", ""}},
	} {
		t.Run(name, func(t *testing.T) {
			g := threeCharacters(t)
			g.post("mira", jump)
			g.post("oleg", jump)
			g.reply()
			for _, s := range steps {
				g.wait(day)
				if s.to == "" {
					g.Must(g.People.TakeBack(t.Context(), 1, s.actor))
				} else {
					g.Must(g.People.Hand(t.Context(), 1, s.actor, s.to, ""))
				}
			}
			g.owe("mira")
		})
	}
}

func TestAStandInLeavesASeatOnlyIfTheyWrote(t *testing.T) {
	g, ctx := newTable(t, character("Мира", "mira"), character("Ян", "jan")), t.Context()
	g.post("mira", jump)
	g.post("oleg", "Я только смотрю.")
	g.reply()
	g.Must(g.People.Hand(ctx, 1, "Ян", "oleg", "2030-03-02"))
	g.wait(2 * day)
	g.owe("mira")

	g.Must(g.People.Hand(ctx, 1, "Ян", "oleg", "2030-03-04"))
	g.post("oleg", jump)
	g.reply()
	g.wait(2 * day)
	g.owe("mira", "jan")
}
