package main

import (
	"strings"

	"arbiter/internal/msg"
	"arbiter/internal/publicjson"
)

type campaignKitCommand struct {
	campaignName
	Episode int64 `placeholder:"ID" help:"kit.help-episode"`
}

func (c *campaignKitCommand) Run(a *app) error {
	d, target, err := castTarget(*c).find(a)
	if err != nil {
		return err
	}
	kit, err := d.Kits.For(a.ctx, target.ID, target.Episode)
	if err != nil {
		return err
	}
	if kit.Texts == nil {
		return msg.Err("kit.no-episode", "name", target.Name)
	}
	var posts []string
	for _, text := range kit.Texts {
		posts = append(posts, text.Posts...)
	}
	return a.report(publicjson.NewKit(kit), msg.Raw(strings.Join(posts, "\n\n\n")))
}
