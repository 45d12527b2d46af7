package main

import (
	"os"

	"arbiter/internal/desk/draft"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/publicjson"
	"arbiter/render"
)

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
