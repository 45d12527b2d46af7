package main

import (
	"io"
	"slices"

	"arbiter/internal/desk/archive"
	"arbiter/internal/msg"
)

type chronologyJSON struct {
	Episode string   `json:"episode"`
	Date    string   `json:"date"`
	Title   string   `json:"title"`
	URL     string   `json:"url"`
	Cast    []string `json:"cast"`
	Closed  bool     `json:"closed"`
}

func (c *archiveCommand) chronology(a *app) error {
	format := c.format("bbcode")
	if !slices.Contains([]string{"bbcode", "md", "html"}, format) {
		return usageError{msg.Err("archive.bad-chronology-format", "format", format)}
	}
	campaign, err := c.campaign(a)
	if err != nil {
		return err
	}
	drafts, err := a.drafts()
	if err != nil {
		return err
	}
	list, err := archive.Chronology(a.ctx, a.opened, drafts, campaign)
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
		return a.report(archivedJSON{c.Out, format, []string{}}, msg.T("archive.saved", "path", c.Out))
	case a.json:
		entries := []chronologyJSON{}
		for _, e := range list.Entries {
			entries = append(entries, chronologyJSON{idText(e.Episode), e.Date, e.Title, e.URL, orNone(e.Cast), e.Closed})
		}
		return a.printJSON(entries)
	}
	return write(a.out)
}
