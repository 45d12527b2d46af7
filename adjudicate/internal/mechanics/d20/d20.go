// Package d20 rules attacks and saves on a d20, by a table of circumstances,
// cover and concealment.
package d20

import (
	"slices"

	"arbiter/adjudicate/internal/rulebook"
	"arbiter/adjudicate/internal/rules"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

type mechanic struct {
	*Section
	// says finds rows by what is said of a subject, and names by a whole phrase.
	says  map[string]*words.Index[*Circumstance]
	names words.Index[*Circumstance]
	// phrases finds them by exact spelling, which is quick enough for running text.
	phrases map[string]*Circumstance
	parts   words.Index[*BodyPart]
}

// New adds the table's rows to the book as clauses and tags, and returns
// the rules that use them. Call it before the book is linked.
func New(book *rulebook.Book, section *Section) rules.Mechanic {
	m := &mechanic{
		Section: section, phrases: map[string]*Circumstance{},
		says: map[string]*words.Index[*Circumstance]{attacker: {}, target: {}, scene: {}},
	}
	for i := range m.Circumstances {
		m.register(book, &m.Circumstances[i])
	}
	for i := range m.BodyParts {
		for _, name := range m.BodyParts[i].Names() {
			m.parts.Add(name, &m.BodyParts[i])
		}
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
	says := m.says[row.About]
	if says == nil {
		return
	}
	for _, said := range row.Says {
		says.Add(said, row)
	}
	clause := rulebook.Clause{Entry: row.Entry, Group: "circumstance", Adjustable: true}
	clause.Aliases = slices.Concat(row.Aliases, m.sentences(row))
	switch {
	case row.covers():
		clause.Group = "shelter"
	case row.Rule == awkward || row.Rule == running:
		clause.Kind, clause.Default = rulebook.Number, new(0)
	}
	book.Clauses = append(book.Clauses, clause)
	for _, name := range row.Names() {
		m.names.Add(name, row)
	}
	if row.covers() && row.Rule != trench { // only a target takes cover, so it need not be named
		for _, said := range row.Says {
			m.names.Add(said, row)
		}
	}
	for _, name := range clause.Names() {
		m.phrases[words.Key(name)] = row
	}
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
