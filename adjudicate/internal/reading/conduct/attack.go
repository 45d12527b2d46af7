package conduct

import (
	"cmp"
	"slices"

	"arbiter/adjudicate/internal/reading/prose"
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
func (a *attack) note(c *clause) {
	strikes := c.tells(attacks)
	if strikes && a.sentence == "" && c.Strange == nil && (c.Subject == nil || c.Subject.Own) {
		a.sentence = c.sentence.Written
	}
	a.method = a.method || c.Has(prose.Weapons)
	a.intent = a.intent || c.Has(prose.Intents)
	for i, w := range c.Words {
		aimedAt := strikes && w.IsStray() && c.Governor(i) != nil && slices.Contains([]string{"в", "по", "на", "at"}, c.Governor(i).Text)
		a.target = a.target || aimedAt || w.Who != nil && !w.Who.Own && (strikes || w.Who.Person)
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
		v := k.section.vocabulary()
		v.eachClause(v.Read(k.cast, k.post.Author, ruling.Said), func(c *clause) {
			c.events = v.eventsIn(c.Clause) // a tag declares in any mood: «выстрелить в часового»
			isAttack = isAttack || c.tells(attacks) || c.tells(kills)
			a.note(c)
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
