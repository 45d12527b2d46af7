package reply

import (
	"cmp"
	"slices"
	"strings"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/stamp"
)

// compact tells rulings in three lines at most, choices to answer and the GM's words apart, and returns their working separately.
func compact(views []rulingView) (told, working []string) {
	for _, v := range views {
		if !v.Cancelled && len(v.Terms)+len(v.Throws()) > 0 {
			// Small print keeps a forum's line height, so line by line it would be taller than the story.
			working = append(working, "**"+v.Title()+"**\n"+strings.ReplaceAll(v.execute("working", v), "\n", " · "))
		}
	}
	for len(views) > 0 {
		if v := views[0]; v.Bookkeeping && !v.Cancelled { // the list of changes says the rest
			told, views = append(told, msg.NonEmpty(v.withWords(joined("\n", v.sentences(), v.remarks())))...), views[1:]
			continue
		}
		n := 1
		for n < len(views) && views[n].isAlongside(views[0]) {
			n++
		}
		if n == 1 {
			told = append(told, views[0].alone())
		} else {
			told = append(told, together(views[:n]))
		}
		views = views[n:]
	}
	return told, working
}

// isAlongside reports whether one declaration made both rulings.
func (v rulingView) isAlongside(other rulingView) bool {
	return v.Source != other.Source && game.DeclarationOf(v.Source) == game.DeclarationOf(other.Source) && v.Move.ID == other.Move.ID
}

func (v rulingView) alone() string {
	head := v.heading(v.Text(v.Who()), v.Plain(v.Target))
	return v.withWords(joined("\n", joined(" — ", head, v.outcome()), v.sentences(), v.remarks()))
}

// together says once what a group has in common, and then gives each member a line.
func together(group []rulingView) string {
	first := group[0]
	oneActor := !slices.ContainsFunc(group, func(v rulingView) bool { return v.Actor != first.Actor })
	oneTarget := !slices.ContainsFunc(group, func(v rulingView) bool { return v.Target != first.Target })
	var actors []string
	for _, v := range group {
		if who := v.Text(v.Who()); !slices.Contains(actors, who) {
			actors = append(actors, who)
		}
	}
	target := ""
	if oneTarget {
		target = first.Plain(first.Target)
	}
	text := stamp.Defuse(first.heading(strings.Join(actors, ", "), target))
	for _, v := range group {
		name := joined(" → ", v.Text(v.Who()), v.Plain(v.Target))
		if oneTarget {
			name = v.Text(v.Who())
		} else if oneActor {
			name = v.Plain(v.Target)
		}
		line := joined(" ", joined(" — ", name, v.outcome())+".", v.sentences(), v.remarks())
		if v.outcome() == "" && strings.HasPrefix(v.sentences(), name) { // the sentence names them already
			line = joined(" ", v.sentences(), v.remarks())
		}
		told := v.withWords("• " + line)
		if text += "\n" + told; strings.Contains(told, "\n") {
			text += "\n" // the next member is no part of the GM's paragraph
		}
	}
	return text
}

// withWords follows Arbiter's lines with the GM's, and with what the player has to answer.
func (v rulingView) withWords(own string) string {
	own = stamp.Defuse(own) // pieces that are harmless apart could together read as a roll
	if v.Cancelled {
		return joined("\n\n", own, v.After)
	}
	var asked []string
	for _, c := range v.Decisions() {
		asked = append(asked, v.asking(c))
	}
	if calls := v.Calls(); calls != "" && len(v.Result)+len(v.Rolls)+len(v.Changes) == 0 {
		own = calls // a call for a roll says all that its ruling has to
	} else {
		asked = append(asked, calls)
	}
	return joined("\n\n", own, v.Instead, joined("\n", asked...), v.After)
}

// longestSaid is how much of a player's words a reply repeats, in characters. Their post has the rest.
const longestSaid = 140

// heading says who tried what: in the player's own words, if there are any.
func (v rulingView) heading(who, target string) string {
	what := v.Name(v.Move)
	if v.Kind == game.RollTag || what == "" {
		what = joined(" ", v.T("reply.roll"), v.Plain(v.Formula))
	}
	if who == "" {
		return joined(" → ", "**"+capital(what)+"**", target)
	}
	said := v.Plain(clipped(strings.TrimRight(v.Said, ". "), longestSaid))
	switch {
	case said != "" && v.Kind == game.RollTag:
		what += ", *" + said + "*"
	case said != "":
		what = "*" + said + "*"
	}
	return joined(" → ", "**"+who+"**: "+small(what), target)
}

// outcome is how it came out, with the numbers that decided it in brackets.
func (v rulingView) outcome() string {
	name := small(v.Name(v.Outcome))
	switch {
	case v.Cancelled:
		return "*" + v.T("reply.cancelled-short") + "*"
	case v.Kind == game.OddsTag && v.Chance != nil:
		return v.T("reply.odds-only") + ": **" + msg.Number(*v.Chance) + "%**"
	case v.Kind == game.OddsTag:
		return joined(": ", v.T("reply.odds-only"), v.Chances())
	case name == "" && v.Total != nil:
		return "**" + msg.Number(*v.Total) + "**"
	case name == "":
		return ""
	}
	var numbers string
	switch {
	case v.Total == nil:
		return "**" + name + "**"
	case v.Chance != nil:
		numbers = v.T("reply.at-chance", "total", msg.Number(*v.Total), "chance", *v.Chance)
	case v.Against != nil:
		numbers = msg.Number(*v.Total) + " " + v.T("reply.against", "number", msg.Number(*v.Against))
	default:
		numbers = v.T("reply.in-all", "total", msg.Number(*v.Total))
	}
	return "**" + name + "** (" + numbers + ")"
}

func (v rulingView) sentences() string {
	var all []string
	for _, line := range v.Result {
		all = append(all, v.Text(line))
	}
	return joined(" ", all...)
}

// remarks says what was chosen, what the GM changed, and what the GM has yet to decide.
func (v rulingView) remarks() string {
	if v.Cancelled {
		return ""
	}
	var chosen, all []string
	undecided := ""
	for _, c := range v.Decisions() {
		chosen = append(chosen, c.Chosen...)
		if c.Chosen == nil && c.Options == nil {
			undecided = v.T("reply.gm-chooses")
		}
	}
	if chosen != nil {
		all = append(all, v.T("reply.chosen")+": "+ended(listed(chosen)))
	}
	for _, change := range v.Changes {
		all = append(all, v.Text(change))
	}
	if text := joined(" ", append(all, undecided)...); text != "" {
		return "*" + text + "*"
	}
	return ""
}

// asking puts an open choice to its player in two lines. It is empty for any other.
func (p writer) asking(c choiceView) string {
	if c.Options == nil {
		return ""
	}
	question := joined(" ", "**"+p.Choose(c)+"**", cmp.Or(c.Prompt, p.T("reply.options")), ended(listed(c.Options)))
	if c.Kept != "" {
		question += " " + p.T("reply.chosen-already") + ": " + ended(c.Kept)
	}
	return question + "\n" + p.T("reply.answer") + " " + c.Answer
}
