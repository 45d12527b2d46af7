package plain

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/dice"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// Whose values a formula reads and an effect changes.
const (
	actor  = "actor"
	target = "target"
	scene  = "scene"
	weapon = "weapon"
)

// What the roll gives to formulas and texts.
const (
	total   = "total"
	natural = "natural"
	against = "against"
	margin  = "margin"
	opposed = "opposed"
	highest = "highest"
	lowest  = "lowest"
	// pool is the number of dice, and stat the value that the tag names.
	pool = "pool"
	stat = "stat"
)

var spacing = strings.NewReplacer("-", " ", "_", " ")

// calls reports whether a formula's name means the entry. There an underscore stands for a hyphen or a space.
func calls(e rulebook.Entry, written string) bool {
	key := func(name string) string { return words.Key(spacing.Replace(name)) }
	return slices.ContainsFunc(e.Names(), func(name string) bool { return key(name) == key(written) })
}

// useIDs puts ids for the names in a list: a GM writes «цель» as readily as "target".
func useIDs[T any](list []string, all []T, entry func(T) rulebook.Entry) {
	for i, written := range list {
		if slices.ContainsFunc(all, func(e T) bool { return entry(e).ID == written }) {
			continue
		}
		if at := slices.IndexFunc(all, func(e T) bool { return words.Key(entry(e).Name.In(msg.RU)) == words.Key(written) }); at >= 0 {
			list[i] = entry(all[at]).ID
		}
	}
}

// owners are the Russian words for whose values are meant.
var owners = map[string]string{"персонаж": actor, "цель": target, "сцена": scene, "оружие": weapon}

func ownerOf(written string) string { return cmp.Or(owners[words.Fold(written)], written) }

// name reads a bare name: a figure of the roll, a clause of the move, or a value of the actor.
func (t *translator) name(written string) (string, error) {
	if slices.Contains([]string{total, natural, against, margin}, written) {
		return t.figure(written)
	}
	for _, c := range t.book.Clauses {
		if !calls(c.Entry, written) || !t.def.Takes(&c) {
			continue
		}
		key := clauseKey + c.ID
		switch c.Kind {
		case rulebook.Number:
			if c.Default == nil {
				t.need(c.ID)
			}
			return t.number(c.Label(), func(s *scope) int { return s.numbers[key] }), nil
		case rulebook.Word:
			return t.input("", func(s *scope) any { return s.names[key] }), nil
		default:
			t.label = c.Label()
			return t.input(false, func(s *scope) any { _, given := s.names[key]; return given }), nil
		}
	}
	// A rulebook may have values of its own under these names.
	if _, err := t.value(written); err != nil && slices.Contains([]string{opposed, highest, lowest, pool}, written) {
		return t.figure(written)
	}
	return t.valueOf(actor, written)
}

// figure reads something that the roll gives.
func (t *translator) figure(name string) (string, error) {
	switch {
	case name == pool && (t.stage == beforeRoll || t.def.Roll == ""):
		return "", msg.Err("plain.pool-early")
	case name != pool && (t.stage < afterRoll || t.def.Roll == "" || t.def.Again != ""):
		return "", msg.Err("rulebook.formula-early", "name", name)
	case t.def.Against+t.def.Opposed == "" && (name == against || name == margin):
		return "", msg.Err("rulebook.missing", "key", against)
	case t.def.Opposed == "" && name == opposed:
		return "", msg.Err("rulebook.missing", "key", opposed)
	}
	t.reads[name] = true
	return t.number(msg.Text{}, func(s *scope) int { return s.numbers[name] }), nil
}

// stat reads the value that the tag names, on the actor's sheet or another's.
func (t *translator) stat(owner string) (string, error) {
	if len(t.def.Stats) == 0 {
		return "", msg.Err("rulebook.missing", "key", "stats")
	}
	t.reads[stat], t.move.placesStat = true, t.move.placesStat || owner == actor
	return t.number(msg.Text{}, func(s *scope) int { return s.value(s.holder(owner), s.names[stat]) }), nil
}

// count reads how many dice show from one number to another.
func (t *translator) count(from, to string) (string, error) {
	if t.stage < afterRoll || t.def.Roll == "" {
		return "", msg.Err("rulebook.formula-early", "name", "count")
	}
	m := t.move
	at := slices.IndexFunc(m.counts, func(c faceRange) bool { return c.from.text == from && c.to.text == to })
	if at < 0 {
		low, lowErr := t.compile(from, beforeRoll, 1.0)
		high, err := t.compile(to, beforeRoll, 1.0)
		if err = cmp.Or(lowErr, err); err != nil {
			return "", err
		} else if len(m.counts) == dice.MostRanges {
			return "", msg.Err("plain.too-many-counts", "most", dice.MostRanges)
		}
		at, m.counts = len(m.counts), append(m.counts, faceRange{low, high})
	}
	return t.figure(countKey(at, ""))
}

func (t *translator) clock(name string) string {
	return t.number(msg.Raw(name), func(s *scope) int {
		_, filled, _ := s.Clock(name)
		return filled
	})
}

func (t *translator) valueOf(owner, written string) (string, error) {
	if owner == last && t.def.Again != "" {
		err := t.use(written, lastFigures...)
		return t.number(msg.Text{}, func(s *scope) int { return s.numbers[last+"."+written] }), err
	}
	if err := t.use(owner, actor, target, scene, weapon); err != nil {
		return "", err
	}
	if owner == weapon {
		key := strings.ReplaceAll(written, "_", "-")
		return t.number(msg.Text{}, func(s *scope) int { return s.weapon().Values[key] }), nil
	}
	key, err := t.value(written)
	if err != nil && written == stat {
		return t.stat(owner)
	}
	label := t.book.ValueLabel("", key)
	if owner != actor {
		label = msg.T("rules.of-"+owner, "value", label)
	}
	return t.number(label, func(s *scope) int { return s.value(s.holder(owner), key) }), err
}

func (t *translator) test(owner, method, written string) (string, error) {
	if err := t.use(owner, actor, target, scene, weapon); err != nil {
		return "", err
	}
	switch {
	case owner == weapon:
		return t.input(false, func(s *scope) any { return s.weapon().Has(written) }), nil
	case method == "carries":
		return t.input(false, func(s *scope) any { return s.carried(s.holder(owner), written) != "" }), nil
	}
	tag, err := t.tag(written)
	return t.input(false, func(s *scope) any { return s.holder(owner).Has(tag) }), err
}

func (t *translator) roll(text string) (string, error) {
	if t.stage != inEffect {
		return "", msg.Err("rulebook.formula-dice")
	}
	t.move.rollsEffects = true
	roll, err := t.dice(text, inText)
	return t.input(1.0, func(s *scope) any {
		expr, err := roll.bind(s)
		if err != nil {
			return math.NaN()
		}
		result, err := s.RollExpr("effect", expr)
		if err != nil {
			return math.NaN()
		}
		return float64(result.Total)
	}), err
}

// use notes that the move has to do with its target or weapon, and so takes that clause.
func (l *loader) use(owner string, allowed ...string) error {
	switch {
	case !slices.Contains(allowed, owner):
		return msg.Err("rulebook.unknown", "value", owner, "known", strings.Join(allowed, ", "))
	case owner == actor && l.def.NoActor:
		return msg.Err("rulebook.no-actor")
	case owner == target:
		l.need(target)
		l.move.aimed = true
	case owner == weapon && !slices.Contains(l.def.Clauses, weapon):
		l.def.Clauses = append(l.def.Clauses, weapon)
	}
	return nil
}

func (l *loader) need(clause string) {
	if !l.def.Need(clause) {
		l.def.Needs = append(l.def.Needs, clause)
	}
}

// value returns the key of one of the book's values.
func (l *loader) value(written string) (string, error) {
	var names []string
	for _, v := range l.book.Values {
		if _, key, ofKind := strings.Cut(v.ID, "."); ofKind {
			v.ID, v.Name, v.Aliases = key, msg.Text{}, nil
		}
		if calls(v.Entry, written) {
			return v.ID, nil
		}
		names = append(names, v.Names()...)
	}
	return "", undeclared("value", written, names)
}

// tag returns the id of one of the book's tags.
func (l *loader) tag(written string) (string, error) {
	var names []string
	for _, t := range l.book.Tags {
		if calls(t.Entry, written) {
			return t.ID, nil
		}
		names = append(names, t.Names()...)
	}
	return "", undeclared("tag", written, names)
}

func undeclared(table, written string, names []string) error {
	return msg.Err("rulebook.said",
		"text", phrase.Hint(msg.T("rulebook.undeclared", "name", written, "table", table), words.Nearest(written, names)))
}
