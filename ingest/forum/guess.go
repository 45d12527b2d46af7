package forum

import (
	"net/url"
	"regexp"
	"strconv"
	"strings"
)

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
