package desk

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"arbiter/ingest"
	"arbiter/ingest/forum"
	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/post"
	"arbiter/storage"
)

// postInLink finds a post's id in the ways that engines put one in an address.
var postInLink = regexp.MustCompile(`(?:[?&;](?:p|pid|comment)=|[#./]msg|[#/]post-?|#(?:p|pid|comment-)?|/(?:p|posts)/)(\d+)`)

// PostsAt returns the post that a link points at or, if the link does not tell, all those of its page.
func (d *Desk) PostsAt(ctx context.Context, link string) ([]post.Post, error) {
	address, err := checkAddress(link)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, lookLimit)
	defer cancel()
	page, err := d.Read(ctx, address)
	if err != nil {
		return nil, err
	}
	if len(page.Posts) == 0 {
		return nil, msg.Err("sheets.not-a-post")
	}
	return linkedPosts(page, link), nil
}

func linkedPosts(page *forum.Page, link string) []post.Post {
	for _, match := range slices.Backward(postInLink.FindAllStringSubmatch(link, -1)) {
		if i := slices.IndexFunc(page.Posts, func(p post.Post) bool { return p.ID == match[1] }); i >= 0 {
			return page.Posts[i : i+1]
		}
	}
	return page.Posts
}

// ReadSheet takes a post's sheet tag, or else all its words, as a sheet for the GM to check. It
// stores nothing. A name, if given, is whose sheet it is; remarks are what was doubtful or skipped.
func (d *Desk) ReadSheet(campaign storage.Campaign, p post.Post, name string) (sheet game.Actor, remarks []msg.Text, err error) {
	book, err := d.Drafts.Rulebook(campaign.Rules)
	if err != nil {
		return sheet, nil, err
	}
	reading := game.Reading{Kind: game.SheetTag, Text: p.Body.OwnText()}
	for _, tag := range slices.Backward(ingest.Tags(p.Body, campaign.Settings.TagNames)) {
		if tag.Kind == game.SheetTag {
			reading = tag.Reading
		}
	}
	reading.Actor = cmp.Or(strings.TrimSpace(name), reading.Actor)
	author := game.Author{Name: p.Author}
	if account := accountOf(p); account != "" {
		author.Accounts = []string{account}
	}
	// A name that the GM gives may be anybody's, and a guest has no character of their own.
	author.GM = author.Among(campaign.Settings.GMs) || author.Accounts == nil || campaign.Sheets.Actor(reading.Actor) != nil
	verdict, err := book.Rule(game.Round{State: game.State{Cast: book.Prepare(campaign.Sheets)}, Dice: new(dice.Table),
		Declarations: []game.Declaration{{Tag: game.Tag{Reading: reading}, Source: "sheet", Author: author}}})
	if err != nil {
		return sheet, nil, err
	}
	for _, problem := range verdict.Problems {
		remarks = append(remarks, problem.Message)
	}
	for _, ruling := range verdict.Rulings {
		if ruling.Sheet != nil {
			return *ruling.Sheet, append(remarks, ruling.Prompts...), nil
		}
	}
	return sheet, nil, msg.Err("sheets.unread", "cause", msg.Join(remarks, " "))
}
