package forum

import (
	"cmp"
	"net/url"
	"regexp"
	"strconv"
	"strings"
)

// place works out which topic or section the page belongs to. Its own links
// come first, so that the answer does not depend on how it was asked for.
func (d *document) place(section bool) (place, bool) {
	if d.from.misplaced {
		return d.locate(d.address, section)
	}
	var byReplyLink *place
	for m := range d.chrome.all(d.find["self"]) {
		link := d.ownLink(m.link())
		if link == nil {
			continue
		}
		if at, ok := d.reply.match(link); ok {
			byReplyLink = cmp.Or(byReplyLink, &at)
		} else if at, ok := d.locate(link, section); ok {
			return at, true
		}
	}
	if byReplyLink != nil && !section {
		return d.plainPlace(byReplyLink.root, byReplyLink.id, false), true
	}
	if at, ok := d.locate(d.address, section); ok {
		return at, true
	}
	if id := d.chrome.value(d.find["id"], nil); isNumber(id) && len(d.URLs) > 0 {
		return d.plainPlace(d.root(), id, section), true
	}
	return place{}, false
}

// usualPaging finds the page in the address of a board that has no profile:
// what leads up to the number, and the number.
var usualPaging = regexp.MustCompile(`(?i)([?&;](?:page|pg|p|(start|st|offset|from))=|[/_-]page[/_-]?)(\d+)`)

// guessPlace takes an address apart by the habits that most boards share.
func guessPlace(u *url.URL) (place, bool) {
	if u == nil {
		return place{}, false
	}
	address := u.String()
	all := usualPaging.FindAllStringSubmatchIndex(address, -1)
	if all == nil {
		return place{first: &urlForm{template: address}}, true
	}
	found := all[len(all)-1]
	before, lead, after := address[:found[0]], address[found[2]:found[3]], address[found[1]:]
	if lead == "?p=" && after == "" && strings.HasSuffix(before, ".php") {
		return place{first: &urlForm{template: address}}, true // it names a post or a topic
	}
	number, _ := strconv.Atoi(address[found[6]:found[7]])
	at := place{first: &urlForm{template: before + after}}
	if lead[0] == '?' && after != "" {
		at.first.template = before + "?" + after[1:]
	}
	if found[4] >= 0 {
		at.offset, at.paged = number, &urlForm{template: before + lead + "{offset}" + after}
	} else {
		at.page, at.paged = number, &urlForm{template: before + lead + "{page}" + after}
	}
	return at, true
}
