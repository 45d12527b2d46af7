package msg

import (
	"strings"
	"time"
)

// Moment words a time in its own zone, and names the zone.
func Moment(t time.Time) Text {
	day, clock := Day(t), t.Format(" 15:04 ")+ZoneName(t)
	return Text{RU: day.RU + clock, EN: day.EN + clock}
}

// Day words the date of a time, in its own zone.
func Day(t time.Time) Text { return Text{RU: t.Format("02.01.2006"), EN: t.Format(time.DateOnly)} }

// LastDay words the last day of a span that ends at a midnight.
func LastDay(until time.Time) Text { return Day(until.Add(-time.Second)) }

// ZoneName names the zone of a time: MSK, or UTC+05 for one that is known only by its offset.
func ZoneName(t time.Time) string {
	name := t.Format("MST")
	if strings.HasPrefix(name, "+") || strings.HasPrefix(name, "-") {
		return "UTC" + name
	}
	return name
}
