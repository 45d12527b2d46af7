package render

import "arbiter/render/internal/markup"

// Dialect is the markup that a forum takes. The zero value is the plainest BBCode, with no limit on length.
type Dialect = markup.Dialect

// DialectOf returns the markup of a forum engine. An unknown one gets the plainest BBCode and a cautious limit.
func DialectOf(engine string) Dialect { return markup.DialectOf(engine) }

// BBCode marks Markdown up for a forum; for one that takes Markdown it only respells spoilers.
func BBCode(markdown string, d Dialect) string { return markup.BBCode(markdown, d) }

// Parts marks a reply's Markdown up for a forum, as the posts to send in order.
func Parts(markdown string, d Dialect) ([]string, error) { return markup.Parts(markdown, d) }

// HTMLOptions turn a post, or Markdown, into HTML that is safe to show.
type HTMLOptions = markup.HTMLOptions

// Stylesheet is the CSS for the colours, sizes and alignment of posts shown as HTML.
func Stylesheet() string { return markup.Stylesheet() }
