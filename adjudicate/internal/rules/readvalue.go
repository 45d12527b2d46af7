package rules

import (
	"regexp"
	"slices"

	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// plusBetween parts "провода + батарея", and leaves "меч +1" whole.
var plusBetween = regexp.MustCompile(`\+\s*(\pL)`)

// readValue reads what follows a clause's name.
func (a *Act) readValue(g Given, rest string) error {
	if g.Text = afterKey(rest); g.isFlag() {
		g.Text = ""
		if label, n, ok := ReadFigure(Trim(rest)); ok && label == "" {
			g.Number, g.HasNumber = n, true
		}
		return a.give(g)
	}
	if g.Text == "" && g.Kind == Number && g.Default != nil {
		g.Number, g.HasNumber = *g.Default, true
		return a.give(g)
	}
	if g.Text == "" {
		return a.RefuseWith("bad-clause", msg.T("rules.no-value", "clause", g.Label()), a.Without(g.Written))
	}
	if g.Kind != List && g.Kind != Actors && g.Kind != Items {
		if err := a.resolve(&g); err != nil {
			return err
		}
		return a.give(g)
	}
	text := g.Text
	if g.Kind != List {
		text = conjunction.ReplaceAllString(text, ",")
	}
	if g.Kind == Items {
		text = plusBetween.ReplaceAllString(text, ",$1")
	}
	elements := SplitList(text)
	if len(elements) > maxClauses {
		return a.RefuseWith("too-many-clauses", msg.T("rules.too-many-clauses", "most", maxClauses), nil)
	}
	for _, g.Text = range elements {
		element := g
		if err := a.resolve(&element); err != nil {
			return err
		}
		a.Given = append(a.Given, element)
	}
	return nil
}

// resolve turns a clause's text into what its kind holds.
func (a *Act) resolve(g *Given) (err error) {
	switch g.Kind {
	case Number:
		if g.Number, g.HasNumber = ReadNumber(g.Text); !g.HasNumber {
			return a.RefuseWith("bad-clause", msg.T("rules.not-a-number", "clause", g.Label(), "value", Short(g.Text)), nil)
		}
	case Word:
		return a.resolveWord(g)
	case Actors:
		if a.round.actors().FindWhole(g.Text) == nil {
			g.Text, g.Number, g.HasNumber = CutNumber(g.Text)
		}
		g.Actor, err = a.FindActor(g.Text)
	case OneActor:
		g.Actor, err = a.FindActor(g.Text)
	case Anything:
		if Lookup(a.round.actors(), g.Text) != nil {
			g.Actor, err = a.FindActor(g.Text)
		} else if near := a.round.actors().Nearest(g.Text); near != "" {
			a.Doubt("unknown-name", Hint(msg.T("rules.unknown-name", "name", Short(g.Text)), near), a.Reword(g.Text, near))
		}
	case OneItem, Items:
		g.Item, err = a.FindCarried(g.Text)
	case AnyItem:
		g.Item, err = a.FindItem(g.Text)
	}
	return err
}

func (a *Act) resolveWord(g *Given) error {
	var index words.Index[string]
	var labels []msg.Text
	for _, option := range g.Options {
		// Signs such as ½ are no words, so the index cannot tell them apart.
		if slices.ContainsFunc(option.Names(), func(name string) bool { return words.Key(name) == words.Key(g.Text) }) {
			g.Text = option.ID
			return nil
		}
		file(&index, option, option.ID)
		labels = append(labels, option.Label())
	}
	if found := Lookup(&index, g.Text); len(found) == 1 {
		g.Text = found[0]
		return nil
	}
	text := msg.T("rules.not-an-option", "clause", g.Label(), "value", Short(g.Text), "options", msg.Join(labels, ", "))
	return a.RefuseWith("bad-clause", text, a.Reword(g.Text, index.Nearest(g.Text)))
}

// give keeps a clause. Said twice alike, it counts once.
func (a *Act) give(g Given) error {
	if low, high := bounds(g.Min, g.Max); g.HasNumber && (g.Number < low || g.Number > high) {
		return a.RefuseWith("bad-clause", msg.T("rules.out-of-bounds", "what", g.Label(), "value", g.Number, "bounds", Range(g.Min, g.Max)), nil)
	}
	for i, earlier := range a.Given {
		if earlier.ID != g.ID {
			continue
		}
		if g.isFlag() && g.HasNumber != earlier.HasNumber {
			if g.HasNumber {
				a.Given[i] = g
			}
			return nil
		}
		same := earlier.Number == g.Number && earlier.Actor == g.Actor && (g.Actor != nil || words.Same(earlier.Text, g.Text) || earlier.Text == g.Text)
		if same {
			return nil
		}
		if !g.Repeat {
			return a.RefuseWith("bad-clause", msg.T("rules.clause-twice", "clause", g.Label()), a.Without(g.Written))
		}
	}
	a.Given = append(a.Given, g)
	return nil
}

// Range words a pair of bounds, at least one of which is set.
func Range(least, most *int) msg.Text {
	low, high := bounds(least, most)
	switch {
	case most == nil:
		return msg.T("rules.at-least", "min", low)
	case least == nil:
		return msg.T("rules.at-most", "max", high)
	}
	return msg.T("rules.between", "min", low, "max", high)
}
