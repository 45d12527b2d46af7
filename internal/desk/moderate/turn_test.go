package moderate

import (
	"strings"
	"testing"
	"time"

	"arbiter/internal/game"
	"arbiter/storage"
)

var threeInTurn = Plan{Pace: storage.Turns, Order: []string{"Мира", "Олег", "Ян"}}

func TestStrictTurnsGoRoundAcrossReplies(t *testing.T) {
	g := newOutpost(t)
	g.awaits()
	g.Must(g.pace(threeInTurn))
	g.awaits("Мира")
	g.post("Мира", "Мира ждёт.")
	g.approve()
	g.awaits("Олег")
	g.post("Ян", "Ян спешит.")
	g.open(game.OutOfTurn)
	g.awaits("Олег")
	g.post("Олег", "Олег идёт.")
	g.awaits("Мира")
	g.post("Олег", "((извините за задержку))")
	g.open(game.OutOfTurn)
}

func TestSkippedAndRemovedPlayersAreNotAwaited(t *testing.T) {
	g := newOutpost(t)
	ctx, s := t.Context(), g.service()
	g.Must(g.pace(threeInTurn))
	g.Refused(s.Skip(ctx, episode, "", "Ян"), "moderate.not-awaited")
	g.Must(s.Skip(ctx, episode, "", "Мира"))
	g.awaits("Олег")
	g.Must(s.Remove(ctx, episode, "", "Олег", ""))
	g.post("Ян", "Ян идёт.")
	g.open()
	g.awaits("Мира")
}

func TestARewriteIsNotOutOfTurn(t *testing.T) {
	g := newOutpost(t)
	g.post("Олег", murder)
	g.Must(g.pace(Plan{Pace: storage.Turns, Order: []string{"Олег", "Мира"}}))
	g.decide(storage.Rewrite, g.open(game.DecidesOutcome)...)
	g.post("Олег", "Олег целится.")
	g.open()
	g.post("Олег", "И ещё раз целится.")
	g.open(game.OutOfTurn)
}

func TestATurnWhoseTimeRanOutMayBePassedOver(t *testing.T) {
	g := newOutpost(t)
	plan := threeInTurn
	plan.Hours = 24
	g.Must(g.pace(plan))
	g.later = 25 * time.Hour
	g.post("Олег", "Олег идёт.")
	g.open()
	g.awaits("Ян")
}

func TestRoundsAwaitEveryoneAndStall(t *testing.T) {
	g := newOutpost(t)
	g.post("Мира", "Мира здесь.")
	g.post("Олег", "Олег здесь.")
	g.Must(g.pace(Plan{Pace: storage.Rounds, Hours: 48}))
	g.awaits()
	g.approve()
	g.awaits("Мира", "Олег")
	g.post("Олег", "Раз.")
	g.post("Олег", "Два.")
	g.open()
	if turn := g.docket().Turn; turn.Stalled || !strings.HasPrefix(turn.Reminder, "Мира, ") {
		t.Errorf("%+v", turn)
	}
	g.Must(g.pace(Plan{Pace: storage.Rounds, Hours: 48, Tactical: true}))
	g.open(game.OutOfTurn)

	late, err := storage.Get(t.Context(), g.store, func(tx *storage.Tx) (Turn, error) {
		e, _ := tx.Episode(episode)
		tx.Now = tx.Now.Add(49 * time.Hour)
		return g.service().TurnIn(tx, e)
	})
	if err != nil || !late.Stalled || !strings.Contains(late.Reminder, "срок вышел") {
		t.Errorf("%+v, %v", late, err)
	}
	g.Must(g.service().Skip(t.Context(), episode, "", "Мира"))
	g.awaits()
	g.approve()
	g.awaits("Мира", "Олег")
}

func TestDeletingAPostPutsNobodyOutOfTurn(t *testing.T) {
	tactical := Plan{Pace: storage.Rounds, Order: threeInTurn.Order, Tactical: true}
	for name, c := range map[string]struct {
		plan Plan
		// A post marked - is deleted once all are written.
		posts, awaited string
		early          []string
	}{
		"the one before":      {threeInTurn, "-Мира Олег", "Ян", nil},
		"the last one":        {threeInTurn, "Мира -Олег", "Олег", nil},
		"written again":       {threeInTurn, "-Мира Мира Олег", "Ян", nil},
		"written again later": {threeInTurn, "-Мира Олег Мира Ян", "Мира", nil},
		"but only once":       {threeInTurn, "-Мира Олег Мира Мира", "Ян", []string{game.OutOfTurn}},
		"an early one":        {threeInTurn, "-Ян Мира Олег Мира", "Олег", nil},
		"and then in turn":    {threeInTurn, "-Ян Мира Олег Ян", "Мира", nil},
		"no excuse to jump":   {threeInTurn, "-Мира Ян", "Олег", []string{game.OutOfTurn}},
		"in a tactical scene": {tactical, "Мира -Олег Ян Мира", "Олег", nil},
	} {
		t.Run(name, func(t *testing.T) {
			g := newOutpost(t)
			g.Must(g.pace(c.plan))
			var doomed []string
			for written := range strings.FieldsSeq(c.posts) {
				author, deleted := strings.CutPrefix(written, "-")
				if id := g.post(author, "Идёт дождь."); deleted {
					doomed = append(doomed, id)
				}
			}
			for _, id := range doomed {
				g.delete(id)
			}
			g.open(c.early...)
			g.awaits(c.awaited)
		})
	}
}

func TestBadPacingChangesNothing(t *testing.T) {
	g := newOutpost(t)
	g.Refused(g.pace(Plan{Pace: storage.Turns}), "moderate.no-order")
	g.Refused(g.pace(Plan{Pace: "fast"}), "moderate.no-pace")
	g.Refused(g.pace(Plan{Pace: storage.Turns, Order: []string{"Мира", "мира"}}), "moderate.twice")
	g.Refused(g.pace(Plan{Pace: storage.Turns, Order: []string{"Мастер"}}), "moderate.no-player")
	g.Refused(g.pace(Plan{Pace: storage.Rounds, Hours: -1}), "draft.bad-hours")
	if d := g.docket(); len(d.Log) != 0 || d.Turn.Pace != storage.Free {
		t.Errorf("%+v", d)
	}
}
