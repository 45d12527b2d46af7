package markup

import (
	"fmt"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"arbiter/internal/engines"
	"arbiter/internal/idle"
	"arbiter/internal/msg"
	"arbiter/internal/post"
	"arbiter/internal/stamp"
)

// BBCode marks Markdown up for a forum; for one that takes Markdown it only
// respells spoilers. What the forum has no tags for is laid out in plain lines. BBCode
// that the GM typed goes through, while escaped brackets stay text.
func BBCode(markdown string, d Dialect) string {
	if d.markdown {
		return d.respellSpoilers(markdown)
	}
	return bbWriter{d}.blocks(parseMarkdown(markdown, inertBracket).Children, "\n\n")
}

// inertBracket is an opening bracket that starts no tag.
const inertBracket = "[" + joiner

var (
	// Some forums strip joiners. There a bracket that might open a tag is swapped for its wide twin.
	strippableTag = idle.Regexp(`\[` + joiner + `[^\p{Cyrillic}\d\[\]]*[A-Za-z*#][^\[\]]*\]?`)
	addressMarks  = strings.NewReplacer(joiner, "", "[", "%5B", "]", "%5D", `"`, "%22", " ", "%20")
	titleMarks    = strings.NewReplacer(joiner, "", "[", "(", "]", ")", `"`, "”")
	boardMarks    = strings.NewReplacer("*", "∗", "%%", "%"+joiner+"%", "##", "#"+joiner+"#", "__", "_"+joiner+"_", ">", joiner+">"+joiner)
)

type bbWriter struct{ Dialect }

func (w bbWriter) blocks(nodes []post.Node, gap string) string {
	var out strings.Builder
	for i, n := range nodes {
		switch {
		case i == 0:
		case nodes[i-1].Kind == post.Heading, n.Kind == post.Code:
			out.WriteString("\n")
		default:
			out.WriteString(gap)
		}
		out.WriteString(w.node(n))
	}
	return out.String()
}

func (w bbWriter) inline(nodes []post.Node) string { return w.blocks(nodes, "") }

func (t tag) around(text string) string {
	if text == "" {
		return ""
	}
	return t.open + text + t.close
}

func (w bbWriter) node(n post.Node) string {
	switch n.Kind {
	case post.Text:
		return w.text(n.Text)
	case post.Break:
		return "\n"
	case post.Bold, post.Italic:
		return paired(string(n.Kind)).around(w.inline(n.Children))
	case post.Heading:
		return w.tagOr(n.Kind, paired("b")).around(w.inline(n.Children))
	case post.Strike:
		return w.tags[n.Kind].around(w.inline(n.Children))
	case post.Rule:
		return w.tagOr(n.Kind, tag{open: "———"}).open
	case post.Link, post.Image:
		return w.link(n)
	case post.Quote:
		return w.quote(w.blocks(n.Children, "\n\n"))
	case post.Code:
		return w.code(n.Children[0].Text)
	case post.Spoiler:
		return w.spoiler(n)
	case post.List:
		return w.list(n)
	case post.Table:
		return w.table(n.Children)
	}
	return w.inline(n.Children)
}

func (w bbWriter) tagOr(kind post.Kind, otherwise tag) tag {
	if t, ok := w.tags[kind]; ok {
		return t
	}
	return otherwise
}

func (w bbWriter) text(words string) string {
	words = w.inert(defuseCodes(words))
	if w.imageboard {
		return boardMarks.Replace(words)
	}
	return stamp.Pattern.ReplaceAllStringFunc(words, w.small.around)
}

func (w bbWriter) inert(words string) string {
	if w.keepsJoiner {
		return words
	}
	return strippableTag().ReplaceAllStringFunc(words, func(t string) string {
		return strings.NewReplacer(inertBracket, "［", "]", "］").Replace(t)
	})
}

func (w bbWriter) link(n post.Node) string {
	label, address := w.inline(n.Children)+w.text(n.Text), addressMarks.Replace(n.Attr)
	switch {
	case !IsWebAddress(address):
		return label
	case w.imageboard && label != address:
		return strings.TrimSpace(label + " " + address)
	case w.imageboard:
		return address
	case n.Kind == post.Image:
		return paired("img").around(address)
	case label == "" || label == address:
		return paired("url").around(address)
	}
	return "[url=" + address + "]" + label + "[/url]"
}

func IsWebAddress(address string) bool {
	u, err := url.Parse(address)
	return err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Host != ""
}

func (w bbWriter) quote(body string) string {
	if w.imageboard {
		return "> " + strings.ReplaceAll(body, "\n", "\n> ")
	}
	return paired("quote").around(body)
}

var (
	codeTag  = regexp.MustCompile(`(?i)\[(/?code)`)
	boardTag = regexp.MustCompile(`(?i)\[(/?(?:[biuos]|spoiler|su[bp]|code)\])`)
)

func (w bbWriter) code(code string) string {
	code = strings.ReplaceAll(code, inertBracket, "[")
	if w.imageboard { // it has no code blocks, but a declaration in a quote counts no more
		return w.quote(w.text(boardTag.ReplaceAllString(code, inertBracket+"$1")))
	}
	// Inside the block no tag works but its own.
	code = codeTag.ReplaceAllString(code, inertBracket+"$1")
	return paired("code").around(w.inert(code))
}

func (w bbWriter) spoiler(n post.Node) string {
	fold, body := w.tags[post.Spoiler], w.blocks(n.Children, "\n\n")
	if w.titledSpoiler != "" && n.Attr != "" {
		return tag{fmt.Sprintf(w.titledSpoiler, defuseCodes(titleMarks.Replace(n.Attr))), fold.close}.around(body)
	}
	if fold == (tag{}) && isWorking(n) {
		small := w.small
		w.small = tag{} // the stamps are small with the rest
		return small.around(paired("b").around(w.text(n.Attr)) + "\n" + w.blocks(n.Children, "\n\n"))
	}
	return strings.Join(msg.NonEmpty(paired("b").around(w.text(n.Attr)), fold.around(body)), "\n")
}

// isWorking tells a reply's working from a spoiler of the GM's, whose lists and quotes may not stand in small print.
func isWorking(spoiler post.Node) bool {
	title := msg.T("reply.working")
	return spoiler.Attr == title.RU || spoiler.Attr == title.EN
}

// list numbers items itself: [list=1] garbles a post on SMF, and always starts at 1.
func (w bbWriter) list(n post.Node) string {
	wrap, tagged := w.tags[post.List]
	first, err := strconv.Atoi(n.Attr)
	numbered := err == nil
	items := make([]string, len(n.Children))
	for i, item := range n.Children {
		bullet := tag{open: "• "}
		if numbered {
			bullet.open = strconv.Itoa(first+i) + ". "
		} else if tagged {
			bullet = w.tagOr(post.Item, tag{open: "[*]"})
		}
		items[i] = bullet.open + w.blocks(item.Children, "\n") + bullet.close
	}
	if numbered || !tagged {
		return strings.Join(items, "\n")
	}
	return wrap.around(strings.Join(items, "\n") + "\n")
}

func (w bbWriter) table(rows []post.Node) string {
	wrap, tagged := w.tags[post.Table]
	if !tagged {
		return w.plainTable(rows)
	}
	var out strings.Builder
	td := w.tagOr(post.Cell, paired("td"))
	for _, row := range rows {
		out.WriteString("[tr]")
		for _, cell := range row.Children {
			out.WriteString(td.open + w.inline(cell.Children) + td.close)
		}
		out.WriteString("[/tr]")
	}
	return wrap.around(out.String())
}

// plainTable gives each row a line, and each cell but the first its column's name.
func (w bbWriter) plainTable(rows []post.Node) string {
	head := rows[0].Children
	if len(rows) == 1 {
		return w.blocks(head, "; ")
	}
	var lines []string
	for _, row := range rows[1:] {
		var cells []string
		for i, cell := range row.Children[1:] {
			if value := w.inline(cell.Children); value != "" {
				cells = append(cells, strings.Join(msg.NonEmpty(w.text(head[i+1].PlainText()), value), ": "))
			}
		}
		name := w.inline(row.Children[0].Children)
		lines = append(lines, "• "+strings.Join(msg.NonEmpty(name, strings.Join(cells, "; ")), " — "))
	}
	return strings.Join(lines, "\n")
}

// AsPosted returns Markdown as the post that it would make on a forum, with any BBCode that the GM typed at work.
func AsPosted(markdown string, d Dialect) post.Node {
	if d.markdown {
		if d.titledSpoiler == "" {
			markdown = d.respellSpoilers(markdown)
		}
		d = Richest
	}
	d.small = tag{} // a page has its own style for stamps
	return post.FromBBCode(BBCode(markdown, d)).Tidy()
}

// Richest is a forum that has every tag.
var Richest = newDialect(engines.Markup{
	KeepsJoiner: true, List: "[list]\n%s[/list]", Strike: "[s]%s[/s]", Rule: "[hr]", Table: "[table]%s[/table]",
	Spoiler: "[spoiler]%s[/spoiler]", TitledSpoiler: `[spoiler="%s"]`,
})
