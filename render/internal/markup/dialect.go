package markup

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"arbiter/internal/post"
)

// Dialect is the markup that a forum takes. The zero value is the plainest
// BBCode, with no limit on length.
type Dialect struct {
	// MaxLength is the longest post, in characters or, with InBytes, in bytes.
	// A board that has changed its engine's default may set it.
	MaxLength int
	InBytes   bool

	markdown bool
	// imageboard markup reads *, %% and a leading > too, and has no links or quotes.
	imageboard bool
	// keepsJoiner is set where a word joiner is known to reach the page.
	keepsJoiner bool
	// tags adds to the bold and italics that every forum has.
	tags tagSet
	// small wraps stamps.
	small tag
}

// tag is a pair of BBCode tags. A %s in open takes the node's attribute.
type tag struct{ open, close string }

type tagSet map[post.Kind]tag

func paired(name string) tag { return tag{"[" + name + "]", "[/" + name + "]"} }

var (
	grey      = tag{"[color=#888888]", "[/color]"}
	starList  = tag{"[list]\n", "[/list]"}
	rule      = tag{open: "[hr]"}
	namedFold = tag{`[spoiler="%s"]`, "[/spoiler]"}
)

func sized(size string, inner tag) tag {
	return tag{"[size=" + size + "]" + inner.open, inner.close + "[/size]"}
}

var dialects = map[string]Dialect{
	"phpbb": {MaxLength: 60_000, keepsJoiner: true, small: sized("85", grey), tags: tagSet{
		post.Heading: sized("120", paired("b")), post.List: starList,
	}},
	"mybb": {MaxLength: 65_535, InBytes: true, keepsJoiner: true, small: sized("x-small", grey), tags: tagSet{
		post.Heading: sized("medium", paired("b")), post.List: starList, post.Strike: paired("s"), post.Rule: rule,
	}},
	"punbb": {MaxLength: 65_535, InBytes: true, small: grey, tags: tagSet{post.List: starList}},
	"smf": {MaxLength: 20_000, keepsJoiner: true, small: sized("8pt", grey), tags: tagSet{
		post.Heading: sized("12pt", paired("b")), post.Strike: paired("s"), post.Rule: rule,
		// SMF's "no smileys" turns [*] off as well, and its themes leave no room between cells.
		post.List: starList, post.Item: paired("li"),
		post.Table: paired("table"), post.Cell: {"[td]", "\u00a0\u00a0\u00a0[/td]"},
	}},
	"mybbru": {MaxLength: 65_535, InBytes: true, small: sized("10", grey), tags: tagSet{
		post.Heading: sized("14", paired("b")), post.Strike: paired("s"), post.Rule: rule,
		post.Table: paired("table"), post.Spoiler: namedFold,
	}},
	"xenforo": {MaxLength: 10_000, keepsJoiner: true, small: sized("2", grey), tags: tagSet{
		post.Heading: sized("5", paired("b")), post.List: starList, post.Strike: paired("s"),
		post.Table: paired("table"), post.Spoiler: namedFold,
	}},
	"invision": {MaxLength: 65_535, InBytes: true, small: grey, tags: tagSet{
		post.List: starList, post.Strike: paired("s"), post.Spoiler: paired("spoiler"),
	}},
	"2ch":       {MaxLength: 15_000, imageboard: true, tags: tagSet{post.Strike: paired("s"), post.Spoiler: paired("spoiler")}},
	"discourse": {MaxLength: 32_000, markdown: true},
}

// DialectOf returns the markup of a forum engine: phpbb, mybb, punbb, smf,
// mybbru, xenforo, invision, 2ch or discourse, in any letter case and with any
// dots or hyphens. Another engine gets the plainest BBCode and a cautious limit.
func DialectOf(engine string) Dialect {
	if d, ok := dialects[strings.NewReplacer(".", "", "-", "", "_", "").Replace(strings.ToLower(engine))]; ok {
		return d
	}
	return Dialect{MaxLength: 10_000}
}

// TakesMarkdown reports whether the forum is sent Markdown, and not BBCode.
func TakesMarkdown(d Dialect) bool { return d.markdown }

// Length is how long a forum finds a text.
func Length(d Dialect, text string) int { return d.length(text) }

// length errs on the long side: forums count a post after escaping it, browsers
// send a line break as two characters, and a windows-1251 board gets a numeric
// reference for each character that it lacks.
func (d Dialect) length(text string) int {
	n := 0
	for _, r := range text {
		_, narrow := charmap.Windows1251.EncodeRune(r)
		switch {
		case r == '\n':
			n += len("\r\n")
		case d.markdown:
			n++
		case strings.ContainsRune(`&<>"'`, r):
			n += len("&quot;")
		case !narrow:
			n += len("&#127922;")
		case d.InBytes:
			n += utf8.RuneLen(r)
		default:
			n++
		}
	}
	return n
}
