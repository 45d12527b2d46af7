package scrape

import (
	"cmp"
	"net/url"
	"strconv"
	"strings"

	"arbiter/ingest/forum/internal/css"
	"arbiter/ingest/forum/internal/profile"
)

// MostPages keeps a nonsensical pager from sending a reader on for ever.
const MostPages = 1_000_000

var numberedLinks = css.MustCompile(`a[href]:matches(^\s*\d+\s*$)`)

// pager knows how to address the pages of one topic or section.
type pager struct {
	at profile.Location
	// step is the number of posts on a page, for engines that count in offsets.
	step  int
	links map[int]string
}

// PageURL returns the address of the nth page, or "" if this page does not tell.
func (p *Page) PageURL(n int) string {
	at := p.pager.at
	switch {
	case n < 1:
		return ""
	case n == 1:
		return cmp.Or(p.Canonical, p.pager.links[1])
	case at.Paged == nil, p.pager.step == 0 && strings.Contains(at.Paged.Template, "{offset}"):
		return p.pager.links[n]
	}
	at.Page, at.Offset = n, (n-1)*p.pager.step
	return at.Paged.Build(at)
}

// SetLocation fills in what follows from knowing the topic's or section's address.
func (p *Reading) SetLocation(at profile.Location) {
	p.pager.at = at
	p.ID, p.BoardURL, p.Canonical = at.ID, at.Root, at.First.Build(at)
}

// SetNeighbours fills in the addresses that follow from Number and Count.
func (p *Reading) SetNeighbours() {
	p.Count = max(p.Count, p.Number)
	p.URL, p.Prev, p.Last = cmp.Or(p.PageURL(p.Number), p.URL), p.PageURL(p.Number-1), p.PageURL(p.Count)
	if p.Number < p.Count {
		p.Next = cmp.Or(p.PageURL(p.Number+1), p.Next)
	} else {
		p.Last = p.URL
	}
}

func (d *Document) readPaging(page *Reading) {
	next := d.firstLink("next")
	if next != nil && d.Address != nil && next.String() == d.Address.String() {
		next = nil // some last pages keep the link, leading to themselves
	}
	locate := func(u *url.URL) (profile.Location, bool) { return d.Locate(u, page.IsSection) }
	at, known := d.ownLocation(page.IsSection)
	isOwnWay := false
	if !known {
		locate, isOwnWay = d.ownLocator()
		if at, known = locate(cmp.Or(d.Address, d.firstLink("self"))); known && at.Paged == nil {
			// The address may count pages in a way of its own, so only a second page can vouch for it as the first.
			second, _ := guessLocation(cmp.Or(next, d.secondPage()))
			at.Paged = second.Paged
			known = second.Paged != nil && isSameTopic(second, at)
		}
	}
	if known {
		page.SetLocation(at)
		if at.ID == "" {
			page.BoardURL = d.Root()
		}
	}
	page.Number = PageNumber(d.Value("current"))
	page.pager.links = map[int]string{}
	asked, _ := locate(d.Address)
	ahead, _ := locate(next)
	for _, to := range []profile.Location{asked, ahead} {
		// An engine spells its pages in several ways, and with no pager these tell which the board uses.
		if page.ID != "" && to.ID == page.ID && to.Page+to.Offset > 0 {
			page.pager.at.Paged = to.Paged
		}
	}
	offsets := d.readPager(page, d.Find["pager"], locate)
	if len(page.pager.links) == 0 && (page.ID != "" || isOwnWay || known && at.Paged != nil) {
		// A theme may have renamed the pager; reading only the first page would look like silence.
		offsets = append(offsets, d.readPager(page, numberedLinks, locate)...)
	}
	if ahead.Offset > 0 {
		offsets = append(offsets, ahead.Offset)
	}
	if page.pager.step == 0 {
		page.pager.step = stepOf(append(offsets, cmp.Or(at.Offset, asked.Offset)), page.Number)
	}
	if page.Number == 0 {
		if len(page.pager.links) > 0 {
			at = asked // the page's own links may be the pager's, and lead to any page
		}
		page.Number = cmp.Or(max(0, page.pager.numberOf(ahead)-1), page.pager.numberOf(at), 1)
	}
	for _, offset := range offsets {
		page.Count = max(page.Count, page.pager.numberOf(profile.Location{Offset: offset}))
	}
	if next != nil {
		page.Next, page.Count = next.String(), max(page.Count, page.Number+1)
	}
	page.SetNeighbours()
	if page.Number == page.Count {
		page.Next = ""
	}
	pastOnlyPage := page.Count == 1 && asked.Offset > 0 && asked.Offset >= len(page.Posts)+len(page.Topics)
	page.pastEnd = asked.Page > page.Count || page.pager.numberOf(asked) > page.Count || pastOnlyPage
}

func isSameTopic(a, b profile.Location) bool {
	return a.First != nil && b.First != nil && strings.TrimSuffix(a.First.Template, "/") == strings.TrimSuffix(b.First.Template, "/")
}

// secondPage returns a link that reads "2", for a board that has no link to the next page.
func (d *Document) secondPage() *url.URL {
	own, _ := guessLocation(d.Address)
	for m := range d.Frame.All(numberedLinks) {
		link := d.ownLink(m.Link())
		if to, _ := guessLocation(link); PageNumber(m.Value(nil)) == 2 && isSameTopic(to, own) {
			return link
		}
	}
	return nil
}

// readPager notes the pages that the pager links to, and returns their offsets.
func (d *Document) readPager(page *Reading, links css.Selector, locate func(*url.URL) (profile.Location, bool)) (offsets []int) {
	seen := map[string]bool{}
	for m := range d.Frame.All(links) {
		number, href := PageNumber(m.Value(nil)), m.Link()
		if seen[href] && (number == 0 || page.pager.links[number] != "") {
			continue
		}
		seen[href] = true
		link := d.ownLink(href)
		if link == nil {
			continue
		}
		to, known := locate(link)
		isForeign := !known || page.ID == "" && !isSameTopic(to, page.pager.at) // with no ids, only the address tells
		if known && to.ID != page.ID || isForeign && !d.Find["pager"].Matches(m.Get(0)) {
			continue
		}
		if known && to.Page+to.Offset > 0 {
			page.pager.at.Paged = to.Paged
		}
		if to.Offset > 0 {
			offsets = append(offsets, to.Offset)
			if number > 1 {
				page.pager.step = to.Offset / (number - 1)
			}
		}
		if number = cmp.Or(number, to.Page); number > 0 && number <= MostPages {
			page.pager.links[number], page.Count = link.String(), max(page.Count, number)
		}
	}
	return offsets
}

// stepOf finds the page size where no numbered link gave it. The last offset is the page's own.
func stepOf(offsets []int, number int) int {
	if own := offsets[len(offsets)-1]; number > 1 && own > 0 {
		return own / (number - 1)
	}
	step := 0
	for _, offset := range offsets {
		for offset > 0 {
			step, offset = offset, step%offset
		}
	}
	return step
}

func (p pager) numberOf(at profile.Location) int {
	if at.Offset > 0 && p.step > 0 {
		return min(at.Offset/p.step+1, MostPages)
	}
	return min(at.Page, MostPages)
}

func PageNumber(label string) int {
	if n, err := strconv.Atoi(strings.Trim(label, "[] ")); err == nil && n > 0 && n <= MostPages {
		return n
	}
	return 0
}
