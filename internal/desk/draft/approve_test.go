package draft

import (
	"encoding/json"
	"strings"
	"sync"
	"testing"

	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/storage"
)

func TestApprovalFreezesTheTextAndAppliesEffectsOnce(t *testing.T) {
	tb := newTable(t)
	tb.post("Мастер", wound)
	seen := tb.seen()
	var gms sync.WaitGroup
	for range 4 {
		gms.Go(func() {
			if _, err := tb.Approve(t.Context(), seen, false); err != nil && !isConflict(err) {
				t.Error(err)
			}
		})
	}
	gms.Wait()
	approved := tb.draft(seen.ID)
	tb.equal([]any{approved.Status, tb.strength()}, "[approved 4]")
	tb.noDraft()
	tb.changeCampaign(func(c *storage.Campaign) { c.Sheets.Actors[0].Values["strength"] = 9 })
	tb.equal(tb.draft(seen.ID).Markdown, approved.Markdown)
}

func TestApprovalRefusesWhatTheGMHasNotSeen(t *testing.T) {
	for name, change := range map[string]func(*table){
		"a post":             func(tb *table) { tb.post("Олег", jump) },
		"a post not yet met": func(tb *table) { tb.arrive("Олег", "3", jump) },
		"the sheets": func(tb *table) {
			tb.Write(func(tx *storage.Tx) error {
				c, err := tx.Campaign(1)
				tb.Must(err)
				c.Sheets.Actors[0].Values["agility"] = 1
				return tx.SaveCampaign(&c)
			})
		},
	} {
		t.Run(name, func(t *testing.T) {
			tb := newTable(t)
			tb.post("Мира", jump)
			seen := tb.seen()
			change(tb)
			_, err := tb.Approve(t.Context(), seen, true)
			tb.Refused(err, "draft.changed")
			tb.equal(tb.stored().Play.Spent, 0)
			tb.approve()
		})
	}
}

func TestAKeyAppearsOnlyAtApprovalAndMatchesTheHashBeforeIt(t *testing.T) {
	tb := newTable(t)
	promised := Commitment(tb.stored()).Hash
	for round := 1; round <= 3; round++ {
		tb.post("Мира", jump)
		key := dice.RoundKey(tb.stored().Seed, round)
		preview, err := json.Marshal(tb.open())
		tb.Must(err)
		tb.equal(strings.Contains(string(preview), string(key)), false)

		d := tb.approve()
		roll := d.Reply.Verdict.Rolls()[0]
		tb.equal([]any{key.Hash(), key.Faces(roll.Label, 1, 100)}, []any{promised, roll.Faces})
		promised = d.Reply.Proof.NextHash
		tb.equal([]bool{strings.Contains(d.BBCode, string(key)), strings.Contains(d.BBCode, promised)}, "[true true]")
	}
}

func TestACampaignCanTurnTheDiceLineOff(t *testing.T) {
	tb := newTable(t)
	tb.changeCampaign(func(c *storage.Campaign) { c.Settings.NoProof = true })
	tb.post("Мира", jump)
	tb.equal(keyLike.MatchString(tb.approve().Markdown), false)
}

func TestAHeldActionIsRuledNextRoundOnThatRoundsKey(t *testing.T) {
	tb := newTable(t)
	tb.post("Мира", jump)
	tb.post("Олег", shove)
	tb.edit(NarrateAfter("p1.1", "Пока рано"), Hold("p1.1", true))
	d := tb.approve()
	tb.equal([]any{sources(d), d.Reply.Held, strings.Contains(d.Markdown, "Пока рано")}, "[[p2.1] [Мира] false]")
	next := tb.open()
	tb.equal([]any{sources(next), tb.ruling(next, "p1.1").Rolls[0].Round, strings.Contains(next.Markdown, "Пока рано")}, "[[p1.1] 2 true]")
}

func TestRejectLosesNoDeclarationAndChangesNoDie(t *testing.T) {
	tb := newTable(t)
	tb.post("Мира", jump+shove)
	was := tb.edit(story("Не то"))
	next, err := tb.Reject(t.Context(), tb.seen())
	tb.Must(err)
	tb.equal(next.Reply.Verdict.Rolls(), was.Reply.Verdict.Rolls())
	aside := tb.draft(was.ID)
	tb.equal([]any{aside.Status, aside.Story.Opening, next.ID != was.ID, next.Story.Opening}, "[rejected Не то true ]")
}

func TestUndoReversesTheLedgerAndReturnsTheRulingsWithTheirDice(t *testing.T) {
	tb := newTable(t)
	tb.post("Мастер", wound)
	id := tb.post("Мира", jump)
	tb.edit(story("Ветер стих"))
	approved := tb.approve()
	tb.post("Олег", shove)
	waiting := tb.open()

	d := tb.undo(approved)
	tb.equal([]any{d.ID, sources(d), d.Story.Opening, tb.strength()}, []any{waiting.ID, "[p1.1 p2.1 p3.1]", "Ветер стих", 6})
	tb.equal(d.Reply.Verdict.Rolls(), append(approved.Reply.Verdict.Rolls(), waiting.Reply.Verdict.Rolls()...))
	ledger := get(tb, func(tx *storage.Tx) ([]storage.LedgerEntry, error) { return tx.Ledger(tb.episode) })
	tb.equal([]storage.LedgerKind{ledger[0].Kind, ledger[1].Kind}, "[approval undo]")
	_, err := tb.Undo(t.Context(), Seen{ID: approved.ID})
	tb.Refused(err, "draft.not-approved")

	// The first key is public now, so nothing new may roll on it.
	tb.editPost(id, jump+"[бросок]2d6[/бросок]")
	again := tb.approve()
	tb.equal([]int{tb.ruling(again, "p2.1").Rolls[0].Round, tb.ruling(again, "p2.2").Rolls[0].Round}, "[1 2]")
	tb.equal([]any{again.Reply.Proof.Earlier[1], tb.strength()}, []any{approved.Reply.Proof.Key, 4})
}

func TestUndoNoticesAnEditMadeSinceTheApproval(t *testing.T) {
	tb := newTable(t)
	id := tb.post("Мира", jump)
	approved := tb.approve()
	tb.editPost(id, "[действие]Прыжок; Ловкость ×3[/действие]")
	d := tb.undo(approved)
	tb.equal([]any{d.Stale, notices(d), d.Reply.Verdict.Rolls()}, []any{true, "[]", approved.Reply.Verdict.Rolls()})
}

func TestEachEpisodeHasItsOwnLedgerUntilClosingCarriesItOver(t *testing.T) {
	tb := newTable(t)
	flashback := tb.nextEpisode(storage.SinceStart)
	tb.post("Мастер", wound+"[действие=Мира]change-value; agility 1[/действие]")
	tb.approve()
	flashback.post("Мира", shove+jump)
	tb.equal([]int{tb.strength(), flashback.strength()}, "[4 6]")

	tb.post("Олег", jump)
	tb.Refused(tb.Close(t.Context(), tb.episode, Closing{}), "draft.unanswered")
	carries, err := tb.Carries(t.Context(), tb.episode)
	tb.Must(err)
	tb.equal(len(carries), 2)
	tb.Must(tb.Close(t.Context(), tb.episode, Closing{Carry: []string{carries[0].ID}, DropDraft: true}))
	d := flashback.open()
	tb.equal([]int{tb.strength(), *tb.ruling(d, "p1.1").Chance, *tb.ruling(d, "p1.2").Chance}, "[4 12 16]")
	tb.post("Олег", jump)
	tb.noDraft()
}

func TestAPrivateRulingStaysOutOfTheReplyAndItsKeyWaitsForClosing(t *testing.T) {
	tb := newTable(t)
	promised := Commitment(tb.stored()).PrivateHash
	tb.post("Мира", "[hide][действие]Крадёт перстень; Ловкость[/действие][/hide]")
	tb.edit(NarrateAfter("p1.1", "Перстень твой"))
	tb.post("Мастер", "[hide]"+wound+"[/hide]")
	d := tb.approve()
	tb.equal(strings.Contains(strings.ToLower(d.Markdown), "перстень") || strings.Contains(d.Markdown, "Мира"), false)
	public, err := tb.State(t.Context(), tb.episode, Public)
	tb.Must(err)
	tb.equal([]int{public.Actor("Мира").Values["strength"], tb.strength()}, "[6 4]")

	_, err = tb.LastKeys(t.Context(), tb.episode)
	tb.Refused(err, "draft.still-open")
	tb.Must(tb.Close(t.Context(), tb.episode, Closing{}))
	keys, err := tb.LastKeys(t.Context(), tb.episode)
	tb.Must(err)
	roll := tb.ruling(d, "p1.1").Rolls[0]
	tb.equal([]any{keys.Private.Hash(), keys.Private.Faces(roll.Label, 1, 100)}, []any{promised, roll.Faces})
}

func TestSettingAnEpisodesCastLeavesTheSheetsAlone(t *testing.T) {
	tb := newTable(t)
	state, err := tb.State(t.Context(), tb.episode, Whole)
	tb.Must(err)
	state.Actor("Мира").Values["strength"] = 2
	state.Actors = append(state.Actors, game.Actor{Name: "Пёс", Kind: game.NPC, Items: []string{"кость"}})
	tb.Must(tb.SetCast(t.Context(), tb.episode, "", state.Cast))
	now, err := tb.State(t.Context(), tb.episode, Whole)
	tb.Must(err)
	tb.equal([]any{tb.strength(), now.Actor("Пёс").Items, tb.nextEpisode(storage.SinceStart).strength()}, "[2 [кость] 6]")
}

func TestUndoDoesNotRemoveAgainWhatTheGMAlreadyRemoved(t *testing.T) {
	tb := newTable(t)
	tb.post("Мастер", "[действие=Мира]add-tag; wounded[/действие]")
	approved := tb.approve()
	tb.Must(tb.Adjust(t.Context(), tb.episode, "", []game.Effect{{Kind: game.TagEffect, Actor: "Мира", Key: "wounded", Delta: -1}}))
	tb.undo(approved)
	tb.approve()
	tb.equal(tb.state().Actor("Мира").Has("wounded"), true)
}
