// Package d20 rules attacks and saves on a d20, by a table of circumstances,
// cover and concealment.
package d20

import (
	"cmp"
	"slices"

	"arbiter/adjudicate/internal/rulebook"
	"arbiter/adjudicate/internal/rules"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

type mechanic struct {
	*Section
	parts words.Index[*BodyPart]
}

// New adds the table's rows to the book as clauses and tags, and returns
// the rules that use them. Call it before the book is linked.
func New(book *rulebook.Book, section *Section) rules.Mechanic {
	m := &mechanic{Section: section}
	for i := range m.Circumstances {
		m.register(book, &m.Circumstances[i])
	}
	aim := cmp.Or(rulebook.Find(book.Clauses, "aim"), new(rulebook.Clause))
	for i := range m.BodyParts {
		aim.Options, aim.Bare.Aimed = append(aim.Options, m.BodyParts[i].Entry), true
		m.parts.AddAll(m.BodyParts[i].Names(), &m.BodyParts[i])
	}
	return rules.Mechanic{Moves: map[string]func(*rules.Act) error{
		"melee":  func(a *rules.Act) error { return m.attack(a, melee) },
		"shoot":  func(a *rules.Act) error { return m.attack(a, shot) },
		"throw":  func(a *rules.Act) error { return m.attack(a, throw) },
		"attack": m.attackByWeapon,
		"save":   m.save,
	}}
}

func (m *mechanic) register(book *rulebook.Book, row *Circumstance) {
	book.Expect(row.About, []string{attacker, target, scene}, "d20", "circumstance", row.ID, "about")
	book.Expect(string(row.Rule), specials, "d20", "circumstance", row.ID, "rule")
	if row.Conceals < 0 || row.Conceals > 100 {
		book.Mistake(msg.T("rules.out-of-bounds", "what", "conceals", "value", row.Conceals, "bounds", rulebook.Range(new(0), new(100))),
			"d20", "circumstance", row.ID, "conceals")
	}
	clause := rulebook.Clause{Entry: row.Entry, Group: "circumstance", Adjustable: true}
	clause.Aliases = slices.Concat(row.Aliases, m.sentences(row))
	switch row.About {
	case attacker:
		clause.Bare = rulebook.Bare{Says: row.Says, About: rulebook.OfActor}
	case target:
		clause.Bare = rulebook.Bare{Says: row.Says, About: rulebook.OfTarget}
	default:
		clause.Bare.Ambient = true
	}
	if row.covers() && row.Rule != trench { // only a target takes cover, so it need not be named
		clause.Aliases = append(clause.Aliases, row.Says...)
	}
	switch {
	case row.covers():
		clause.Group = "shelter"
	case row.Rule == awkward || row.Rule == running:
		clause.Kind, clause.Default = rulebook.Number, new(0)
	}
	book.Clauses = append(book.Clauses, clause)
	if cover := rulebook.Find(book.Clauses, "cover"); cover != nil && row.Grades != nil {
		grade := row.Entry
		grade.Aliases = slices.Concat(row.Grades, row.Aliases, row.Says)
		cover.Options = append(cover.Options, grade)
	}
	if row.Tag != "" && book.Tag(row.Tag) == nil {
		tag := rulebook.Tag{Entry: row.Entry, Scene: row.About == scene, Lasts: rulebook.Scene}
		tag.ID, tag.Aliases = row.Tag, slices.Concat(row.Aliases, row.Says)
		book.Tags = append(book.Tags, tag)
	}
}

// sentences joins each word for the row's subject to each thing said of it in the same language.
func (m *mechanic) sentences(row *Circumstance) (all []string) {
	for _, subject := range m.Subjects {
		if subject.ID != row.About {
			continue
		}
		for _, who := range subject.Aliases {
			for _, said := range row.Says {
				if words.IsRussian(who) == words.IsRussian(said) {
					all = append(all, who+" "+said)
				}
			}
		}
	}
	return all
}
