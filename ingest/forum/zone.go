package forum

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/html"

	"arbiter/internal/words"
)

// zoneSource is how the zone of a page's dates was chosen.
type zoneSource int

const (
	zoneNotNeeded zoneSource = iota
	zoneSet
	zoneStated
	zoneGuessed
)

var (
	moscow       = time.FixedZone("UTC+03:00", 3*60*60)
	machineAttrs = []string{"data-posted", "data-timestamp", "data-time", "datetime"}
	zoneWords    = regexp.MustCompile(`(?i)(?:часовой пояс|all times are|time ?zone)\W{0,3}(?:UTC|GMT) ?(?:([+−-]) ?(\d\d?)(?::(\d\d))?)?(.{0,20}(?:DST|летнее))?`)
)

// stamp returns the most exact form of a date that the element has.
func (d *document) stamp(in scope, name string) string {
	found, ok := in.first(d.find[name])
	if !ok || found.attr != "" {
		return in.value(d.find[name], nil)
	}
	for _, machine := range machineAttrs {
		if value := attr(found.node, machine); value != "" {
			return value
		}
	}
	if title := attr(found.node, "title"); numericDate.MatchString(title) && clockTime.MatchString(title) && len(title) < 25 {
		return title
	}
	text := wordsOf(found.node, func(n *html.Node) (string, bool) {
		// MyBB keeps the date behind "Yesterday" and "4 hours ago" in a title.
		if title := attr(n, "title"); n.Data == "span" && strings.ContainsAny(title, "0123456789") {
			return title, true
		}
		return " ", d.find["edited"].matches(n) || d.find["author"].matches(n)
	})
	// phpBB writes "by Name » date", SMF "« date »".
	if _, after, cut := strings.Cut(text, "» "); cut {
		return after
	}
	return text
}

// calendar decides how the page's dates are read, and notes the zone on the page.
func (d *document) calendar(page *Page, stamps []string) calendar {
	c := calendar{now: d.from.Now, zone: time.UTC}
	if !slices.ContainsFunc(stamps, isLocalTime) {
		return c
	}
	isRussian := strings.HasPrefix(d.chrome.value(pageLang, nil), "ru") || words.IsRussian(d.chrome.value(titleTag, nil))
	clock := d.chrome.value(d.find["clock"], nil)
	c.dayFirst = isDayFirst(append([]string{clock}, stamps...), isRussian)
	page.zone, page.zoneFrom = d.from.Board.Zone, zoneSet
	if page.zone == nil {
		if page.zone, page.zoneFrom = time.UTC, zoneGuessed; isRussian {
			page.zone = moscow
		}
	}
	// A member sees dates in the account's zone, whatever the board's is.
	if page.zoneFrom == zoneGuessed || page.LoggedIn {
		if offset, ok := d.statedOffset(c, clock); ok {
			if _, assumed := c.now.In(page.zone).Zone(); assumed != offset || page.zoneFrom == zoneGuessed {
				name := time.Unix(0, 0).In(time.FixedZone("", offset)).Format("UTC-07:00")
				page.zone, page.zoneFrom = time.FixedZone(name, offset), zoneStated
			}
		}
	}
	c.zone = page.zone
	return c
}

func isLocalTime(stamp string) bool {
	return stamp != "" && !isNumber(stamp) && (len(stamp) < len("2006-01-02T15:04:05Z") || stamp[10] != 'T')
}

// isDayFirst goes by any date on the page that can be read only one way.
func isDayFirst(stamps []string, isRussian bool) bool {
	slashes := false
	for _, stamp := range stamps {
		f := numericDate.FindStringSubmatch(stamp)
		if f == nil || len(f[1]) == 4 {
			continue
		}
		if number(f[1]) > 12 || number(f[3]) > 12 {
			return number(f[1]) > 12
		}
		slashes = f[2] == "/"
	}
	return slashes && isRussian
}

// statedOffset returns the offset in seconds that the page's clock or footer gives away.
func (d *document) statedOffset(c calendar, clock string) (int, bool) {
	if shown, _ := c.read(clock); !shown.IsZero() {
		ahead := shown.Sub(c.now)
		offset := ahead.Round(30 * time.Minute)
		return int(offset.Seconds()), (ahead-offset).Abs() < 90*time.Second && offset >= -12*time.Hour && offset <= 14*time.Hour
	}
	footer := d.chrome[max(0, len(d.chrome)-footerSize):]
	for _, n := range slices.Backward(footer) {
		if first := n.FirstChild; first == nil || first.Type != html.TextNode || slices.Contains(d.posts, n) ||
			!strings.Contains(first.Data, "пояс") && !strings.Contains(first.Data, "ime") {
			continue
		}
		if f := zoneWords.FindStringSubmatch(match{node: n}.value(nil)); f != nil {
			offset := number(f[2])*3600 + number(f[3])*60
			if f[1] != "+" {
				offset = -offset
			}
			if f[4] != "" {
				offset += 3600
			}
			return offset, true
		}
	}
	return 0, false
}

// footerSize is how many of a page's last elements may state its zone.
const footerSize = 150
