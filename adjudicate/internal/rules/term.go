package rules

import (
	"slices"
	"strconv"
	"strings"

	"arbiter/adjudicate/internal/reading/action"
	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// Term adds a term to the ruling, and returns what it counts for after the
// GM's corrections. A term that is Claimed flags the ruling, unless the GM
// declared the act or has set the term.
func (a *Act) Term(t game.Term) int {
	t.Secret = a.restsOnSecret(t)
	for id, n := t.ID, 2; slices.ContainsFunc(a.Ruling.Terms, func(other game.Term) bool { return other.ID == t.ID }); n++ {
		t.ID = id + "~" + strconv.Itoa(n)
	}
	if value, ok := a.Correction.Values[t.ID]; ok {
		t.Claimed, t.Default = false, false
		if value = min(max(value, -rulebook.MaxNumber), rulebook.MaxNumber); value != t.Value {
			a.changed(msg.T("rules.changed-term", "term", t.Public().Label, "from", msg.Signed(t.Value), "to", msg.Signed(value)))
			t.Value, t.Working, t.ByGM = value, "", true
		}
	}
	t.Off = a.Struck(t.ID)
	if t.Off {
		a.changed(msg.T("rules.struck-term", "term", t.Public().Label, "value", msg.Signed(t.Value)))
	}
	t.Claimed = t.Claimed && !a.Author.GM && !t.Off
	if t.Claimed {
		a.Flag(game.Claimed)
	}
	a.Ruling.Terms = append(a.Ruling.Terms, t)
	if t.Off {
		return 0
	}
	return t.Value
}

// restsOnSecret tells the GM of a term whose figure players could not work out. It reports whether its very name is secret.
func (a *Act) restsOnSecret(t game.Term) bool {
	for _, holder := range []*game.Actor{a.Actor, a.Target} {
		if holder == nil || a.Private {
			continue
		}
		for _, secret := range holder.Secrets {
			// A term's id is a key of the sheet, or has one after a prefix: "perk:…", "target-prone".
			isFor := t.ID == secret.Key || strings.HasSuffix(t.ID, ":"+secret.Key) || strings.HasSuffix(t.ID, "-"+secret.Key)
			if isFor && secret.Kind != game.ItemEffect {
				a.Doubt("tells-secret", msg.T("rules.tells-secret", "term", t.Label, "actor", holder.Name), nil)
				return holder.Conceals(secret.Subject)
			}
		}
	}
	return false
}

// Struck reports whether the GM has struck a term out.
func (a *Act) Struck(term string) bool { return slices.Contains(a.Correction.Off, term) }

// Corrected reports whether the GM has struck a term out or given it a value.
func (a *Act) Corrected(term string) bool {
	_, set := a.Correction.Values[term]
	return set || a.Struck(term)
}

// ValueTerm adds a value of the actor's sheet as a Term whose id is the key.
func (a *Act) ValueTerm(actor *game.Actor, key string) int {
	return a.Term(game.Term{ID: key, Label: a.Book.ValueLabel(actor.Kind, key), Value: actor.Values[key]})
}

// OwnTerm is ValueTerm for the value that the actor rolls. A modifier that only restates it, "атака +5", does not count again.
func (a *Act) OwnTerm(key string) int {
	sheet := a.Actor.Values[key]
	a.Modifiers = slices.DeleteFunc(a.Modifiers, func(m action.Modifier) bool {
		name := phrase.WithoutPreposition(m.Label)
		// «+2 к атаке» adds to the value, unless it is the sheet's very figure.
		if named, _ := a.Cast.FindValue(a.Actor, name); named != key || name != m.Label && m.Value != sheet {
			return false
		}
		if m.Value == sheet {
			a.Remind(msg.T("rules.restated", "clause", phrase.Short(m.Written)))
		} else {
			a.Doubt("sheet-differs", msg.T("rules.restated-differs", "clause", phrase.Short(m.Written), "sheet", msg.Signed(sheet)), nil)
		}
		return true
	})
	return a.ValueTerm(a.Actor, key)
}

// StandingModifier opens the keys of a sheet's or the scene's own modifiers: "modifier:дым".
const StandingModifier = "modifier:"

// ModifierTerms adds as terms the Modifiers of the tag, those standing on the
// scene and the sheet, and those that the GM added, and returns their sum. A
// player's bonus is claimed. Every move that rolls calls it once.
func (a *Act) ModifierTerms() int {
	a.modified = true
	sum := 0
	var standing []string
	for _, holder := range []*game.Actor{&a.State.Scene, a.Actor} {
		if holder == nil {
			continue
		}
		for _, key := range rulebook.SortedKeys(holder.Values) {
			if label, ok := strings.CutPrefix(key, StandingModifier); ok && holder.Values[key] != 0 && !slices.Contains(a.Counted, key) {
				standing = append(standing, label)
				sum += a.Term(game.Term{ID: key, Label: msg.Raw(label), Value: holder.Values[key]})
			}
		}
	}
	for _, m := range a.Modifiers {
		if slices.ContainsFunc(standing, func(label string) bool { return words.Same(label, m.Label) }) {
			a.Remind(msg.T("rules.counted-already", "clause", phrase.Short(m.Written)))
			continue
		}
		sum += a.Term(game.Term{
			ID: StandingModifier + words.Fold(m.Label), Label: modifierLabel(m.Label), Value: m.Value, Claimed: m.Value > 0 && !m.Backed,
		})
	}
	for i, m := range a.Correction.Added {
		value := min(max(m.Value, -rulebook.MaxNumber), rulebook.MaxNumber)
		a.changed(msg.T("rules.added-term", "term", modifierLabel(m.Label), "value", msg.Signed(value)))
		sum += a.Term(game.Term{ID: "gm:" + strconv.Itoa(i+1), Label: modifierLabel(m.Label), Value: value, ByGM: true})
	}
	return sum
}

func modifierLabel(label string) msg.Text {
	if label == "" {
		return msg.T("rules.modifier")
	}
	return msg.Raw(label)
}

// Formula writes dice with a bonus: "2d6+1", or "2d6" if it is 0.
func Formula(dice string, bonus int) string {
	if bonus == 0 {
		return dice
	}
	return dice + msg.Signed(bonus)
}

func (a *Act) changed(text msg.Text) { a.Ruling.Changes = append(a.Ruling.Changes, text) }
