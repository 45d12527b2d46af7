package review

import (
	"slices"
	"strings"

	"arbiter/adjudicate"
	"arbiter/internal/desk/campaign"
	"arbiter/internal/desk/draft"
	"arbiter/internal/game"
	"arbiter/internal/words"
)

// lessons finds the words that the GM's rewordings explain, by the action's source.
func (p Page) lessons() map[string]game.Alias {
	hasRewording := func(step draft.Step) bool { return slices.ContainsFunc(step.Actions, isReworded) }
	if !slices.ContainsFunc(p.Steps, hasRewording) {
		return nil
	}
	bySource := map[string]game.Alias{}
	for step, state := range p.inOrder() {
		for _, action := range step.Actions {
			if !isReworded(action) {
				continue
			}
			if alias, ok := p.lesson(action, state); ok {
				bySource[action.Source] = alias
			}
		}
	}
	return bySource
}

// isReworded is true of a player's action that is ruled by the GM's words.
func isReworded(a draft.Action) bool {
	return a.Correction.Reading != nil && a.Ruling != nil && !a.ByGM && (a.Kind == game.ActionTag || a.Kind == game.OddsTag)
}

// lesson returns the one alias with which the player's own words are read as the GM's are.
func (p Page) lesson(action draft.Action, state game.State) (game.Alias, bool) {
	read := func(book *adjudicate.Rulebook, reading game.Reading) rehearsal {
		return rehearse(book, state, action.Author, game.Tag{Reading: reading, Mask: action.Mask})
	}
	replaced, means := replacement(action.Reading, *action.Correction.Reading)
	if p.Book.Meanings(p.Campaign.Sheets, means) == nil {
		return game.Alias{}, false
	}
	own, meant := read(p.Book, action.Reading), read(p.Book, *action.Correction.Reading)
	if own.readsAs(meant) {
		return game.Alias{}, false
	}
	candidates := []string{replaced}
	if replaced == "" {
		candidates = p.unreadWords(action.Text, own, meant, means)
	}
	var fitting []game.Alias
	for _, word := range candidates {
		alias, err := campaign.AdmitAlias(p.Book, p.Campaign, game.Alias{Word: word, Means: means})
		if err != nil {
			continue
		}
		taught := p.Book.Knowing(append(slices.Clip(p.Campaign.Settings.Aliases), alias))
		if read(taught, action.Reading).readsAs(meant) {
			fitting = append(fitting, alias)
		}
	}
	if len(fitting) != 1 {
		return game.Alias{}, false
	}
	return fitting[0], true
}

// replacement returns the words that the GM took out of a tag, and the name that they put in.
func replacement(own, meant game.Reading) (replaced, name string) {
	before, after := own.Actor+"\n"+own.Text, meant.Actor+"\n"+meant.Text
	removed, added := difference(words.Tokens(before), words.Tokens(after))
	if len(removed) > 0 {
		replaced = words.Written(before, removed)
	}
	if len(added) > 0 {
		name = words.Written(after, added)
	}
	if _, value, isClause := strings.Cut(name, ":"); isClause {
		name = strings.TrimSpace(value)
	}
	return replaced, name
}

// unreadWords lists the words of a tag that may have stood for a name that the GM has added to it.
// There are none if the GM only confirmed a guess, or if the tag has that name already.
func (p Page) unreadWords(text string, own, meant rehearsal, name string) (unread []string) {
	const longestTag = 20
	tokens := words.Tokens(text)
	if own.comesToSame(meant) || len(tokens) > longestTag {
		return nil
	}
	for _, t := range tokens {
		word := text[t.Start:t.End]
		if words.Same(word, name) {
			return nil
		}
		holds := func(s game.Span) bool { return s.Use != game.Understood && s.From <= t.Start && t.End <= s.To }
		if own.Ruling == nil || slices.ContainsFunc(own.Ruling.Spans, holds) {
			unread = append(unread, word)
		}
	}
	return unread
}

// difference cuts off the words that two texts begin and end with alike.
func difference(a, b []words.Token) (onlyA, onlyB []words.Token) {
	for len(a) > 0 && len(b) > 0 && a[0].Text == b[0].Text {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1].Text == b[len(b)-1].Text {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return a, b
}

// readsAs reports whether an action comes to the same as another, with no more doubts.
func (r rehearsal) readsAs(other rehearsal) bool {
	return r.comesToSame(other) && len(r.Problems) <= len(other.Problems)
}

func (r rehearsal) comesToSame(other rehearsal) bool {
	a, b := r.Ruling, other.Ruling
	if a == nil || b == nil {
		return false
	}
	sameTerm := func(x, y game.Term) bool { return x.ID == y.ID && x.Value == y.Value }
	sameDeed := a.Actor == b.Actor && a.Move.ID == b.Move.ID && a.Target == b.Target && a.Weapon == b.Weapon
	return sameDeed && a.Formula == b.Formula && slices.EqualFunc(a.Terms, b.Terms, sameTerm)
}
