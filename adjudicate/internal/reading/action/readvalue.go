package action

import (
	"slices"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
	"arbiter/internal/idle"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// plusBetween parts "провода + батарея", and leaves "меч +1" whole.
var plusBetween = idle.Regexp(`\+\s*(\pL)`)

// readValue reads what follows a clause's name.
func (r *reader) readValue(g Given, rest string) error {
	if g.GM && !r.Author.GM {
		return r.Refuse("gm-only", msg.T("rules.gm-clause", "clause", g.Label()), r.Without(g.Written))
	}
	g.Text = phrase.AfterKey(rest)
	if g.IsFlag() {
		g.Text = ""
		if label, n, ok := phrase.ReadFigure(phrase.Trim(rest)); ok && label == "" {
			g.Number, g.HasNumber = n, true
		}
		return r.give(g)
	}
	if g.Text == "" && g.Kind == rulebook.Number && g.Default != nil {
		g.Number, g.HasNumber = *g.Default, true
		return r.give(g)
	}
	if g.Text == "" {
		return r.Refuse("bad-clause", msg.T("rules.no-value", "clause", g.Label()), r.Without(g.Written))
	}
	if !g.IsList() {
		if err := r.resolve(&g); err != nil {
			return err
		}
		return r.give(g)
	}
	text := g.Text
	if g.Kind != rulebook.List {
		text = phrase.Conjunction().ReplaceAllString(text, ",")
	}
	if g.Kind == rulebook.Items {
		text = plusBetween().ReplaceAllString(text, ",$1")
	}
	elements := phrase.SplitList(text)
	if len(elements) > maxClauses {
		return r.tooManyClauses()
	}
	for _, g.Text = range elements {
		element := g
		if err := r.resolve(&element); err != nil {
			return err
		}
		r.Given = append(r.Given, element)
	}
	return nil
}

// resolve turns a clause's text into what its kind holds.
func (r *reader) resolve(g *Given) (err error) {
	if g.Among = r.targets(g.Clause, g.Text); g.Among != nil {
		g.Actor = g.Among[max(slices.IndexFunc(g.Among, func(a *game.Actor) bool { return a.Name == r.Aim }), 0)]
		return nil
	}
	switch g.Kind {
	case rulebook.Number:
		g.Number, g.HasNumber = phrase.ReadNumber(g.Text)
		if !g.HasNumber {
			return r.Refuse("bad-clause", msg.T("rules.not-a-number", "clause", g.Label(), "value", phrase.Short(g.Text)), nil)
		}
	case rulebook.Word:
		return r.resolveWord(g)
	case rulebook.Actors:
		if r.actors().FindWhole(g.Text) == nil {
			g.Text, g.Number, g.HasNumber = phrase.CutNumber(g.Text)
		}
		g.Actor, err = r.FindActor(g.Text)
	case rulebook.OneActor:
		g.Actor, err = r.FindActor(g.Text)
	case rulebook.Anything:
		if phrase.Lookup(r.actors(), g.Text) != nil {
			g.Actor, err = r.FindActor(g.Text)
		} else if near := r.actors().Nearest(g.Text); near != "" {
			r.doubt("unknown-name", phrase.Hint(msg.T("rules.unknown-name", "name", phrase.Short(g.Text)), near), r.Reword(g.Text, near))
		}
	case rulebook.OneItem, rulebook.Items:
		g.Item, err = r.FindCarried(g.Text)
	case rulebook.AnyItem:
		g.Item, err = r.FindItem(g.Text)
	}
	return err
}

func (r *reader) resolveWord(g *Given) error {
	index := r.Book.Names.Options[g.Clause]
	var labels []msg.Text
	for _, option := range g.Options {
		// Signs such as ½ are no words, so the index cannot tell them apart.
		if slices.ContainsFunc(option.Names(), func(name string) bool { return words.Key(name) == words.Key(g.Text) }) {
			g.Text = option.ID
			return nil
		}
		labels = append(labels, option.Label())
	}
	if found := phrase.Lookup(index, g.Text); len(found) == 1 {
		g.Text = found[0]
		return nil
	}
	text := msg.T("rules.not-an-option", "clause", g.Label(), "value", phrase.Short(g.Text), "options", msg.Join(labels, ", "))
	return r.Refuse("bad-clause", text, r.Reword(g.Text, index.Nearest(g.Text)))
}

// give keeps a clause. Said twice alike, it counts once.
func (r *reader) give(g Given) error {
	if low, high := rulebook.Bounds(g.Min, g.Max); g.HasNumber && (g.Number < low || g.Number > high) {
		return r.Refuse("bad-clause", msg.T("rules.out-of-bounds", "what", g.Label(),
			"value", g.Number, "bounds", rulebook.Range(g.Min, g.Max)), nil)
	}
	for i, earlier := range r.Given {
		if earlier.ID != g.ID {
			continue
		}
		if g.IsFlag() && g.HasNumber != earlier.HasNumber {
			if g.HasNumber {
				r.Given[i] = g
			}
			return nil
		}
		sameText := g.Actor != nil || earlier.Text == g.Text || words.Same(earlier.Text, g.Text)
		if earlier.Number == g.Number && earlier.Actor == g.Actor && sameText {
			return nil
		}
		if !g.Repeat {
			return r.Refuse("bad-clause", msg.T("rules.clause-twice", "clause", g.Label()), r.Without(g.Written))
		}
	}
	r.Given = append(r.Given, g)
	return nil
}
