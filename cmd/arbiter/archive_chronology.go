package main

import (
	"io"
	"slices"

	"arbiter/internal/desk/archive"
	"arbiter/internal/msg"
	"arbiter/internal/publicjson"
)

func (c *archiveCommand) chronology(a *app) error {
	format := c.format("bbcode")
	if !slices.Contains([]string{"bbcode", "md", "html"}, format) {
		return usageError{msg.Err("archive.bad-chronology-format", "format", format)}
	}
	campaign, err := c.campaign(a)
	if err != nil {
		return err
	}
	d, err := a.desk()
	if err != nil {
		return err
	}
	list, err := d.Archives.Chronology(a.ctx, campaign)
	if err != nil {
		return err
	}
	write := func(out io.Writer) (err error) {
		switch format {
		case "html":
			err = list.WriteHTML(out)
		case "md":
			_, err = io.WriteString(out, list.Markdown())
		default:
			_, err = io.WriteString(out, list.BBCode()+"\n")
		}
		return err
	}
	switch {
	case c.Out != "" && c.Out != standardStream:
		if err := archive.WriteFile(c.Out, 0o644, write); err != nil {
			return err
		}
		return a.report(publicjson.Archived{Path: c.Out, Format: format, Warnings: []string{}}, msg.T("archive.saved", "path", c.Out))
	case a.json:
		entries := []publicjson.ChronologyEntry{}
		for _, e := range list.Entries {
			var topics []publicjson.TopicLink
			for _, t := range e.Topics {
				topics = append(topics, publicjson.TopicLink(t))
			}
			entries = append(entries, publicjson.ChronologyEntry{
				Episode: publicjson.ID(e.Episode), Date: e.Date, Title: e.Title,
				URL: e.URL, Cast: publicjson.List(e.Cast), Closed: e.Closed, Topics: topics,
			})
		}
		return a.printJSON(entries)
	}
	return write(a.out)
}
