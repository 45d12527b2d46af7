package tags

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"arbiter/internal/game"
	"arbiter/internal/idle"
	"arbiter/internal/msg"
)

// pairBrackets turns opening and closing brackets into tags, whole or flawed.
func (s *scanner) pairBrackets(all []bracket) {
	brackets := s.withoutProse(all)
	done := 0
	for len(brackets) > 0 && len(s.found) <= maxTags {
		used := 1
		if brackets[0].closes {
			s.strayCloser(brackets[0], done)
		} else {
			used = s.opened(brackets)
		}
		done = brackets[used-1].to
		brackets = brackets[used:]
	}
}

// withoutProse drops the near misses that nothing shows to be tags.
func (s *scanner) withoutProse(all []bracket) []bracket {
	var kept []bracket
	for i, b := range all {
		var open, closed bool
		if len(kept) > 0 {
			last := kept[len(kept)-1]
			open = !last.closes && last.name.kind == b.name.kind
		}
		if i+1 < len(all) {
			closed = all[i+1].closes && all[i+1].name.kind == b.name.kind
		}
		switch {
		case b.spelling == correct:
		case b.closes && (open || b.spelling == misspelt):
		case b.closes, open && kept[len(kept)-1].spelling == correct && closed:
			continue
		case !closed && !s.looksOpened(b):
			continue
		}
		kept = append(kept, b)
	}
	return kept
}

var (
	diceNotation = idle.Regexp(`(?i)(?:^|[^\pL])[dдкk](?:\d|%)|\ddf`)
	multiplier   = regexp.MustCompile(`(?i)(?:[×*]| [xх]) ?\d`)
	sentenceEnd  = idle.Regexp(`[.!?…] +\p{Lu}`)
)

// isDeclaration tells "[бросок 2d6]" and "[действие Бег; Сила]" from "[действие происходит ночью]".
func isDeclaration(text string) bool {
	return strings.Contains(text, ";") || diceNotation().MatchString(text) || multiplier.MatchString(text)
}

// looksOpened reports whether a misspelt bracket with no closer is used as a tag would be.
func (s *scanner) looksOpened(b bracket) bool {
	if b.spelling == doubtful {
		return s.text[b.from] == '[' && isDeclaration(b.actor)
	}
	if b.actor != "" || b.remark != "" || s.wordFollows(b) {
		return true
	}
	return s.startsLine(b.from) && utf8.RuneCountInString(b.name.folded) > 5 && b.to < len(s.text)
}

// opened reads the tag that the first bracket opens, and returns how many brackets it took.
func (s *scanner) opened(brackets []bracket) int {
	open := brackets[0]
	// Whole tags of other kinds may stand inside it: an action with its [выбор].
	end := 1
	for end+1 < len(brackets) && isPair(brackets[end], brackets[end+1]) && brackets[end].name.kind != open.name.kind {
		end += 2
	}
	if end < len(brackets) && isPair(open, brackets[end]) {
		s.closed(brackets[:end+1])
		return end + 1
	}
	if len(brackets) > 1 && (brackets[1].closes || s.lacksSlash(brackets)) {
		s.closed(brackets[:2])
		return 2
	}
	limit := len(s.text)
	if len(brackets) > 1 {
		limit = brackets[1].from
	}
	s.unclosed(open, limit)
	return 1
}

func isPair(open, closer bracket) bool {
	return !open.closes && closer.closes && open.name.kind == closer.name.kind
}

// lacksSlash reports whether the second bracket was meant to close the first.
func (s *scanner) lacksSlash(brackets []bracket) bool {
	open, next := brackets[0], brackets[1]
	if next.name.kind != open.name.kind || next.actor != "" || len(brackets) > 2 && brackets[2].closes {
		return false
	}
	return !s.startsLine(next.from) || strings.TrimSpace(s.text[next.to:s.lineEnd(next.to)]) == ""
}

// closed records the tag between the first and last brackets, and those inside it.
func (s *scanner) closed(brackets []bracket) {
	open, closer := brackets[0], brackets[len(brackets)-1]
	var parts []string
	for i := 0; i < len(brackets); i += 2 {
		parts = append(parts, s.textOf(span{brackets[i].to, brackets[i+1].from}, open.name))
	}
	var flaw *game.Problem
	switch {
	case open.spelling != correct:
		flaw = s.flaw("misspelt-tag", "tags.misspelt", open, open.name.written)
	case !closer.closes || closer.name.kind != open.name.kind:
		flaw = s.flaw("unclosed-tag", "tags.wrong-closer", closer, open.name.written)
	case closer.spelling != correct:
		flaw = s.flaw("misspelt-tag", "tags.misspelt", closer, "/"+closer.name.written)
	}
	tag := s.add(span{open.from, closer.to}, open.name, open.actor+open.remark, strings.Join(parts, "\n"), flaw)
	tag.words = span{open.to, closer.from}
	tag.ruleAnywayIf(s.isPlainlyOneTag(open, closer))
	for i := 1; i+2 < len(brackets); i += 2 {
		s.closed(brackets[i : i+2])
	}
}

func (s *scanner) textOf(part span, name tagName) string {
	if name.kind == game.SheetTag {
		return s.withInsets(part)
	}
	return s.text[part.from:part.to]
}

// isPlainlyOneTag reports whether only the brackets are amiss: "(действие)…(/действие)", or a slip in the closer.
func (s *scanner) isPlainlyOneTag(open, closer bracket) bool {
	// With no slash and a word right after it, the second may be another tag.
	opensAnother := !closer.closes && (closer.spelling != correct || s.wordFollows(closer))
	return open.exact && closer.name.kind == open.name.kind && !opensAnother
}

func (s *scanner) wordFollows(b bracket) bool {
	next, _ := utf8.DecodeRuneInString(s.text[b.to:])
	return unicode.IsLetter(next) || unicode.IsDigit(next)
}

// unclosed records a tag that has no closer: its text is in its brackets, or after them.
func (s *scanner) unclosed(open bracket, limit int) {
	inside := open.remark
	if open.spelling == doubtful || open.name.kind == game.RollTag && diceNotation().MatchString(open.actor) {
		inside = open.actor
	}
	if inside != "" {
		tag := s.add(open.span, open.name, "", inside, s.flaw("misspelt-tag", "tags.text-inside", open, open.name.written))
		tag.ruleAnywayIf(s.saysItAll(open, inside))
		return
	}
	body := s.bodyFrom(open.to, limit, open.name)
	flaw := s.flaw("unclosed-tag", "tags.unclosed", open, open.name.written)
	if open.spelling != correct {
		flaw = s.flaw("misspelt-tag", "tags.misspelt", open, open.name.written)
	}
	tag := s.add(span{open.from, body.to}, open.name, open.actor, s.text[body.from:body.to], flaw)
	// One sentence on the post's last line can end nowhere else.
	isLastLine := s.startsLine(open.from) && strings.TrimSpace(s.text[s.lineEnd(open.to):]) == "" && limit == len(s.text)
	tag.ruleAnywayIf(open.spelling == correct && isLastLine && !sentenceEnd().MatchString(tag.Text))
}

// saysItAll reports whether the text in a tag's brackets is surely the whole declaration.
// "[Действие: Москва, 1812 год]" above a post only sets the scene.
func (s *scanner) saysItAll(open bracket, inside string) bool {
	endsPost := strings.Trim(s.text[open.to:], " \t\n.") == ""
	spelt := strings.HasPrefix(foldName(s.text[open.from+1:open.to]), open.name.folded)
	return spelt && !s.wordFollows(open) && (endsPost || isDeclaration(inside))
}

// strayCloser guesses that the tag began after the last "]" of its paragraph,
// which would be what is left of its opening, or else with its line.
func (s *scanner) strayCloser(closer bracket, done int) {
	text := strings.TrimRight(s.text[done:closer.from], " \t\n")
	from := strings.LastIndex(text, "\n\n") + 1
	if mark := strings.LastIndexByte(text[from:], ']'); mark >= 0 {
		from += mark + 1
	} else if !closer.name.holdsManyLines() {
		from = strings.LastIndexByte(text, '\n') + 1
	}
	flaw := s.flaw("unopened-tag", "tags.unopened", closer, closer.name.written)
	s.add(span{done + from, closer.to}, closer.name, "", text[from:], flaw)
}

func (s *scanner) flaw(code, key string, b bracket, name string) *game.Problem {
	return &game.Problem{Code: code, Message: msg.T(key, "written", s.text[b.from:b.to], "name", name)}
}
