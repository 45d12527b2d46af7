package proposal

import (
	"cmp"
	"slices"
	"strconv"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/adjudicate/internal/reading/sheet"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// read puts one statement where it belongs on the sheet.
func (p *proposal) read(f sheet.Field) {
	if f.Key == "" && (p.headingOf(f.Value) != other || p.isSection(f.Value)) {
		f = sheet.Field{Key: f.Value}
	}
	n, isNumber := sheet.Number(f.Value)
	if key, ok := p.Cast.FindValue(&p.sheet, f.Key); ok && isNumber {
		p.heading = other
		p.set(key, n)
		return
	}
	switch h := p.headingOf(f.Key); {
	case h != other:
		p.list(h, f)
		if f.Value == "" || h == prose {
			p.heading = h
		} else {
			p.heading = other
		}
	case f.Key == "":
		p.list(p.heading, f)
	case f.Written != "" && (p.heading == items || p.heading == prose):
		p.list(p.heading, sheet.Field{Value: f.Written})
	case isNumber && p.heading == items:
		p.carry(f.Key, n)
	case isNumber:
		p.unknownValue(f.Key, n)
	default:
		p.heading = other
		p.readGroup(f)
	}
}

func (p *proposal) isSection(line string) bool {
	return slices.ContainsFunc(p.Book.Sheet.Headings.Values, func(known string) bool { return words.Same(known, line) })
}

// readGroup reads "Навыки: Стрельба 40%, Взлом 20%", "Архетип: псайкер" or a bare heading.
func (p *proposal) readGroup(f sheet.Field) {
	if group, ok := sheet.Numbered(f.Value); ok {
		for _, member := range group {
			p.read(member)
		}
		return
	}
	if key, isValue := p.Cast.FindValue(&p.sheet, f.Key); isValue && f.Value != "" {
		p.Doubt("bad-sheet", msg.T("rules.not-a-number", "clause", p.Book.ValueLabel(p.sheet.Kind, key), "value", f.Value), nil)
	} else if tag, ok := p.Book.FindTag(f.Key + " " + f.Value); ok && f.Value != "" {
		p.tag(tag)
	} else if f.Value != "" {
		p.list(other, f)
	}
}

func (p *proposal) list(h heading, f sheet.Field) {
	if h == name && f.Key != "" || f.Value == "" {
		return
	}
	for _, element := range phrase.SplitList(f.Value) {
		tag, isTag := p.Book.FindTag(element)
		switch figured, isFigured := sheet.Numbered(element); {
		case h == traits && isFigured:
			p.read(figured[0])
		case h == items:
			p.carry(phrase.CutCount(element))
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

func (p *proposal) skip(f sheet.Field) {
	line := phrase.Short(cmp.Or(f.Key, f.Value))
	if f.Key != "" || p.heading != prose {
		p.skipped = append(p.skipped, line)
	}
}

func (p *proposal) tag(tag string) {
	if !p.sheet.Has(tag) {
		p.sheet.Tags = append(p.sheet.Tags, tag)
	}
}

func (p *proposal) alias(alias string) {
	if other := p.Cast.Called(alias); other != nil && other.Name != p.sheet.Name {
		p.Doubt("name-taken", msg.T("rules.name-taken", "name", alias), nil)
	} else {
		p.sheet.Aliases = append(p.sheet.Aliases, alias)
	}
}

// carry adds an item. A large number stays in its name, as in "патроны ×120".
func (p *proposal) carry(written string, count int) {
	const mostAlike = 20
	if count < 1 || count > mostAlike {
		written, count = written+" ×"+strconv.Itoa(count), 1
	}
	p.sheet.Items = append(p.sheet.Items, slices.Repeat([]string{p.Cast.ItemName(written)}, count)...)
}

func (p *proposal) set(key string, n int) {
	// In "Стрельба-40" the hyphen is no minus, since the value has no negatives.
	if v := p.Book.Value(p.sheet.Kind, key); n < 0 && v != nil && v.Min != nil && *v.Min >= 0 {
		n = -n
	}
	if earlier, given := p.sheet.Values[key]; given && earlier != n {
		p.Doubt("bad-sheet", msg.T("sheet.twice", "value", p.Book.ValueLabel(p.sheet.Kind, key), "first", earlier, "second", n), nil)
	}
	p.sheet.Values[key] = n
}

func (p *proposal) unknownValue(written string, n int) {
	near := p.Book.NearestValue(written)
	if p.Book.Sheet.Open {
		p.set(written, n)
		if near == "" {
			return
		}
	}
	p.Doubt("unknown-value", phrase.Hint(msg.T("sheet.unknown-value", "name", written), near), p.Words().Reword(written, near))
}
