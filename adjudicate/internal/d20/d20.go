// Package d20 rules attacks and saves on a d20, by a table of circumstances,
// cover and concealment.
package d20

import (
	"slices"
	"strings"
	"unicode"

	"arbiter/adjudicate/internal/rules"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// Section is the [d20] table of a rulebook file.
type Section struct {
	Subjects      []Subject      `toml:"subject"`
	Circumstances []Circumstance `toml:"circumstance"`
	BodyParts     []BodyPart     `toml:"body-part"`
}

// Subject lists the words for whom or what a circumstance is about.
type Subject struct {
	ID      string   `toml:"id"`
	Aliases []string `toml:"aliases"`
}

// The subjects.
const (
	attacker = "attacker"
	target   = "target"
	scene    = "scene"
)

// Circumstance is a row of the table. Its name and aliases stand alone, and
// each of Says follows a word for its subject or an actor's name.
type Circumstance struct {
	rules.Entry
	About string   `toml:"about"`
	Says  []string `toml:"says"`
	// Tag makes the row apply unsaid while its subject has that tag.
	Tag string `toml:"tag"`
	// Two rows that share a word of Exclusive cannot both hold.
	Exclusive []string `toml:"exclusive"`
	// Claimed rows are flagged when only a player's word backs them.
	Claimed bool `toml:"claimed"`
	// Default marks figures that the rulebook's own text does not give.
	Default bool `toml:"default"`

	// Melee and Ranged add to the attack, Cover to armour class and saves, and
	// Conceals is the percentage of hits that miss after all.
	Melee    int `toml:"melee"`
	Ranged   int `toml:"ranged"`
	Cover    int `toml:"cover"`
	Conceals int `toml:"conceals"`
	// Grades are how a cover is written after "cover:".
	Grades []string `toml:"grades"`
	// Rule names what else the row does.
	Rule special `toml:"rule"`
}

// special is a rule of the table's footnotes.
type special string

const (
	noDex     special = "no-dex"     // the target loses its Dexterity bonus
	still     special = "still"      // the same, against ranged attacks only
	prone     special = "prone"      // no bow or sling, and only small throws
	awkward   special = "awkward"    // the GM may give another penalty
	running   special = "running"    // armour class grows with the distance run
	helpless  special = "helpless"   // only a natural 1 misses
	trench    special = "trench"     // cover, unless both are in it
	fullCover special = "full-cover" // no attack is possible
	blind     special = "blind"      // the attacker must name a position
)

var specials = []string{"", string(noDex), string(still), string(prone), string(awkward), string(running), string(helpless), string(trench), string(fullCover), string(blind)}

// BodyPart is a place to aim at, with its penalty to the attack.
type BodyPart struct {
	rules.Entry
	Attack int `toml:"attack"`
}

func (c *Circumstance) covers() bool {
	return c.Cover != 0 || c.Grades != nil || c.Rule == fullCover
}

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
func New(book *rules.Book, section *Section) rules.Mechanic {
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
		"melee": func(a *rules.Act) error { return m.attack(a, melee) },
		"shoot": func(a *rules.Act) error { return m.attack(a, shot) },
		"throw": func(a *rules.Act) error { return m.attack(a, throw) },
		"save":  m.save,
	}}
}

func (m *mechanic) register(book *rules.Book, row *Circumstance) {
	book.Expect(row.About, []string{attacker, target, scene}, "d20", "circumstance", row.ID, "about")
	book.Expect(string(row.Rule), specials, "d20", "circumstance", row.ID, "rule")
	if row.Conceals < 0 || row.Conceals > 100 {
		book.Mistake(msg.T("rules.out-of-bounds", "what", "conceals", "value", row.Conceals, "bounds", rules.Range(new(0), new(100))),
			"d20", "circumstance", row.ID, "conceals")
	}
	says := m.says[row.About]
	if says == nil {
		return
	}
	for _, said := range row.Says {
		says.Add(said, row)
	}
	clause := rules.Clause{Entry: row.Entry, Group: "circumstance", Adjustable: true}
	clause.Aliases = slices.Concat(row.Aliases, m.sentences(row))
	switch {
	case row.covers():
		clause.Group = "shelter"
	case row.Rule == awkward || row.Rule == running:
		clause.Kind, clause.Default = rules.Number, new(0)
	}
	book.Clauses = append(book.Clauses, clause)
	for _, name := range row.Names() {
		m.names.Add(name, row)
	}
	for _, name := range clause.Names() {
		m.phrases[words.Key(name)] = row
	}
	if cover := rules.Find(book.Clauses, "cover"); cover != nil && row.Grades != nil {
		grade := row.Entry
		grade.Aliases = slices.Concat(row.Grades, row.Aliases, row.Says)
		cover.Options = append(cover.Options, grade)
	}
	if row.Tag != "" && book.Tag(row.Tag) == nil {
		tag := rules.Tag{Entry: row.Entry, Scene: row.About == scene, Lasts: rules.Scene}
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
				if russian(who) == russian(said) {
					all = append(all, who+" "+said)
				}
			}
		}
	}
	return all
}

func russian(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(unicode.Cyrillic, r) })
}
