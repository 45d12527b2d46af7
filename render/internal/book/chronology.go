package book

import (
	"bufio"
	"cmp"
	"io"
	"strings"

	"arbiter/internal/msg"
	"arbiter/render/internal/markup"
)

// Chronology lists a campaign's episodes in the order of the story.
type Chronology struct {
	Campaign string
	Lang     msg.Lang
	// Engine is that of the forum to post it on.
	Engine  string
	Entries []ChronologyEntry
}

// ChronologyEntry is one episode of a chronology.
type ChronologyEntry struct {
	Episode int64
	// Date is in the GM's words, and may be empty.
	Date, Title, URL string
	Cast             []string
	Closed           bool
	Topics           []TopicLink
}

// TopicLink is one of an episode's later topics. Its Role is story, dice or talk.
type TopicLink struct{ Role, Title, URL string }

func (c Chronology) role(t TopicLink) string { return msg.T("archive.topic-" + t.Role).In(c.Lang) }

func markdownLink(title, address string) string {
	return "[" + markup.Escape(title) + "](<" + markup.StrictAddress(address) + ">)"
}

// Status says whether the episode is over.
func (e ChronologyEntry) Status() msg.Text {
	if e.Closed {
		return msg.T("archive.closed")
	}
	return msg.T("archive.open")
}

func (c Chronology) title() string {
	return msg.T("archive.chronology-of", "campaign", c.Campaign).In(c.Lang)
}

func (c Chronology) date(e ChronologyEntry) string {
	return cmp.Or(e.Date, msg.T("archive.undated").In(c.Lang))
}

// BBCode writes the chronology for its forum.
func (c Chronology) BBCode() string { return markup.BBCode(c.Markdown(), markup.DialectOf(c.Engine)) }

// Markdown writes the chronology as a list.
func (c Chronology) Markdown() string {
	blocks := []string{"### " + markup.Escape(c.title())}
	for _, e := range c.Entries {
		lines := msg.NonEmpty(
			"**"+markup.Escape(c.date(e))+"** — "+markdownLink(e.Title, e.URL)+" — *"+e.Status().In(c.Lang)+"*",
			markup.Escape(strings.Join(e.Cast, ", ")),
		)
		for _, t := range e.Topics {
			lines = append(lines, c.role(t)+": "+markdownLink(t.Title, t.URL))
		}
		blocks = append(blocks, strings.Join(lines, markup.HardBreak))
	}
	return strings.Join(blocks, "\n\n") + "\n"
}

// WriteHTML writes the chronology as one self-contained page.
func (c Chronology) WriteHTML(out io.Writer) error {
	w := &pageWriter{Book: Book{Title: c.title(), Lang: c.Lang}, out: bufio.NewWriter(out)}
	w.openPage()
	w.raw("</head>\n<body>\n")
	w.titlePage()
	w.raw("<ol class=\"timeline\">\n")
	for _, e := range c.Entries {
		w.printf(`<li><p class="note">%s · %s</p><h2><a href="%s" rel="noreferrer">%s</a></h2><p>%s</p>`,
			c.date(e), e.Status().In(c.Lang), markup.StrictAddress(e.URL), e.Title, strings.Join(e.Cast, ", "))
		for _, t := range e.Topics {
			w.printf(`<p class="note">%s: <a href="%s" rel="noreferrer">%s</a></p>`, c.role(t), markup.StrictAddress(t.URL), t.Title)
		}
		w.raw("</li>\n")
	}
	w.raw("</ol>\n</body>\n</html>\n")
	return w.out.Flush()
}
