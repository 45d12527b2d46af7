package action

import (
	"slices"

	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// placeSigns gives each name, item and circumstance its part in the deed, now that the clauses are known.
func (r *reader) placeSigns() error {
	var names, items, circumstances []sign
	for _, s := range r.loose {
		switch {
		case s.Clause != nil:
			circumstances = append(circumstances, s)
			if s.about != nil && s.bare {
				name := s
				name.to, name.Given = s.from+1, Given{Actor: s.about, Text: s.about.Name}
				names = append(names, name)
			}
		case s.Item != nil:
			items = append(items, s)
		default:
			names = append(names, s)
		}
	}
	// What has its clause's name beside it comes first, since the rest only fills what is still open.
	isKeyed := func(s sign) bool { return s.Actor != nil || s.Item != nil }
	for _, s := range circumstances {
		if isKeyed(s) {
			if err := r.giveSign(s, s.Clause); err != nil {
				return err
			}
		}
	}
	if err := r.placeNames(names); err != nil {
		return err
	}
	if err := r.placeItems(items); err != nil {
		return err
	}
	for _, s := range slices.DeleteFunc(circumstances, isKeyed) {
		if err := r.placeCircumstance(s); err != nil {
			return err
		}
	}
	r.placeDeed()
	r.placeObject()
	return nil
}

// placeObject takes what follows the verb for any words that the move needs: «подбираю ключ», «Достать предмет, шашка».
func (r *reader) placeObject() {
	for _, id := range r.Move.Needs {
		c, from := rulebook.Find(r.Book.Clauses, id), r.verb.to
		for r.is(from, words.Article|words.Owning) {
			from++
		}
		if c.Kind != rulebook.Text || c.Bare.OnSheet != nil || r.Has(id) || r.Move.Common || from >= len(r.tokens) || r.uses[from] != "" {
			continue
		}
		p, to := &r.parts[r.partOf(from)], from
		for to < p.end && !r.is(to, words.AnyRole) {
			to++
		}
		if to > from && p.told {
			r.Given = append(r.Given, Given{Clause: c, Text: r.words(from, to), Written: r.words(from, to)})
			r.mark(from, to, game.Understood)
			p.told = from > p.first || to < p.end
		}
	}
}

func (r *reader) giveSign(s sign, c *rulebook.Clause) error {
	g := s.Given
	g.Clause = c
	if c.GM && !r.Author.GM {
		r.mark(s.from, s.to, game.LeftOver)
		return nil
	}
	if g.Item != nil && c.Kind != rulebook.Text {
		if err := r.resolve(&g); err != nil {
			return err
		}
	}
	if c.IsList() {
		r.Given = append(r.Given, g)
		return nil
	}
	return r.give(g)
}

// slots lists the open clauses of some kinds that a sign can fill.
// A part of its own may fill any, and a sentence only those that the move implies.
func (r *reader) slots(s sign, kinds ...rulebook.ClauseKind) (slots []*rulebook.Clause) {
	ids := r.Move.ImpliedClauses()
	if !r.parts[s.part].told {
		ids = slices.Concat(ids, r.Move.Needs, []string{"target", "weapon"}, r.Move.Clauses)
	}
	for _, id := range ids {
		c := rulebook.Find(r.Book.Clauses, id)
		isWeapon := id == "weapon" && slices.Contains(kinds, rulebook.OneItem) // some games take any words for it
		if c != nil && r.Move.Takes(c) && !c.GM && (slices.Contains(kinds, c.Kind) || isWeapon) && (!r.Has(id) || r.isFilledLoosely(c)) {
			slots = append(slots, c)
		}
	}
	return slots
}

// isFilledLoosely is true of a list that signs have begun, and so may go on.
func (r *reader) isFilledLoosely(c *rulebook.Clause) bool {
	return c.IsList() && slices.ContainsFunc(r.loose, func(s sign) bool { return s.Written == r.Clause(c.ID).Written })
}

// How surely a name is that of the one whom the deed is done to.
const (
	bystander = iota
	onlyMentioned
	inMainClause
	afterVerb
	attacked
)

func (r *reader) standing(s sign) int {
	p := r.parts[s.part]
	before, isPlayed := r.before(p, s.from), len(s.Actor.Players) > 0
	if !r.is(before, words.AnyRole) && r.is(before-1, words.Preposition) && before > max(p.first, r.verb.to) {
		before-- // «из-за спины часового», «в спину главарю»
	}
	isObject := !r.is(before, words.Preposition) || r.cueAt(before, rulebook.AimCue)
	isOwnClause := s.from == p.first && s.to < p.end && r.isSubject(s.from, s.to-s.from, s.Actor) && s.part != r.verb.part
	switch {
	case r.isSetAside(s):
		return bystander
	case !p.told && isObject && s.about == nil:
		return afterVerb
	case (r.isAside(p, s.from) || !isObject || isOwnClause) && isPlayed == r.Move.Friendly:
		return onlyMentioned
	case r.isAside(p, s.from), !isObject, isOwnClause:
		return bystander
	case r.verb.move == nil && !isPlayed && r.followsAttack(s):
		return attacked
	case s.part == r.verb.part && s.from >= r.verb.from:
		return afterVerb
	}
	return inMainClause
}

// followsAttack tells, in a game with one move for all deeds, whom «прикрываю Орсона, стреляю по Дозорному» is aimed at.
func (r *reader) followsAttack(s sign) bool {
	p := r.parts[s.part]
	for i := p.first; i < s.from; i++ {
		if r.cueAt(i, rulebook.ShootDeed, rulebook.StrikeDeed, rulebook.AttackDeed) && !r.denied(p, i) {
			return true
		}
	}
	return false
}

// mayBeFoe keeps one of the other side from joining the actor against a target, unless the tag says "with".
func (r *reader) mayBeFoe(s sign) bool {
	return r.Actor != nil && len(r.Actor.Players) > 0 && len(s.Actor.Players) == 0 && !r.Move.Friendly && r.takes("target")
}

// isSetAside is true of «не в Тимура» and «не обращая внимания на Тимура».
func (r *reader) isSetAside(s sign) bool {
	p := r.parts[s.part]
	return r.denied(p, s.from) || r.isAside(p, s.from) && r.is(p.first, words.Negation)
}

func (r *reader) placeNames(names []sign) error {
	names = slices.DeleteFunc(names, func(s sign) bool { return s.Actor.Name == r.ActorName && (r.parts[s.part].told || s.about != nil) })
	slices.SortStableFunc(names, func(a, b sign) int { return r.standing(b) - r.standing(a) })
	for i, s := range names {
		isPlaced := slices.ContainsFunc(r.Given, func(g Given) bool { return g.Actor == s.Actor })
		if isPlaced || r.isSetAside(s) {
			continue
		}
		hasEqual := slices.ContainsFunc(names[i+1:], func(other sign) bool {
			return other.Actor != s.Actor && r.standing(other) == r.standing(s)
		})
		slots := r.slots(s, rulebook.OneActor, rulebook.Anything, rulebook.Actors)
		at := slices.IndexFunc(slots, func(c *rulebook.Clause) bool {
			if c.ID == "with" && r.mayBeFoe(s) {
				return false
			} else if c.IsList() {
				return r.standing(s) >= inMainClause || len(s.Actor.Players) > 0
			}
			return r.standing(s) > bystander && !hasEqual && !r.isLeftOver(names[:i])
		})
		if at < 0 {
			r.mark(s.from, s.to, game.LeftOver)
		} else if err := r.giveSign(s, slots[at]); err != nil {
			return err
		} else if r.standing(s) == onlyMentioned && !slots[at].IsList() && s.from != r.verb.to+1 {
			r.doubt("guessed-target", msg.T("rules.guessed-target", "name", s.Actor.Name), r.withClause(slots[at], s.Actor.Name))
		}
	}
	return nil
}

func (r *reader) isLeftOver(signs []sign) bool {
	return slices.ContainsFunc(signs, func(s sign) bool { return r.uses[s.from] == game.LeftOver })
}

// placeItems takes what the deed is done with. Any other item is description.
func (r *reader) placeItems(items []sign) error {
	nearness := func(s sign) int {
		p := r.parts[s.part]
		isUsed := r.cueAt(r.before(p, s.from), rulebook.UsingCue) || !p.told
		isCarried := r.Actor != nil && slices.Contains(r.Actor.Items, s.Item.Name)
		switch {
		case r.isDeclined(s), r.denied(p, s.from), r.cueAt(r.before(p, s.from), rulebook.StowCue), r.isAside(p, s.from) && !isUsed:
		case isUsed, s.part == r.verb.part && s.from >= r.verb.from && (isCarried || s.from <= r.verb.to):
			return 2
		case isCarried && (r.verb.move != nil || words.EndsIn(r.tokens[s.to-1].Text, "ом", "ем", "ой", "ей")):
			return 1
		}
		return 0
	}
	slices.SortStableFunc(items, func(a, b sign) int { return nearness(b) - nearness(a) })
	for i, s := range items {
		hasEqual := slices.ContainsFunc(items, func(other sign) bool { return other.Text != s.Text && nearness(other) == nearness(s) })
		slots := r.slots(s, rulebook.OneItem, rulebook.Items)
		at := slices.IndexFunc(slots, func(c *rulebook.Clause) bool { return c.IsList() || !hasEqual || len(slots) > 1 && i == 0 })
		isPlaced := slices.ContainsFunc(r.Given, func(g Given) bool { return g.itemName() == s.Item.Name })
		switch {
		case isPlaced:
		case r.isDeclined(s): // the rules may yet choose it for want of another, so the GM is told
			r.mark(s.from, s.to, game.LeftOver)
		case nearness(s) > 0 && at >= 0:
			r.doubtKind(s)
			if err := r.giveSign(s, slots[at]); err != nil {
				return err
			}
		case !r.parts[s.part].told || nearness(s) > 1 && r.Has("weapon"):
			r.mark(s.from, s.to, game.LeftOver)
		case r.verb.from > s.from || r.verb.to <= s.from:
			r.mark(s.from, s.to, game.Description)
		}
	}
	return nil
}

// isDeclined is true of an item that the words after it put by: «мельту не трогаю», «мельту убираю».
func (r *reader) isDeclined(s sign) bool {
	p := r.parts[s.part]
	next, isOfDeed := r.after(p, s.to), s.part == r.verb.part && s.from >= r.verb.from && r.verb.move != nil
	return !isOfDeed && !r.cueAt(r.before(p, s.from), rulebook.UsingCue) && (r.is(next, words.Negation) || r.cueAt(next, rulebook.StowCue))
}

// placeCircumstance counts what has a part of its own, and of a sentence what the move implies.
func (r *reader) placeCircumstance(s sign) error {
	p := r.parts[s.part]
	isImplied := slices.ContainsFunc(r.Move.ImpliedClauses(), func(id string) bool { return id == s.ID || id == s.Group })
	isSecond := s.bare && s.about == nil && !s.IsList() && r.Has(s.ID)
	isOfOther := s.about != nil && s.about != r.Clause("target").Actor && s.about.Name != r.ActorName
	isUnasked := !isImplied && !s.HasNumber && (s.bare || s.IsFlag())
	// «Стреляю из укрытия» says where from, and nothing of the target's cover.
	isOrigin := !s.Bare.Ambient && !s.bare && r.cueAt(r.before(p, s.from), rulebook.UsingCue)
	switch {
	case r.denied(p, s.from):
	case r.cueAt(r.after(p, s.to), rulebook.GoneCue) && r.after(p, s.to) == p.end-1: // «тумана уже нет»
		r.mark(s.from, p.end, game.Understood)
	case p.told && (isSecond || isOrigin), r.isInDeed(s) && (!isImplied || r.mayBeByChance(s)):
		r.mark(s.from, s.to, game.Description)
	case isOfOther, p.told && (isUnasked || r.mayBeByChance(s)):
		r.mark(s.from, s.to, game.LeftOver)
	case isSecond && r.Clause(s.ID).Text != s.Text:
		r.Given = append(r.Given, s.Given) // the mechanic says that one is enough
	default:
		return r.giveSign(s, s.Clause)
	}
	return nil
}

// isInDeed is true of the «мораль» of «поднять мораль».
func (r *reader) isInDeed(s sign) bool {
	return slices.ContainsFunc(r.deeds(s.part), func(m words.Match[string]) bool {
		return m.Len() > 1 && slices.Contains(m.Positions(), s.to-1)
	})
}

// mayBeByChance is true of a factor or a skill that a story may name without asking for it. One who has
// written out stats knows how to write clauses, so no word of their description is taken for one.
func (r *reader) mayBeByChance(s sign) bool {
	switch {
	case s.HasNumber:
		return false
	case s.Bare.Ambient:
		isAmid := r.cueAt(r.before(r.parts[s.part], s.from), rulebook.AmidCue) || r.is(s.from, words.Preposition)
		return r.Stats != nil || !isAmid
	}
	followsClause := s.from > 0 && r.uses[s.from-1] != ""
	return s.bare && s.Bare.OnSheet != nil && r.Stats != nil && !followsClause
}

// placeDeed gives a tag that names no stat the skill that its deed is for.
func (r *reader) placeDeed() {
	for i := range r.Book.Clauses {
		c := &r.Book.Clauses[i]
		if c.Bare.Deeds == nil || !r.Move.Takes(c) || r.Has(c.ID) || r.Stats != nil {
			continue
		}
		var best mention
		var option string
		for at, p := range r.parts {
			for _, deed := range r.deeds(at) {
				for _, id := range c.Bare.Deeds[deed.Meaning] {
					m := mention{part: at, from: deed.Start, to: deed.End, weight: r.weigh(at, deed)}
					if r.isAside(p, m.from) {
						m.weight += aside
					}
					if r.Actor.Values[id] > 0 {
						m.weight += alone
					}
					if p.told && !r.denied(p, m.from) && (m.weight > best.weight || m.weight == best.weight && m.from > best.from) {
						best, option = m, id
					}
				}
			}
		}
		for _, deed := range r.likely {
			if options := c.Bare.Deeds[deed]; option == "" && options != nil {
				option = options[0]
			}
		}
		if option != "" {
			r.verbs = append(r.verbs, best)
			r.Given = append(r.Given, Given{Clause: c, Text: option, Written: r.words(best.from, best.to)})
		}
	}
}
