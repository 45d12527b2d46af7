package forum

import (
	"cmp"
	"net/url"
	"strconv"
	"strings"
)

// mostPages keeps a nonsensical pager from sending a reader on for ever.
const mostPages = 1_000_000

var numberedLinks = mustSelector(`a[href]:matches(^\s*\d+\s*$)`)

// pager knows how to address the pages of one topic or section.
type pager struct {
	at place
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
	case at.paged == nil, p.pager.step == 0 && strings.Contains(at.paged.template, "{offset}"):
		return p.pager.links[n]
	}
	at.page, at.offset = n, (n-1)*p.pager.step
	return at.paged.build(at)
}

// setPlace fills in what follows from knowing the topic's or section's address.
func (p *Page) setPlace(at place) {
	p.pager.at = at
	p.ID, p.BoardURL, p.Canonical = at.id, at.root, at.first.build(at)
}

// setNeighbours fills in the addresses that follow from Number and Count.
func (p *Page) setNeighbours() {
	p.Count = max(p.Count, p.Number)
	p.URL, p.Prev, p.Last = cmp.Or(p.PageURL(p.Number), p.URL), p.PageURL(p.Number-1), p.PageURL(p.Count)
	if p.Number < p.Count {
		p.Next = cmp.Or(p.PageURL(p.Number+1), p.Next)
	} else {
		p.Last = p.URL
	}
}

func (d *document) readPaging(page *Page) {
	next := d.firstLink("next")
	if next != nil && d.address != nil && next.String() == d.address.String() {
		next = nil // some last pages keep the link, leading to themselves
	}
	locate := func(u *url.URL) (place, bool) { return d.locate(u, page.IsSection) }
	at, known := d.place(page.IsSection)
	if !known {
		locate = guessPlace
		if at, known = guessPlace(cmp.Or(d.address, d.firstLink("self"))); known && at.paged == nil {
			// The address may count pages in a way of its own, so only a second page can vouch for it as the first.
			second, _ := guessPlace(next)
			at.paged, known = second.paged, second.paged != nil && strings.TrimSuffix(second.first.template, "/") == strings.TrimSuffix(at.first.template, "/")
		}
	}
	if known {
		page.setPlace(at)
		if at.id == "" {
			page.BoardURL = d.root()
		}
	}
	page.Number = pageNumber(d.chrome.value(d.find["current"], nil))
	page.pager.links = map[int]string{}
	asked, _ := locate(d.address)
	ahead, _ := locate(next)
	for _, to := range []place{asked, ahead} {
		// An engine spells its pages in several ways, and with no pager these tell which the board uses.
		if page.ID != "" && to.id == page.ID && to.page+to.offset > 0 {
			page.pager.at.paged = to.paged
		}
	}
	offsets := d.readPager(page, d.find["pager"], locate)
	if len(page.pager.links) == 0 && page.ID != "" {
		// A theme may have renamed the pager; reading only the first page would look like silence.
		offsets = append(offsets, d.readPager(page, numberedLinks, locate)...)
	}
	if ahead.offset > 0 {
		offsets = append(offsets, ahead.offset)
	}
	if page.pager.step == 0 {
		page.pager.step = stepOf(append(offsets, cmp.Or(at.offset, asked.offset)), page.Number)
	}
	if page.Number == 0 {
		if len(page.pager.links) > 0 {
			at = asked // the page's own links may be the pager's, and lead to any page
		}
		page.Number = cmp.Or(max(0, page.pager.numberOf(ahead)-1), page.pager.numberOf(at), 1)
	}
	for _, offset := range offsets {
		page.Count = max(page.Count, page.pager.numberOf(place{offset: offset}))
	}
	if next != nil {
		page.Next, page.Count = next.String(), max(page.Count, page.Number+1)
	}
	page.setNeighbours()
	if page.Number == page.Count {
		page.Next = ""
	}
	page.pastEnd = asked.page > page.Count ||
		page.pager.numberOf(asked) > page.Count || page.Count == 1 && asked.offset >= len(page.Posts)+len(page.Topics) && asked.offset > 0
}

// readPager notes the pages that the pager links to, and returns their offsets.
func (d *document) readPager(page *Page, links selector, locate func(*url.URL) (place, bool)) (offsets []int) {
	seen := map[string]bool{}
	for m := range d.chrome.all(links) {
		number, href := pageNumber(m.value(nil)), m.link()
		if seen[href] && (number == 0 || page.pager.links[number] != "") {
			continue
		}
		seen[href] = true
		link := d.ownLink(href)
		if link == nil {
			continue
		}
		to, known := locate(link)
		if known && to.id != page.ID || !known && !d.find["pager"].matches(m.node) {
			continue
		}
		if known && to.page+to.offset > 0 {
			page.pager.at.paged = to.paged
		}
		if to.offset > 0 {
			offsets = append(offsets, to.offset)
			if number > 1 {
				page.pager.step = to.offset / (number - 1)
			}
		}
		if number = cmp.Or(number, to.page); number > 0 && number <= mostPages {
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

func (p pager) numberOf(at place) int {
	if at.offset > 0 && p.step > 0 {
		return min(at.offset/p.step+1, mostPages)
	}
	return min(at.page, mostPages)
}

func pageNumber(label string) int {
	if n, err := strconv.Atoi(strings.Trim(label, "[] ")); err == nil && n > 0 && n <= mostPages {
		return n
	}
	return 0
}

func isNumber(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }
