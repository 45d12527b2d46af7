package conduct

import (
	"cmp"
	"slices"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// attack is what some prose says of an attack.
type attack struct {
	// sentence is the first in which the author attacks, if any does.
	sentence               string
	target, method, intent bool
}

// note adds what a clause says. Any part may stand anywhere in the post.
func (a *attack) note(s sentence, c *clause, events []match) {
	strikes := slices.ContainsFunc(events, func(m match) bool { return m.list == attacks })
	if strikes && a.sentence == "" && c.strange == nil && (c.subject == nil || c.subject.own) {
		a.sentence = s.written
	}
	a.method = a.method || c.has(weapons)
	a.intent = a.intent || c.has(intents)
	for i, t := range c.tokens {
		aimedAt := strikes && t.isStray() && c.governor(i) != nil && slices.Contains([]string{"в", "по", "на", "at"}, c.governor(i).text)
		a.target = a.target || aimedAt || t.who != nil && !t.who.own && (strikes || t.who.person)
	}
}

// missing lists what the player has yet to say.
func (a attack) missing() []msg.Text {
	var parts []msg.Text
	if !a.target {
		parts = append(parts, msg.T("conduct.no-target"))
	}
	if !a.method {
		parts = append(parts, msg.T("conduct.no-method"))
	}
	if !a.intent {
		parts = append(parts, msg.T("conduct.no-intent"))
	}
	return parts
}

// checkAttacks asks for what the post's attacks leave out. told is what its prose says.
func (k *check) checkAttacks(told attack) {
	declared := false
	for _, ruling := range k.post.Rulings {
		if ruling.Kind != game.ActionTag || ruling.Cancelled {
			continue
		}
		a := told
		isAttack := slices.Contains(k.section.Attacks, ruling.Move.ID)
		k.reader.read(ruling.Said, func(s sentence, c *clause) {
			var events []match
			for i := range c.tokens { // a tag declares in any mood: "выстрелить в часового"
				events = append(events, k.reader.lexicon.matches(c.tokens, i, []list{attacks, kills})...)
			}
			isAttack = isAttack || events != nil
			a.note(s, c, events)
		})
		if !isAttack {
			continue
		}
		declared = true
		a.target, a.method, a.intent = a.target || ruling.Target != "", a.method || ruling.Weapon != "", a.intent || ruling.Intent != ""
		a.sentence = quoteOf(ruling)
		k.askFor(a)
	}
	if !declared && told.sentence != "" && !k.post.HasOrders {
		k.askFor(told)
	}
}

// quoteOf is the tag's own wording or, if it only names a move, that name.
func quoteOf(ruling game.Ruling) string {
	lang := msg.EN
	if words.IsRussian(ruling.Actor) {
		lang = msg.RU
	}
	return cmp.Or(ruling.Said, ruling.Move.Name.In(lang), ruling.Move.ID, "…")
}

func (k *check) askFor(a attack) {
	if missing := a.missing(); missing != nil {
		k.add(game.IncompleteAttack, "M2", a.sentence, "", "incomplete", "missing", msg.Join(missing, ", "))
	}
}
