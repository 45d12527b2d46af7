package scrape

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"path"
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"

	"arbiter/ingest/forum/internal/css"
	"arbiter/ingest/forum/internal/profile"
	"arbiter/internal/idle"
	"arbiter/internal/msg"
	"arbiter/internal/post"
)

// NameID, followed by the name, is the AuthorID of a member whose real id the board does not show.
const NameID = "name:"

// parts are a post's element taken apart.
type parts struct {
	// head is all but the inside of the body, where names, dates and ids belong to quotes.
	head css.Scope
	// body is nil and id is empty where none was found.
	body *goquery.Selection
	id   string
}

func (d *Document) findPosts() {
	var tops *goquery.Selection
	d.Frame, tops = css.ScopeOf(d.Tree.Selection, d.Find["post"])
	d.Posts, d.parts = &goquery.Selection{}, nil
	for _, element := range tops.EachIter() {
		d.addPost(element)
	}
}

// addPost adds a post and, on a board with selectors of its own, the replies threaded under it.
func (d *Document) addPost(element *goquery.Selection) {
	p := d.partsOf(element)
	d.Posts.Nodes, d.parts = append(d.Posts.Nodes, element.Get(0)), append(d.parts, p)
	if !d.mayThread() {
		return
	}
	for i, n := range p.head.Nodes[1:] {
		if d.Find["post"].Matches(n) && !d.Find["body"].Matches(n) {
			d.addPost(p.head.Eq(i + 1))
		}
	}
}

func (d *Document) mayThread() bool { return d.From.Board.Selectors["post"] != "" }

// isNamedByWords is set for a board that gives its posts no ids.
func (d *Document) isNamedByWords() bool {
	return strings.HasSuffix(d.From.Board.Selectors["post_id"], "@words")
}

func (d *Document) partsOf(element *goquery.Selection) parts {
	closed := d.Find["body"]
	if d.mayThread() {
		closed = slices.Concat(closed, d.Find["post"])
	}
	head, _ := css.ScopeOf(element, closed)
	p := parts{head, d.bodyOf(head), IDIn(head.Value(d.Find["post_id"], nil))}
	if p.id == "" && p.body != nil && d.isNamedByWords() {
		words := css.Line(p.body.Get(0))
		sum := sha256.Sum256([]byte(d.authorOf(head) + "\n" + words[:min(len(words), 200)]))
		p.id = "w" + hex.EncodeToString(sum[:6]) + "x"
	}
	return p
}

var badges = css.MustCompile(`button, .badge, [class*=Badge], [class*="-badge"]`)

// authorOf leaves out the badges beside a name, unless they are all there is.
func (d *Document) authorOf(head css.Scope) string {
	if name := head.Value(d.Find["author"], slices.Concat(d.Find["ignore"], badges)); name != "" {
		return name
	}
	return head.Value(d.Find["author"], d.Find["ignore"])
}

func (d *Document) readPosts(page *Reading) error {
	var stamps []string
	var doubt error
	missing, named := "author", false
	seen := make(map[string]bool, len(d.parts))
	for _, found := range d.parts {
		head, body, id := found.head, found.body, found.id
		if body == nil || id == "" || id == "0" && d.Engine != profile.Custom {
			missing = "post_id"
			if body == nil {
				missing = "body"
			}
			page.Skipped++
			doubt = cmp.Or(doubt, d.checkSkipped(found))
			continue
		}
		for d.isNamedByWords() && seen[id] {
			id += "x"
		}
		if seen[id] {
			continue
		}
		seen[id] = true
		p := post.Post{ID: id, Author: d.authorOf(head), AuthorID: d.authorID(head)}
		if p.Author == "" && !d.isDummy(found) {
			doubt = cmp.Or(doubt, d.unreadPost(found, "author"))
		}
		if d.spillsOver(found) {
			doubt = cmp.Or(doubt, d.brokenPost(found))
		}
		if p.AuthorID == "" && p.Author != "" && head.Holds(d.Find["member"]) {
			p.AuthorID = NameID + p.Author
		}
		p.Edited = head.Holds(d.Find["edited"]) || d.holdsEditMarker(body)
		// Its author and the moderators see it, but it says nothing until the players can.
		if !head.Holds(d.Find["unapproved"]) {
			p.Body, p.TooLong = d.readBody(body)
			p.Body = d.withListedFiles(p.Body, head)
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
	if err := cmp.Or(doubt, d.checkMissed(seen)); err != nil {
		return err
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
func (d *Document) bodyOf(head css.Scope) *goquery.Selection {
	found, ok := head.Pick(d.Find["body"])
	if !ok {
		return nil
	}
	if best := d.Find["body"][:1]; !best.Matches(found.Get(0)) {
		if _, inner := css.ScopeOf(found.Selection, best); inner.Length() > 0 {
			return inner.First()
		}
	}
	return found.Selection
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
	if _, class, ok := strings.Cut(value, " post--"); ok {
		value, _, _ = strings.Cut(class, " ") // Forumotion keeps it among the classes
	}
	word := strings.TrimRight(value, "0123456789")
	if prefix := strings.TrimRight(word, "-_"); strings.ContainsAny(prefix, "0123456789") && !strings.ContainsAny(value, "#=/") {
		return value
	}
	return cmp.Or(value[len(word):], value)
}

var memberNumber = idle.Regexp(`(?:[?&;](?:u|uid|id|showuser|user|userid|author_id)=|"userid":"?)(\d+)|` +
	`(?:/(?:user|member|profile)s?[/-]?|[-/]u|(?:^|/)members/[^/]*\.|\bmember\.php[/?]|^members/|/index/8-)(\d+)(?:[-./&]|$)`)

func (d *Document) authorID(head css.Scope) string {
	found, ok := head.Pick(d.Find["author_id"])
	if !ok {
		return ""
	}
	link := found.Link()
	if link == "" {
		link = found.Value(nil)
	}
	if _, ok := d.memberIDs[link]; !ok {
		d.memberIDs[link] = d.memberID(link)
	}
	return d.memberIDs[link]
}

func (d *Document) memberID(id string) string {
	if number := memberNumber().FindStringSubmatch(id); number != nil {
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
