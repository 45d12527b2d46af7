package scrape

import (
	"golang.org/x/net/html"

	"arbiter/ingest/forum/internal/css"
	"arbiter/internal/post"
)

func (d *Document) attached(n *html.Node) bool { return d.Find["attachment"].Matches(n) }

// withListedFiles adds to a body the attachments that stand elsewhere in its post. A signature's are not the post's.
func (d *Document) withListedFiles(body post.Node, head css.Scope) post.Node {
	var listed []*html.Node
	for m := range head.All(d.Find["attachment"]) {
		if !d.inSignature(m.Get(0)) {
			listed = append(listed, m.Get(0))
		}
	}
	if listed == nil {
		return body
	}
	return post.WithListed(body, listed, post.Markup{Attached: d.attached, Resolve: d.absolute})
}

var anySignature = css.MustCompile(`[class*="signature"]`)

func (d *Document) inSignature(n *html.Node) bool {
	for outer := range n.Ancestors() {
		if outer.Type != html.ElementNode || d.Find["post"].Matches(outer) {
			break
		}
		if d.Find["signature"].Matches(outer) || anySignature.Matches(outer) {
			return true
		}
	}
	return false
}
