package scrape

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"arbiter/ingest/forum/internal/digits"
	"arbiter/ingest/forum/internal/profile"
)

// ownLocation works out which topic or section the page belongs to. Its own links
// come first, so that the answer does not depend on how it was asked for.
func (d *Document) ownLocation(section bool) (profile.Location, bool) {
	if d.From.misplaced {
		return d.Locate(d.Address, section)
	}
	var byReplyLink *profile.Location
	for m := range d.Frame.All(d.Find["self"]) {
		link := d.ownLink(m.Link())
		if link == nil {
			continue
		}
		if at, ok := d.ReplyAddress.Match(link); ok {
			byReplyLink = cmp.Or(byReplyLink, &at)
		} else if at, ok := d.Locate(link, section); ok {
			return at, true
		}
	}
	if byReplyLink != nil && !section {
		return d.PlainLocation(byReplyLink.Root, byReplyLink.ID, false), true
	}
	if at, ok := d.Locate(d.Address, section); ok {
		return at, true
	}
	if id := d.Value("id"); digits.Only(id) && len(d.URLs) > 0 {
		return d.PlainLocation(d.Root(), id, section), true
	}
	return profile.Location{}, false
}

// usualPaging finds the page in the address of a board that has no profile:
// what leads up to the number, and the number.
var usualPaging = regexp.MustCompile(`(?i)([?&;](?:page|pg|p|(start|st|offset|from))=|[/_-]page[/_-]?)(\d+)`)

// endsInNumber finds the number that ends an address, and what leads up to it.
var endsInNumber = regexp.MustCompile(`([?&;][\w-]+=|/[A-Za-z_-]*|[_,-][A-Za-z]*)(\d+)$`)

var firstOfQuery = regexp.MustCompile(`[?&;][\w-]+=1$`)

// ownLocator is guessLocation, unless the page shows a way of its own to count: a link that reads "2", or
// its own address, is the first page's address with a number added. isOwn says so.
func (d *Document) ownLocator() (locate func(*url.URL) (profile.Location, bool), isOwn bool) {
	if d.Address == nil {
		return guessLocation, false
	}
	firsts, later := []string{d.Address.String()}, []string{d.Address.String()}
	for m := range d.Frame.All(numberedLinks) {
		link, number := d.ownLink(m.Link()), PageNumber(m.Value(nil))
		if link != nil && number == 1 {
			firsts = append(firsts, link.String(), firstOfQuery.ReplaceAllString(link.String(), ""))
		} else if link != nil && strings.HasSuffix(link.String(), strconv.Itoa(number)) {
			later = append(later, link.String())
		}
	}
	for _, address := range later {
		found := endsInNumber.FindStringSubmatch(address)
		if found == nil || usualPaging.MatchString(address) || !slices.Contains(firsts, strings.TrimSuffix(address, found[0])) {
			continue
		}
		first := strings.TrimSuffix(address, found[0])
		return func(u *url.URL) (profile.Location, bool) {
			if u == nil {
				return profile.Location{}, false
			}
			number, isLater := strings.CutPrefix(u.String(), first+found[1])
			at := profile.Location{First: &profile.URLForm{Template: first}, Paged: &profile.URLForm{Template: first + found[1] + "{page}"}}
			at.Page = PageNumber(number)
			return at, u.String() == first || isLater && at.Page > 0
		}, true
	}
	return guessLocation, false
}

// guessLocation takes an address apart by the habits that most boards share.
func guessLocation(u *url.URL) (profile.Location, bool) {
	if u == nil {
		return profile.Location{}, false
	}
	address := u.String()
	all := usualPaging.FindAllStringSubmatchIndex(address, -1)
	if all == nil {
		return profile.Location{First: &profile.URLForm{Template: address}}, true
	}
	found := all[len(all)-1]
	before, lead, after := address[:found[0]], address[found[2]:found[3]], address[found[1]:]
	if lead == "?p=" && after == "" && strings.HasSuffix(before, ".php") {
		return profile.Location{First: &profile.URLForm{Template: address}}, true // it names a post or a topic
	}
	number, _ := strconv.Atoi(address[found[6]:found[7]])
	at := profile.Location{First: &profile.URLForm{Template: before + after}}
	if lead[0] == '?' && after != "" {
		at.First.Template = before + "?" + after[1:]
	}
	if found[4] >= 0 {
		at.Offset, at.Paged = number, &profile.URLForm{Template: before + lead + "{offset}" + after}
	} else {
		at.Page, at.Paged = number, &profile.URLForm{Template: before + lead + "{page}" + after}
	}
	return at, true
}
