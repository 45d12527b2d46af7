package common

import (
	"cmp"
	"slices"
	"strings"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/adjudicate/internal/rules"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

func end(period rulebook.Period) func(*rules.Act) error {
	return func(a *rules.Act) error {
		a.Say("said")
		a.End(period)
		return nil
	}
}

// subjects lists what a move is about, whether written bare or after "что:".
func subjects(a *rules.Act) []string {
	var all []string
	for _, g := range a.All("what") {
		all = append(all, g.Text)
	}
	for _, piece := range a.Rest {
		all = append(all, phrase.SplitList(piece)...)
	}
	return all
}

// each makes a move of something done to each of its subjects.
func each(do func(a *rules.Act, who *game.Actor, written string) error) func(*rules.Act) error {
	return func(a *rules.Act) error {
		all := subjects(a)
		if len(all) == 0 {
			return a.Words().Missing("what")
		}
		a.Ruling.Said = strings.Join(all, ", ")
		for _, written := range all {
			if err := do(a, cmp.Or(a.Target, a.Actor, a.Scene()), written); err != nil {
				return err
			}
		}
		if len(a.Ruling.Effects) == 0 {
			a.Tell(msg.T("rules.no-change"))
		}
		return nil
	}
}

func setValue(a *rules.Act, who *game.Actor, written string) error {
	name, n, ok := phrase.CutNumber(written)
	key, err := valueKey(a, who, name, ok)
	first := len(a.Ruling.Effects)
	if err == nil && a.Adjust(who, key, n-who.Values[key]) != 0 {
		a.Ruling.Effects[first].Set = true
	}
	return err
}

func changeValue(a *rules.Act, who *game.Actor, written string) error {
	name, n, ok := phrase.ReadFigure(written)
	if !ok {
		name, n, ok = phrase.CutNumber(written)
	}
	key, err := valueKey(a, who, name, ok)
	if err == nil {
		a.Adjust(who, key, n)
	}
	return err
}

// valueKey finds a value, or makes a new one of a name that misspells none.
func valueKey(a *rules.Act, who *game.Actor, name string, numbered bool) (string, error) {
	if !numbered || name == "" {
		return "", a.RefuseWith("bad-clause", msg.T("rules.name-and-number", "clause", a.Text), nil)
	}
	if key, ok := a.Cast.FindValue(who, name); ok {
		if v := a.Book.Value(who.Kind, key); who == a.Scene() && v != nil && (v.Stat || v.Default != nil) {
			return "", a.RefuseWith("no-actor", msg.T("rules.name-the-actor"), nil)
		}
		return key, nil
	}
	near := cmp.Or(words.Nearest(name, rulebook.SortedKeys(who.Values)), a.Book.NearestValue(name))
	if own, quoted := phrase.Unquote(name); quoted || near == "" {
		return own, nil
	}
	return "", a.RefuseWith("unknown-value", msg.T("rules.new-name", "name", name, "near", near), a.Words().Reword(name, near))
}

// tagOf finds a tag, or makes a new one of a name that misspells none.
func tagOf(a *rules.Act, who *game.Actor, written string) (string, error) {
	bare, quoted := phrase.Unquote(written)
	if i := slices.IndexFunc(who.Tags, func(tag string) bool { return words.Same(tag, bare) }); i >= 0 {
		return who.Tags[i], nil
	}
	if tag, ok := a.Book.FindTag(written); ok {
		return tag, nil
	}
	if near := cmp.Or(words.Nearest(written, who.Tags), a.Book.NearestTag(written)); near != "" && !quoted {
		return "", a.RefuseWith("unknown-condition",
			msg.T("rules.new-name", "name", written, "near", near), a.Words().Reword(written, near))
	}
	return cmp.Or(bare, written), nil
}

func addTag(a *rules.Act, who *game.Actor, written string) error {
	tag, err := tagOf(a, who, written)
	if err != nil {
		return err
	}
	if a.Has("turns") {
		a.AddTagFor(who, tag, a.Number("turns", 1))
	} else {
		a.AddTag(who, tag)
	}
	return nil
}

func removeTag(a *rules.Act, who *game.Actor, written string) error {
	tag, err := tagOf(a, who, written)
	if err == nil {
		a.RemoveTag(who, tag)
	}
	return err
}

func giveItem(a *rules.Act, who *game.Actor, written string) error {
	name, count := phrase.CutCount(written)
	a.Give(who, a.Cast.ItemName(name), count)
	return nil
}

func takeItem(a *rules.Act, who *game.Actor, written string) error {
	name, count := phrase.CutCount(written)
	a.Actor, a.Ruling.Actor = who, who.Name
	item, err := a.Words().FindCarried(name)
	if err == nil {
		a.Give(who, item.Name, -count)
	}
	return err
}

// addFactor puts on the scene a tag, or a modifier of the GM's own: "дым −10".
func addFactor(a *rules.Act, _ *game.Actor, written string) error {
	if label, n, ok := phrase.ReadFigure(written); ok && label != "" {
		a.Set(a.Scene(), cmp.Or(standing(a, label), rules.StandingModifier+label), n)
		return nil
	}
	if _, known := a.Book.FindTag(written); !known {
		a.Remind(msg.T("rules.idle-factor", "factor", written))
	}
	return addTag(a, a.Scene(), written)
}

func removeFactor(a *rules.Act, _ *game.Actor, written string) error {
	if key := standing(a, written); key != "" {
		a.Set(a.Scene(), key, 0)
		return nil
	}
	return removeTag(a, a.Scene(), written)
}

// standing returns the key of the scene's modifier with this label, or "".
func standing(a *rules.Act, label string) string {
	for _, key := range rulebook.SortedKeys(a.Scene().Values) {
		if own, ok := strings.CutPrefix(key, rules.StandingModifier); ok && a.Scene().Values[key] != 0 && words.Same(own, label) {
			return key
		}
	}
	return ""
}

// dropChoices withdraws the pending choices of the actor, or of everyone; given ids, only those.
func dropChoices(a *rules.Act) error {
	ids := slices.DeleteFunc(phrase.Pieces(afterMove(a)), func(piece string) bool { return !strings.Contains(piece, "/") })
	for _, c := range slices.Clone(a.State.Choices) {
		if (a.Actor == nil || c.Actor == a.Actor.Name) && (len(ids) == 0 || slices.Contains(ids, c.ID)) {
			a.Withdraw(c)
			if len(ids) > 0 {
				a.Private = a.Private || c.Private
				a.Say("one", "what", c.Prompt)
			}
		}
	}
	if a.Ruling.Effects == nil {
		a.Tell(msg.T("rules.no-change"))
	} else if len(ids) == 0 {
		a.Say("said")
	}
	return nil
}

// afterMove returns, as they were typed, the words that follow the move's name.
func afterMove(a *rules.Act) string {
	tokens := words.Tokens(a.Text)
	for i := range tokens {
		if moves, length := a.Book.Names.Moves.WholeAt(tokens[i:]); slices.Contains(moves, a.Move) {
			return phrase.AfterKey(strings.TrimLeft(a.Text[tokens[i+length-1].End:], ";；,. \t\r\n"))
		}
	}
	return ""
}
