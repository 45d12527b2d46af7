package scrape

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"

	"arbiter/ingest/forum/internal/css"
	"arbiter/internal/msg"
	"arbiter/internal/post"
)

// NameID, followed by the name, is the AuthorID of a member whose real id the board does not show.
const NameID = "name:"

func (d *Document) readPosts(page *Reading) error {
	var stamps []string
	missing, named := "author", false
	seen := make(map[string]bool, d.Posts.Length())
	for _, element := range d.Posts.EachIter() {
		// Names, dates and ids inside the body belong to quotes.
		head, _ := css.ScopeOf(element, d.Find["body"])
		body, hasBody := d.bodyOf(head)
		id := IDIn(head.Value(d.Find["post_id"], nil))
		if !hasBody || id == "" {
			missing = "post_id"
			if !hasBody {
				missing = "body"
			}
			page.Skipped++
			continue
		}
		if seen[id] {
			continue
		}
		seen[id] = true
		p := post.Post{ID: id, Author: head.Value(d.Find["author"], d.Find["ignore"]), AuthorID: d.authorID(head)}
		if p.AuthorID == "" && p.Author != "" && head.Holds(d.Find["member"]) {
			p.AuthorID = NameID + p.Author
		}
		p.Edited = head.Holds(d.Find["edited"]) || d.holdsEditMarker(body)
		// Its author and the moderators see it, but it says nothing until the players can.
		if !head.Holds(d.Find["unapproved"]) {
			p.Body, p.TooLong = d.readBody(body)
		}
		named = named || p.Author != ""
		page.Posts, stamps = append(page.Posts, p), append(stamps, d.dateText(head, "time"))
	}
	if !named {
		if len(page.Posts) > 0 {
			missing = "author"
		}
		return msg.Err("forum.unknown_layout", "url", NameOf(d.From), "missing", missing)
	}
	calendar := d.calendar(page, stamps)
	for i, stamp := range stamps {
		page.Posts[i].Time, _ = calendar.Read(stamp)
	}
	page.Locked = d.Has("locked")
	for _, crumb := range slices.Backward(slices.Collect(d.Frame.All(d.Find["crumbs"]))) {
		if at, ok := d.Locate(d.ownLink(crumb.Link()), true); ok {
			page.SectionURL = at.First.Build(at)
			break
		}
	}
	return nil
}

// bodyOf narrows a body found by a second choice to the first choice inside it.
func (d *Document) bodyOf(head css.Scope) (*goquery.Selection, bool) {
	found, ok := head.Pick(d.Find["body"])
	if !ok {
		return nil, false
	}
	if best := d.Find["body"][:1]; !best.Matches(found.Get(0)) {
		if _, inner := css.ScopeOf(found.Selection, best); inner.Length() > 0 {
			return inner.First(), true
		}
	}
	return found.Selection, true
}

func (d *Document) holdsEditMarker(body *goquery.Selection) bool {
	marker := d.Find["edited"]
	for n := range body.Get(0).Descendants() {
		if n.Type == html.ElementNode && marker.Matches(n) {
			return true
		}
	}
	return false
}

// IDIn returns the number that ends "p123" or "post-123", or all of an id that is not numbered.
func IDIn(value string) string {
	word := strings.TrimRight(value, "0123456789")
	if prefix := strings.TrimRight(word, "-_"); strings.ContainsAny(prefix, "0123456789") && !strings.ContainsAny(value, "#=/") {
		return value
	}
	return cmp.Or(value[len(word):], value)
}

var memberNumber = regexp.MustCompile(`(?:[?&;](?:u|uid|id|showuser|user|userid|author_id)=|"userid":"?)(\d+)|(?:/(?:user|member|profile)s?[/-]?|-u|/members/[^/]*\.)(\d+)(?:[-./]|$)`)

func (d *Document) authorID(head css.Scope) string {
	found, ok := head.Pick(d.Find["author_id"])
	if !ok {
		return ""
	}
	id := cmp.Or(found.Link(), found.Value(nil))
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
