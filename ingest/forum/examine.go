package forum

import (
	"context"

	"arbiter/ingest/forum/internal/api"
	"arbiter/ingest/forum/internal/doctor"
	"arbiter/ingest/forum/internal/scrape"
	"arbiter/ingest/forum/internal/weburl"
)

type (
	// Layout is an examined page as some selectors read it, with the other readings that the GM may choose.
	Layout = doctor.Layout
	// LaidPost is a post of a Layout.
	LaidPost = doctor.LaidPost
)

// Examine tries a page that is already at hand.
func Examine(data []byte, from Source) Exam {
	page, err := api.Parse(data, from)
	return doctor.Examine(page, err, from)
}

// Examine tries an address just as Read does, and the page after it.
func (c *Client) Examine(ctx context.Context, address string) Exam {
	u, err := weburl.Parse(address)
	if err != nil {
		return doctor.Examine(&scrape.Reading{}, err, Source{})
	}
	a := c.accountAt(u)
	page, err := c.readAsMember(ctx, a, u)
	exam := doctor.Examine(page, err, Source{URL: u.String(), Board: a.Board})
	if exam.Page != nil && page.Next != "" {
		next, err := c.Read(ctx, page.Next)
		exam.Findings = append(exam.Findings, doctor.CheckNext(exam.Page, next, err)...)
	}
	return exam
}
