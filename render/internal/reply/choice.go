package reply

import (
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
		if view := v.choice(c); v.shows(c) && !c.IsCall() && (c.Pending || view.Chosen != nil) {
			views = append(views, view)
		}
	}
	return views
}

func (p writer) shows(c game.Choice) bool {
	return (!c.Private || p.private) && (!c.Pending || !p.answered[c.ID])
}

func (p writer) choice(c game.Choice) choiceView {
	view := choiceView{Prompt: p.Plain(strings.TrimRight(c.Prompt.In(p.reply.Lang), ":. "))}
	if view.Prompt != "" && !strings.HasSuffix(view.Prompt, "?") {
		view.Prompt += ":"
	}
	switch {
	case !c.Pending:
		view.Chosen = p.chosen(c)
	case !c.ForGM:
		view.Actor, view.Picks, view.Answer, view.Kept = c.Actor, c.Left(), p.answer(c), strings.Join(p.chosen(c), "; ")
		for _, option := range c.Options {
			if slices.Contains(c.Chosen, option.ID) && !option.Repeat {
				continue
			}
			view.Options = append(view.Options, p.Name(option.Named))
			view.Priced = view.Priced || option.Cost > 1
		}
	}
	return view
}

// Choose asks the player to choose.
func (p writer) Choose(c choiceView) string {
	if c.Priced {
		return p.T("reply.choose-priced", "actor", c.Actor)
	}
	return p.T("reply.choose", "actor", c.Actor, "picks", c.Picks)
}

// Calls gives a line to each roll that the ruling calls for.
func (v rulingView) Calls() string {
	var lines []string
	for _, c := range v.Choices {
		if c.IsCall() && c.Pending && v.shows(c) {
			lines = append(lines, v.call(c))
		}
	}
	return strings.Join(lines, "\n")
}

func (p writer) call(c game.Choice) string {
	return "**" + p.T("reply.call", "actor", c.Actor) + "** " + p.tag(game.ActionTag, c.Actor, p.Plain(c.Called().Text))
}

// waiting repeats what earlier rounds have left open.
func (p writer) waiting() (lines []string) {
	for _, c := range p.reply.Waiting {
		if c.IsCall() {
			lines = append(lines, p.call(c))
		} else {
			c.Pending = true
			lines = append(lines, p.asking(p.choice(c)))
		}
	}
	return lines
}

// IsAnswer is true of a ruling that answers a choice, and so opens with what was chosen.
func (v rulingView) IsAnswer() bool { return v.Kind == game.ChooseTag }

// Made is the line of a choice that has been made.
func (v rulingView) Made(c choiceView) string {
	if c.Prompt == "" || strings.HasSuffix(c.Prompt, "?") { // a question that is answered is not asked again
		return v.T("reply.chosen") + ": " + listed(c.Chosen)
	}
	return c.Prompt + " " + listed(c.Chosen)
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

func (p writer) answer(c game.Choice) string {
	options := slices.Repeat([]msg.Text{msg.T("reply.option")}, min(max(c.Left(), 1), 3))
	return p.tag(game.ChooseTag, c.Actor, p.Text(msg.Join(options, ", ")))
}

// tag is a tag to type. Its brackets are left bare, so that it can be copied.
func (p writer) tag(kind game.TagKind, actor, inside string) string {
	name := p.T("reply." + string(kind) + "-tag")
	if own := p.reply.Tags.Bracketed(kind); len(own) > 0 {
		name = p.Plain(own[0])
	}
	return "[" + joined("=", name, p.Plain(actor)) + "]" + inside + "[/" + name + "]"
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
