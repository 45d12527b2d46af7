// Package markup converts between Markdown, a forum's BBCode, HTML and a post's tree, so that
// users' text stays text in each.
package markup

import (
	"html"
	"regexp"
	"strconv"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"arbiter/internal/idle"
	"arbiter/internal/post"
)

// prose reads Markdown as people write stories in it: HTML is text, an indent
// is no code block, a dash opens speech, and a line break is a line break.
var prose = goldmark.New(
	goldmark.WithParser(parser.NewParser(
		parser.WithBlockParsers(
			util.Prioritized(parser.NewThematicBreakParser(), 200),
			util.Prioritized(dashlessList{parser.NewListParser()}, 300),
			util.Prioritized(parser.NewListItemParser(), 400),
			util.Prioritized(parser.NewATXHeadingParser(), 600),
			util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
			util.Prioritized(parser.NewBlockquoteParser(), 800),
			util.Prioritized(spoilerParser{}, 900),
			util.Prioritized(indentedParagraph{parser.NewParagraphParser()}, 1000),
		),
		parser.WithInlineParsers(
			util.Prioritized(parser.NewCodeSpanParser(), 100),
			util.Prioritized(parser.NewLinkParser(), 200),
			util.Prioritized(parser.NewAutoLinkParser(), 300),
			util.Prioritized(bareAddress{}, 400),
			util.Prioritized(parser.NewEmphasisParser(), 500),
		),
	)),
	goldmark.WithExtensions(extension.Table, extension.Strikethrough),
).Parser()

type dashlessList struct{ parser.BlockParser }

func (dashlessList) Trigger() []byte { return []byte("*+0123456789") }

type indentedParagraph struct{ parser.BlockParser }

func (indentedParagraph) CanAcceptIndentedLine() bool { return true }

// addressTail is a web address from its colon on, less any punctuation after it.
const addressTail = `://[^\s\\*<>\[\]()|"\x60]*[\pL\pN/]`

var addressAhead = regexp.MustCompile(`^` + addressTail)

// bareAddress keeps the underscores and tildes of an address. To escape them would break it on a forum that takes Markdown.
type bareAddress struct{}

func (bareAddress) Trigger() []byte { return []byte{':'} }

func (bareAddress) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, segment := block.PeekLine()
	length := len(addressAhead.Find(line))
	if length == 0 {
		return nil
	}
	block.Advance(length)
	return ast.NewTextSegment(segment.WithStop(segment.Start + length))
}

// treeReader turns goldmark's tree into a post's.
type treeReader struct {
	source []byte
	// bracket stands for an opening bracket that is text and no tag: an escaped one, or one in code.
	bracket string
}

func parseMarkdown(markdown, bracket string) post.Node {
	r := treeReader{source: []byte(markdown), bracket: bracket}
	return post.Node{Kind: post.Root, Children: r.children(prose.Parse(text.NewReader(r.source)))}
}

var plainKinds = map[ast.NodeKind]post.Kind{
	ast.KindParagraph: post.Paragraph, ast.KindHeading: post.Heading, ast.KindThematicBreak: post.Rule,
	ast.KindBlockquote: post.Quote, ast.KindListItem: post.Item, extast.KindStrikethrough: post.Strike,
	extast.KindTable: post.Table, extast.KindTableHeader: post.Row, extast.KindTableRow: post.Row,
	extast.KindTableCell: post.Cell,
}

func (r treeReader) children(parent ast.Node) []post.Node {
	var nodes []post.Node
	// goldmark cuts text at every mark, and a smiley or an escape may span the cut.
	var run []byte
	flush := func() {
		if len(run) > 0 {
			nodes, run = append(nodes, post.Node{Text: r.unescape(string(run))}), nil
		}
	}
	for child := parent.FirstChild(); child != nil; child = child.NextSibling() {
		words, isText := child.(*ast.Text)
		if !isText {
			flush()
			nodes = append(nodes, r.node(child))
			continue
		}
		run = append(run, words.Value(r.source)...)
		if words.SoftLineBreak() || words.HardLineBreak() {
			flush()
			nodes = append(nodes, post.Node{Kind: post.Break})
		}
	}
	flush()
	return nodes
}

func (r treeReader) node(from ast.Node) post.Node {
	switch n := from.(type) {
	case *ast.FencedCodeBlock:
		code := strings.TrimSuffix(string(n.Lines().Value(r.source)), "\n")
		return post.Node{Kind: post.Code, Children: []post.Node{r.literal(code)}}
	case *ast.CodeSpan:
		var code []byte
		for child := n.FirstChild(); child != nil; child = child.NextSibling() {
			if words, ok := child.(*ast.Text); ok {
				code = append(code, words.Value(r.source)...)
			}
		}
		return r.literal(strings.ReplaceAll(string(code), "\n", " "))
	case *ast.AutoLink:
		return post.Node{Kind: post.Link, Attr: string(n.URL(r.source)), Children: []post.Node{r.literal(string(n.Label(r.source)))}}
	}
	to := post.Node{Kind: post.Root, Children: r.children(from)}
	if kind, ok := plainKinds[from.Kind()]; ok {
		to.Kind = kind
	}
	switch n := from.(type) {
	case *ast.Emphasis:
		to.Kind = post.Italic
		if n.Level > 1 {
			to.Kind = post.Bold
		}
	case *ast.Link:
		to.Kind, to.Attr = post.Link, r.unescape(string(n.Destination))
	case *ast.Image:
		return post.Node{Kind: post.Image, Attr: r.unescape(string(n.Destination)), Text: to.PlainText()}
	case *ast.List:
		to.Kind = post.List
		if n.IsOrdered() {
			to.Attr = strconv.Itoa(n.Start)
		}
	case *spoilerBlock:
		to.Kind, to.Attr = post.Spoiler, r.unescape(n.title)
	case *extast.TableCell:
		if n.Parent().Kind() == extast.KindTableHeader && len(to.Children) > 0 {
			to.Children = []post.Node{{Kind: post.Bold, Children: to.Children}}
		}
	}
	return to
}

func (r treeReader) literal(words string) post.Node {
	return post.Node{Text: strings.ReplaceAll(words, "[", r.bracket)}
}

var escaped = idle.Regexp(`\\[[:punct:]]|&#?\w{1,32};`)

func (r treeReader) unescape(words string) string {
	return escaped().ReplaceAllStringFunc(words, func(code string) string {
		return r.literal(html.UnescapeString(strings.TrimPrefix(code, `\`))).Text
	})
}
