package textfile

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"arbiter/internal/idle"
)

// repair undoes what editors and habit do to TOML, where only one meaning is
// possible: typographic quotes, dashes and spaces, unquoted Russian keys, True.
// It leaves the insides of strings and comments alone, and every line in its place.
func repair(text string) string {
	r := repairer{rest: text, inKey: true}
	for r.rest != "" {
		r.step()
	}
	return r.out.String()
}

type repairer struct {
	rest  string
	out   strings.Builder
	open  []rune // the brackets of the value being read
	inKey bool
}

const (
	doubleQuotes = `"“”„‟«»`
	singleQuotes = "'‘’‚"
)

var (
	bareKey = idle.Regexp(`^[\pL\pN_-]+(?:[ :'’]+[\pL\pN_-]+)*`)
	tomlKey = regexp.MustCompile(`^[A-Za-z0-9_ -]+$`)
	boolean = regexp.MustCompile(`^(?i:true|false)\b`)
)

func (r *repairer) step() {
	c, size := utf8.DecodeRuneInString(r.rest)
	switch {
	case c == '#':
		comment, _, _ := strings.Cut(r.rest, "\n")
		r.replace(len(comment), comment)
	case r.inKey && strings.HasPrefix(r.rest, "```"): // a fence copied from a chat or a manual
		fence, _, _ := strings.Cut(r.rest, "\n")
		r.replace(len(fence), "")
	case strings.ContainsRune(doubleQuotes, c):
		r.quoted(doubleQuotes)
	case strings.ContainsRune(singleQuotes, c):
		r.quoted(singleQuotes)
	case c != '\n' && unicode.IsSpace(c):
		r.replace(size, " ")
	case unicode.Is(unicode.Cf, c):
		r.replace(size, "")
	case c == '−' || c != '-' && unicode.Is(unicode.Pd, c):
		r.replace(size, "-")
	case r.inKey && bareKey().MatchString(r.rest):
		r.key(bareKey().FindString(r.rest))
	case !r.inKey && boolean.MatchString(r.rest):
		word := boolean.FindString(r.rest)
		r.replace(len(word), strings.ToLower(word))
	default:
		r.follow(c)
		r.replace(size, r.rest[:size])
	}
}

// replace consumes n bytes and writes with in their place.
func (r *repairer) replace(n int, with string) {
	r.out.WriteString(with)
	r.rest = r.rest[n:]
}

func (r *repairer) key(key string) {
	if tomlKey.MatchString(key) {
		r.replace(len(key), key)
	} else {
		r.replace(len(key), `"`+key+`"`)
	}
}

// follow keeps track of whether a key or a value comes next.
func (r *repairer) follow(c rune) {
	depth := len(r.open)
	switch {
	case c == '=':
		r.inKey = false
	case c == '{', c == '[' && !r.inKey:
		r.open, r.inKey = append(r.open, c), c == '{'
	case (c == '}' || c == ']') && depth > 0:
		r.open, r.inKey = r.open[:depth-1], false
	case c == ',' && depth > 0:
		r.inKey = r.open[depth-1] == '{'
	case c == '\n' && depth == 0:
		r.inKey = true
	}
}

// quoted rewrites the string that starts here with the family's first quote.
func (r *repairer) quoted(family string) {
	straight := family[:1]
	width := 1
	if quoteRun(r.rest, family, 3) > 0 {
		width = 3
	}
	start := quoteRun(r.rest, family, width)
	end, after := -1, -1
	if strings.HasPrefix(r.rest, straight) {
		end, after = closingQuote(r.rest, start, straight, width)
	}
	if end >= 0 {
		r.replace(after, r.rest[:after])
		return
	}
	if end, after = closingQuote(r.rest, start, family, width); end < 0 {
		line, _, _ := strings.Cut(r.rest, "\n")
		if width == 3 {
			line = r.rest
		}
		r.replace(len(line), line) // the parser will say that it is not closed
		return
	}
	delimiter := strings.Repeat(straight, width)
	r.replace(after, delimiter+straightenEscapes.Replace(r.rest[start:end])+delimiter)
}

var straightenEscapes = strings.NewReplacer(`\\`, `\\`, `\"`, `\"`, `\“`, `\"`, `\”`, `\"`, `\«`, `\"`, `\»`, `\"`, `\„`, `\"`)

// closingQuote finds the bytes of the quotes that end a string: the first that
// end a value too, and that answer no « inside it.
func closingQuote(s string, from int, family string, width int) (start, end int) {
	nested := 0
	for i := from; i < len(s); {
		c, size := utf8.DecodeRuneInString(s[i:])
		run := quoteRun(s[i:], family, width)
		switch {
		case c == '\n' && width == 1:
			return -1, -1
		case c == '\\' && family[0] == '"':
			_, escaped := utf8.DecodeRuneInString(s[i+size:])
			size += escaped
		case c == '«' && run > 0:
			nested++
		case c == '»' && nested > 0:
			nested--
		case run > 0 && closesValue(s[i+run:]):
			return i, i + run
		}
		i += size
	}
	return -1, -1
}

// quoteRun returns the bytes that n quotes of the family take at the start of s, or 0.
func quoteRun(s, family string, n int) int {
	length := 0
	for range n {
		c, size := utf8.DecodeRuneInString(s[length:])
		if !strings.ContainsRune(family, c) {
			return 0
		}
		length += size
	}
	return length
}

func closesValue(rest string) bool {
	rest = strings.TrimLeft(rest, " \t\u00a0\u202f\u200b")
	return rest == "" || strings.ContainsRune("\n,]}=.#", rune(rest[0]))
}
