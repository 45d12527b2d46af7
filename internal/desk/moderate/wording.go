package moderate

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"arbiter/internal/msg"
	"arbiter/storage"
)

// draftNote words one request for all of a post's findings that are to be rewritten.
// It is made from the player's own sentences alone, so it can give no roll away.
func draftNote(findings []Finding, lang msg.Lang) {
	var requests []string
	for _, f := range findings {
		switch {
		case f.Decision != storage.Rewrite:
		case f.hidden:
			requests = append(requests, msg.T("moderate.note-hidden", "rule", f.Rule).In(lang))
		default:
			requests = append(requests, msg.T("moderate.note-item", "quote", f.Quote, "request", f.Request, "rule", f.Rule).In(lang))
		}
	}
	if i := slices.IndexFunc(findings, func(f Finding) bool { return f.Decision == storage.Rewrite }); i >= 0 {
		findings[i].Note = msg.T("moderate.note", "player", findings[i].Author.Name,
			"requests", strings.Join(slices.Compact(requests), "\n\n")).In(lang)
	}
}

func reminder(t Turn, title string) msg.Text {
	key := "moderate.reminder"
	switch {
	case t.Stalled:
		key += "-late"
	case !t.Deadline.IsZero():
		key += "-by"
	}
	return msg.T(key, "players", t.due(), "title", title, "deadline", msg.Moment(t.Deadline))
}

// due names those awaited. Once the game has stalled it leaves out any whose own time has not run out.
func (t Turn) due() string {
	var due []string
	for _, debt := range t.Debts {
		if debt.Late || !t.Stalled {
			due = append(due, debt.Player.Name)
		}
	}
	return strings.Join(due, ", ")
}

// PaceName names a pace for people.
func PaceName(pace storage.Pace) msg.Text {
	return msg.T("moderate.pace-" + cmp.Or(string(pace), "free"))
}

// PacingText says in a line how an episode is paced.
func PacingText(p storage.Pacing, hours int) msg.Text {
	parts := []msg.Text{PaceName(p.Pace)}
	if p.Pace == storage.Turns {
		parts = append(parts, msg.Raw(strings.Join(p.Order, " → ")))
	} else if p.Pace == storage.Rounds && len(p.Order) > 0 {
		parts = append(parts, msg.Raw(strings.Join(p.Order, ", ")))
	}
	if hours > 0 {
		parts = append(parts, msg.T("moderate.hours", "n", hours))
	}
	if p.Tactical {
		parts = append(parts, msg.T("moderate.tactical"))
	}
	return msg.Join(parts, "; ")
}

// DecisionText says what became of a finding.
func (f Finding) DecisionText() msg.Text {
	return msg.T("moderate.is-" + cmp.Or(string(f.Decision), "open"))
}

// Text says how a player's record stands.
func (r Record) Text() msg.Text {
	key := "moderate.record"
	switch {
	case r.Removed:
		key += "-removed"
	case r.SuggestRemoval:
		key += "-suggest"
	}
	return msg.T(key, "player", r.Player, "n", r.Upheld)
}

// EntryText says what an entry of the log did.
func EntryText(m storage.Moderation) msg.Text {
	about := msg.Raw(m.About)
	if m.About == "" {
		about = msg.T("moderate.anyone")
	}
	text := msg.T("moderate.log-"+string(m.Measure), "player", m.Player, "about", about)
	switch {
	case m.Finding != nil:
		text = msg.T("moderate.log-finding", "what", text, "post", m.Post, "rule", m.Finding.Rule, "quote", m.Finding.Quote)
	case m.Pacing != nil:
		text = msg.Join([]msg.Text{text, PacingText(*m.Pacing, m.Hours)}, " ")
	}
	if m.Reason != "" {
		text = msg.Join([]msg.Text{text, msg.Raw("(" + m.Reason + ")")}, " ")
	}
	return text
}

// Text says who is awaited. It is empty for an episode that awaits nobody's turn.
func (t Turn) Text() msg.Text {
	key := "moderate.awaited"
	switch {
	case t.Pace == storage.Free && !t.Tactical:
		return msg.Text{}
	case len(t.Awaited) == 0:
		key = "moderate.nobody-awaited"
	case t.Stalled:
		key += "-late"
	case !t.Deadline.IsZero():
		key += "-by"
	}
	return msg.T(key, "players", t.due(), "deadline", msg.Moment(t.Deadline))
}

// AwayText says until when a player is away.
func AwayText(a storage.Absence, zone *time.Location) msg.Text {
	return msg.T("people.is-away", "player", a.Player, "day", msg.LastDay(a.Until.In(zone)))
}
