package main

import (
	"fmt"

	"arbiter/internal/desk/draft"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/publicjson"
	"arbiter/render"
)

type battleCommand struct {
	Show     battleShowCommand     `cmd:"" help:"battle.help-show"`
	Read     battleReadCommand     `cmd:"" help:"battle.help-read"`
	Order    battleOrderCommand    `cmd:"" help:"battle.help-order"`
	CarryOut battleCarryOutCommand `cmd:"" help:"fight.help-carry-out"`
	Split    battleSplitCommand    `cmd:"" help:"fight.help-split"`
	Result   battleResultCommand   `cmd:"" help:"battle.help-result"`
	Event    battleEventCommand    `cmd:"" help:"battle.help-event"`
	Close    battleCloseCommand    `cmd:"" help:"battle.help-close"`
	Forecast battleForecastCommand `cmd:"" help:"battle.help-forecast"`
	Map      battleMapCommand      `cmd:"" help:"battle.help-map"`
}

func (a *app) reviewBattle(id int64) (draft.Review, error) {
	drafts, err := a.drafts()
	if err != nil {
		return draft.Review{}, err
	}
	review, err := drafts.Review(a.ctx, id)
	if err == nil && len(review.Battle().Units) == 0 {
		err = msg.Err("battle.no-units")
	}
	return review, err
}

type battleShowCommand struct{ draftID }

func (c *battleShowCommand) Run(a *app) error {
	review, err := a.reviewBattle(c.ID)
	if err != nil {
		return err
	}
	verdict := game.Verdict{Battle: review.Reply.Verdict.Battle, Problems: review.Reply.Verdict.Problems}
	if a.json {
		problems := publicjson.NewProblems(verdict.Problems, a.lang)
		return a.printJSON(publicjson.Battle{
			Draft: publicjson.NewDraft(review.DraftHead), Readings: publicjson.NewReadings(review.Battle(), a.lang), Problems: problems,
		})
	}
	if verdict.Battle == nil {
		a.say(msg.T("battle.no-orders"))
		if standing := review.Battle().Lines; len(standing) > 0 {
			fmt.Fprint(a.out, render.Notes(game.Verdict{Battle: &game.Battle{Lines: standing}}, a.lang))
		}
		return nil
	}
	fmt.Fprintln(a.out, render.Notes(verdict, a.lang))
	fmt.Fprint(a.out, render.ResultNotes(verdict.Battle, a.lang))
	return nil
}

type battleForecastCommand struct {
	draftID
	Runs int `default:"1000" placeholder:"N" help:"battle.help-runs"`
}

func (c *battleForecastCommand) Run(a *app) error {
	review, err := a.reviewBattle(c.ID)
	if err != nil {
		return err
	}
	forecast, err := review.Forecast(c.Runs)
	if err != nil {
		return err
	}
	if a.json {
		return a.printJSON(publicjson.NewForecast(forecast))
	}
	fmt.Fprint(a.out, render.ForecastNotes(forecast, a.lang))
	return nil
}
