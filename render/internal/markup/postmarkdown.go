package markup

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"arbiter/internal/msg"
	"arbiter/internal/post"
)

// markdownWriter turns a post into CommonMark with tables and strike-through.
// What that has no marks for, such as colour, is inline HTML.
type markdownWriter struct {
	image  func(address string) string
	inLink bool
}

const HardBreak = "  \n"

// ToMarkdown writes a post as Markdown. image gives the address to load a picture from.
func ToMarkdown(body post.Node, image func(address string) string) string {
	w := markdownWriter{image: image}
	return strings.Join(w.blocks([]post.Node{body}, nil), "\n\n")
}

// blocks carries inline markup that holds a block down to the text, as htmlWriter does.
func (w markdownWriter) blocks(nodes, wraps []post.Node) (blocks []string) {
	var run []post.Node
	flush := func() {
		for _, outer := range slices.Backward(wraps) {
			run = []post.Node{{Kind: outer.Kind, Attr: outer.Attr, Children: run}}
		}
		blocks, run = append(blocks, paragraphs(w.inline(run))...), nil
	}
	for _, n := range nodes {
		switch {
		case n.Kind.IsBlock() || n.Kind == post.Cell:
			flush()
			blocks = append(blocks, msg.NonEmpty(w.block(n, wraps))...)
		case holdsBlock(n):
			flush()
			blocks = append(blocks, w.blocks(n.Children, append(slices.Clip(wraps), n))...)
		default:
			run = append(run, n)
		}
	}
	flush()
	return blocks
}

// paragraphs parts inline text at its blank lines.
func paragraphs(text string) (all []string) {
	var lines []string
	for line := range strings.SplitSeq(text+"\n", "\n") {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, guardLine(line))
		} else if lines != nil {
			all, lines = append(all, strings.Join(lines, HardBreak)), nil
		}
	}
	return all
}

func (w markdownWriter) block(n post.Node, wraps []post.Node) string {
	switch n.Kind {
	case post.Rule:
		return "* * *"
	case post.Code:
		code, fence := new(htmlWriter).code(n), "```"
		for strings.Contains(code, fence) {
			fence += "`"
		}
		return fence + "\n" + code + "\n" + fence
	case post.List:
		return w.list(n, wraps)
	case post.Table:
		return w.table(n, wraps)
	case post.Heading:
		wraps = append(slices.Clip(wraps), post.Node{Kind: post.Bold})
	case post.Aside:
		wraps = nil
	}
	body := strings.Join(w.blocks(n.Children, wraps), "\n\n")
	switch {
	case n.Kind == post.Quote && n.Attr != "":
		return prefixed("**"+MarkdownLine(n.Attr)+":**\n\n"+body, "> ", "> ")
	case body == "":
	case n.Kind == post.Quote, n.Kind == post.Hidden, n.Kind == post.Aside && strings.HasPrefix(n.Attr, "ruling"):
		return prefixed(body, "> ", "> ")
	case n.Kind == post.Spoiler:
		return "<details><summary>" + XMLText(strings.Join(strings.Fields(n.Attr+" …"), " ")) + "</summary>\n\n" + body + "\n\n</details>"
	case n.Kind == post.Align && slices.Contains(alignments, n.Attr):
		return `<div align="` + n.Attr + "\">\n\n" + body + "\n\n</div>"
	}
	return body
}

func prefixed(text, first, rest string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = first + line
		if line == "" {
			lines[i] = strings.TrimRight(first, " ")
		}
		first = rest
	}
	return strings.Join(lines, "\n")
}

func (w markdownWriter) list(n post.Node, wraps []post.Node) string {
	first, unnumbered := strconv.Atoi(n.Attr)
	var items []string
	for i, item := range members(n, post.Item) {
		mark := "* "
		if unnumbered == nil {
			mark = strconv.Itoa(max(first, 0)+i) + ". "
		}
		items = append(items, prefixed(strings.Join(w.blocks(item.Children, wraps), "\n\n"), mark, strings.Repeat(" ", len(mark))))
	}
	return strings.Join(items, "\n")
}

var tooLargeForACell = []post.Kind{post.Table, post.List, post.Quote, post.Code, post.Spoiler, post.Hidden, post.Aside, post.Rule}

// table unfolds one that only lays a post out, since a Markdown cell holds no blocks.
func (w markdownWriter) table(n post.Node, wraps []post.Node) string {
	var rows [][]string
	var unfolded []string
	width, layout := 0, false
	for _, row := range members(n, post.Row) {
		var cells []string
		for _, cell := range members(row, post.Cell) {
			blocks := w.blocks(cell.Children, wraps)
			layout = layout || slices.ContainsFunc(tooLargeForACell, cell.Holds)
			unfolded = append(unfolded, blocks...)
			cells = append(cells, strings.NewReplacer(HardBreak, "<br>", "\n", "").Replace(strings.Join(blocks, "<br>")))
		}
		rows, width = append(rows, cells), max(width, len(cells))
	}
	if layout || width == 0 {
		return strings.Join(unfolded, "\n\n")
	}
	var lines []string
	for _, cells := range rows {
		lines = append(lines, "| "+strings.Join(append(cells, make([]string, width-len(cells))...), " | ")+" |")
	}
	return strings.Join(slices.Insert(lines, 1, strings.Repeat("| --- ", width)+"|"), "\n")
}

var emphasis = map[post.Kind]string{post.Bold: "**", post.Italic: "*", post.Strike: "~~"}

func (w markdownWriter) inline(nodes []post.Node) string {
	var out strings.Builder
	for i, n := range nodes {
		switch n.Kind {
		case post.Text:
			text := markdownText(n.Text)
			if bare, ok := strings.CutSuffix(text, "!"); ok && i+1 < len(nodes) && nodes[i+1].Kind == post.Link {
				text = bare + `\!` // or the link would be a picture
			}
			out.WriteString(text)
		case post.Break:
			out.WriteString("\n")
		case post.Image:
			if IsWebAddress(n.Attr) {
				out.WriteString("![" + MarkdownLine(n.Text) + "](<" + StrictAddress(w.image(n.Attr)) + ">)")
			}
		default:
			before, _ := utf8.DecodeLastRuneInString(out.String())
			after := ' '
			if i+1 < len(nodes) && nodes[i+1].Kind != post.Break {
				after, _ = utf8.DecodeRuneInString(nodes[i+1].Text + "x") // markup next to it counts as a letter
			}
			out.WriteString(w.marked(n, before == utf8.RuneError || isApart(before), isApart(after)))
		}
	}
	return out.String()
}

func isApart(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`.,:;?()«»"—…`, r) }

// marked wraps each line by itself. Markdown's own marks fail inside a word, so HTML stands in there.
func (w markdownWriter) marked(n post.Node, apartBefore, apartAfter bool) string {
	var around tag
	name, look := inlineElements[n.Kind], (HTMLOptions{InlineStyles: true}).appearance(n)
	nested := n.Holds(post.Bold) || n.Holds(post.Italic) || n.Holds(post.Strike)
	switch {
	case emphasis[n.Kind] != "" && apartBefore && apartAfter && !nested:
		around = tag{emphasis[n.Kind], emphasis[n.Kind]}
	case name != "":
		around = tag{"<" + name + ">", "</" + name + ">"}
	case look != "":
		around = tag{"<span" + look + ">", "</span>"}
	case n.Kind == post.Badge && n.Attr == "die":
		around = tag{"`", "`"}
	case n.Kind == post.Badge && n.Attr == "kind":
		around = tag{"*", ":*"}
	case isSafeLink(n) && !w.inLink:
		around, w.inLink = tag{"[", "](<" + StrictAddress(n.Attr) + ">)"}, true
	}
	lines := strings.Split(w.inline(n.Children), "\n")
	for i, line := range lines {
		if core := strings.TrimSpace(line); core != "" {
			lines[i] = strings.Replace(line, core, around.around(core), 1)
		}
	}
	return strings.Join(lines, "\n")
}
