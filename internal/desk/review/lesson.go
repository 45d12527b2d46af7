package review

import (
	"slices"
	"strings"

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
	guesses := guessAliases(action.Reading, *action.Correction.Reading)
	if guesses == nil {
		return game.Alias{}, false
	}
	own := game.Tag{Reading: action.Reading, Mask: action.Mask}
	meant := rehearse(p.Book, state, action.Author, game.Tag{Reading: *action.Correction.Reading, Mask: action.Mask})
	if rehearse(p.Book, state, action.Author, own).readsAs(meant) {
		return game.Alias{}, false
	}
	var fitting []game.Alias
	for _, guess := range guesses {
		alias, err := campaign.AdmitAlias(p.Book, p.Campaign, guess)
		if err != nil {
			continue
		}
		taught := p.Book.Knowing(append(slices.Clip(p.Campaign.Settings.Aliases), alias))
		if rehearse(taught, state, action.Author, own).readsAs(meant) {
			fitting = append(fitting, alias)
		}
	}
	if len(fitting) != 1 {
		return game.Alias{}, false
	}
	return fitting[0], true
}

// guessAliases pairs what the GM took out of a tag with the name that they put in.
// If they only added one, any word of the tag may have stood for it.
func guessAliases(own, meant game.Reading) (guesses []game.Alias) {
	const mostGuesses = 12
	before, after := own.Actor+"\n"+own.Text, meant.Actor+"\n"+meant.Text
	all := words.Tokens(before)
	removed, added := difference(all, words.Tokens(after))
	if len(added) == 0 {
		return nil
	}
	means := words.Written(after, added)
	if _, name, isClause := strings.Cut(means, ":"); isClause {
		means = name
	}
	if len(removed) > 0 {
		return []game.Alias{{Word: words.Written(before, removed), Means: means}}
	}
	if len(all) > mostGuesses {
		return nil
	}
	for i := range all {
		guesses = append(guesses, game.Alias{Word: words.Written(before, all[i:i+1]), Means: means})
	}
	return guesses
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
	a, b := r.Ruling, other.Ruling
	if a == nil || b == nil || len(r.Problems) > len(other.Problems) {
		return false
	}
	sameTerm := func(x, y game.Term) bool { return x.ID == y.ID && x.Value == y.Value }
	sameDeed := a.Actor == b.Actor && a.Move.ID == b.Move.ID && a.Target == b.Target && a.Weapon == b.Weapon
	return sameDeed && a.Formula == b.Formula && slices.EqualFunc(a.Terms, b.Terms, sameTerm)
}
