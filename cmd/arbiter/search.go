package main

import (
	"strings"

	"arbiter/internal/desk/search"
	"arbiter/internal/msg"
	"arbiter/internal/publicjson"
)

type searchCommand struct {
	Words     []string `arg:"" help:"search.help-words"`
	Episode   int64    `placeholder:"ID" help:"search.help-episode"`
	Character string   `placeholder:"NAME" help:"search.help-character"`
	Limit     uint16   `placeholder:"50" help:"search.help-limit"`
}

func (c *searchCommand) Run(a *app) error {
	d, err := a.desk()
	if err != nil {
		return err
	}
	request := search.Request{Words: strings.Join(c.Words, " "), Episode: c.Episode, Character: c.Character, Limit: int(c.Limit)}
	hits, err := d.Search.Find(a.ctx, request)
	if err != nil {
		return err
	}
	list, lines := []publicjson.Hit{}, []msg.Text{}
	for _, hit := range hits {
		var snippet strings.Builder
		for _, piece := range hit.Snippet {
			if piece.Found {
				piece.Text = "**" + piece.Text + "**"
			}
			snippet.WriteString(piece.Text)
		}
		list = append(list, publicjson.Hit{
			Episode: publicjson.ID(hit.Post.Episode), Post: hit.Post.ID, Author: hit.Post.Author, Snippet: snippet.String(), Topic: hit.Topic,
		})
		lines = append(lines, msg.T("search.hit", "episode", hit.Post.Episode, "title", hit.EpisodeTitle, "post", hit.Post.ID,
			"author", hit.Post.Author, "snippet", snippet.String()))
	}
	if len(lines) == 0 {
		lines = append(lines, msg.T("search.nothing"))
	}
	return a.report(list, msg.Join(lines, "\n"))
}
