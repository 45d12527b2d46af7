package reply

import (
	"cmp"
	"slices"
	"strings"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/render/internal/markup"
)

type rulingView struct {
	writer
	game.Ruling
	// Instead is the GM's sentence for the ruling, and After the narration that follows it.
	Instead, After string
}

// line is a captioned line of a ruling, in Markdown.
type line struct{ Caption, Body string }

// rulingViews gives each ruling the GM's words. Those on a whole group go with its last member.
func (p writer) rulingViews(rulings []game.Ruling) []rulingView {
	last := map[string]string{}
	for _, r := range rulings {
		last[game.DeclarationOf(r.Source)] = r.Source
	}
	story, views := p.reply.Story, make([]rulingView, len(rulings))
	for i, r := range rulings {
		words := func(by map[string]string) string {
			if group := game.DeclarationOf(r.Source); group != r.Source && last[group] == r.Source {
				return markup.Narration(joined("\n\n", by[r.Source], by[group]))
			}
			return markup.Narration(by[r.Source])
		}
		if story.Replaces(r.Source) {
			r.Result = nil
		}
		views[i] = rulingView{p, r, words(story.Instead), words(story.After)}
	}
	return views
}

// Title says who tried what, and on whom.
func (v rulingView) Title() string {
	title := cmp.Or(joined(" — ", v.Text(v.Who()), v.Name(v.Move)), v.T("reply.roll"))
	title = joined(" → ", title, v.Plain(v.Target))
	if v.Kind == game.OddsTag {
		title += " (" + v.T("reply.odds-only") + ")"
	}
	return title
}

// Sums lists the terms, a line for each thing that they add up to.
func (v rulingView) Sums() []line {
	var sums []line
	for _, term := range v.Terms {
		term = term.Public()
		caption := v.T("reply.terms")
		if !term.Sum.IsZero() {
			caption = capital(v.Text(term.Sum))
		}
		if i := slices.IndexFunc(sums, func(l line) bool { return l.Caption == caption }); i >= 0 {
			sums[i].Body += "; " + v.term(term, msg.Signed(term.Value))
		} else if term.Sum.IsZero() {
			sums = append(sums, line{caption, v.term(term, msg.Signed(term.Value))})
		} else {
			// An armour class or a difficulty starts from a figure, not from a bonus.
			sums = append(sums, line{caption, v.term(term, msg.Number(term.Value))})
		}
	}
	return sums
}

func (v rulingView) term(t game.Term, value string) string {
	if t.Working == msg.Number(t.Value)+"+" { // a face to reach needs no sum
		value = t.Working
	} else if t.Working != "" {
		value = t.Working + " = " + msg.Number(t.Value)
	}
	label := t.Label.In(v.reply.Lang)
	if strings.EqualFold(label, t.Sum.In(v.reply.Lang)) {
		label = ""
	}
	text := v.Plain(label + " " + value)
	if t.Off {
		return "~~" + text + "~~ (" + v.T("reply.term-off") + ")"
	}
	var remarks []string
	if t.Claimed {
		remarks = append(remarks, v.T("reply.term-claimed"))
	}
	if t.ByGM {
		remarks = append(remarks, v.T("reply.term-by-gm"))
	} else if t.Default {
		remarks = append(remarks, v.T("reply.term-default"))
	}
	if remarks != nil {
		text += " (" + strings.Join(remarks, ", ") + ")"
	}
	return text
}

// Throws lists the rolls that the reader may see.
func (v rulingView) Throws() []line {
	var throws []line
	for _, roll := range v.Rolls {
		if roll.Private && !v.private {
			continue
		}
		caption := v.T("reply.roll")
		if name := v.Text(v.RollNames[roll.Label]); name != "" {
			caption = capital(name) + ","
		}
		throws = append(throws, line{caption, v.Roll(roll)})
	}
	return throws
}

// Score is the total with its formula and what it had to meet. It is empty where
// it would only repeat the one face rolled.
func (v rulingView) Score() string {
	if v.Total == nil || v.Against == nil && slices.Equal(v.Faces(), []int{*v.Total}) {
		return ""
	}
	score := "**" + msg.Number(*v.Total) + "**"
	if v.Against != nil {
		score += " " + v.T("reply.against", "number", msg.Number(*v.Against))
	}
	if formula := v.Plain(v.Formula); formula != "" {
		score += " (" + formula + ")"
	}
	return score
}

// Chances lists the odds of each outcome that can happen.
func (v rulingView) Chances() string { return v.Plain(Chances(v.Ruling, v.reply.Lang)) }

// Chances lists as plain text the odds of each outcome that can happen.
func Chances(r game.Ruling, lang msg.Lang) string {
	if r.NoOdds {
		return msg.T("reply.no-odds").In(lang)
	}
	// "Chance: 39%" has said it already, unless the die is read against the chance.
	if r.Chance != nil && len(r.Odds) == 2 && r.Odds[1].P == float64(*r.Chance)/100 {
		return ""
	}
	var list []string
	for _, odds := range r.Odds {
		if odds.P > 0 {
			list = append(list, NameOf(odds.Named, lang)+" "+percent(odds.P, lang))
		}
	}
	return strings.Join(list, ", ")
}

func NameOf(n game.Named, lang msg.Lang) string { return cmp.Or(n.Name.In(lang), n.ID) }
