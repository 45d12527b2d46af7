package markup

import (
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"arbiter/internal/engines"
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
	// titledSpoiler opens a spoiler with its title for %s, where the forum has such a tag.
	titledSpoiler string
	// small wraps stamps.
	small tag
}

// tag is a pair of BBCode tags.
type tag struct{ open, close string }

type tagSet map[post.Kind]tag

func paired(name string) tag { return tag{"[" + name + "]", "[/" + name + "]"} }

// tagOf reads a profile's way of writing a tag: "[s]%s[/s]".
func tagOf(written string) tag {
	before, after, _ := strings.Cut(written, "%s")
	return tag{before, after}
}

func newDialect(m engines.Markup) Dialect {
	d := Dialect{
		MaxLength: m.Longest, InBytes: m.InBytes, markdown: m.Markdown, imageboard: m.Imageboard, keepsJoiner: m.KeepsJoiner,
		tags: tagSet{}, titledSpoiler: m.TitledSpoiler, small: tagOf(m.Small),
	}
	for kind, written := range map[post.Kind]string{
		post.Heading: m.Heading, post.List: m.List, post.Item: m.Item, post.Strike: m.Strike,
		post.Rule: m.Rule, post.Table: m.Table, post.Cell: m.Cell, post.Spoiler: m.Spoiler,
	} {
		if written != "" {
			d.tags[kind] = tagOf(written)
		}
	}
	return d
}

var dialects = sync.OnceValue(func() map[string]Dialect {
	all := map[string]Dialect{}
	for _, e := range engines.All() {
		all[bareName(e.Name)] = newDialect(e.Markup)
	}
	return all
})

var nameMarks = strings.NewReplacer(".", "", "-", "", "_", "")

func bareName(engine string) string { return nameMarks.Replace(strings.ToLower(engine)) }

// DialectOf returns the markup of a forum engine, named in any letter case and with any
// dots or hyphens. An unknown engine gets the plainest BBCode and a cautious limit.
func DialectOf(engine string) Dialect {
	if d, ok := dialects()[bareName(engine)]; ok {
		return d
	}
	return dialects()["custom"]
}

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
