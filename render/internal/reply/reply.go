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
	Rulings                  []string
	Held                     string
	Amendments               []amendmentView
	Changes                  []changeView
	Stamps                   []string
}

type amendmentView struct {
	Round int
	Note  string
}

// Markdown writes the public reply. It holds nothing private, and nothing meant
// for the GM: see PrivateMessages and Notes.
func Markdown(reply game.Reply, d markup.Dialect) string {
	p := writer{reply: reply, dialect: d, answered: answeredIn(reply.Verdict)}
	view := replyView{
		writer:  p,
		Opening: markup.Narration(reply.Story.Opening),
		Closing: markup.Narration(reply.Story.Closing),
		Changes: p.changes(reply.Public().Effects()),
	}
	for _, r := range reply.Verdict.Rulings {
		if !r.Private && !r.Quiet {
			view.Rulings = append(view.Rulings, p.ruling(r))
		}
	}
	if reply.Verdict.Battle != nil {
		view.Battle = p.battle(reply.Verdict.Battle)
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
	if reply.Proof != nil {
		view.Stamps = append(view.Stamps, proofLine(*reply.Proof, reply.Lang))
	}
	if reply.Mark != "" {
		view.Stamps = append(view.Stamps, stamp.Mark{ID: reply.Mark}.String())
	}
	return p.execute("reply.tmpl", view) + "\n"
}

// Ruling writes one ruling alone as Markdown, with its effects. Of a public
// ruling it shows what the reply would; a private one is shown whole.
func Ruling(r game.Ruling, lang msg.Lang) string {
	return writer{reply: game.Reply{Lang: lang}, private: r.Private}.excerpt([]game.Ruling{r})
}

// PrivateMessage is what the GM sends to the player of an actor.
type PrivateMessage struct {
	Actor string
	// Post holds the first of the declarations answered; its author is the addressee.
	Post     string
	Markdown string
}

// PrivateMessages writes a message for each actor who has private rulings.
func PrivateMessages(reply game.Reply, d markup.Dialect) []PrivateMessage {
	var messages []PrivateMessage
	rulings := map[string][]game.Ruling{}
	for _, r := range reply.Verdict.Rulings {
		if !r.Private {
			continue
		}
		who := r.Who().In(reply.Lang)
		if rulings[who] == nil {
			messages = append(messages, PrivateMessage{Actor: who, Post: r.Post})
		}
		rulings[who] = append(rulings[who], r)
	}
	p := writer{reply: reply, dialect: d, private: true, answered: answeredIn(reply.Verdict)}
	for i, m := range messages {
		messages[i].Markdown = "*" + p.T("reply.private") + "*\n\n" + p.excerpt(rulings[m.Actor])
	}
	if reply.Verdict.Battle != nil {
		messages = append(messages, p.battleSecrets(reply.Verdict.Battle)...)
	}
	return messages
}

// excerpt writes some rulings and what they changed.
func (p writer) excerpt(rulings []game.Ruling) string {
	view := replyView{writer: p}
	for _, r := range rulings {
		view.Rulings = append(view.Rulings, p.ruling(r))
	}
	verdict := game.Verdict{Rulings: rulings}
	if p.private {
		view.Changes = p.changes(verdict.Effects())
	} else {
		view.Changes = p.changes(game.Reply{Verdict: verdict}.Public().Effects())
	}
	return p.execute("reply.tmpl", view) + "\n"
}
