package main

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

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
	Format  string `enum:",svg,png" default:"" placeholder:"svg|png" help:"picture.help-format"`
	Out     string `placeholder:"FILE" help:"battle.help-out"`
}

func (c *battleMapCommand) Run(a *app) error {
	if (c.ID == 0) == (c.Episode == 0) {
		return usageError{msg.Err("battle.which-map")}
	}
	format, err := c.format()
	if err != nil {
		return err
	}
	if out, ok := a.out.(*os.File); ok && format == "png" && c.Out == "" && !a.json && isTerminal(out) {
		return usageError{msg.Err("picture.not-to-terminal")}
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
	if format == "svg" {
		svg := render.Map(battle, a.lang)
		if c.Out != "" {
			return c.save(a, []byte(svg))
		}
		return a.report(publicjson.Drawing{SVG: svg}, msg.Raw(svg))
	}
	picture, err := render.MapPNG(battle, a.lang)
	switch {
	case err != nil:
		return err
	case c.Out != "":
		return c.save(a, picture)
	case a.json:
		return a.printJSON(publicjson.Picture{PNG: picture})
	}
	_, err = a.out.Write(picture)
	return err
}

// format is the one asked for, or else the one that the file's name ends in.
func (c *battleMapCommand) format() (string, error) {
	ending := strings.TrimPrefix(strings.ToLower(filepath.Ext(c.Out)), ".")
	if ending != "svg" && ending != "png" {
		return cmp.Or(c.Format, "svg"), nil
	}
	if c.Format != "" && c.Format != ending {
		return "", usageError{msg.Err("picture.wrong-ending", "format", c.Format, "path", c.Out)}
	}
	return ending, nil
}

func (c *battleMapCommand) save(a *app, picture []byte) error {
	if err := os.WriteFile(c.Out, picture, 0o600); err != nil {
		return msg.Err("battle.cannot-write", "path", c.Out, "cause", err)
	}
	return a.report(publicjson.Path{Path: c.Out}, msg.T("battle.map-saved", "path", c.Out))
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
