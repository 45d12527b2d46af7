// Package proposal fills in a character sheet from a player's statements, checks it against the
// rulebook, and proposes it to the GM.
package proposal

import (
	"slices"
	"strings"

	"arbiter/adjudicate/internal/reading/sheet"
	"arbiter/adjudicate/internal/rules"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

const mostFields = 300

// proposal is a sheet while it is being read.
type proposal struct {
	*rules.Act
	sheet game.Actor
	// heading is what the lines without a key are a list of.
	heading heading
	skipped []string
}

type heading int

const (
	other heading = iota
	name
	aliases
	items
	traits
	// prose is what a sheet says of a character beside the rules: age, looks, history.
	prose
)

// Rule rules [анкета]. It changes nothing: the GM accepts the sheet or not.
func Rule(a *rules.Act) error {
	if !a.Author.GM && len(a.Author.Accounts) == 0 {
		return a.RefuseWith("no-character", msg.T("rules.guest", "author", a.Author.Name), nil)
	}
	all := sheet.Fields(a.Text)
	if len(all) > mostFields {
		return a.RefuseWith("sheet-too-long", msg.T("sheet.too-long", "most", mostFields), nil)
	}
	p := &proposal{Act: a, sheet: game.Actor{Kind: game.Character, Values: map[string]int{}}}
	known, err := p.identify(all)
	if err != nil {
		return err
	}
	text := a.Text
	for _, m := range a.System.Mechanics {
		if m.ReadSheet != nil {
			text = m.ReadSheet(a, text, &p.sheet)
		}
	}
	for _, f := range sheet.Fields(text) {
		p.read(f)
	}
	if len(p.sheet.Values)+len(p.sheet.Items)+len(p.sheet.Tags) == 0 {
		return a.RefuseWith("empty-sheet", msg.T("sheet.empty"), nil)
	}
	if p.skipped != nil {
		a.Ruling.Prompts = append(a.Ruling.Prompts, msg.T("sheet.skipped", "lines", strings.Join(p.skipped, "; ")))
	}
	p.check(known)
	a.Ruling.Move = game.Named{ID: "sheet", Name: msg.T("sheet.move")}
	a.Ruling.Sheet = &p.sheet
	p.tell()
	return nil
}

// identify settles whose sheet it is, and returns the one that it revises, if any.
func (p *proposal) identify(all []sheet.Field) (*game.Actor, error) {
	written := p.Reading.Actor
	for _, f := range all {
		if written == "" && p.headingOf(f.Key) == name {
			written = f.Value
		}
	}
	known := p.Actor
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

func (p *proposal) headingOf(key string) heading {
	h := p.Book.Sheet.Headings
	for kind, names := range [][]string{name: h.Name, aliases: h.Aliases, items: h.Items, traits: h.Traits, prose: h.Prose} {
		if key != "" && slices.ContainsFunc(names, func(known string) bool { return words.Same(known, key) }) {
			return heading(kind)
		}
	}
	return other
}
