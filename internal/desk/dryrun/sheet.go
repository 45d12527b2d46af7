package dryrun

import (
	"cmp"
	"slices"
	"strings"

	"arbiter/adjudicate"
	"arbiter/ingest"
	"arbiter/internal/desk/access"
	"arbiter/internal/desk/draft"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/post"
	"arbiter/storage"
)

// ReadSheet takes a post's sheet tag, or else all its words, as a sheet for the GM to check. It
// stores nothing. A name, if given, is whose sheet it is; remarks are what was doubtful or skipped.
func ReadSheet(
	campaign storage.Campaign, roles access.Roles, book *adjudicate.Rulebook, p post.Post, name string,
) (sheet game.Actor, remarks []msg.Text, err error) {
	reading := game.Reading{Kind: game.SheetTag, Text: p.Body.OwnText()}
	for _, tag := range slices.Backward(ingest.Tags(p.Body, campaign.Settings.TagNames)) {
		if tag.Kind == game.SheetTag {
			reading = tag.Reading
		}
	}
	reading.Actor = cmp.Or(strings.TrimSpace(name), reading.Actor)
	author := game.Author{Name: p.Author}
	if account := draft.AccountOf(p); account != "" {
		author.Accounts = []string{account}
	}
	// A name that the GM gives may be anybody's, and a guest has no character of their own.
	author.GM = roles.IsGM(author) || author.Accounts == nil || campaign.Sheets.Actor(reading.Actor) != nil
	verdict, err := Trial{Book: book, State: game.State{Cast: book.Prepare(campaign.Sheets)}}.Rule(author, game.Tag{Reading: reading})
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
