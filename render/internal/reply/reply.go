// Package reply words a round: the public reply, private messages, and the notes that only the GM
// reads.
package reply

import (
	"slices"
	"strings"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/stamp"
	"arbiter/render/internal/markup"
)

type replyView struct {
	writer
	Opening, Battle, Closing string
	Initiative               string
	Rulings                  []string
	Unread, Waiting, Status  []string
	Held                     string
	Amendments               []amendmentView
	Changes                  []changeView
	// Working is what the compact style folds away, a paragraph each.
	Working []string
	Stamps  []string
}

type amendmentView struct {
	Round int
	Note  string
}

// Markdown writes the public reply. It holds nothing private, and nothing meant
// for the GM: see PrivateMessages and Notes.
func Markdown(reply game.Reply, d markup.Dialect) string {
	reply = reply.Veiled()
	public := reply.Public()
	p := writer{reply: reply, dialect: d, answered: answeredIn(reply.Verdict)}
	view := replyView{
		writer:     p,
		Opening:    markup.Narration(reply.Story.Opening),
		Closing:    markup.Narration(reply.Story.Closing),
		Initiative: strings.Join(reply.Verdict.Initiative, ", "),
		Changes:    p.changes(public.Effects(), untold(public)),
		Unread:     p.unread(public.Unread),
		Waiting:    p.waiting(),
		Status:     p.status(),
	}
	view.tell(slices.DeleteFunc(slices.Clone(reply.Verdict.Rulings), func(r game.Ruling) bool { return r.Private || r.Quiet }))
	if reply.Verdict.Battle != nil {
		battle := p.battle(reply.Verdict.Battle)
		if reply.Compact {
			view.Working = append(view.Working, battle.fold()...)
		}
		view.Battle = p.execute("battle.tmpl", battle)
	}
	var held []string
	for _, actor := range reply.Held {
		if !slices.Contains(held, actor) {
			held = append(held, actor)
		}
	}
	view.Held = strings.Join(held, ", ")
	for _, a := range reply.Amendments {
		view.Amendments = append(view.Amendments, amendmentView{a.Round, a.Note})
	}
	switch {
	case reply.Proof == nil:
	case view.Working != nil:
		view.Working = append(view.Working, proofLine(*reply.Proof, reply.Lang))
	default:
		view.Stamps = append(view.Stamps, proofLine(*reply.Proof, reply.Lang))
	}
	if reply.Mark != "" {
		view.Stamps = append(view.Stamps, stamp.Mark{ID: reply.Mark}.String())
	}
	return p.execute("reply.tmpl", view) + "\n"
}

// untold lists the wounds to name among the changes. A compact reply does not repeat what a ruling has said.
func untold(public game.Reply) []game.Wound {
	return slices.DeleteFunc(slices.Clone(public.Wounds), func(w game.Wound) bool {
		says := func(r game.Ruling) bool { return slices.Contains(r.Result, w.Line()) }
		return public.Compact && slices.ContainsFunc(public.Verdict.Rulings, says)
	})
}

// tell adds rulings in the reply's style.
func (v *replyView) tell(rulings []game.Ruling) {
	// What the GM asks of the players goes last, where they will not miss it.
	asks := func(r game.Ruling) bool { return r.Bookkeeping && len(r.Choices) > 0 && r.Choices[0].Pending }
	told := slices.DeleteFunc(slices.Clone(rulings), asks)
	views := v.rulingViews(append(told, slices.DeleteFunc(slices.Clone(rulings), func(r game.Ruling) bool { return !asks(r) })...))
	if v.Compact() {
		v.Rulings, v.Working = compact(views)
		return
	}
	for _, view := range views {
		v.Rulings = append(v.Rulings, v.execute("ruling.tmpl", view))
	}
}

// Ruling writes one ruling alone as Markdown, with its effects. Of a public
// ruling it shows what the reply would; a private one is shown whole.
func Ruling(r game.Ruling, lang msg.Lang) string {
	return writer{reply: game.Reply{Lang: lang}, private: r.Private}.excerpt([]game.Ruling{r}, nil)
}

// PrivateMessage is what the GM sends to the player of an actor.
type PrivateMessage struct {
	Actor string
	// Post holds the first of the declarations answered; its author is the addressee.
	Post     string
	Markdown string
}

// PrivateMessages writes a message for each actor who has private rulings, or private tags that were not read.
func PrivateMessages(reply game.Reply, d markup.Dialect) []PrivateMessage {
	reply = reply.Veiled()
	var messages []PrivateMessage
	rulings, unread := map[string][]game.Ruling{}, map[string][]game.Unread{}
	address := func(to msg.Text, post string) string {
		who := to.In(reply.Lang)
		if rulings[who] == nil && unread[who] == nil {
			messages = append(messages, PrivateMessage{Actor: who, Post: post})
		}
		return who
	}
	for _, r := range reply.Verdict.Rulings {
		if r.Private {
			who := address(r.Who(), r.Post)
			rulings[who] = append(rulings[who], r)
		}
	}
	for _, u := range reply.Unread {
		if u.Private {
			who := address(u.Who, u.Post)
			unread[who] = append(unread[who], u)
		}
	}
	p := writer{reply: reply, dialect: d, private: true, answered: answeredIn(reply.Verdict)}
	for i, m := range messages {
		messages[i].Markdown = "*" + p.T("reply.private") + "*\n\n" + p.excerpt(rulings[m.Actor], unread[m.Actor])
	}
	if reply.Verdict.Battle != nil {
		messages = append(messages, p.battleSecrets(reply.Verdict.Battle)...)
	}
	return messages
}

// excerpt writes some rulings and what they changed.
func (p writer) excerpt(rulings []game.Ruling, unread []game.Unread) string {
	view := replyView{writer: p, Unread: p.unread(unread)}
	view.tell(rulings)
	verdict := game.Verdict{Rulings: rulings}
	if p.private {
		view.Changes = p.changes(verdict.Effects(), nil)
	} else {
		view.Changes = p.changes(game.Reply{Verdict: verdict}.Public().Effects(), nil)
	}
	return p.execute("reply.tmpl", view) + "\n"
}
