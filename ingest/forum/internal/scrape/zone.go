package scrape

import (
	"slices"
	"strings"
	"time"

	"golang.org/x/net/html"

	"arbiter/ingest/forum/internal/css"
	"arbiter/ingest/forum/internal/dates"
	"arbiter/ingest/forum/internal/digits"
	"arbiter/internal/idle"
	"arbiter/internal/words"
)

// zoneSource is how the zone of a page's dates was chosen.
type zoneSource int

const (
	ZoneNotNeeded zoneSource = iota
	ZoneSet
	ZoneStated
	ZoneGuessed
)

var (
	moscow       = time.FixedZone("UTC+03:00", 3*60*60)
	machineAttrs = []string{"data-posted", "data-timestamp", "data-time", "datetime"}
	zoneWords    = idle.Regexp(`(?i)(?:часовой пояс|all times are|time ?zone)\W{0,3}(?:UTC|GMT) ?(?:([+−-]) ?(\d\d?)(?::(\d\d))?)?(.{0,20}(?:DST|летнее))?`)
)

// dateText returns the most exact form of a date that the element has.
func (d *Document) dateText(in css.Scope, name string) string {
	found, ok := d.pickDate(in, name)
	if !ok {
		return ""
	}
	if found.Wanted != "" {
		return in.Value(d.Find[name], nil)
	}
	for _, machine := range machineAttrs {
		if value := found.AttrOr(machine, ""); value != "" {
			return value
		}
	}
	if title := found.AttrOr("title", ""); dates.NumericDate.MatchString(title) && dates.ClockTime.MatchString(title) && len(title) < 25 {
		return title
	}
	text := css.TextOf(found.Get(0), func(n *html.Node) (string, bool) {
		// MyBB keeps the date behind "Yesterday" and "4 hours ago" in a title.
		if title := css.Attr(n, "title"); n.Data == "span" && strings.ContainsAny(title, "0123456789") {
			return title, true
		}
		return " ", d.Find["edited"].Matches(n) || d.Find["author"].Matches(n)
	})
	// phpBB writes "by Name » date", SMF "« date »".
	if _, after, cut := strings.Cut(text, "» "); cut {
		return after
	}
	return text
}

// pickDate passes over the date of an edit, which may be the only one that a theme marks up.
func (d *Document) pickDate(in css.Scope, name string) (css.Match, bool) {
	for found := range in.All(d.Find[name]) {
		isEdit := false
		for n := found.Get(0); n != nil && n != in.Get(0) && !isEdit; n = n.Parent {
			isEdit = d.Find["edited"].Matches(n)
		}
		if !isEdit {
			return found, true
		}
	}
	return css.Match{}, false
}

// calendar decides how the page's dates are read, and notes the zone on the page.
func (d *Document) calendar(page *Reading, stamps []string) dates.Calendar {
	c := dates.Calendar{Now: d.From.Now, Zone: time.UTC}
	if !slices.ContainsFunc(stamps, isLocalTime) {
		return c
	}
	lang := d.Frame.Value(pageLang, nil)
	isRussian := strings.HasPrefix(lang, "ru") || words.IsRussian(d.Frame.Value(titleTag, nil))
	clock := d.Value("clock")
	c.DayFirst = dates.IsDayFirst(append([]string{clock}, stamps...), isRussian || lang != "" && !strings.HasPrefix(lang, "en"))
	page.Zone, page.ZoneFrom = d.From.Board.Zone, ZoneSet
	if page.Zone == nil {
		page.Zone, page.ZoneFrom = time.UTC, ZoneGuessed
		if isRussian {
			page.Zone = moscow
		}
	}
	// A member sees dates in the account's zone, whatever the board's is.
	if page.ZoneFrom == ZoneGuessed || page.LoggedIn {
		if offset, ok := d.statedOffset(c, clock); ok {
			if _, assumed := c.Now.In(page.Zone).Zone(); assumed != offset || page.ZoneFrom == ZoneGuessed {
				name := time.Unix(0, 0).In(time.FixedZone("", offset)).Format("UTC-07:00")
				page.Zone, page.ZoneFrom = time.FixedZone(name, offset), ZoneStated
			}
		}
	}
	c.Zone = page.Zone
	return c
}

func isLocalTime(stamp string) bool {
	return stamp != "" && !digits.Only(stamp) && (len(stamp) < len("2006-01-02T15:04:05Z") || stamp[10] != 'T')
}

// statedOffset returns the offset in seconds that the page's clock or footer gives away.
func (d *Document) statedOffset(c dates.Calendar, clock string) (int, bool) {
	if shown, _ := c.Read(clock); !shown.IsZero() {
		return offsetOf(shown, c.Now)
	}
	// SMF's header gives the time twice: for machines, and as the reader's zone has it.
	if twice, ok := d.Frame.Pick(machineTime); ok && dates.ClockTime.MatchString(twice.Text()) {
		exact, err := time.Parse(time.RFC3339, twice.AttrOr("datetime", ""))
		shown, drifts := c.Read(twice.Text())
		if offset, ok := offsetOf(shown, exact); ok && err == nil && !drifts {
			return offset, true
		}
	}
	footer := d.Frame.Nodes[max(0, d.Frame.Length()-footerSize):]
	for _, n := range slices.Backward(footer) {
		if !mayNameZone(n) || d.Posts.IsNodes(n) {
			continue
		}
		if f := zoneWords().FindStringSubmatch(css.Line(n)); f != nil {
			offset := digits.Value(f[2])*3600 + digits.Value(f[3])*60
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

var machineTime = css.MustCompile("time[datetime]")

// offsetOf is how far a clock, read as UTC, is ahead of the true time, if a zone can explain that.
func offsetOf(shown, exact time.Time) (seconds int, ok bool) {
	ahead := shown.Sub(exact)
	offset := ahead.Round(30 * time.Minute)
	return int(offset.Seconds()), (ahead-offset).Abs() < 90*time.Second && offset >= -12*time.Hour && offset <= 14*time.Hour
}

// mayNameZone is a cheap test, to spare zoneWords most elements.
func mayNameZone(n *html.Node) bool {
	first := n.FirstChild
	return first != nil && first.Type == html.TextNode && (strings.Contains(first.Data, "пояс") || strings.Contains(first.Data, "ime"))
}

// footerSize is how many of a page's last elements may state its zone.
const footerSize = 150
