package tags

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// findLabelled looks for the lines that a campaign has made its tags: "Заявка: …", or "Заявка (Мирра): …".
func (s *scanner) findLabelled(gap span) {
	for at := gap.from; len(s.names.labels) > 0 && !s.isFull(); {
		colon := strings.IndexByte(s.text[at:gap.to], ':')
		if colon < 0 {
			return
		}
		from, name, actor, ok := s.labelBefore(at, at+colon)
		if at += colon + 1; !ok {
			continue
		}
		body := s.bodyFrom(at, gap.to, name)
		// With nothing after it but a tag, it is only that tag's heading.
		if body.from < body.to || gap.to == len(s.text) {
			s.add(span{from, body.to}, name, actor, s.text[body.from:body.to], nil).words = body
		}
		at = body.to
	}
}

// label is what opens a line or a sentence, after any ornament.
var label = regexp.MustCompile(`(?:^|\n|[.!?…] )[^\pL\pN\n]*(\pL[\pL ]*)(?:\(([^()\n]+)\) *)?$`)

func (s *scanner) labelBefore(limit, colon int) (from int, name tagName, actor string, ok bool) {
	m := label.FindStringSubmatchIndex(s.text[limit:colon])
	if m == nil || m[0] == 0 && strings.HasSuffix(s.text[:limit], ":") && !s.startsLine(limit+m[2]) {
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
