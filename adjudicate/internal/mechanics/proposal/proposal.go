// Package proposal settles whose a posted character sheet is, checks it against the
// rulebook, and proposes it to the GM.
package proposal

import (
	"slices"
	"strings"

	"arbiter/adjudicate/internal/reading/sheet"
	"arbiter/adjudicate/internal/rules"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

const mostLines = 600

// proposal is a sheet while it is being checked.
type proposal struct {
	*rules.Act
	sheet game.Actor
}

// Rule rules [анкета]. It changes nothing: the GM accepts the sheet or not.
func Rule(a *rules.Act) error {
	if !a.Author.GM && len(a.Author.Accounts) == 0 {
		return a.RefuseWith("no-character", msg.T("rules.guest", "author", a.Author.Name), nil)
	}
	if strings.Count(a.Text, "\n") >= mostLines {
		return a.RefuseWith("sheet-too-long", msg.T("sheet.too-long", "most", mostLines), nil)
	}
	var lists []sheet.List
	for _, m := range a.System.Mechanics {
		if m.SheetLists != nil {
			lists = append(lists, m.SheetLists(a)...)
		}
	}
	read := sheet.Read(a.Text, a.Book, a.Cast, lists)
	p := &proposal{Act: a, sheet: read.Actor}
	known, err := p.identify(read)
	if err != nil {
		return err
	}
	if len(p.sheet.Values)+len(p.sheet.Items)+len(p.sheet.Tags) == 0 {
		return a.RefuseWith("empty-sheet", msg.T("sheet.empty"), nil)
	}
	for _, d := range read.Doubts {
		a.Doubt(d.Code, d.Text, a.Words().Reword(d.Written, d.Meant))
	}
	if known == nil {
		p.complete(read)
	}
	if read.Skipped != nil {
		a.Remind(msg.T("sheet.skipped", "lines", strings.Join(read.Skipped, "; ")))
	}
	p.dropTakenAliases()
	p.check(known)
	a.Ruling.Move = game.Named{ID: "sheet", Name: msg.T("sheet.move")}
	a.Ruling.Sheet = &p.sheet
	p.tell()
	return nil
}

// identify settles whose sheet it is, and returns the one that it revises, if any.
func (p *proposal) identify(read sheet.Sheet) (*game.Actor, error) {
	written, known := p.nameOn(read), p.Actor
	if written != "" {
		known = p.Cast.Called(written)
	} else if known == nil {
		return nil, p.RefuseWith("no-name", msg.T("sheet.no-name"), nil)
	}
	switch {
	case known != nil && !p.Words().MayActFor(known):
		return nil, p.RefuseWith("not-your-character", msg.T("rules.not-yours", "author", p.Author.Name, "actor", known.Name), nil)
	case known != nil:
		p.sheet.Name, p.sheet.Kind, p.sheet.Players = known.Name, known.Kind, known.Players
	case p.Author.GM:
		p.sheet.Name, p.sheet.Kind = written, game.NPC
	default:
		p.sheet.Name, p.sheet.Players = written, p.Author.Accounts[:1]
		if slices.Contains(p.Author.Accounts, p.Author.Name) {
			p.sheet.Players = []string{p.Author.Name}
		}
	}
	p.Ruling.Actor = p.sheet.Name
	return known, nil
}

// nameOn returns the name that the sheet goes by, or "" if it is the author's own character's.
func (p *proposal) nameOn(read sheet.Sheet) string {
	switch {
	case p.Reading.Actor != "":
		return p.Reading.Actor
	case read.Name != "" && p.Cast.Called(read.Name) == nil && p.Cast.Called(read.GivenName) != nil:
		return read.GivenName
	case read.Name != "":
		return read.Name
	case p.Actor != nil:
		if read.Title != "" && p.Cast.Called(read.Title) != p.Actor {
			other := p.Reading
			other.Actor = read.Title
			p.Doubt("bad-sheet", msg.T("sheet.whose", "actor", p.Actor.Name, "name", read.Title), &other)
		}
		return ""
	}
	guess := read.Title
	if isShouted := guess == strings.ToUpper(guess); isShouted && read.Aliases != nil {
		guess = read.Aliases[0]
	}
	if guess != "" {
		p.Doubt("bad-sheet", msg.T("sheet.name-guessed", "name", guess), nil)
	}
	return guess
}

// complete makes the guesses that only a new sheet is worth.
func (p *proposal) complete(read sheet.Sheet) {
	for _, tag := range read.Likely {
		p.sheet.Tags = append(p.sheet.Tags, tag)
		p.Doubt("bad-sheet", msg.T("sheet.from-story", "tag", p.Book.TagLabel(tag)), nil)
	}
	if p.sheet.Items == nil && read.Unplaced != nil {
		p.Doubt("bad-sheet", msg.T("sheet.no-gear", "parts", strings.Join(read.Unplaced, "; ")), nil)
	}
}

func (p *proposal) dropTakenAliases() {
	p.sheet.Aliases = slices.DeleteFunc(p.sheet.Aliases, func(alias string) bool {
		other := p.Cast.Called(alias)
		isTaken := other != nil && other.Name != p.sheet.Name
		if isTaken {
			p.Doubt("name-taken", msg.T("rules.name-taken", "name", alias), nil)
		}
		return isTaken || alias == p.sheet.Name
	})
}
