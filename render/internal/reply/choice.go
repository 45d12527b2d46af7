package reply

import (
	"cmp"
	"slices"
	"strings"

	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// choiceView is a choice as players see it: made, open to one of them, or left to the GM.
type choiceView struct {
	// Prompt ends in a colon or a question mark.
	Prompt string
	Chosen []string
	// Actor, Picks, Options and Answer are set while a player has yet to choose.
	Actor   string
	Picks   int
	Options []string
	Answer  string
	// Kept names the options that the player has chosen already.
	Kept string
	// Priced options are bought with Picks points, so their number is open.
	Priced bool
}

// Decisions lists the ruling's choices that the reader may see.
func (v rulingView) Decisions() []choiceView {
	var views []choiceView
	for _, c := range v.Choices {
		if c.Private && !v.private || c.Pending && v.answered[c.ID] {
			continue
		}
		view := choiceView{Prompt: v.Plain(strings.TrimRight(c.Prompt.In(v.reply.Lang), ":. "))}
		if view.Prompt != "" && !strings.HasSuffix(view.Prompt, "?") {
			view.Prompt += ":"
		}
		switch {
		case !c.Pending:
			view.Chosen = v.chosen(c)
			if view.Chosen == nil {
				continue
			}
		case !c.ForGM:
			view.Actor, view.Picks, view.Answer, view.Kept = c.Actor, c.Left(), v.answer(c), strings.Join(v.chosen(c), "; ")
			for _, option := range c.Options {
				if slices.Contains(c.Chosen, option.ID) && !option.Repeat {
					continue
				}
				view.Options = append(view.Options, v.Name(option.Named))
				view.Priced = view.Priced || option.Cost > 1
			}
		}
		views = append(views, view)
	}
	return views
}

// IsAnswer is true of a ruling that answers a choice, and so opens with what was chosen.
func (v rulingView) IsAnswer() bool { return v.Kind == game.ChooseTag }

// Made is the line of a choice that has been made.
func (v rulingView) Made(c choiceView) string {
	return cmp.Or(c.Prompt, v.T("reply.chosen")+":") + " " + strings.ReplaceAll(strings.Join(c.Chosen, "; "), "?; ", "? ")
}

func (p writer) chosen(c game.Choice) []string {
	var names []string
	for _, id := range c.Chosen {
		if i := slices.IndexFunc(c.Options, func(o game.Option) bool { return o.ID == id }); i >= 0 {
			names = append(names, p.Name(c.Options[i].Named))
		}
	}
	return names
}

// answer is the tag to type. Its brackets are left bare, so that it can be copied.
func (p writer) answer(c game.Choice) string {
	name := p.T("reply.choose-tag")
	if own := p.reply.Tags.Bracketed(game.ChooseTag); len(own) > 0 {
		name = p.Plain(own[0])
	}
	return "[" + strings.Join(msg.NonEmpty(name, p.Plain(c.Actor)), "=") + "]" +
		p.Text(msg.Join(slices.Repeat([]msg.Text{msg.T("reply.option")}, min(max(c.Left(), 1), 3)), ", ")) +
		"[/" + name + "]"
}

// answeredIn returns the ids of the choices that the round's own rulings closed.
func answeredIn(verdict game.Verdict) map[string]bool {
	answered := map[string]bool{}
	for _, e := range verdict.Effects() {
		if e.Kind == game.ChoiceEffect && e.Delta < 0 {
			answered[e.Key] = true
		}
	}
	return answered
}
