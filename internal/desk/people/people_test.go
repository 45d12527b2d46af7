package people_test

import (
	"reflect"
	"slices"
	"testing"
	"time"

	"arbiter/internal/castfile"
	"arbiter/internal/desk/byline"
	"arbiter/internal/desk/campaign"
	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/moderate"
	"arbiter/internal/desk/people"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

func TestAnAbsenceLastsThroughItsDayAndTheDebtCountsFromTheReturn(t *testing.T) {
	g := threeCharacters(t)
	g.pace(storage.Rounds, 24, "mira", "oleg", "jan")
	g.post("mira", jump)
	g.Must(g.People.Away(t.Context(), 1, "Олег", "03.03.2030"))
	g.has(g.docket().Turn.Reminder, "jan", "02.03.2030 12:01 MSK", "!oleg")

	midnight := time.Date(2030, 3, 3, 21, 0, 0, 0, time.UTC)
	g.wait(midnight.Sub(g.now) - time.Second)
	g.has(g.owe("jan").Posts[0], "oleg отсутствует по 03.03.2030")
	g.wait(time.Second)
	owed := g.owe("jan", "oleg")
	if late, back := owed.Debtors[0].Debts[0], owed.Debtors[1].Debts[0]; !late.Late || back.Late || !back.Since.Equal(midnight) {
		t.Errorf("the debts are %+v and %+v", late.Debt, back.Debt)
	}
	g.has(g.docket().Turn.Reminder, "jan", "срок вышел", "!oleg")
}

func TestStrictTurnsPassOverTheAway(t *testing.T) {
	g, ctx := threeCharacters(t), t.Context()
	g.pace(storage.Turns, 24, "mira", "oleg", "jan")
	g.post("mira", "Мира ждёт.")
	g.Must(g.People.Away(ctx, 1, "oleg", "2030-03-20"))
	g.owe("jan")
	g.wait(2 * day)
	g.Must(g.People.Back(ctx, 1, "oleg"))
	if debt := g.owe("oleg").Debtors[0].Debts[0]; debt.Late || !debt.Since.Equal(g.now) {
		t.Errorf("the debt is %+v", debt.Debt)
	}
	g.Must(g.People.Away(ctx, 1, "oleg", "2030-03-20"))
	g.post("jan", "Ян идёт.")
	if open := g.docket().Open(); len(open) > 0 {
		t.Errorf("findings: %v", open)
	}
	g.owe("mira")
	g.post("oleg", jump)
	g.acting("Олег")
	g.Must(g.People.Away(ctx, 1, "mira", "2030-03-20"))
	g.Must(g.People.Away(ctx, 1, "jan", "2030-03-20"))
	g.owe("GM")
}

func TestBadRequestsAreRefused(t *testing.T) {
	g, ctx := threeCharacters(t), t.Context()
	g.Refused(g.People.Away(ctx, 1, "nobody", "2030-03-20"), "people.no-player")
	g.Refused(g.People.Away(ctx, 1, "oleg", "2030-02-28"), "people.past-day")
	g.Refused(g.People.Away(ctx, 1, "oleg", "31.02.2031"), "people.bad-day")
	g.Refused(g.People.Away(ctx, 1, "oleg", "9999-12-31"), "people.bad-day")
	g.Refused(g.People.Back(ctx, 1, "oleg"), "people.not-away")
	g.Refused(g.People.Hand(ctx, 1, "Никто", "oleg", ""), "people.no-actor")
	g.Refused(g.People.Hand(ctx, 1, "Мира", " ", ""), "people.to-whom")
	g.Refused(g.People.Hand(ctx, 1, "Мира", "MIRA", ""), "people.own-already")
	g.Refused(g.People.TakeBack(ctx, 1, "Мира"), "people.not-handed")
}

func TestAHandoverLeavesEarlierActionsAndBylinesAlone(t *testing.T) {
	for _, until := range []string{"", "2030-03-05"} {
		g, ctx := threeCharacters(t), t.Context()
		g.post("mira", jump)
		g.post("oleg", jump)
		before, first := g.draft(), g.now
		g.Must(g.People.Hand(ctx, 1, "Мира", "oleg", until))
		if after := g.draft(); !reflect.DeepEqual(before.Reply, after.Reply) || before.Version != after.Version {
			t.Fatalf("until %q, the draft became %+v", until, after.Reply.Verdict)
		}
		g.post("oleg", "[действие=Мира]Прыжок; Ловкость ×2[/действие]")
		second := g.now
		g.post("mira", jump)
		g.acting("Мира", "Олег", "Мира")
		g.approve()

		g.post("oleg", "[действие=Мира]Прыжок; Ловкость ×2[/действие]")
		g.Must(g.People.TakeBack(ctx, 1, "Мира"))
		g.post("mira", jump)
		g.post("oleg", jump)
		g.acting("Мира", "Мира", "Олег")

		now := g.draft()
		voice, err := storage.Get(ctx, g.Store, func(tx *storage.Tx) (*byline.Voice, error) {
			return byline.In(tx, now.Campaign, now.Episode, now.State.Cast).Of("oleg", "3")
		})
		g.Must(err)
		for when, want := range map[time.Time][]string{first: {"Олег"}, second: {"Мира", "Олег"}, g.now: {"Олег"}} {
			if got := voice.At(when).Characters; !slices.Equal(got, want) {
				t.Errorf("until %q, at %v he played %v, want %v", until, when, got, want)
			}
		}
	}
}

func TestABorrowerTakesTheSeatUntilTheLoanRunsOut(t *testing.T) {
	g, ctx := newTable(t, character("Мира", "mira"), character("Олег", "oleg")), t.Context()
	g.pace(storage.Turns, 0, "mira", "oleg")
	g.post("jan", jump) // before the GM has recorded it
	g.Must(g.People.Hand(ctx, 1, "Мира", "jan", "2030-03-02"))
	g.acting("Мира")
	g.post("oleg", "Олег ждёт.")
	g.reply()
	g.owe("jan")

	cast, err := castfile.Parse("cast.toml", castfile.Format(g.draft().Campaign.Sheets))
	g.Must(err)
	_, err = g.Campaigns.Edit(ctx, 1, campaign.ReplaceCast(cast))
	g.Must(err)
	g.owe("jan")
	g.wait(2 * day)
	if since := g.owe("mira").Debtors[0].Debts[0].Since; msg.Moment(since).EN != "2030-03-03 00:00 MSK" {
		t.Errorf("she owes since %v", since)
	}
}

func TestABattleWaitsForTheHolderAndNotForTheAway(t *testing.T) {
	unit := func(name, player, sector string, tags ...string) game.Actor {
		return game.Actor{Name: name, Kind: game.Unit, Players: []string{player}, Sector: sector,
			Tags: append(tags, "infantry"), Values: map[string]int{"strength": 100}}
	}
	g := newTable(t, unit("Стрелки", "mira", "A-1"), unit("Егеря", "oleg", "F-6"), unit("Засада", "jan", "A-6", game.Hidden))
	ctx := t.Context()
	g.post("mira", "[приказы]Стрелки: оборона[/приказы]")
	g.has(g.owe("oleg", "jan").Posts[0], "oleg", "!jan", "!Засада")
	before := g.draft().Reply.Verdict.Battle
	g.Must(g.People.Away(ctx, 1, "oleg", "2030-03-05"))
	g.Must(g.People.Hand(ctx, 1, "Стрелки", "«Новичок»", ""))
	after := g.draft().Reply.Verdict.Battle
	if !slices.Equal(after.Awaited, []string{"jan"}) || !reflect.DeepEqual(before.Rolls, after.Rolls) ||
		!reflect.DeepEqual(before.Lines, after.Lines) || before.Units[0].Side != after.Units[0].Side {
		t.Errorf("the battle was %+v, and is %+v", before, after)
	}
	g.Must(g.People.Hand(ctx, 1, "Егеря", "«Сменщик»", "2030-03-05"))
	g.owe("Сменщик", "jan")
}

func TestDebtsWithNoOrderAndNoSheets(t *testing.T) {
	g := newTable(t)
	g.post("mira", "Раз.")
	g.post("[b]x[/b]", "Два.")
	g.post("oleg", "Три.")
	g.owe("mira")
	g.post("mira", "Четыре.")
	list := g.owe("[b]x[/b]").Posts[0]
	g.has(list, "[url="+board+"viewtopic.php?t=1]", "с 01.03.2030", "12:04 MSK", "![b]x[/b]", "!Мост [i]")

	g.post("Мастер", "Гремит гром.")
	g.post("oleg", "Пять.")
	g.owe("[b]x[/b]", "mira")
	g.post("mira", "Шесть.")
	g.post("[b]x[/b]", "Семь.")
	g.has(g.owe("GM").Posts[0], "Мастер")

	g.Write(func(tx *storage.Tx) error { return tx.SaveEpisodeSettings(1, storage.EpisodeSettings{Unlisted: true}) })
	g.has(g.owe("GM").Posts[0], "Никто не должен", "!Мост", "!viewtopic")
	if owed, err := g.People.Owed(t.Context(), 1, func(int64) bool { return false }); err != nil || owed.Debtors != nil {
		t.Errorf("one who sees no episode got %v, %v", owed.Debtors, err)
	}
}

func TestACharactersPageFollowsTheLedgerAndTheClosing(t *testing.T) {
	mira, spy := character("Мира", "mira"), character("Шпион", "jan")
	mira.Notes, spy.Tags = "боится воды", []string{game.Hidden}
	g, ctx := newTable(t, mira, spy), t.Context()
	g.post("mira", jump)
	g.approve()
	g.Must(g.Drafts.Adjust(ctx, 1, "", []game.Effect{{Kind: game.ItemEffect, Actor: "Мира", Key: "фонарь", Delta: 1}}))
	carries, err := g.Drafts.Carries(ctx, 1)
	g.Must(err)
	g.Must(g.Drafts.Close(ctx, 1, draft.Closing{Carry: []string{carries[0].ID}}))

	who, err := g.People.Character(ctx, 1, "Мира", people.SeesAll, true)
	g.Must(err)
	if len(who.Chapters) != 1 || who.Notes != mira.Notes || who.Chapters[0].Posts != 1 {
		t.Fatalf("got %+v", who)
	}
	g.has(draft.EffectText(who.Chapters[0].Changes[0].Effects[0]).RU, "фонарь")
	g.has(draft.EffectText(who.Chapters[0].Carried[0]).RU, "фонарь")

	seesNone := func(int64) bool { return false }
	if who, err = g.People.Character(ctx, 1, "Мира", seesNone, false); err != nil || who.Notes != "" || who.Chapters != nil {
		t.Errorf("one who plays there got %+v, %v", who, err)
	}
	_, err = g.People.Character(ctx, 1, "Шпион", seesNone, false)
	g.Refused(err, "people.no-actor")
}

func TestTheQueuesCountsAreStoredAndFollowChanges(t *testing.T) {
	g, ctx := threeCharacters(t), t.Context()
	findings := func(want int) {
		t.Helper()
		queue, err := g.Queue.Waiting(ctx)
		g.Must(err)
		if got := queue.Episodes[0].Findings; got != want {
			t.Fatalf("%d findings, want %d", got, want)
		}
	}
	g.post("oleg", "Олег убил часового.")
	g.Queue.Moderation = &moderate.Service{} // it can read no draft, so the count is the stored one
	findings(1)
	g.Queue.Moderation = g.Moderation
	g.Must(g.Moderation.Decide(ctx, 1, "", storage.Dismissed, g.docket().Open()[0].ID))
	findings(0)
	g.post("jan", "Ян убил стражника.")
	findings(1)
	g.Must(g.Moderation.Permit(ctx, 1, "", "jan", "", ""))
	findings(0)
}

func TestACharactersPageNumbersTheRoundsThatStand(t *testing.T) {
	g, ctx := threeCharacters(t), t.Context()
	g.post("mira", jump)
	g.approve()
	var last int64
	for _, item := range []string{"фонарь", "верёвка"} {
		found := game.Effect{Kind: game.ItemEffect, Actor: "Мира", Key: item, Delta: 1}
		d, err := g.Drafts.EditEpisode(ctx, 1, draft.Amend(game.Amendment{Note: "находка", Effects: []game.Effect{found}}, false))
		g.Must(err)
		last = d.ID
		g.approve()
	}
	_, err := g.Drafts.Undo(ctx, draft.Seen{ID: last})
	g.Must(err)
	who, err := g.People.Character(ctx, 1, "Мира", people.SeesAll, true)
	g.Must(err)
	if changes := who.Chapters[0].Changes; len(changes) != 1 || changes[0].Round != 2 || changes[0].Effects[0].Key != "фонарь" {
		t.Errorf("the changes are %+v", changes)
	}
}
