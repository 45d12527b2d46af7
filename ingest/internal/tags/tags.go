// Package tags finds the declarations that a player tagged in a post.
package tags

import (
	"cmp"
	"slices"
	"strings"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/post"
)

// Limits on one post.
const (
	maxTags    = 100
	maxTagSize = 16 << 10
	// A sheet is mostly a life story.
	maxSheetSize = 64 << 10
)

// Find returns the tags among the author's own words, in order. One that
// cannot be ruled as written is returned too, with its Flaw, or with a Doubt if its meaning is plain.
func Find(body post.Node, names game.TagNames) []game.Tag {
	return scanTags(body, names).tags()
}

func (s *scanner) tags() []game.Tag {
	if len(s.found) > maxTags {
		s.found = s.found[:maxTags+1]
		s.found[maxTags].Flaw = &game.Problem{Code: "too-many-tags", Message: msg.T("tags.too-many", "limit", maxTags)}
	}
	s.giveOutDice()

	var tags []game.Tag
	for _, f := range s.found {
		f.Mask = s.mask
		f.Private = f.Private || s.isHidden(f.span)
		if f.Flaw != nil {
			f.Flaw.Private = f.Private
		}
		tags = append(tags, f.Tag)
	}
	return tags
}

func scanTags(body post.Node, names game.TagNames) *scanner {
	s := scanner{names: namesOf(names)}
	s.ownText = ownTextOf(body, s.names)
	s.pairBrackets(s.names.brackets(s.text))
	slices.SortStableFunc(s.found, byPlace)
	s.betweenTags(s.findMadeUp)
	for _, name := range s.names.doubled {
		s.betweenTags(func(gap span) { s.findDoubled(gap, name) })
	}
	s.betweenTags(s.findLabelled)
	s.betweenTags(s.findBareOrders)
	return &s
}

// betweenTags searches what the tags found so far have left, and keeps them all in order.
func (s *scanner) betweenTags(find func(gap span)) {
	from := 0
	for _, tag := range slices.Clip(s.found) {
		if from < tag.from {
			find(span{from, tag.from})
		}
		from = max(from, tag.to)
	}
	find(span{from, len(s.text)})
	slices.SortStableFunc(s.found, byPlace)
}

func (s *scanner) isFull() bool { return len(s.found) > 2*maxTags }

// placedTag is a tag and the part of the flat text that it takes up.
type placedTag struct {
	game.Tag
	span
	// words is that part without the brackets or the heading.
	words span
}

// ruleAnywayIf makes a doubt of the flaw, where the tag can mean only one thing.
func (t *placedTag) ruleAnywayIf(certain bool) {
	if certain && t.Flaw != nil && t.Flaw.Suggestion != nil {
		t.Flaw, t.Doubt = nil, &game.Problem{Code: t.Flaw.Code, Message: msg.T("tags.ruled-anyway", "flaw", t.Flaw.Message)}
	}
}

func byPlace(a, b placedTag) int { return cmp.Compare(a.from, b.from) }

type scanner struct {
	ownText
	names *tagNames
	found []placedTag
}

// add records a tag. Its flaw, if it has one, gets the reading as a suggestion.
func (s *scanner) add(where span, name tagName, actor, text string, flaw *game.Problem) *placedTag {
	limit := maxTagSize
	if name.kind == game.SheetTag {
		limit = maxSheetSize
	}
	tag := game.Tag{Reading: game.Reading{Kind: name.kind, Actor: actor, Text: tidy(text)}, Flaw: flaw}
	switch {
	case len(tag.Text) > limit:
		tag.Text = strings.ToValidUTF8(tag.Text[:200], "") + "…"
		tag.Flaw = &game.Problem{Code: "tag-too-long", Message: msg.T("tags.too-long", "name", name.written, "limit", limit>>10)}
	case tag.Text == "" && flaw == nil:
		tag.Flaw = &game.Problem{Code: "empty-tag", Message: msg.T("tags.empty", "name", name.written)}
	case tag.Text != "" && flaw != nil:
		suggestion := tag.Reading
		flaw.Suggestion = &suggestion
	}
	s.found = append(s.found, placedTag{tag, where, where})
	return &s.found[len(s.found)-1]
}

// tidy drops blank lines and doubled spaces. Tabs part a table's cells, and stay.
func tidy(text string) string {
	var lines []string
	for line := range strings.Lines(text) {
		parts := strings.FieldsFunc(strings.TrimSpace(line), func(r rune) bool { return r == ' ' })
		if len(parts) > 0 {
			lines = append(lines, strings.ReplaceAll(strings.Join(parts, " "), "\t ", "\t"))
		}
	}
	return strings.Join(lines, "\n")
}

func (s *scanner) lineEnd(at int) int {
	if end := strings.IndexByte(s.text[at:], '\n'); end >= 0 {
		return at + end
	}
	return len(s.text)
}

func (s *scanner) startsLine(at int) bool {
	before := strings.TrimRight(s.text[:at], " \t")
	return before == "" || strings.HasSuffix(before, "\n")
}

// paragraphFrom returns the first paragraph between from and limit.
func (s *scanner) paragraphFrom(from, limit int) span {
	text := strings.TrimLeft(s.text[from:limit], " \t\n")
	from = limit - len(text)
	paragraph, _, _ := strings.Cut(text, "\n\n")
	return span{from, from + len(paragraph)}
}

// bodyFrom guesses that a tag with no closer ends with its line; or, for one that holds many
// lines or stands on a line of its own, with its paragraph.
func (s *scanner) bodyFrom(from, limit int, name tagName) span {
	body := s.paragraphFrom(from, limit)
	if !name.holdsManyLines() && !strings.Contains(s.text[from:body.from], "\n") {
		body.to = min(body.to, s.lineEnd(body.from))
	}
	return body
}

// giveOutDice hands each of the forum's throws to the tag that it stands in or
// after; throws above the first tag go to that one.
func (s *scanner) giveOutDice() {
	var rolling []*placedTag
	for i := range s.found {
		if kind := s.found[i].Kind; kind != game.OddsTag && kind != game.SheetTag {
			rolling = append(rolling, &s.found[i])
		}
	}
	if len(rolling) == 0 {
		return
	}
	for _, t := range s.throws {
		for len(rolling) > 1 && rolling[1].from < t.at {
			rolling = rolling[1:]
		}
		switch tag := rolling[0]; {
		case t.hidden && !s.isHidden(tag.span): // it must not surface in a public ruling
		case t.faces == nil && tag.Flaw == nil:
			suggestion := tag.Reading
			tag.Flaw = &game.Problem{
				Code: "forged-dice", Message: msg.T("tags.forged-dice"), Public: msg.T("tags.dice-refused"), Suggestion: &suggestion,
			}
		default:
			tag.ForumDice = append(tag.ForumDice, t.faces...)
		}
	}
}
