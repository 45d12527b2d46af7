package markup

import (
	"fmt"
	"regexp"
	"strings"

	"arbiter/internal/post"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// Markdown has no spoilers, so the forums' own tags serve, each on a line of its own.
var (
	spoilerOpens  = regexp.MustCompile(`(?i)^\s*\[(?:spoiler|details)(?:=((?:\\.|[^\]])*))?\]\s*$`)
	spoilerCloses = regexp.MustCompile(`(?i)^\s*\[/(?:spoiler|details)\]\s*$`)
	kindSpoiler   = ast.NewNodeKind("Spoiler")
)

// respellSpoilers gives Markdown the forum's own spoiler tags or, where it has none, a bold title.
func (d Dialect) respellSpoilers(markdown string) string {
	lines := strings.Split(markdown, "\n")
	for i, line := range lines {
		opens := spoilerOpens.FindStringSubmatch(line)
		switch {
		case opens != nil && d.titledSpoiler != "":
			lines[i] = fmt.Sprintf(d.titledSpoiler, titleMarks.Replace(spoilerTitle(opens[1])))
		case opens != nil:
			lines[i] = tag{"\n**", "**\n"}.around(spoilerTitle(opens[1]))
		case spoilerCloses.MatchString(line):
			lines[i] = d.tags[post.Spoiler].close
		}
	}
	return strings.Join(lines, "\n")
}

// AsShown returns a line of Markdown, or if it opens a spoiler, just the title that a forum shows.
func AsShown(line string) string {
	if m := spoilerOpens.FindStringSubmatch(line); m != nil {
		return m[1]
	}
	return line
}

func spoilerTitle(written string) string { return strings.Trim(written, `" `) }

type spoilerBlock struct {
	ast.BaseBlock
	title string
}

func (*spoilerBlock) Kind() ast.NodeKind { return kindSpoiler }

func (b *spoilerBlock) Dump(source []byte, level int) { ast.DumpHelper(b, source, level, nil, nil) }

type spoilerParser struct{}

func (spoilerParser) Trigger() []byte { return []byte{'['} }

func (spoilerParser) Open(_ ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, _ := reader.PeekLine()
	m := spoilerOpens.FindSubmatch(line)
	if m == nil {
		return nil, parser.NoChildren
	}
	reader.AdvanceToEOL()
	return &spoilerBlock{title: spoilerTitle(string(m[1]))}, parser.HasChildren
}

func (spoilerParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	line, _ := reader.PeekLine()
	if !spoilerCloses.Match(line) || innermostSpoiler(pc) != node {
		return parser.Continue | parser.HasChildren
	}
	reader.AdvanceToEOL()
	return parser.Close
}

func innermostSpoiler(pc parser.Context) (spoiler ast.Node) {
	for _, block := range pc.OpenedBlocks() {
		if block.Node.Kind() == kindSpoiler {
			spoiler = block.Node
		}
	}
	return spoiler
}

func (spoilerParser) Close(ast.Node, text.Reader, parser.Context) {}

func (spoilerParser) CanInterruptParagraph() bool { return true }

func (spoilerParser) CanAcceptIndentedLine() bool { return false }
