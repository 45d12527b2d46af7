// Package dates reads the dates that forums print: any in Russian and English, and those with a month's name in a few more languages.
package dates

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"arbiter/ingest/forum/internal/digits"
	"arbiter/internal/idle"
)

// Calendar reads the dates of one page, in Russian or English.
type Calendar struct {
	Now  time.Time
	Zone *time.Location
	// DayFirst settles 04-03-2026 and 04/03/2026. With dots the day is always first.
	DayFirst bool
}

var machineLayouts = []string{time.RFC3339, "2006-01-02T15:04:05-0700", "2006-01-02T15:04Z07:00"}

var (
	ClockTime   = regexp.MustCompile(`\b(\d\d?):(\d\d)(?::(\d\d))?(?: ?([ap])\.?m\b)?`)
	NumericDate = regexp.MustCompile(`\b(\d{1,4})([-./])(\d\d?)[-./](\d{1,4})`)
	dayMonth    = idle.Regexp(`\b(\d\d?)(?:st|nd|rd|th|er|\.)?[ -](?:of |de )?(\pL{3,})\.?(?:,?[ -](?:de )?(\d{4}|'\d\d))?`)
	monthDay    = idle.Regexp(`(\pL{3,})\.? (\d\d?)(?:st|nd|rd|th)?\b(?:,? (\d{4}|'\d\d)|( \pL{3}))?`)
	fullYear    = regexp.MustCompile(`(?:^|[^#\d])(?:19|20)\d\d\b`)
	namedDay    = regexp.MustCompile(`сегодня|позавчера|вчера|today|yesterday|` + strings.Join(weekdays, "|"))
	timeAgo     = idle.Regexp(`(?:(\d{1,6}) ?|^| )(сек|sec|moment|мин|min|час|hour|hr|дн|ден|сут|day|нед|week|мес|month|год|лет|year)`)
	justNow     = regexp.MustCompile(`только что|just now|(менее|меньше) минуты|less than (a|1|one) minute`)

	weekdays = []string{
		"воскресенье", "понедельник", "вторник", "сред[ау]", "четверг", "пятниц[ау]", "суббот[ау]",
		"sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday",
	}
	daysBack = map[string]int{"сегодня": 0, "today": 0, "вчера": 1, "yesterday": 1, "позавчера": 2}
)

const day = 24 * time.Hour

var spans = map[string]time.Duration{
	"сек": time.Second, "sec": time.Second, "moment": time.Second, "мин": time.Minute, "min": time.Minute,
	"час": time.Hour, "hour": time.Hour, "hr": time.Hour, "дн": day, "ден": day, "сут": day, "day": day,
	"нед": 7 * day, "week": 7 * day, "мес": 30 * day, "month": 30 * day, "год": 365 * day, "лет": 365 * day, "year": 365 * day,
}

// Read returns the first date in the text, in UTC, or the zero time. One given
// as "5 minutes ago" drifts: it will read a little differently next time.
func (c Calendar) Read(text string) (at time.Time, drifts bool) {
	if len(text) >= 9 && len(text) <= 13 && len(text) != 11 && digits.Only(text) {
		seconds, _ := strconv.ParseInt(text, 10, 64)
		if len(text) > 10 {
			seconds /= 1000
		}
		return time.Unix(seconds, 0).UTC(), false
	}
	if len(text) > 10 && text[10] == 'T' {
		for _, layout := range machineLayouts {
			if at, err := time.Parse(layout, text); err == nil {
				return at.UTC(), false
			}
		}
		text = text[:10] + " " + text[11:]
	}
	text = strings.ToLower(strings.Join(strings.Fields(text), " "))
	clock, rest, ok := cutClock(text)
	if year, month, dayOfMonth, found := c.date(rest, clock); found && ok {
		return time.Date(year, month, dayOfMonth, 0, 0, int(clock.Seconds()), 0, c.Zone).UTC(), false
	}
	if since, found := ago(text); found {
		return c.Now.Add(-since).Truncate(time.Minute).UTC(), true
	}
	return time.Time{}, false
}

// cutClock takes the time of day out of the text. It is not ok if that is no time at all, like 25:70.
func cutClock(text string) (clock time.Duration, rest string, ok bool) {
	found := ClockTime.FindStringSubmatch(text)
	if found == nil {
		return 0, text, true
	}
	hour, minute, second := digits.Value(found[1]), digits.Value(found[2]), digits.Value(found[3])
	ok = hour < 24 && minute < 60 && second < 60
	if found[4] == "a" && hour == 12 {
		hour = 0
	} else if found[4] == "p" && hour < 12 {
		hour += 12
	}
	return time.Duration(hour*3600+minute*60+second) * time.Second, strings.Replace(text, found[0], "|", 1), ok
}

func (c Calendar) date(text string, clock time.Duration) (year int, month time.Month, dayOfMonth int, ok bool) {
	today := c.Now.In(c.Zone)
	var yearText string
	if f := NumericDate.FindStringSubmatch(text); f != nil {
		first, second := digits.Value(f[1]), digits.Value(f[3])
		switch {
		case len(f[1]) == 4:
			yearText, month, dayOfMonth = f[1], time.Month(second), digits.Value(f[4])
		case first > 12 || second <= 12 && (c.DayFirst || f[2] == "."):
			yearText, month, dayOfMonth = f[4], time.Month(second), first
		default:
			yearText, month, dayOfMonth = f[4], time.Month(first), second
		}
	} else if f := wordedDate(text); f != nil {
		yearText, month, dayOfMonth = strings.TrimPrefix(f[3], "'"), months[f[2]], digits.Value(f[1])
	} else if name := namedDay.FindString(text); name != "" && !fullYear.MatchString(text) {
		year, month, dayOfMonth = today.AddDate(0, 0, -daysSince(name, today, clock)).Date()
		return year, month, dayOfMonth, true
	}
	switch year = digits.Value(yearText); {
	case yearText == "" && fullYear.MatchString(text):
		return 0, 0, 0, false // the year belongs to a date that was not understood
	case yearText == "":
		year = today.Year()
		if month > today.Month() || month == today.Month() && dayOfMonth > today.Day() {
			year--
		}
	case year < 90:
		year += 2000
	case year < 100:
		year += 1900
	}
	checked := time.Date(year, month, dayOfMonth, 0, 0, 0, 0, time.UTC)
	return year, month, dayOfMonth, checked.Month() == month && checked.Day() == dayOfMonth && year >= 1970 && year < 2200
}

// wordedDate returns the match with its day, month and year. The reading that
// has a year wins, as in "Reply 3 Dec 21, 2026".
func wordedDate(text string) []string {
	first := withMonth(dayMonth(), 2, text)
	if first != nil && first[3] != "" {
		return first
	}
	// With a word after the day, the one before it may be a weekday: "mar" is also Tuesday.
	if f := withMonth(monthDay(), 1, text); f != nil && f[4] == "" && (first == nil || f[3] != "") {
		return []string{f[0], f[2], f[1], f[3]}
	}
	return first
}

// withMonth returns the first match in which that group names a month.
func withMonth(form *regexp.Regexp, group int, text string) []string {
	for {
		f := form.FindStringSubmatch(text)
		if f == nil || months[f[group]] != 0 {
			return f
		}
		_, text, _ = strings.Cut(text, f[group])
	}
}

func daysSince(name string, today time.Time, clock time.Duration) int {
	if back, ok := daysBack[name]; ok {
		// A page made at 23:59:59 and read at 00:00:00 still says "today".
		if back == 0 && today.Hour() == 0 && today.Minute() == 0 && clock > 23*time.Hour {
			return 1
		}
		return back
	}
	for i, weekday := range weekdays {
		if stem, _, _ := strings.Cut(weekday, "["); strings.HasPrefix(name, stem) {
			return (int(today.Weekday())-i%7+6)%7 + 1
		}
	}
	return 0
}

// longestAgo keeps a sum of spans from overflowing.
const longestAgo = 50 * 365 * day

func ago(text string) (since time.Duration, ok bool) {
	if justNow.MatchString(text) {
		return 0, true
	}
	before, _, found := strings.Cut(strings.Replace(text, "назад", "ago", 1), " ago")
	if !found {
		return 0, false
	}
	for _, part := range timeAgo().FindAllStringSubmatch(before, 4) {
		span := spans[part[2]]
		since += min(time.Duration(max(digits.Value(part[1]), 1)), longestAgo/span) * span
		ok = true
	}
	return min(since, longestAgo), ok
}

// IsDayFirst goes by any date on the page that can be read only one way.
func IsDayFirst(stamps []string, isRussian bool) bool {
	slashes := false
	for _, stamp := range stamps {
		f := NumericDate.FindStringSubmatch(stamp)
		if f == nil || len(f[1]) == 4 {
			continue
		}
		if digits.Value(f[1]) > 12 || digits.Value(f[3]) > 12 {
			return digits.Value(f[1]) > 12
		}
		slashes = f[2] == "/"
	}
	return slashes && isRussian
}
