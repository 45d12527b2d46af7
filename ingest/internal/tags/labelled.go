package tags

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"arbiter/internal/game"
	"arbiter/internal/idle"
	"arbiter/internal/msg"
)

// findLabelled looks for the lines that a campaign has made its tags: "Заявка: …", or "Заявка (Мирра): …".
func (s *scanner) findLabelled(gap span) {
	for at := gap.from; len(s.names.labels) > 0 && !s.isFull(); {
		m := labelEnd().FindStringSubmatchIndex(s.text[at:gap.to])
		if m == nil {
			return
		}
		from, name, actor, ok := s.labelBefore(at, at+max(m[0], m[3]), at > gap.from)
		at += m[1]
		if !ok {
			continue
		}
		body := s.bodyFrom(at, gap.to, name)
		below := s.lineBelow(body, gap.to)
		for ; figure().MatchString(s.text[below.from:below.to]); below = s.lineBelow(body, gap.to) {
			body.to = below.to
		}
		// With nothing after it but a tag, it is only that tag's heading.
		if body.from < body.to || gap.to == len(s.text) {
			tag := s.add(span{from, body.to}, name, actor, s.text[body.from:body.to], nil)
			tag.words = body
			if below.from < below.to {
				tag.Doubt = s.doubtLineBelow(tag, below)
			}
		}
		at = body.to
	}
}

var (
	labelEnd = idle.Regexp(`:|([\pL)]) +\p{Pd} `)
	// figure is a multiplier or a modifier, which no story has.
	figure = idle.Regexp(`(?:[×*]|(?:^|\PL)[xх]) ?\d|(?:^|[\s(])[+−-]\d`)
)

// lineBelow returns the next line of a label's paragraph, or nothing if it has a label of its own or is not as secret.
func (s *scanner) lineBelow(body span, limit int) span {
	if body.to >= limit || s.text[body.to] != '\n' {
		return span{}
	}
	line := span{body.to + 1, s.lineEnd(body.to + 1)}
	if line.to > limit || !strings.ContainsFunc(s.text[line.from:line.to], unicode.IsLetter) || s.isHidden(line) != s.isHidden(body) {
		return span{}
	}
	for _, m := range labelEnd().FindAllStringSubmatchIndex(s.text[line.from:line.to], maxTags) {
		if _, _, _, ok := s.labelBefore(line.from, line.from+max(m[0], m[3]), false); ok {
			return span{}
		}
	}
	return line
}

// doubtLineBelow offers the tag with a line that may be more of it, or may be the story going on.
func (s *scanner) doubtLineBelow(tag *placedTag, line span) *game.Problem {
	const longest = 200
	text, whole := tidy(s.text[line.from:line.to]), tag.Reading
	if len(text) > longest { // no list of details is so long
		return nil
	}
	whole.Text += "\n" + text
	return &game.Problem{Code: "line-below", Message: msg.T("tags.line-below", "line", text), Suggestion: &whole}
}

// label is what opens a line or a sentence, after any ornament.
var label = idle.Regexp(`(?:^|\n|[.!?…] )[^\pL\pN\n]*(\pL[\pL ]*)(?:\(([^()\n]+)\) *)?$`)

func (s *scanner) labelBefore(limit, colon int, midText bool) (from int, name tagName, actor string, ok bool) {
	m := label().FindStringSubmatchIndex(s.text[limit:colon])
	if m == nil || m[0] == 0 && midText && !s.startsLine(limit+m[2]) {
		return 0, tagName{}, "", false
	}
	if m[4] >= 0 {
		actor = unquote(s.text[limit+m[4] : limit+m[5]])
	}
	name, ok = lookUp(s.names.labels, foldName(s.text[limit+m[2]:limit+m[3]]))
	return limit + m[2], name, actor, ok
}

// findDoubled looks for what stands in the doubled brackets that a campaign has made its tag: "((…))".
func (s *scanner) findDoubled(gap span, name tagName) {
	opener, closer := name.written, name.closer()
	for at := gap.from; !s.isFull(); {
		skip := strings.Index(s.text[at:gap.to], opener)
		if skip < 0 {
			return
		}
		from := at + skip
		if at = from + len(opener); s.isSmiley(from, at) {
			continue
		}
		body := s.paragraphFrom(at, gap.to)
		if end := closerAt(s.text[body.from:body.to], closer); end >= 0 {
			body.to = body.from + end
			s.add(span{from, body.to + len(closer)}, name, "", s.text[body.from:body.to], nil).words = body
		} else if s.startsLine(from) {
			body.to = min(body.to, s.lineEnd(body.from))
			flaw := s.flaw("unclosed-tag", "tags.unclosed-line", bracket{span: span{from, at}}, closer)
			s.add(span{from, body.to}, name, "", s.text[body.from:body.to], flaw)
		}
		at = body.to
	}
}

// isSmiley tells "жаль((" and "(((" from brackets that open something.
func (s *scanner) isSmiley(from, to int) bool {
	before, _ := utf8.DecodeLastRuneInString(s.text[:from])
	after, _ := utf8.DecodeRuneInString(strings.TrimLeft(s.text[to:], ` "«“`))
	return unicode.IsLetter(before) || before == rune(s.text[from]) || !unicode.IsLetter(after) && !unicode.IsDigit(after)
}

// closerAt passes over a bracket that closes a remark: "((удар (ножом)))".
func closerAt(text, closer string) int {
	depth := 0
	for i := range len(text) {
		switch {
		case depth == 0 && strings.HasPrefix(text[i:], closer):
			return i
		case strings.IndexByte("([{", text[i]) >= 0:
			depth++
		case depth > 0 && strings.IndexByte(")]}", text[i]) >= 0:
			depth--
		}
	}
	return -1
}
