package book

import (
	"slices"
	"strings"

	"arbiter/internal/post"
)

// savedFile is an attachment that is no picture. Each format offers it in its own way, under the post.
type savedFile struct {
	Picture
	title string
}

func (p Picture) isPicture() bool { return strings.HasPrefix(p.MediaType, "image/") }

// withAttachments puts each full picture in its thumbnail's place, and names the
// attachments that the book lacks. It returns the other files that it has.
func (b Book) withAttachments(body post.Node) (post.Node, []savedFile) {
	var files []savedFile
	var walk func(n post.Node, isListed bool) post.Node
	walk = func(n post.Node, isListed bool) post.Node {
		switch saved := b.Pictures[n.File]; {
		case !holdsAttachment(n):
			return n
		case n.File == "":
			n.Children = slices.Clone(n.Children)
			for i, child := range n.Children {
				n.Children[i] = walk(child, isListed || n.Kind == post.Files)
			}
			return n
		case n.Kind == post.Text:
			return post.Node{} // a count of downloads
		case saved.Name == "":
			lacking := textNode(b.t("attachment.lacking", "name", n.FileName()))
			return wrap(post.Root, n, textNode(" "), classed(post.Badge, "muted", lacking))
		case saved.isPicture():
			return post.Node{Kind: post.Image, Attr: n.File, Text: n.FileName()}
		default:
			files = append(files, savedFile{saved, n.FileName()})
		}
		if isListed {
			return post.Node{}
		}
		return textNode(n.FileName())
	}
	body = walk(body, false)
	return body, files
}

func holdsAttachment(n post.Node) bool {
	return n.File != "" || slices.ContainsFunc(n.Children, holdsAttachment)
}
