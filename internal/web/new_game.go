package web

import (
	"cmp"
	"errors"
	"fmt"

	"arbiter/adjudicate"
	"arbiter/internal/desk/campaign"
	"arbiter/internal/desk/newgame"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// ownGame is the choice, among the rulebooks offered with a first topic, that leads to the questions.
const ownGame = "own-game"

func ownGameCard() rulebookCard {
	return rulebookCard{tick: tick{Named: game.Named{ID: ownGame, Name: msg.T("newgame.title")}}, About: msg.T("newgame.card")}
}

type newGameView struct {
	campaignHead
	Version formVersion
	// Episode, if set, is the topic that was added just before.
	Episode int64
	Answers newgame.Answers
	Sides   []int
	About   msg.Text
	Odds    []newgame.Chances
	// Shown names the answers that the odds are for. Unseen is set if the GM tried to save others than were shown.
	Shown  string
	Unseen bool
}

type madeGameView struct {
	campaignHead
	Game    adjudicate.Description
	Episode int64
}

var (
	newGamePage  = newPage[newGameView]("new-game", inCampaigns, campaignParts)
	madeGamePage = newPage[madeGameView]("new-game-made", inCampaigns, campaignParts)
)

func newGameViewOf(v *visit) (view newGameView, err error) {
	// Rules that no longer load can be replaced here.
	if view.campaignHead, err = campaignOf(v, "rules"); view.ID == 0 {
		return view, err
	}
	view.Version, view.Episode = v.versionOf(view.Rules, view.path("/rules")), v.position("episode", 0)
	view.Answers, view.Sides = newgame.Usual(view.Name, v.lang), newgame.Sides
	v.back = view.path(fmt.Sprintf("/rules/new?episode=%d", view.Episode))
	return view, nil
}

func showNewGame(v *visit) error {
	view, err := newGameViewOf(v)
	if err != nil {
		return err
	}
	return newGamePage.show(v, view)
}

func readAnswers(v *visit) (newgame.Answers, error) {
	var failures []error
	number := func(name string) int {
		n, err := v.number(name)
		failures = append(failures, err)
		return n
	}
	answers := newgame.Answers{
		Name: v.field("game-name"), Dice: newgame.Dice(v.field("dice")), Sides: number("sides"), Count: number("count"),
		Low: v.field("direction") == "low", Stats: v.list("stats"), Least: number("least"), Most: number("most"),
		Outcomes: number("outcomes"), HitPoints: number("hit-points"),
	}
	return answers, errors.Join(failures...)
}

// answerNewGame shows the odds that the answers give, and saves a game whose odds the GM has seen.
func answerNewGame(v *visit) error {
	view, err := newGameViewOf(v)
	if err != nil {
		return err
	}
	answers, unread := readAnswers(v)
	made, err := newgame.Make(answers)
	if err = cmp.Or(unread, err); err == nil {
		view.Odds, err = made.Odds()
	}
	if err != nil {
		return v.refuse(err, showNewGame)
	}
	view.Answers, view.About, view.Shown = answers, made.Book.Describe().About, fingerprint(answers)
	view.Unseen = v.checked("save") && v.field("shown-version") != view.Shown
	if !v.checked("save") || view.Unseen {
		return newGamePage.show(v, view)
	}
	next := fmt.Sprintf("/rules/new/made?episode=%d", view.Episode)
	return changeCampaign(v, next, showNewGame, rulesSeen(v), campaign.SwitchRules(made.Rules))
}

func showMadeGame(v *visit) error {
	head, err := campaignOf(v, "rules")
	if err != nil {
		return err
	}
	return madeGamePage.show(v, madeGameView{head, head.Book.Describe(), v.position("episode", 0)})
}
