package forum

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"arbiter/internal/msg"
	"arbiter/internal/post"
)

// NameID, followed by the name, is the AuthorID of a member whose real id the board does not show.
const NameID = "name:"

func (d *document) readPosts(page *Page) error {
	var stamps []string
	missing, named := "author", false
	seen := make(map[string]bool, len(d.posts))
	for _, element := range d.posts {
		// Names, dates and ids inside the body belong to quotes.
		head, _ := scopeOf(element, d.find["body"])
		body, hasBody := d.bodyOf(head)
		id := idIn(head.value(d.find["post_id"], nil))
		if !hasBody || id == "" {
			if missing = "post_id"; !hasBody {
				missing = "body"
			}
			page.skipped++
			continue
		}
		if seen[id] {
			continue
		}
		seen[id] = true
		p := post.Post{ID: id, Author: head.value(d.find["author"], d.find["ignore"]), AuthorID: d.authorID(head)}
		if p.AuthorID == "" && p.Author != "" && head.has(d.find["member"]) {
			p.AuthorID = NameID + p.Author
		}
		p.Edited = head.has(d.find["edited"]) || d.holdsEditMarker(body)
		// Its author and the moderators see it, but it says nothing until the players can.
		if !head.has(d.find["unapproved"]) {
			p.Body, p.TooLong = d.readBody(body)
		}
		named = named || p.Author != ""
		page.Posts, stamps = append(page.Posts, p), append(stamps, d.stamp(head, "time"))
	}
	if !named {
		if len(page.Posts) > 0 {
			missing = "author"
		}
		return msg.Err("forum.unknown_layout", "url", d.from.name(), "missing", missing)
	}
	dates := d.calendar(page, stamps)
	for i, stamp := range stamps {
		page.Posts[i].Time, _ = dates.read(stamp)
	}
	page.Locked = d.chrome.has(d.find["locked"])
	for _, crumb := range slices.Backward(slices.Collect(d.chrome.all(d.find["crumbs"]))) {
		if at, ok := d.locate(d.ownLink(crumb.link()), true); ok {
			page.SectionURL = at.first.build(at)
			break
		}
	}
	return nil
}

// bodyOf narrows a body found by a second choice to the first choice inside it.
func (d *document) bodyOf(head scope) (*html.Node, bool) {
	found, ok := head.first(d.find["body"])
	if !ok {
		return nil, false
	}
	if best := d.find["body"][:1]; !best.matches(found.node) {
		if _, inner := scopeOf(found.node, best); len(inner) > 0 {
			return inner[0], true
		}
	}
	return found.node, true
}

func (d *document) holdsEditMarker(body *html.Node) bool {
	marker := d.find["edited"]
	for n := range body.Descendants() {
		if n.Type == html.ElementNode && marker.matches(n) {
			return true
		}
	}
	return false
}

func (d *document) readBody(body *html.Node) (post.Node, bool) {
	if d.Scripts {
		restoreBoardTags(body)
	}
	root, tooLong := post.FromHTML(body, post.Markup{Role: d.roleOf, Smilies: d.Smilies, Resolve: func(href string) string {
		if u := d.resolve(href); u != nil {
			return u.String()
		}
		return ""
	}})
	if d.Scripts {
		root = withDice(withMask(root), d.from.Board.DiceMultiplier)
	}
	return withTypedStrikes(root), tooLong
}

// idIn returns the number that ends "p123" or "post-123", or all of an id that is not numbered.
func idIn(value string) string {
	word := strings.TrimRight(value, "0123456789")
	if prefix := strings.TrimRight(word, "-_"); strings.ContainsAny(prefix, "0123456789") && !strings.ContainsAny(value, "#=/") {
		return value
	}
	return cmp.Or(value[len(word):], value)
}

var memberNumber = regexp.MustCompile(`(?:[?&;](?:u|uid|id|showuser|user|userid|author_id)=|"userid":"?)(\d+)|(?:/(?:user|member|profile)s?[/-]?|-u|/members/[^/]*\.)(\d+)(?:[-./]|$)`)

func (d *document) authorID(head scope) string {
	found, ok := head.first(d.find["author_id"])
	if !ok {
		return ""
	}
	id := cmp.Or(found.link(), found.value(nil))
	if number := memberNumber.FindStringSubmatch(id); number != nil {
		id = number[1] + number[2]
	} else if strings.HasPrefix(id, "{") {
		return "" // Invision's data on a guest
	} else if strings.ContainsAny(id, "/?") {
		// A friendly address has only the member's name.
		link := d.ownLink(id)
		if link == nil {
			return ""
		}
		id = path.Base(link.RequestURI())
	}
	if id == "0" || id == d.GuestID {
		return ""
	}
	return id
}
