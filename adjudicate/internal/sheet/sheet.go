// Package sheet reads a character sheet as players write one, checks it against
// the rulebook, and proposes it to the GM.
package sheet

import (
	"cmp"
	"slices"
	"strings"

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
	all := fields(a.Text)
	if len(all) > mostFields {
		return a.RefuseWith("sheet-too-long", msg.T("sheet.too-long", "most", mostFields), nil)
	}
	p := &proposal{Act: a, sheet: game.Actor{Kind: game.Character, Values: map[string]int{}}}
	known, err := p.identify(all)
	if err != nil {
		return err
	}
	for _, f := range all {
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
	return nil
}

// identify settles whose sheet it is, and returns the one that it revises, if any.
func (p *proposal) identify(all []field) (*game.Actor, error) {
	written := p.Reading.Actor
	for _, f := range all {
		if written == "" && p.headingOf(f.key) == name {
			written = f.value
		}
	}
	known := p.Actor
	if written != "" {
		known = p.Called(written)
	} else if known == nil {
		return nil, p.RefuseWith("no-name", msg.T("sheet.no-name"), nil)
	}
	switch {
	case known != nil && !p.MayActFor(known):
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

func (p *proposal) read(f field) {
	if f.key == "" && (p.headingOf(f.value) != other || p.isSection(f.value)) {
		f = field{key: f.value}
	}
	n, isNumber := number(f.value)
	if key, ok := p.FindValue(&p.sheet, f.key); ok && isNumber {
		p.heading = other
		p.set(key, n)
		return
	}
	switch h := p.headingOf(f.key); {
	case h != other:
		if p.list(h, f); f.value == "" || h == prose {
			p.heading = h
		} else {
			p.heading = other
		}
	case f.key == "":
		p.list(p.heading, f)
	case isNumber && p.heading == items:
		p.carry(f.key, n)
	case isNumber:
		p.unknownValue(f.key, n)
	default:
		p.heading = other
		p.readGroup(f)
	}
}

func (p *proposal) isSection(line string) bool {
	return slices.ContainsFunc(p.Book.Sheet.Headings.Values, func(known string) bool { return words.Same(known, line) })
}

// readGroup reads "Навыки: Стрельба 40%, Взлом 20%", "Архетип: псайкер" or a bare heading.
func (p *proposal) readGroup(f field) {
	if group, ok := numbered(f.value); ok {
		for _, member := range group {
			p.read(member)
		}
		return
	}
	if key, isValue := p.FindValue(&p.sheet, f.key); isValue && f.value != "" {
		p.Doubt("bad-sheet", msg.T("rules.not-a-number", "clause", p.Book.ValueLabel(p.sheet.Kind, key), "value", f.value), nil)
	} else if tag, ok := p.Book.FindTag(f.key + " " + f.value); ok && f.value != "" {
		p.tag(tag)
	} else if f.value != "" {
		p.list(other, f)
	}
}

func (p *proposal) list(h heading, f field) {
	if h == name && f.key != "" || f.value == "" {
		return
	}
	for _, element := range rules.SplitList(f.value) {
		tag, isTag := p.Book.FindTag(element)
		switch {
		case h == items:
			p.carry(rules.CutCount(element))
		case h == aliases:
			p.alias(element)
		case h == traits || isTag && h != prose:
			p.tag(cmp.Or(tag, element))
		default:
			p.skip(f)
			return
		}
	}
}

func (p *proposal) skip(f field) {
	if line := rules.Short(cmp.Or(f.key, f.value)); f.key != "" || p.heading != prose {
		p.skipped = append(p.skipped, line)
	}
}

func (p *proposal) tag(tag string) {
	if !p.sheet.Has(tag) {
		p.sheet.Tags = append(p.sheet.Tags, tag)
	}
}

func (p *proposal) alias(alias string) {
	if other := p.Called(alias); other != nil && other.Name != p.sheet.Name {
		p.Doubt("name-taken", msg.T("rules.name-taken", "name", alias), nil)
	} else {
		p.sheet.Aliases = append(p.sheet.Aliases, alias)
	}
}

// carry adds an item. A large number is part of its name, as in "АК 47".
func (p *proposal) carry(written string, count int) {
	const mostAlike = 20
	if count < 1 || count > mostAlike {
		written, count = written+" "+strings.TrimPrefix(rules.Signed(count), "+"), 1
	}
	p.sheet.Items = append(p.sheet.Items, slices.Repeat([]string{p.ItemName(written)}, count)...)
}

func (p *proposal) set(key string, n int) {
	if earlier, given := p.sheet.Values[key]; given && earlier != n {
		p.Doubt("bad-sheet", msg.T("sheet.twice", "value", p.Book.ValueLabel(p.sheet.Kind, key), "first", earlier, "second", n), nil)
	}
	p.sheet.Values[key] = n
}

func (p *proposal) unknownValue(written string, n int) {
	near := p.Book.NearestValue(written)
	if p.Book.Sheet.Open {
		if p.set(written, n); near == "" {
			return
		}
	}
	p.Doubt("unknown-value", rules.Hint(msg.T("sheet.unknown-value", "name", written), near), p.Reword(written, near))
}
