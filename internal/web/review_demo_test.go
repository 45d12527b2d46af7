package web

import (
	"fmt"
	"net/http"
	"testing"

	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

func TestEveryRulebooksRoundIsApprovedWithItsNarration(t *testing.T) {
	t.Parallel()
	s := demoSite(t, msg.RU)
	for episode := range 5 {
		approved := s.get(fmt.Sprintf("/episodes/%d/draft", episode+1)).press("#approve", "closing", "Светает.")
		approved.want(http.StatusOK, "Осталось отправить", "Светает.", "!review.")
	}
	s.get("/").want(http.StatusOK, "Всё отвечено")
}

func TestBattleCalls(t *testing.T) {
	t.Parallel()
	s := demoSite(t, msg.EN)
	a := s.get("/episodes/5/draft")
	a = a.press("#line-1 .danger").press("#line-1 .quiet").want(http.StatusOK, "!As written")
	a = a.press("#unit-0 button", "sector", "nowhere").want(http.StatusUnprocessableEntity)
	a = a.press("#unit-0 button", "sector", "", "loss", "69").want(http.StatusOK, "70 → 1")
	a = a.press("#unit-0 .quiet").want(http.StatusOK, "!70 → 1 ")
	a = a.press("#add-event button", "text", "Boats land.", "joiner", "Boatmen", "side", "Coast", "sector", "A-3", "strength", "33").want(http.StatusOK, "Boats land.")
	if a.Find(`[id^=unit-] b:contains("Boatmen")`).Length() != 1 {
		t.Errorf("the new unit is not on the field:\n%s", a.words())
	}
	a.press("#event-gm1 .danger").want(http.StatusOK).press("#approve").want(http.StatusOK, "!Boatmen")

	s.forum.AddPost(5, "Jay", "[orders]Marines: hold[/orders]")
	s.sync()
	s.get("/").want(http.StatusOK, "waiting for Flint")
	s.get("/episodes/5/draft").want(http.StatusOK, "awaited from Flint").press("#awaited button").want(http.StatusOK, "No more orders")
}

// Whatever the form for a new action offers, the rules must know by that name.
func TestEveryOfferedMoveIsUnderstood(t *testing.T) {
	t.Parallel()
	for _, lang := range []msg.Lang{msg.RU, msg.EN} {
		s := demoSite(t, lang)
		for episode := range 4 {
			review, err := s.desk.Drafts.ReviewEpisode(t.Context(), int64(episode+1))
			must(t, err)
			moves := s.get(draftPath(review.ID) + "?declare=-").Find("[name=move] option[data-clauses]:not([selected])")
			var round game.Round
			for i, move := range moves.EachIter() {
				round.Declarations = append(round.Declarations, game.Declaration{Source: fmt.Sprint("gm", i), Author: game.Author{GM: true},
					Tag: game.Tag{Reading: game.Reading{Kind: game.ActionTag, Actor: review.State.Actors[0].Name, Text: move.AttrOr("value", "")}}})
			}
			round.State, round.Dice = review.State, &dice.Table{Key: dice.RoundKey([]byte("seed"), 1)}
			verdict, err := review.Book.Rule(round)
			must(t, err)
			for _, problem := range verdict.Problems {
				if problem.Code == "unknown-move" {
					t.Errorf("%s, %s: %s", lang, review.Campaign.Rules.Name, problem.Message.EN)
				}
			}
			if len(verdict.Rulings) == 0 {
				t.Errorf("%s: none of %d moves was ruled", review.Campaign.Rules.Name, moves.Length())
			}
		}
	}
}
