package moderate

import (
	"slices"
	"strings"
	"testing"

	"arbiter/internal/desk/campaign"
	"arbiter/internal/desk/draft"
	"arbiter/internal/game"
	"arbiter/storage"
)

func TestFindingsAreOnlyAdvice(t *testing.T) {
	g := newOutpost(t)
	g.post("Олег", murder+" Мира испугалась.\n"+jump)
	g.decide(storage.Upheld, g.open(game.DecidesOutcome, game.ControlsOther)[0])
	approved := g.approve()
	if len(approved.Reply.Verdict.Rulings) != 1 || len(approved.Reply.Verdict.Problems) != 0 || strings.Contains(approved.Markdown, "часового") {
		t.Errorf("the reply shows moderation: %s", approved.Markdown)
	}
	g.open()
}

func TestDecisionSurvivesEditsOfOtherSentences(t *testing.T) {
	g := newOutpost(t)
	id := g.post("Олег", "Шёл дождь. "+murder)
	g.decide(storage.Dismissed, g.open(game.DecidesOutcome)...)
	g.edit(id, "Олег", "Светало.\n[b]Олег[/b]  убил часового!\nМира кивнула.")
	g.open(game.ControlsOther)
	g.edit(id, "Олег", "Олег зарезал часового.")
	g.open(game.DecidesOutcome)
}

func TestRetellingIsNoFinding(t *testing.T) {
	g := newOutpost(t)
	g.post("Мира", "Мира бросает верёвку.")
	g.approve()
	g.post("Мастер", "Часовой погибает под обвалом.")
	g.post("Олег", "Мира бросила верёвку. Часовой погиб.")
	g.open()
	g.post("Ян", "Мира расплакалась.")
	g.open(game.ControlsOther)
}

func TestPermissionsCoverOnlyTheirPlayerAndSubject(t *testing.T) {
	g := newOutpost(t)
	ctx, s := t.Context(), g.service()
	g.Must(s.Permit(ctx, episode, "", "олег", "часового", "по сюжету"))
	g.Must(s.Consent(ctx, episode, "", "Олег", "Миру", ""))
	g.post("Олег", murder+" Мира кивнула.")
	g.open()
	g.post("Олег", "Олег взорвал мост. Ян засмеялся. Мира погибла.")
	g.post("Ян", "Ян добил часового.")
	g.open(game.DecidesOutcome, game.ControlsOther, game.DecidesOutcome, game.DecidesOutcome)
	g.Must(s.Revoke(ctx, episode, "", g.docket().Permissions[1].ID))
	if got := g.docket().Open()[0]; got.Quote != "Мира кивнула." {
		t.Errorf("after revoking: %+v", got)
	}
	g.Refused(s.Revoke(ctx, episode, "", 2), "moderate.no-permission")
	g.Refused(s.Consent(ctx, episode, "", "Олег", "Часовой", ""), "moderate.no-character")
	g.Refused(s.Permit(ctx, episode, "", "Алег", "", ""), "moderate.no-player")
	g.Refused(s.Decide(ctx, episode, "", storage.Upheld, "9-abc"), "moderate.no-finding")
	g.Refused(s.Decide(ctx, episode, "", storage.Removed), "moderate.no-decision")
}

func TestRewriteKeepsTheSlotAndShowsNoRoll(t *testing.T) {
	for name, rewrite := range map[string]func(*outpost){
		"by an edit": func(g *outpost) { g.edit("1", "Олег", "Олег целится в часового.\n"+jump) },
		"by a new post": func(g *outpost) {
			g.post("Олег", "[действие]Другой манёвр; Ловкость ×1[/действие]")
			offer := g.draft().Work.Notices[0]
			_, err := g.drafts().EditEpisode(g.t.Context(), episode, draft.Replace(offer.Source, offer.Other))
			g.Must(err)
		},
	} {
		t.Run(name, func(t *testing.T) {
			g := newOutpost(t)
			g.post("Олег", murder+"\n"+jump+"[hide]Мира заплакала.[/hide]")
			first := g.draft().Reply.Verdict.Rulings[0]
			g.decide(storage.Rewrite, g.open(game.DecidesOutcome, game.ControlsOther)...)
			note := g.docket().Findings[0].Note
			if !strings.Contains(note, murder) || strings.Contains(note, "заплакала") || strings.Contains(note, first.Outcome.Name.RU) {
				t.Errorf("the note is %q", note)
			}
			if rulings := g.draft().Reply.Verdict.Rulings; len(rulings) != 0 {
				t.Errorf("ruled while a rewrite is awaited: %+v", rulings)
			}
			rewrite(g)
			again := g.draft().Reply.Verdict.Rulings
			if len(again) != 1 || again[0].Source != first.Source || !slices.Equal(again[0].Faces(), first.Faces()) {
				t.Errorf("rolled %+v, and first %+v", again, first)
			}
		})
	}
}

func TestIncompleteAttackStaysWhileItsRewriteIsAwaited(t *testing.T) {
	g := newOutpost(t)
	g.post("Олег", "[действие]Атакую; Ловкость ×2[/действие]")
	g.open()
	g.Must(g.pace(Plan{Tactical: true}))
	ids := g.open(game.IncompleteAttack)
	g.decide(storage.Rewrite, ids...)
	if found := g.docket().Findings; len(found) != 1 || !strings.Contains(found[0].Note, "цель") {
		t.Fatalf("%+v", found)
	}
	g.decide(storage.Reopened, ids...)
	if len(g.draft().Reply.Verdict.Rulings) != 1 || len(g.docket().Players) > 0 {
		t.Errorf("after reopening: %+v", g.docket())
	}
}

func TestAPostIsAtMostOneStrike(t *testing.T) {
	g := newOutpost(t)
	g.post("Олег", murder+" Мира заплакала.")
	ids := g.open(game.DecidesOutcome, game.ControlsOther)
	g.decide(storage.Upheld, ids...)
	g.strikes(1)
	g.decide(storage.Dismissed, ids[0])
	g.strikes(1)
	g.decide(storage.Dismissed, ids[1])
	g.strikes(0)
}

func TestALaterPermissionUncountsTheStrikesThatItCovers(t *testing.T) {
	g := newOutpost(t)
	ctx, s := t.Context(), g.service()
	g.post("Олег", murder)
	g.post("Олег", "Мира заплакала.")
	g.post("Олег", "Олег взорвал мост.")
	ids := g.open(game.DecidesOutcome, game.ControlsOther, game.DecidesOutcome)
	g.decide(storage.Upheld, ids...)
	g.approve()
	g.Must(s.Permit(ctx, episode, "", "Ян", "", ""))
	g.strikes(3)
	g.Must(s.Permit(ctx, episode, "", "Олег", "часового", ""))
	g.strikes(2)
	g.Must(s.Consent(ctx, episode, "", "Олег", "Мира", ""))
	g.strikes(1)
	g.Must(s.Revoke(ctx, episode, "", g.docket().Permissions[2].ID))
	g.strikes(2)
	g.decide(storage.Upheld, ids[0]) // in spite of the permission
	g.strikes(3)
}

func TestALaterPermissionLiftsARequestToRewrite(t *testing.T) {
	g := newOutpost(t)
	want := func(decision storage.Measure, rulings int) {
		t.Helper()
		if got, ruled := g.docket().Findings[0].Decision, g.draft().Reply.Verdict.Rulings; got != decision || len(ruled) != rulings {
			t.Fatalf("%s with %d rulings, want %s with %d", got, len(ruled), decision, rulings)
		}
	}
	g.post("Олег", murder+"\n"+jump)
	g.decide(storage.Rewrite, g.open(game.DecidesOutcome)...)
	g.Must(g.service().Permit(t.Context(), episode, "", "Олег", "", ""))
	want(storage.Permitted, 1)
	g.Must(g.service().Revoke(t.Context(), episode, "", g.docket().Permissions[0].ID))
	want(storage.Rewrite, 0)
}

func TestRemovalIsSuggestedAndNeverAutomatic(t *testing.T) {
	g := newOutpost(t)
	ctx, s := t.Context(), g.service()
	g.post("Олег", murder)
	g.post("Олег", "Мира упала замертво.")
	ids := g.open(game.DecidesOutcome, game.DecidesOutcome)
	g.decide(storage.Upheld, ids...)
	g.decide(storage.Upheld, ids...)
	g.approve()
	g.post("Олег Новый", "Олег взорвал мост.\n"+jump)
	if r := g.docket().Players[0]; r.Upheld != 2 || r.SuggestRemoval {
		t.Fatalf("%+v", r)
	}
	g.decide(storage.Upheld, g.open(game.DecidesOutcome)...)
	if r := g.docket().Players[0]; r.Upheld != 3 || !r.SuggestRemoval || len(g.draft().Reply.Verdict.Rulings) != 1 {
		t.Fatalf("%+v", r)
	}

	g.Must(s.Remove(ctx, episode, "", "Олег", "третье нарушение"))
	g.Refused(s.Remove(ctx, episode, "", "#3", ""), "moderate.already-removed")
	_, err := g.drafts().EditEpisode(ctx, episode, draft.Declare("", game.Reading{Kind: game.ActionTag, Actor: "Олег", Text: "Бежит; Ловкость ×1"}, false))
	g.Must(err)
	if v := g.draft().Reply.Verdict; len(v.Rulings) != 1 || v.Rulings[0].Source != "gm1" || len(v.Problems) != 1 || v.Problems[0].Code != "removed-player" {
		t.Fatalf("%+v", v)
	}

	g.Must(s.Reinstate(ctx, episode, "", "Олег"))
	if d := g.docket(); len(d.Players) != 0 || len(d.Log) != 5 || len(g.draft().Reply.Verdict.Rulings) != 2 {
		t.Errorf("%+v", d)
	}
}

func TestRemovalBeforeAFirstPostHolds(t *testing.T) {
	g := newOutpost(t)
	g.Must(g.service().Remove(t.Context(), episode, "", "Ян", ""))
	g.post("Ян", jump)
	if rulings := g.draft().Reply.Verdict.Rulings; len(rulings) != 0 {
		t.Fatalf("%+v", rulings)
	}
	g.Must(g.service().Reinstate(t.Context(), episode, "", "Ян"))
	if rulings := g.draft().Reply.Verdict.Rulings; len(rulings) != 1 {
		t.Errorf("%+v", rulings)
	}
}

func TestCountFollowsPostsDecisionsAndSettings(t *testing.T) {
	g := newOutpost(t)
	s := g.service()
	want := func(n int) {
		t.Helper()
		got, err := storage.Get(t.Context(), g.store, func(tx *storage.Tx) (int, error) {
			e, _ := tx.Episode(episode)
			return s.CountIn(tx, e)
		})
		if err != nil || got != n {
			t.Fatalf("counted %d (%v), want %d", got, err, n)
		}
	}
	want(0)
	id := g.post("Олег", murder)
	want(1)
	g.edit(id, "Олег", murder+" Мира кивнула. Ян убежал.")
	want(3)
	g.decide(storage.Allowed, g.docket().Open()[1].ID)
	want(2)
	campaigns := campaign.Service{Store: g.store, Drafts: g.drafts()}
	_, err := campaigns.Edit(t.Context(), 1, campaign.SetOptions(map[string]string{"conduct-control": "off"}))
	g.Must(err)
	want(1)
}
