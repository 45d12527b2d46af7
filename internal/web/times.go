package web

import (
	"html/template"
	"time"

	"arbiter/internal/msg"
)

// zone returns that of the board which the page is about. A page about none has that of the latest episode.
func (v *visit) zone() *time.Location {
	return v.desk.Boards.Zone(v.ctx, v.about.campaign, v.about.episode)
}

// timeFuncs word times in the page's zone, or in one given after the time by a list that spans boards.
func timeFuncs(lang msg.Lang, zone *time.Location) template.FuncMap {
	element := func(words func(exact, span string) string) func(time.Time, ...*time.Location) template.HTML {
		return func(t time.Time, own ...*time.Location) template.HTML {
			if t.IsZero() {
				return ""
			}
			exact := msg.Moment(t.In(append(own, zone)[0])).In(lang)
			return template.HTML(`<time datetime="` + t.UTC().Format(time.RFC3339) + `" title="` + template.HTMLEscapeString(exact) + `">` +
				template.HTMLEscapeString(words(exact, relative(time.Until(t)).In(lang))) + `</time>`)
		}
	}
	return template.FuncMap{
		"date": element(func(exact, _ string) string { return exact }),
		"ago":  element(func(_, span string) string { return span }),
		"due":  element(func(exact, span string) string { return span + " (" + exact + ")" }),
	}
}

func relative(until time.Duration) msg.Text {
	var span msg.Text
	switch length := until.Abs(); {
	case length < time.Minute:
		return msg.T("web.now")
	case length < time.Hour:
		span = msg.T("web.minutes", "n", int(length.Minutes()))
	case length < 48*time.Hour:
		span = msg.T("web.hours", "n", int(length.Hours()))
	default:
		span = msg.T("web.days", "n", int(length.Hours()/24))
	}
	if until > 0 {
		return msg.T("web.from-now", "span", span)
	}
	return msg.T("web.ago", "span", span)
}
