package main

import (
	"fmt"
	"os"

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

type battleMapCommand struct {
	ID      int64  `arg:"" optional:"" name:"id" help:"drafts.help-id"`
	Episode int64  `placeholder:"ID" help:"battle.help-episode"`
	GM      bool   `name:"gm" xor:"viewer" help:"battle.help-gm"`
	Side    string `xor:"viewer" placeholder:"SIDE" help:"battle.help-viewer"`
	Out     string `placeholder:"FILE" help:"battle.help-out"`
}

func (c *battleMapCommand) Run(a *app) error {
	if (c.ID == 0) == (c.Episode == 0) {
		return usageError{msg.Err("battle.which-map")}
	}
	battle, err := c.battle(a)
	if err != nil {
		return err
	}
	side := game.Everyone
	if !c.GM {
		if c.Side != "" {
			if side, err = draft.FindSide(battle, c.Side); err != nil {
				return err
			}
		}
		battle = battle.SeenBy(side)
	}
	svg := render.Map(battle, a.lang)
	if c.Out != "" {
		if err := os.WriteFile(c.Out, []byte(svg), 0o600); err != nil {
			return msg.Err("battle.cannot-write", "path", c.Out, "cause", err)
		}
		return a.report(publicjson.Path{Path: c.Out}, msg.T("battle.map-saved", "path", c.Out))
	}
	return a.report(publicjson.Drawing{SVG: svg}, msg.Raw(svg))
}

func (c *battleMapCommand) battle(a *app) (*game.Battle, error) {
	if c.ID != 0 {
		review, err := a.reviewBattle(c.ID)
		if err != nil {
			return nil, err
		}
		return review.Battle(), nil
	}
	drafts, err := a.drafts()
	if err != nil {
		return nil, err
	}
	battle, err := drafts.Field(a.ctx, c.Episode)
	if err == nil && len(battle.Units) == 0 {
		err = msg.Err("battle.no-units")
	}
	return battle, err
}
