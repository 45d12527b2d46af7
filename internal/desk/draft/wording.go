package draft

import (
	"cmp"
	"fmt"
	"strings"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// StatusText words where a draft stands.
func StatusText(d storage.DraftHead) msg.Text {
	status := string(d.Status)
	switch {
	case d.Stale:
		status = "stale"
	case d.Undone:
		status = "undone"
	case d.ByHand:
		status += "-by-hand"
	}
	return msg.T("draft.status-" + status)
}

// EffectText words one line of a ledger for the GM: "Kais: hits −2".
func EffectText(e game.Effect) msg.Text {
	who, what := cmp.Or(msg.Raw(e.Actor), msg.T("draft.scene")), cmp.Or(e.Label, msg.Raw(e.Key))
	if e.Choice != nil {
		what = e.Choice.Prompt
	}
	key := "draft.effect-" + string(e.Kind)
	if e.Delta < 0 && (e.Kind == game.TagEffect || e.Kind == game.ChoiceEffect || e.Kind == game.JoinEffect) {
		key += "-gone"
	}
	text := msg.T(key, "who", who, "what", what, "delta", fmt.Sprintf("%+d", e.Delta), "from", cmp.Or(e.From, "—"), "to", cmp.Or(e.To, "—"),
		"before", e.Before, "after", e.Before+e.Delta)
	if e.Private {
		return msg.T("draft.in-secret", "change", text)
	}
	return text
}

func (r *round) worded(n storage.Notice) (worded Notice, err error) {
	worded, key := Notice{Notice: n, Rerolls: r.rerolls(n)}, "draft.notice-"+string(n.Kind)
	if n.Kind == storage.ByHand {
		worded.Compared, err = r.compare(n)
	}
	switch {
	case worded.Rerolls:
		key = "reroll.notice"
	case worded.Compared != nil && worded.Compared.Unposted != nil:
		key, n.Before = "draft.notice-differs", strings.Join(worded.Compared.Unposted, " | ")
	case n.Kind == storage.AnsweredEdit && n.After == "":
		key = "draft.notice-answered-gone"
	}
	_, _, onForum := r.episode.Locate(n.Post)
	worded.Text = msg.T(key, "post", msg.Either(n.Post, onForum), "source", r.actionName(n.Source), "other", r.actionName(n.Other),
		"before", n.Before, "after", n.After, "round", n.Round)
	return worded, err
}

// actionName is the label that commands take or, at the desk, the player's own words.
func (r *round) actionName(source string) msg.Text {
	if entry := r.entry(source); entry != nil {
		return msg.Either(source, "«"+msg.Excerpt(entry.Text, 60)+"»")
	}
	return msg.Raw(source)
}
