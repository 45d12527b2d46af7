package action

import (
	"strings"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/internal/game"
	"arbiter/internal/idle"
	"arbiter/internal/words"
)

// text is a tag cut into parts and words, with what has been made of each word so far.
type text struct {
	source string
	tokens []words.Token
	uses   []game.Use
	parts  []part
}

// A part lies between two marks of punctuation. A piece is the parts between two semicolons or line breaks.
type part struct {
	// from and to are bytes, and first and end are tokens.
	from, to, first, end int
	piece                int
	// opener is the mark before it, or "" at the start of a piece.
	opener string
	// told is set once the part is known to tell of the deed, and not only to give clauses.
	told bool
}

var (
	// A full stop parts only sentences, and a dash only words: "сл. 18", "Стрельба — 40%".
	partMark   = idle.Regexp(`[,()|→:=]|->|[.!?…]+\s+\p{Lu}|\s[/\p{Pd}]\s+[^\d\s]|\+\s*\pL|[\d%)]\s+[+−\p{Pd}]\s*\d`)
	bullet     = idle.Regexp(`^\d{1,2}[.)]\s+`)
	endsInDice = idle.Regexp(`(?i)[dдк]\d+$`)
	dice       = idle.Regexp(`(?i)(?:^|[^\pL\d])((\d*)[dдк](\d+)(?:\s*([+−\p{Pd}])\s*(\d{1,3})\b)?)`)
)

func cut(source string) *text {
	t := &text{source: source, tokens: words.Tokens(source)}
	t.uses = make([]game.Use, len(t.tokens))
	at := 0
	for n, piece := range phrase.Pieces(source) {
		at += strings.Index(source[at:], piece)
		t.cutPiece(n, at+len(bullet().FindString(piece)), at+len(piece))
		at += len(piece)
	}
	return t
}

func (t *text) cutPiece(piece, from, to int) {
	first, opener := len(t.parts), ""
	for at := from; ; {
		m := partMark().FindStringIndex(t.source[at:to])
		if m == nil {
			t.addPart(part{from: from, to: to, piece: piece, opener: opener})
			return
		}
		end, next, mark := splitAt(t.source, at+m[0], at+m[1])
		at = next
		if mark == "+" && endsInDice().MatchString(t.source[from:end]) && next == end {
			continue
		}
		t.addPart(part{from: from, to: end, piece: piece, opener: opener})
		from = next
		if len(t.parts) > first {
			opener = mark
		}
	}
}

// splitAt says where the part before a match of partMark ends, where the next begins, and which mark it was.
func splitAt(source string, from, to int) (end, next int, mark string) {
	match := []rune(source[from:to])
	last := len(string(match[len(match)-1]))
	switch first := match[0]; {
	case len(match) == 1, string(match) == "->":
		return from, to, string(match)
	case first == '+':
		return from, to - last, "+"
	case strings.ContainsRune(".!?…", first):
		return from, to - last, "."
	case phrase.IsBlank(first):
		return from, to - last, "—"
	case first == ')':
		return from, from + 1, "+"
	}
	return from + 1, from + 1, "+"
}

func (t *text) addPart(p part) {
	written := t.source[p.from:p.to]
	p.from += len(written) - len(strings.TrimLeftFunc(written, phrase.IsBlank))
	p.to = p.from + len(phrase.Trim(written))
	if len(t.parts) > 0 {
		p.first = t.parts[len(t.parts)-1].end
	}
	for p.first < len(t.tokens) && t.tokens[p.first].Start < p.from {
		p.first++
	}
	for p.end = p.first; p.end < len(t.tokens) && t.tokens[p.end].Start < p.to; p.end++ {
	}
	if p.from < p.to {
		t.parts = append(t.parts, p)
	}
}

// written returns the parts from one to another, with the bracket that closes them.
func (t *text) written(first, last int) string {
	from, to := t.parts[first].from, t.parts[last].to
	rest := strings.TrimLeft(t.source[to:], " .")
	if s := t.source[from:to]; strings.Count(s, "(") > strings.Count(s, ")") && strings.HasPrefix(rest, ")") {
		to = len(t.source) - len(rest) + 1
	}
	return t.source[from:to]
}

func (t *text) words(from, to int) string { return words.Written(t.source, t.tokens[from:to]) }

// lastOfPiece returns the last part of the piece that a part is in.
func (t *text) lastOfPiece(at int) int {
	for at+1 < len(t.parts) && t.parts[at+1].piece == t.parts[at].piece {
		at++
	}
	return at
}

func (t *text) isWholePiece(at int) bool { return t.parts[at].opener == "" && t.lastOfPiece(at) == at }

// heads reports whether a colon or an equals sign follows the part.
func (t *text) heads(at int) bool {
	return at+1 < len(t.parts) && (t.parts[at+1].opener == ":" || t.parts[at+1].opener == "=")
}

// gap returns what stands between a token and the one before it, folded.
func (t *text) gap(at int) string {
	from := 0
	if at > 0 {
		from = t.tokens[at-1].End
	}
	return words.Fold(t.source[from:t.tokens[at].Start])
}

// is reports whether there is such a token, and it has one of the roles.
func (t *text) is(at int, role words.Role) bool {
	return at >= 0 && at < len(t.tokens) && t.tokens[at].Is(role)
}

// before returns the word before a token in its part, past any article or "my", or -1.
func (t *text) before(p part, at int) int {
	for at--; at >= p.first; at-- {
		if !t.is(at, words.Article|words.Owning) {
			return at
		}
	}
	return -1
}

// denied reports whether one of the two words before a token, in its part, is a negation.
func (t *text) denied(p part, at int) bool {
	before := t.before(p, at)
	if t.is(before, words.Preposition) {
		before = t.before(p, before)
	}
	return t.is(before, words.Negation|words.Lack)
}

// after returns the first word from a token on, in its part, that is no particle, or -1.
func (t *text) after(p part, at int) int {
	for ; at < p.end; at++ {
		if !t.is(at, words.Particle) {
			return at
		}
	}
	return -1
}

func (t *text) mark(from, to int, use game.Use) {
	for i := from; i < to; i++ {
		t.uses[i] = use
	}
}

// inBrackets reports whether a bracket that opens from one part on is still open at a later one.
func (t *text) inBrackets(first, at int) bool {
	between := t.source[t.parts[first].from:t.parts[at].from]
	return strings.Count(between, "(") > strings.Count(between, ")")
}
