package reply

import (
	"slices"
	"strings"

	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// status gives a line to each character, to those who owe an answer, and to those who owe a post.
func (p writer) status() (lines []string) {
	status := p.reply.Status
	if status == nil {
		return nil
	}
	for _, c := range status.Characters {
		if vitals := p.vitals(c); vitals != "" {
			lines = append(lines, "• **"+p.Plain(c.Actor)+"** — "+vitals)
		}
	}
	var open []string
	for _, c := range status.Choices {
		key := "reply.owes-choice"
		if c.IsCall() {
			key = "reply.owes-roll"
		}
		if owed := msg.T(key, "actor", c.Actor).In(p.reply.Lang); !slices.Contains(open, owed) {
			open = append(open, owed)
		}
	}
	if open != nil {
		lines = append(lines, p.T("reply.open", "list", strings.Join(open, ", ")))
	}
	var awaited string
	if len(status.Awaited) > 0 {
		awaited = p.T("reply.awaited", "players", strings.Join(status.Awaited, ", "))
	}
	return append(lines, msg.NonEmpty(joined(" ", awaited, p.deadline(*status)))...)
}

func (p writer) vitals(v game.Vitals) string {
	var parts []string
	if v.Health.ID != "" {
		health := small(p.Name(v.Health)) + " " + msg.Number(v.Left)
		if v.Capped {
			health += "/" + msg.Number(v.Full)
		}
		parts = append(parts, health)
	}
	for _, condition := range v.Conditions {
		parts = append(parts, small(p.Text(condition)))
	}
	return strings.Join(parts, ", ")
}

func (p writer) deadline(status game.Status) string {
	switch {
	case !status.Until.IsZero():
		layout := msg.T("reply.time-layout").In(p.reply.Lang)
		return p.T("reply.until", "time", status.Until.Format(layout), "offset", status.Until.Format("-07:00"))
	case status.Hours > 0:
		return p.T("reply.within", "hours", status.Hours)
	}
	return ""
}

// unread tells each player what they wrote, why it was not ruled, and what would be.
func (p writer) unread(tags []game.Unread) (lines []string) {
	for _, u := range tags {
		line := "**" + p.Text(u.Who) + "**: " + p.T("reply.unread", "written", clipped(u.Written, longestSaid), "why", u.Why)
		if u.Likely != "" {
			line += " " + p.T("reply.likely", "reading", clipped(u.Likely, 2*longestSaid))
		}
		lines = append(lines, line)
	}
	return lines
}
