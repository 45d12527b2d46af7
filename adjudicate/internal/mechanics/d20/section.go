package d20

import "arbiter/adjudicate/internal/rulebook"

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
	rulebook.Entry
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

var specials = []string{
	"", string(noDex), string(still), string(prone), string(awkward), string(running),
	string(helpless), string(trench), string(fullCover), string(blind),
}

// BodyPart is a place to aim at, with its penalty to the attack.
type BodyPart struct {
	rulebook.Entry
	Attack int `toml:"attack"`
}

func (c *Circumstance) covers() bool {
	return c.Cover != 0 || c.Grades != nil || c.Rule == fullCover
}

// attack is the row's modifier to an attack.
func (c *Circumstance) attack(how manner) int {
	if how == melee {
		return c.Melee
	}
	return c.Ranged
}

func (c *Circumstance) conceals() bool { return c.About == scene || c.Conceals > 0 }
